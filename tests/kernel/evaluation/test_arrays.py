"""The integer arrays, against plain loops."""

from fractions import Fraction
from itertools import product
from math import floor
from random import Random

import pytest
from random_terms import Texts, entry

from exactcheck.derived.normal.canonical import unroll
from exactcheck.derived.rules.enumerate import setting
from exactcheck.kernel import limits
from exactcheck.kernel.errors import OutOfWork
from exactcheck.kernel.evaluation.arrays import programs
from exactcheck.kernel.evaluation.arrays.enumeration import Enumeration, tallied
from exactcheck.kernel.evaluation.arrays.fractions import Compiler
from exactcheck.kernel.evaluation.evaluator import written_out
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.terms.domains import integers
from exactcheck.kernel.terms.graph import TRUE, Sort, number, variable
from exactcheck.ledger.spread import chunks_on

SCOPE = {"x": variable("x", Sort.REAL), "v": variable("v", Sort.INT, [number(3)])}
A, B = variable("a", Sort.INT), variable("b", Sort.INT)
SEEDS = range(100)


def term(text, **scope):
    return read_term(text, SCOPE | scope).term


def compiled(text, a, b=range(1)):
    return Compiler({A: a, B: b})(unroll(term(text, a=A, b=B)))


def cases_of(text, a, b=range(2, 5)):
    domains = {name: integers(number(values[0]), number(values[-1])) for name, values in (("a", a), ("b", b))}
    return Enumeration(domains, written_out, TRUE, A, B, term(text, a=A, b=B))


def assert_each_case_has_its_value(text, value, a, b=range(2, 5)):
    cases = cases_of(text, a, b)
    found = [[Fraction(str(part.data)) for part in cases.filled(row)[1:]] for row, _, _ in cases.rows()]
    assert found == [[*case, value(*case)] for case in product(a, b)], (text, a, b)


ON_ARRAYS = {
    "1 if a < b else 0": lambda a, b: a < b,
    "1 if b < a else 0": lambda a, b: b < a,
    "1 if a <= b else 0": lambda a, b: a <= b,
    "1 if b <= a else 0": lambda a, b: b <= a,
    "1 if a == b else 0": lambda a, b: a == b,
    "1 if b != a else 0": lambda a, b: b != a,
    "1 if a > 0 and b > 2 else 0": lambda a, b: a > 0 and b > 2,
    "1 if a < 1 or b > 3 else 0": lambda a, b: a < 1 or b > 3,
    "[5, 6, 7][a] + 10*[5, 6, 7][b]": lambda a, b: entry([5, 6, 7], a) + 10 * entry([5, 6, 7], b),
    "abs(a - 1)/b^2 + floor(a/b) + b % a": lambda a, b: (
        Fraction(abs(a - 1), b * b) + floor(Fraction(a, b)) + (b % a if a else b)
    ),
    "a^-3 + b^a": lambda a, b: (Fraction(a) ** -3 if a else 0) + Fraction(b) ** a,
    "(a^2*b^2)^(1/2)": lambda a, b: abs(a * b),
    "127*a + 2^4000*2^999*b": lambda a, b: 127 * a + 2**4999 * b,
    "(b + 125)*(a + 2)": lambda a, b: (b + 125) * (a + 2),
    "factorial(b)*a": lambda a, b: [2, 6, 24][b - 2] * a,
}


@pytest.mark.parametrize("text", ON_ARRAYS)
@pytest.mark.parametrize("chunk", [3, 9])
def test_arrays_give_each_case_its_value(monkeypatch, text, chunk):
    monkeypatch.setattr(programs, "_CHUNK_CASES", chunk)
    for first in (-1, 0, 1):
        assert_each_case_has_its_value(text, ON_ARRAYS[text], range(first, first + 3))


def test_random_terms_have_their_values_at_the_edge_of_each_width():
    for rng in map(Random, SEEDS):
        edge = 2 ** rng.choice([6, 7, 15, 31, 63])
        texts = Texts(rng, (0, 1, -1, 2, Fraction(1, 3), edge - 1, 1 - edge), binders=False)
        text, value = texts.number(["a", "b"], 3)
        a, b = (range(lo, lo + 3) for lo in rng.choices([-2, -1, 0, 1, edge - 3, -edge], k=2))
        assert_each_case_has_its_value(text, lambda a, b, value=value: value({"a": a, "b": b}), a, b)


@pytest.mark.parametrize(
    ("text", "lo", "hi"),
    [
        ("a - b", -7, 1),
        ("a*b", -12, 12),
        ("abs(a)", 0, 3),
        ("floor((a + 9)/b)", 1, 6),
        ("floor((a - 9)/b)", -6, -2),
        ("a if a < b else b", -3, 4),
        ("b if a < b else a", -3, 4),
        ("a + 2 if a < b else b", -1, 5),
        ("b if a < b else a + 2", -1, 5),
        ("[4, 5, 6, 7][b]", 5, 7),
        ("[4, 5, 6][b - 1]", 4, 6),
        ("[4, 5, 6][b]", 0, 6),
        *((f"1 if {formula} else 0", 1, 1) for formula in ["a < b + 2", "a <= b + 1", "a != b + 2", "b + 2 != a"]),
        *((f"1 if {formula} else 0", 0, 0) for formula in ["b + 1 < a", "b + 2 <= a", "a == b + 2", "b + 2 == a"]),
        *((f"1 if {formula} else 0", 0, 1) for formula in ["a < b + 1", "b + 1 <= a", "b == 2", "2 == b", "4 == b"]),
    ],
)
def test_the_range_of_a_column(text, lo, hi):
    column, _ = compiled(text, range(-3, 4), range(2, 5))
    assert (column.lo, column.hi) == (lo, hi)


