"""Auditing tables. The right ones are rounded from mpmath's eigenvalue solution."""

import re

import mpmath
import pytest

from exactcheck.kernel.errors import InputError
from exactcheck.quadrature import audit


def rows(m, digits=20, node_scale=1, weight_scale=1):
    with mpmath.workdps(digits + 20):
        points = zip(*mpmath.mp.gauss_quadrature(m, "hermite"), strict=True)
        scaled = [(mpmath.chop(x * node_scale), w * weight_scale) for x, w in points]
        return [[mpmath.nstr(number, digits, strip_zeros=False, min_fixed=-2) for number in row] for row in scaled]


def text(table, separator=","):
    return "".join(separator.join(row) + "\n" for row in table)


def check(table):
    return audit(table if isinstance(table, str) else text(table), "physicist")


def places(found):
    return [(mistake.line, mistake.column, mistake.index) for mistake in found.mistakes]


SEVEN = rows(7)
PLAIN = text(SEVEN)
FORMS = {
    "plain": PLAIN,
    "mark, CRLF and blank lines": "\ufeff" + PLAIN.replace("\n", "\r\n\r\n"),
    "title and header": "Gauss-Hermite rule, n = 7 (version 1.2)\n\nnode,weight\n------\n" + PLAIN + "Source: ours\n",
    "comments": "# 0.123456789 is no row\n" + PLAIN.replace("\n", "\n% note\n", 1),
    "repeated header": "x,w\n" + PLAIN.replace("\n", "\nx,w\n", 1),
    "empty rows and cells": ",,\n" + PLAIN.replace("\n", ",\n"),
    "semicolons": text(SEVEN, ";"),
    "tabs": text(SEVEN, "\t"),
    "spaces": text(SEVEN, "    "),
    "comma and space": text(SEVEN, " , "),
    "markdown": "| x | w |\n|---|---|\n" + "".join(f"| {x} | {w} |\n" for x, w in SEVEN),
    "latex": "$x$ & $w$ \\\\\n\\hline\n" + "".join(f"${x}$ & ${w}$ \\\\\n" for x, w in SEVEN),
    "brackets": "".join(f"[{x}, {w}],\n" for x, w in SEVEN),
    "tuples": "[" + "".join(f"({x},{w}),\n" for x, w in SEVEN) + "]",
    "numbered in brackets": text(([f"({i})", *row] for i, row in enumerate(SEVEN, 1)), " "),
    "quotes": "".join(f'"{x}","{w}"\n' for x, w in SEVEN),
    "decimal commas": text(SEVEN, ";").replace(".", ","),
    "decimal commas and spaces": text(SEVEN, " ").replace(".", ","),
    "decimal commas in quotes": "".join(f'"{x}","{w}"\n' for x, w in SEVEN).replace(".", ","),
    "descending": text(SEVEN[::-1]),
    "in pairs": text(SEVEN[i] for i in (3, 2, 4, 1, 5, 0, 6)),
    "weights first": text(row[::-1] for row in SEVEN),
    "named columns": "source,w_i,w*exp(x^2),x_i,remark\n" + "".join(f"ours,{w},0.5,{x},\n" for x, w in SEVEN),
    "numbered": text([str(i), *row] for i, row in enumerate(SEVEN, 1)),
    "numbered from 0": text(([str(i), *row] for i, row in enumerate(SEVEN)), " "),
    "Fortran": PLAIN.replace("e-", "D-0").replace(",0.", ",."),
    "Fortran without a letter": PLAIN.replace("e-", "-00"),
    "Unicode minus": PLAIN.replace("-", "−"),
    "powers of ten": PLAIN.replace("e", " × 10^"),
    "grouped digits": text([x, w[:7] + " " + w[7:]] for x, w in SEVEN),
    "a title with decimals": "From arXiv:2302.07426, tolerance 1.0e-20\n" + PLAIN,
    "columns named 0 and 1": "0,1\n" + PLAIN,
    "rows that end in a semicolon": "T = [\n" + text(SEVEN, ", ").replace("\n", ";\n") + "];",
    "continued lines": PLAIN.replace("\n", ", &\n"),
    "remarks": text(SEVEN, " ").replace("\n", "  # a row\n"),
    "numpy": "array([" + "".join(f"[{x}, {w}],\n" for x, w in SEVEN) + "])",
    "latex powers": re.sub(r"e(-\d)", r" \\times 10^{\1}", text(SEVEN, " & ")).replace("\n", " \\\\ \\hline\n"),
    "superscripts": text(SEVEN, " ").replace("e-4", " × 10⁻⁴").replace("e-2", "·10⁻²"),
    "exponents in brackets": re.sub(r"e(-\d)", r"(\1)", PLAIN),
    "half, weights first": text(row[::-1] for row in SEVEN[3:]),
    "half": text(SEVEN[3:]),
    "plus or minus": text([["±" + x, w] for x, w in SEVEN[:3:-1]] + [SEVEN[3]]),
}


