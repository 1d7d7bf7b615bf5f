"""Nested quantifiers: verdicts, and the witnesses that are shown."""

import json
import math
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
from support import certificate, verdict

from exactcheck import InputError, prove, value
from exactcheck.cli.claims import verdict_fields
from exactcheck.derived import Witnesses

TEXTBOOK = tomllib.loads((Path(__file__).parent / "textbook/quantifiers.toml").read_text(encoding="utf-8"))["claim"]


def shown(statement, **hints):
    return Witnesses(certificate(statement, **hints)).fields()


@pytest.mark.parametrize("claim", TEXTBOOK, ids=lambda claim: claim["id"])
def test_textbook_claims(claim):
    assert verdict(claim["statement"]) == claim.get("expect", "proved")


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("forall x in reals: exists y in reals: y > x", "exists y in reals: forall x in reals: y > x"),
        (
            "exists C > 0: forall n in 1..inf: factorial(n) <= C*sqrt(n)*(n/e)^n",
            "exists C > 0: forall n in 1..inf: factorial(n) <= C*(n/e)^n",
        ),
        (
            "forall eps > 0: exists d > 0: forall x in reals where abs(x - 1) < d: abs(exp(x) - e) < eps",
            "forall eps > 0: exists d > 0: forall x in reals where abs(x - 1) < d: abs(floor(x) - 1) < eps",
        ),
        ("exists x in [1, 1]: x >= 1", "exists x in (1, 1): x >= 1"),
        ("exists x in [0, 1]: 1/x > 2", "not exists x in [0, 1]: 1/x < 0"),
        (
            "forall n in 0..inf: exists k in 0..inf: n - 2*k == n % 2",
            "forall n in 0..inf: exists k in 0..inf: n == 2*k",
        ),
        (
            "forall d in 1..inf: exists v in reals^d: norm(v) == 1",
            "forall d in 0..inf: exists v in reals^d: norm(v) == 1",
        ),
        ("exists v in {0,1}^4: sum(v) == 3 and v[1] == 0", "exists v in {0,1}^4: sum(v) == 4 and v[1] == 0"),
        (
            "forall k in 1..inf: eventually n: prod(1 - i/n for i in 1..k)*(1 - 1/n)^(n*k) >= 1/log(n)",
            "forall k in 1..inf: eventually n: (1 - 1/n)^(n*k) >= 1/10",
        ),
        (
            "forall eps > 0: exists d > 0: forall x in reals where abs(x) < d: abs(exp(x) - 1) < eps",
            "forall eps > 0: exists d > 0: forall x in reals where abs(x) < d: abs(exp(x)) < eps",
        ),
        ("eventually n: forall x in [0, 1]: x/n <= 1/100", "eventually n: forall x > 0: x/n <= 1/100"),
        ("exists C > 0: eventually n: 3*n^2 + 100*n <= C*n^2", "exists C > 0: eventually n: n*log(n) <= C*n"),
        (
            "forall a in reals, b in reals: (forall eps > 0: a <= b + eps) implies a <= b",
            "forall a in reals, b in reals: (forall eps > 0: a <= b + eps) implies a < b",
        ),
        (
            "forall eps > 0: exists d > 0: forall x in [1, 2], y in [1, 2] where abs(x - y) < d: abs(1/x - 1/y) < eps",
            "forall eps > 0: exists d > 0: forall x in (0, 2], y in (0, 2] where abs(x - y) < d: abs(1/x - 1/y) < eps",
        ),
    ],
)
def test_twins(true, false):
    assert (verdict(true), verdict(false)) == ("proved", "refuted")


def test_a_guard_reaches_the_bound_behind_a_limit():
    statement = "forall eps > 0: exists d > 0: forall x in reals where 0 < abs(x) < d: abs(sin(x)/x - 1) < eps"
    assert verdict(statement) == "proved"


def test_a_constant_is_near_the_best():
    (witness,) = shown("exists C > 0: forall x > 0: log(x) <= C*sqrt(x)")
    assert 2 / math.e <= Fraction(witness["value"]) <= 1.01 * 2 / math.e


