"""The keys `latex` and `for` in a claim file, and their arguments in Python."""

import pytest

from exactcheck import InputError, prove
from exactcheck.ledger.reader import parse_claim_file


def statements(entry, top=""):
    return [task.statement for task in parse_claim_file(f'{top}\n[[claim]]\nid = "a"\n{entry}', "file").tasks]


def test_the_certificate_holds_the_claim_that_was_read(tmp_path):
    (tmp_path / "macros.tex").write_text(r"\newcommand{\sq}[1]{#1^2}")
    result = prove(r"\sq{x} \le x", latex=True, for_="x in [0, 2]", macros=tmp_path / "macros.tex")
    assert (result.verdict, result.certificate.statement) == ("refuted", "forall x in [0, 2]: x^2 <= x")


def test_an_entry_hides_the_files_declaration_and_its_conditions():
    top = 'for = "x, y in reals where x > 1 and y > 2"'
    assert statements("latex = 'x < y'\nfor = 'x in [0, 1]'", top) == [
        "forall x in [0, 1], y in reals where y > 2: x < y"
    ]


def test_a_parameter_of_a_sweep_is_no_variable():
    assert statements("latex = '2k > 1'\nsweep = { k = [1, 2] }", 'for = "k in reals"') == ["2*k > 1"] * 2


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("latex = '1/2n < 1'\nfor = 'n in 1..inf'", "two ways"),
        ("latex = 'x < 1'", "give a domain for `x`"),
        ("latex = '0 < 1'\nstatement = '0 < 1'", "cannot stand beside 'latex'"),
        ("statement = '0 < 1'\nfor = 'x in reals'", "belongs to a formula"),
        ("latex = 'x < 1'\nfor = 'x'\ndrafted = true", "`x` needs a domain"),
        ("latex = '0 < 1'\nlog_base = 1", "an integer above 1"),
        ("latex = '1 < 0'\ndrafted = true\nexpect = 'refuted'", "cannot be a finding"),
    ],
)
def test_a_fault_of_an_entry_is_named(entry, cause):
    with pytest.raises(InputError, match=cause):
        statements(entry)


def test_declarations_without_latex_are_refused():
    with pytest.raises(InputError, match="LaTeX"):
        prove("x >= 0", for_="x in [0, 1]")