@pytest.mark.parametrize("table", FORMS.values(), ids=FORMS)
def test_each_form_passes_when_right_and_fails_on_one_digit(table):
    found = check(table)
    assert found and (found.m, found.digits) == (7, (20, 20))
    middle = SEVEN[3][1]
    (mistake,) = check(table.replace(middle[8:], middle[8:].replace("7", "1", 1))).mistakes
    assert (mistake.column, mistake.index, mistake.right) == ("weight", 4, middle)


@pytest.mark.parametrize(
    ("node", "is_right"),
    [("0.70710", True), ("0.70711", True), ("0.70712", False), ("0.70709", False), ("0.707100", False), ("0.7", True)],
)
def test_the_standard_is_one_unit_of_the_last_digit(node, is_right):
    assert bool(check(f"-0.7071,0.8862\n{node},0.8862\n")) == is_right  # 1/sqrt(2) = 0.70710678...


@pytest.mark.parametrize(("weight", "is_right"), [("0.4999", True), ("0.5001", True), ("0.5002", False)])
def test_a_rational_entry_exactly_one_unit_off_is_right(weight, is_right):
    assert bool(audit(f"-1 0.5\n1.000 {weight}", "normal")) == is_right


def test_the_smallest_weight_is_held_to_its_own_digits():
    table = rows(30)
    table[0][1] = table[0][1].replace("e-21", "e-22")
    assert places(check(table)) == [(1, "weight", 1)]


def test_a_zero_is_exact_except_in_a_fixed_point_column():
    table = rows(20)
    assert check([[x, f"{float(w):.8f}"] for x, w in table])
    table[0][1] = "0.0"
    found = check(table)
    assert places(found) == [(1, "weight", 1)] and "zero claims to be exact" in found.notes[0]
    assert places(check(PLAIN.replace("0.0,", "1.2e-17,"))) == [(4, "node", 4)]


def test_wild_exponents_are_decided():
    assert places(check("-7e-999999,9e999999\n0.7,0.9")) == [(1, "node", 1), (1, "weight", 1)]


def test_a_handbook_puts_the_exponent_first_and_the_digits_in_groups():
    half = [(f"{float(x):.10f}", *f"{float(w):.10e}".split("e")) for x, w in SEVEN[3:]]
    table = "".join(f"{x[:7]} {x[7:]}  ({int(power)}){w[:7]} {w[7:]}\n" for x, w, power in half)
    assert "0.00000 00000  (-1)8.10264 61756" in table
    assert check(table).m == 7 and check(table)
    assert places(check(table.replace("(-4)", "(-3)"))) == [(4, "weight", 7)]


@pytest.mark.parametrize("node", ["0.7071(1)", "(1)0.7", "0.7071¹", "0.7×100"])
def test_no_mark_is_taken_for_a_digit(node):
    with pytest.raises(InputError, match="^line 2: .* is not a number"):
        check(f"-0.7071,0.8862\n{node},0.8862")


def test_a_page_break_starts_no_line():
    assert places(check("\f-0.7071,0.8862\n0.7071,0.9862")) == [(2, "weight", 2)]


def test_a_lost_sign_is_one_mistake():
    assert places(check(PLAIN.replace("\n-", "\n", 1))) == [(2, "node", 2)]
    assert places(check(text(SEVEN[::-1]).replace("\n-", "\n", 1))) == [(5, "node", 3)]
    assert places(check("0.7071,0.8862\n0.7071,0.8862")) == [(1, "node", 1)]


