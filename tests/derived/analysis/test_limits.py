"""Limits, with values derived by hand. Where there is no finite limit for every y in the region, none is given."""

import re
from random import Random

import pytest
from random_terms import SHAPES, random_text
from total_values import SCOPE, assert_follows_from, span, term

from exactcheck.derived.analysis.limits import Approach, Tail
from exactcheck.derived.analysis.region import Region
from exactcheck.derived.normal.canonical import canonical
from exactcheck.kernel import limits, substitute, tends
from exactcheck.kernel.terms.domains import INFINITY, MINUS_INFINITY


def found(text, end, y="[0, 1]"):
    """`end` is inf, -inf, or a number and the side from which x comes, as in 0+."""
    place = {"inf": INFINITY, "-inf": MINUS_INFINITY}.get(end) or term(end[:-1])
    with limits.budget():
        box = {SCOPE["y"]: span(y)}
        approach = Approach(term(text), place, end[-1] == "+" or end == "-inf", Region(box, 64))
        if limit := approach.limit_of(term(text), SCOPE["x"]):
            theorem, along = limit.proof(), substitute(term(text), {"x": approach.path})
            assert theorem.formula is tends(approach.tail.y, along, limit.value)
            assert_follows_from(box, theorem)
        return limit and limit.value


@pytest.mark.parametrize(
    ("text", "end", "expected"),
    [
        ("log(x)/x", "inf", "0"),
        ("x^9*exp(-x)", "inf", "0"),
        ("(2*x + y)/(x + 1)", "inf", "2"),
        ("sin(x)/x", "inf", "0"),
        ("atan(x)", "-inf", "-pi/2"),
        ("Phi(x) + exp(x)", "-inf", "0"),
        ("atan(x - log(x))", "inf", "pi/2"),
        ("atan(log(x) - x)", "inf", "-pi/2"),
        ("atan(x - x^2)", "inf", "-pi/2"),
        ("atan(x - exp(x))", "inf", "-pi/2"),
        ("atan(x - sqrt(x))", "inf", "pi/2"),
        ("atan(x^2 - x^3 + x)", "inf", "-pi/2"),
        ("atan(x^3 - x^2 - x^4 + x^5)", "inf", "pi/2"),
        ("atan(x^3 - x^2 - log(x) - exp(x))", "inf", "-pi/2"),
        ("atan(exp(x)/x)", "inf", "pi/2"),
        ("atan(x*(sin(x) - 2))", "inf", "-pi/2"),
        ("atan(1/x)", "0+", "pi/2"),
        ("atan(1/x)", "0-", "-pi/2"),
        ("sin(x)/x", "0+", "1"),
        ("log(1 + 2*x)/x", "0-", "2"),
        ("x*log(x)", "0+", "0"),
        ("atan(x*exp(1/x))", "0+", "pi/2"),
        ("sqrt(x + 3)", "1-", "2"),
        ("x^x", "0+", "1"),
        ("floor(x)", "1-", "0"),
        ("(1 + 2/x)^x", "inf", "exp(2)"),
        ("x^9*exp(-sqrt(x))", "inf", "0"),
        ("log(x + 1) - log(x)", "inf", "0"),
        ("x*exp(x) + Phi(-x)", "-inf", "1"),
    ],
)
def test_limits(text, end, expected):
    assert canonical(found(text, end)) is canonical(term(expected))


@pytest.mark.parametrize(
    "text",
    [
        *("x", "-x", "x - log(x)", "sin(x)", "cos(x)", "x - floor(x)", "atan(x*sin(x))", "atan(x + x*sin(x)^2 - 2*x)"),
        *("atan(x*y)", "atan(-x*y)", "exp(-x*y)", "atan(x^y)", "x^(-y)", "atan(x*exp(-x*y))", "y^x", "(-1)^x"),
        *("log(y + 1/x)", "1/(y + 1/x)", "(y - 1/x)^(-1/2)", "(y*sin(1/x))^(1/x)", "1/(x*sin(x))", "floor(x)^2/x"),
        *("atan(x*exp(-x^2*(sin(x) + 1)))", "atan(x*exp(-x^2*(sin(x) + 1))*(-1))", "atan(floor(x) - 2*floor(x/2))"),
        *("atan(x*exp(x*sin(x)))", "exp(1/x)*x", "(x - 2^70)^y", "exp(-x*(1 + sin(x)))", "cos(1/x)*x"),
    ],
)
def test_what_has_no_limit_that_the_laws_give(text):
    assert found(text, "inf") is None


@pytest.mark.parametrize("text", ["atan(log(log(x))/log(x))", "log(x)/log(log(x))", "x*Phi(-sqrt(log(x)))"])
def test_a_growth_rate_that_is_zero_or_unknown_decides_nothing(text):
    assert found(text, "inf") is None


def test_a_negative_factor_must_stay_away_from_zero():
    assert found("exp(x*y)", "inf", "[-1, 0]") is None
    assert found("atan(x*y*exp(-x*abs(sin(x))))", "inf", "[-2, -1]") is None


def test_a_varying_power_magnifies_the_gap_between_equivalents():
    """With u = 1/sqrt(x), the ratio of sin(u)^x to u^x tends to exp(-1/6)."""
    factor, x = term("sin(1/sqrt(x))^x"), SCOPE["x"]
    assert Tail(Region({x: span("[9, inf)")}, 64), x)._equivalent(factor, 0) is factor


@pytest.mark.parametrize("seed", range(10))
def test_each_limit_that_is_found_for_a_random_term_has_a_proof(seed):
    rng, shapes = (
        Random(seed),
        [*SHAPES[:12], "exp({})", "log({})", "atan({})", "sin({})", "Phi({})", "({})^-1", "(-{})"],
    )
    texts = [rng.choice(["{}", "atan({})"]).format(random_text(rng, rng.randint(1, 5), shapes)) for _ in range(12)]
    ends = [found(re.sub(r"\bn\b", "x", text), rng.choice(["inf", "-inf", "0+", "1-"]), "[1, 2]") for text in texts]
    assert any(ends)
