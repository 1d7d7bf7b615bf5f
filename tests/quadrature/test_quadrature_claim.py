"""A table's claim goes through the ordinary prover, and is refuted once an entry is changed."""

import pytest

import exactcheck
from exactcheck.kernel import limits
from exactcheck.quadrature import table_claim


@pytest.mark.parametrize("convention", ["normal", "physicist"])
@pytest.mark.parametrize(("m", "digits"), [(1, 3), (2, 1), (3, 30), (20, 150)])
def test_the_claim_is_proved(m, digits, convention):
    assert exactcheck.prove(*table_claim(m, digits, convention))


@pytest.mark.parametrize(("right", "wrong"), [("[1.7321, 1e-4", "[1.7322, 1e-4"), ("0.66667, 1e-5", "0.66665, 1e-5")])
def test_an_entry_just_over_one_unit_off_is_refuted(right, wrong):
    statement, (table,) = table_claim(3, 5)
    assert exactcheck.prove(statement, table.replace(right, wrong)).verdict == "refuted"


def test_a_long_table_is_split_and_every_part_counts(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "TEXT_LENGTH", limits.Limit(300, "characters"))
        statement, parts = table_claim(9, 6)
    assert len(parts) > 1 and sum(part.count("[") - 1 for part in parts) == 9
    assert exactcheck.prove(statement, parts)
    assert exactcheck.prove(statement, [*parts[:-1], parts[-1].replace("4.51275", "4.51277")]).verdict == "refuted"