HINTS = {
    "convention 'normal', for N(0,1)": rows(7, 12, mpmath.sqrt(2), 1 / mpmath.sqrt(mpmath.pi)),
    "exp(-x^2/2)": rows(7, 12, mpmath.sqrt(2), mpmath.sqrt(2)),
    "N(0,1/2)": rows(7, 12, 1, 1 / mpmath.sqrt(mpmath.pi)),
    "multiplied by exp(x^2)": [[x, f"{mpmath.exp(float(x) ** 2) * float(w)}"] for x, w in SEVEN],
    "7-point rule: is a row missing": SEVEN[:2] + SEVEN[3:],
    "7-point rule: is a row repeated": SEVEN[:3] + SEVEN[2:],
    "trailing zeros": [[x + "000", w] for x, w in SEVEN],
    "floating point": [[f"{float(x):.25e}", f"{float(w):.25e}"] for x, w in SEVEN],
}


@pytest.mark.parametrize("hint", HINTS)
def test_a_likely_cause_is_named(hint):
    found = check(HINTS[hint])
    assert not found and hint in found.notes[-1]


def test_what_was_skipped_or_assumed_is_said():
    assert check("x,w\nsee below\n" + text(SEVEN[1:])).notes[0].startswith("not checked: line 2, read as text")
    assert "half of the 7-point rule" in check(FORMS["half"]).notes[0]


@pytest.mark.parametrize(
    ("table", "unchecked"),
    [
        (PLAIN, []),
        (FORMS["repeated header"], []),
        (FORMS["empty rows and cells"], []),
        (FORMS["named columns"], ["column 1, 'source'", "column 3, 'w*exp(x^2)'"]),
        (FORMS["title and header"], ["lines 1, 12, read as text and not as a row"]),
        (FORMS["columns named 0 and 1"], ["line 1, read as text and not as a row"]),
        (FORMS["remarks"], ["the remark on lines 1 to 7"]),
        (PLAIN + "# 3.1,0.00001\n", ["line 8, read as text and not as a row"]),
        ("i,x,w\n" + text(["", *row] for row in SEVEN) + "# 8,3.1,0.00001", ["line 9, read as text and not as a row"]),
    ],
)
def test_a_right_table_names_all_that_was_not_checked(table, unchecked):
    found = check(table)
    assert found and found.notes == [f"not checked: {part}" for part in unchecked]


@pytest.mark.parametrize(
    "row",
    ["0.7071,(0.8862)", "(0.7071),0.8862", "0.7071 (0.8862)", '0.7071,"( 0.8862 )"', "0,7071;(0,8862)",
     "0.7071,(8.862E-01)", "(0.7071, (0.8862))"],
)  # fmt: skip
def test_brackets_around_one_number_may_be_a_minus_sign(row):
    with pytest.raises(InputError, match="^line 2: brackets may mean a minus sign"):
        check(f"-0.7071,0.8862\n{row}")


def test_a_weight_of_either_sign_is_wrong():
    assert places(check("-0.7071,±0.8862\n0.7071,0.8862")) == [(1, "weight", 1)]


def test_a_header_is_believed_and_a_guess_is_said():
    assert check(FORMS["weights first"]).notes == ["the weights are taken to come first"]
    found = check("node,weight\n" + FORMS["weights first"])
    assert not found and "other way round" in found.notes[0]
    assert not check("node,weight\n" + FORMS["half, weights first"])


@pytest.mark.parametrize("line", [1, 3, 7])
@pytest.mark.parametrize(
    "row",
    ["2.65l9,0.00097", "abc,9.7e-4", "2.65196135", "2.6,", "nan,nan", "#VALUE!,#N/A", "1.5,0.2,0.3", "1.2.3;4.5.6",
     "2.65 0.0OO97", "1,2,3,4", "2.6e,9.7e", "2.65,0.00097 (last row)", "and one more 2.65 0.00097",
     "0 0.81 the middle one", "2.6519614,see the note", "3,0.5 from the handbook",
     "2,65;0,00097;from the handbook", "2.65,0.00097 [1]"],
)  # fmt: skip
def test_a_damaged_row_is_never_skipped(line, row):
    lines = PLAIN.splitlines()
    lines[line - 1] = row
    with pytest.raises(InputError, match=f"^line {line}: "):
        check("\n".join(lines))


@pytest.mark.parametrize("table", ["", "node,weight\n", "\x00\x01", "hello\nworld"])
def test_no_rows_is_no_table(table):
    with pytest.raises(InputError, match="no row"):
        check(table)