@pytest.mark.parametrize("statement", ["exists x in reals: cos(x) == x", "forall x in reals: cos(x) != x"])
def test_a_root_is_shown_by_an_interval(statement):
    lo, hi = json.loads(shown(statement)[0]["in"])
    assert math.cos(lo) > lo and math.cos(hi) < hi and hi - lo < 0.001


def test_a_threshold_is_a_term_that_serves():
    assert shown("forall k in 1..inf: eventually n: k*n < n^2") == [{"name": "n", "from": "k + 1"}]
    (witness,) = shown("forall k in 1..inf: eventually n: n^k <= 2^n")
    for k in range(1, 12):
        start = int(value(witness["from"], f"k = {k}").text)
        assert all(n**k <= 2**n for n in range(start, start + 50))


def test_an_offered_witness_is_used_only_if_it_serves():
    statement = "forall eps > 0: exists d > 0: forall x in reals where abs(x) < d: abs(3*x) < eps"
    assert shown(statement, witnesses=("d = eps/7",)) == [{"name": "d", "value": "eps/7"}]
    assert prove(statement, witnesses="d = eps/2").witnesses != [{"name": "d", "value": "eps/2"}]


def test_every_output_shows_the_witness():
    result = prove("forall c >= 0: eventually n: 1/n < c")
    assert result.counterexample == {"c": 0}
    assert result.witnesses == [{"name": "n", "value": "N", "threshold": "N"}]
    assert verdict_fields(result.statement, result.certificate)["witnesses"] == result.witnesses
    assert "there it fails at n = N, whatever the threshold N" in repr(result)
    assert "whatever the threshold" in result.explain() and r"\forall" in result.explain(latex=True)


@pytest.mark.parametrize("text", ["there exists x in reals: x > 0", "forall x in reals: exists y: y > x"])
def test_advice_on_a_quantifier(text):
    with pytest.raises(InputError, match="exists C in"):
        prove(text)


@pytest.mark.parametrize(
    ("statement", "term"),
    [
        ("exists x in [0, 1]: 1/(x - 1/pi)^2 < 0", "1/(x - 1/pi)^2 at x = 1/pi"),
        ("not exists x in [0, 1]: 1/x < 0", "1/x at x = 0"),
        ("exists n in 1..3: 1/(n - 2) > 5", "1/(n - 2) at n = 2"),
        ("forall a in [1, 2]: forall x in [0, 1]: a/x > 0", "a/x at x = 0"),
        ("exists C > 0: forall x in [0, 1]: x*log(x) <= C", "log(x) at C = 1, x = 0"),
        ("forall k in 1..3: eventually n: sqrt(k - n) >= 0", "sqrt(k - n) at n = 1000"),
        ("exists x in [0, 1]: forall y in [0, 1/x]: y < 0", "[0, 1/x] at x = 0"),
    ],
)
def test_a_term_that_is_undefined_within_quantifiers_is_named(statement, term):
    result = prove(statement)
    assert result.verdict == "refuted" and repr(result).startswith("undefined: ")
    assert f"{term} is undefined" in repr(result) and "is undefined" in result.explain()
    assert verdict_fields(result.statement, result.certificate)["undefined"] == term


@pytest.mark.parametrize(
    "statement",
    [
        "exists x in (0, 1]: 1/x < 0",
        "exists C > 0: forall x in [0, 1] where x > 0: 1/x <= C",
        "exists C > 0: eventually n: n*log(n - 2000) <= C*n",
        "(exists x in [0, 1]: x > 2) and (forall x in [0, 1]: 1/x > 0)",
    ],
)
def test_a_nested_claim_that_is_false_is_not_called_undefined(statement):
    assert repr(prove(statement)).startswith("refuted: ")


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("exists x in 2..1: 0 < 1", "refuted"),
        ("exists x in [0, 1] where x > 2: 0 < 1", "refuted"),
        ("forall n in 0..3: exists i in 1..n: i <= n", "refuted"),
        ("forall x in [0, 1]: forall y in [0, 1] where y > 2: 1 == 2", "proved"),
        ("forall n in 0..3: forall i in 1..n: 1/n > 0", "proved"),
    ],
)
def test_an_inner_quantifier_may_have_no_member(statement, expected):
    assert verdict(statement) == expected
