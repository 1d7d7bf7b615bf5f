"""A table's claim goes through the ordinary prover, and is refuted once an entry is changed."""

import re
from decimal import Decimal

import pytest

import exactcheck
from exactcheck.kernel import LimitExceeded, Rejected, limits, verify
from exactcheck.quadrature import certified_table, claim, gauss_hermite, table_claim


@pytest.mark.parametrize("convention", ["normal", "physicist"])
@pytest.mark.parametrize(("m", "digits"), [(1, 3), (2, 1), (3, 30), (20, 150)])
def test_the_claim_is_proved(m, digits, convention):
    assert exactcheck.prove(*table_claim(m, digits, convention))


@pytest.mark.parametrize("convention", ["normal", "physicist"])
@pytest.mark.parametrize(("m", "digits"), [(1, 1), (2, 1), (3, 30), (20, 150)])
def test_the_certificate_of_a_table_verifies(m, digits, convention):
    _, certificate = certified_table(m, digits, convention)
    assert verify(certificate.text()).statement == table_claim(m, digits, convention)[0]


@pytest.mark.parametrize(("right", "wrong"), [("[1.73205080", "[1.73205081"), ('"bits": 120', '"bits": 60')])
def test_a_wrong_digit_or_too_low_a_precision_is_rejected(right, wrong):
    text = certified_table(3, 30)[1].text()
    with pytest.raises(Rejected):
        verify(text.replace(right, wrong))


def test_a_table_takes_a_small_share_of_the_work_for_each_row():
    """At this rate the largest table would stay within the limit."""
    text = certified_table(1001, 100)[1].text()
    assert limits.measured(lambda: verify(text))[1] / 1001 * 100_000 < limits.WORK * 0.9


@pytest.mark.parametrize(("m", "digits"), [(100_001, 1), (100_000, 101)])
def test_a_table_that_is_too_large_to_verify_is_refused(m, digits):
    with pytest.raises(LimitExceeded, match="in a table that has a certificate"):
        certified_table(m, digits)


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


@pytest.mark.parametrize("convention", ["normal", "physicist"])
@pytest.mark.parametrize(("m", "digits"), [(1, 3), (2, 1), (15, 4), (16, 2)])
def test_in_columns_each_printed_entry_is_held_to_its_last_digit(monkeypatch, m, digits, convention):
    monkeypatch.setattr(claim, "_MOST_ROWS", 0)
    statement, columns = table_claim(m, digits, convention)
    assert exactcheck.prove(statement, columns)
    places = re.findall(r"abs\((node|weight)\(\d+, (\d+) ([-+]) i\).*?(?=.*? for i in 1\.\.(\d+))", statement)
    met = {(name, int(at) + int(sign + "1") * (i + 1)) for name, at, sign, count in places for i in range(int(count))}
    assert met == {(name, i + 1) for name in ("node", "weight") for i in range(m)}
    lists = [column.partition(" = ")[2].strip("[]").split(", ") for column in columns]
    rule, (nodes, weights, powers) = gauss_hermite(m, digits, convention), (sum(lists[k::3], []) for k in range(3))
    assert nodes == rule.node_texts[m // 2 :]
    assert [f"{w}e-{p}".removesuffix("e-0") for w, p in zip(weights, powers, strict=True)] == rule.weight_texts[
        m // 2 :
    ]
    for text in (nodes[-1], weights[0], weights[-1]):
        wrong = str(Decimal(text) + 2 * Decimal(1).scaleb(Decimal(text).as_tuple().exponent))
        changed = [re.sub(rf"(?<=[ \[]){re.escape(text)}(?=[],])", wrong, column) for column in columns]
        assert exactcheck.prove(statement, changed).verdict == "refuted"