@pytest.mark.parametrize(
    ("text", "reach"),
    [
        ("a + 100", 200),
        ("(a + 100)*a", 100 * 100),
        ("100 if a < -5 else -100", 200),
        ("1 if 2*(a + 100) > 7 else 0", 200),
    ],
)
def test_a_column_has_room_for_what_is_computed_on_the_way(text, reach):
    assert compiled(text, range(-100, 1))[0].reach >= reach


@pytest.mark.parametrize(
    ("text", "is_compiled"),
    [
        ("a^64 + b", True),
        ("a^65", False),
        ("2^4090*a*b", True),
        ("(a + 1)^64*2^3900 + a", True),
        ("2^4095*a + 2^4095*b", False),
        ("2^4000*2^999", False),
        ("[i for i in 1..256][a] + [1, 2][b]", True),
        (f"{list(range(257))}[a]", False),
        ("[a, x][b]", False),
        ("v[2]", False),
    ],
)
def test_what_is_left_to_the_evaluator(text, is_compiled):
    assert bool(compiled(text, range(3), range(2))) is is_compiled


def test_a_long_common_denominator_is_given_up_before_any_numerator_is_scaled():
    total = unroll(term("sum(a/(10^100 + i) for i in 1..200)", a=A))
    compiler = Compiler({A: range(2)})
    assert all(map(compiler, total.args))
    with limits.budget(0):
        assert compiler(total) is None


def test_many_denominators_are_charged_for():
    total = unroll(term("sum(1/(2 if a*i > 0 else 1) for i in 1..300)", a=A))
    with pytest.raises(OutOfWork), limits.budget(50_000):
        Compiler({A: range(2)})(total)


@pytest.mark.parametrize(("text", "units"), [("a + b", 12), ("a*2^4000 + b", 3000)])
def test_a_run_is_charged_before_it_starts(text, units):
    cases = cases_of(text, range(200), range(200))
    with pytest.raises(OutOfWork), limits.budget(units):
        cases.total()


def test_each_row_is_charged_for_its_length():
    cases = cases_of("a*b", range(3))
    with pytest.raises(OutOfWork), limits.budget(50):
        list(cases.rows())


@pytest.mark.parametrize("chunk", [300, 900, 1 << 16])
def test_rows_and_columns_of_a_chunk_are_in_the_order_of_the_cases(chunk, monkeypatch):
    monkeypatch.setattr(programs, "_CHUNK_CASES", chunk)
    a, b = range(-3, 5), range(7, 307)
    found = [(row[:3], case) for row, case, _ in cases_of("a*b + a^2 if b > 99 else b", a, b).rows()]
    assert found == [((x, y, x * y + x**2 if y > 99 else y), case) for case, (x, y) in enumerate(product(a, b))]


def test_a_case_is_found_from_its_number():
    cases = cases_of("a", range(5, 8))
    found = [[int(value.data.p) for value in setting(cases, case).values()] for _, case, _ in cases.rows()]
    assert found == [list(case) for case in product(range(5, 8), range(2, 5))]


@pytest.mark.parametrize(
    ("text", "is_tallied"),
    [
        ("max(i for i in 5000..6000)", True),
        ("max(i for i in 5000..6001)", False),
        ("max(sqrt(i) + sqrt(min(i, 2)) for i in 1..2000)", False),
        ("max(2000*y[1] for y in {0,1}^2)", True),
        ("sum(sum(j for j in 1..i) for i in 1..3)", False),
        ("sum(sum(j for j in 1..y[1]) for y in {0,1}^2)", True),
    ],
)
def test_a_range_is_tallied_only_if_that_joins_its_members(text, is_tallied):
    binder = term(text)
    assert (tallied(binder, binder.args[1], {}, written_out) is not None) is is_tallied


def test_arrays_leave_alone_what_holds_another_variable():
    cases = cases_of("v[a] + x", range(1, 4))
    assert cases.filled(next(cases.rows())[0])[-1] is term("v[1] + x")


def test_arrays_do_not_take_a_row_for_a_number():
    cases = cases_of("[[1, 2]][a + 5]", range(1, 4))
    assert cases.filled(next(cases.rows())[0])[-1].rank == 1


def test_a_job_that_is_lost_stops_the_enumeration(monkeypatch):
    monkeypatch.setattr(programs, "_CHUNK_CASES", 1)
    monkeypatch.setattr(programs, "_CHUNKS_IN_A_JOB", 1)
    with chunks_on(lambda work, jobs: list(map(work, jobs))[:-1]), pytest.raises(ValueError, match="shorter"):
        list(cases_of("a", range(3)).rows())


@pytest.mark.parametrize("a", [range(3), range(4, 7)])
def test_sides_whose_ranges_touch_at_one_end_can_be_equal(a):
    assert_each_case_has_its_value("1 if a == b else 0", lambda a, b: a == b, a)
    assert_each_case_has_its_value("1 if a != b else 0", lambda a, b: a != b, a)
