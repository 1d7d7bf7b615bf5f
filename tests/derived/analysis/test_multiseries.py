"""Limits that need a series. The values are derived by hand, and the kernel proves each."""

import re
from random import Random

import pytest
from total_values import SCOPE, assert_follows_from, span, term

from exactcheck.derived import Region, canonical, tends_to
from exactcheck.kernel import INFINITY, MINUS_INFINITY, limits, substitute, tends

INFINITE = {"inf": INFINITY, "-inf": MINUS_INFINITY}


def proved_limit(text, end, y="[1, 2]"):
    """`end` is inf, -inf, or a number and the side from which x comes, as in 0+."""
    box, place = {SCOPE["y"]: span(y)}, INFINITE.get(end) or term(end[:-1])
    with limits.budget():
        if (found := tends_to(term(text), SCOPE["x"], place, end[-1] == "+" or end == "-inf", Region(box, 64))) is None:
            return None
        (approach, limit), theorem = found, found[1].proof()
        assert theorem.formula is tends(approach.tail.y, substitute(term(text), {"x": approach.path}), limit.value)
        assert_follows_from(box, theorem)
    return limit.value


@pytest.mark.parametrize(
    ("text", "end", "expected"),
    [
        ("(1 - cos(x))/x^2", "0+", "1/2"),
        ("(sin(x) - x)/x^3", "0-", "-1/6"),
        ("(exp(y*x) - 1)/x", "0+", "y"),
        ("(x - sin(x))/(x - atan(x))", "0+", "1/2"),
        ("1/x - 1/(exp(x) - 1)", "0+", "1/2"),
        ("1/sin(x)^2 - 1/x^2", "0+", "1/3"),
        ("cos(x)^(1/x^2)", "0+", "exp(-1/2)"),
        ("(x^3 - 1)/(sqrt(x) - 1)", "1-", "6"),
        ("(Phi(x) - 1/2)/x", "0+", "1/sqrt(2*pi)"),
        ("x*(2^(1/x) - 1)", "inf", "log(2)"),
        ("sqrt(x^2 + x) - x", "inf", "1/2"),
        ("sqrt(x^2 + y*x) + x", "-inf", "-y/2"),
        ("x*(x/(x + 1) - 1)", "inf", "-1"),
        ("x*(e - (1 + 1/x)^x)", "inf", "e/2"),
        ("x^2*(exp(1/x) - 1 - 1/x)", "inf", "1/2"),
        ("x*(x^(1/x) - 1)/log(x)", "inf", "1"),
        ("x^3*(exp(1/x) - 1 - 1/x)", "inf", "inf"),
    ],
)
def test_leading_terms_cancel(text, end, expected):
    assert canonical(proved_limit(text, end)) is (INFINITE.get(expected) or canonical(term(expected)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [("(1 + y/x)^x", "exp(y)"), ("(1 - y/x)^(2*x)", "exp(-2*y)"), ("x*(exp(y/x) - 1)", "y"), ("abs(y - x)/x", "1")],
)
def test_a_parameter_may_be_unbounded(text, expected):
    assert canonical(proved_limit(text, "inf", "(-inf, inf)")) is canonical(term(expected))


@pytest.mark.parametrize("text", ["x*(exp(sin(x)/x) - 1)", "sin(x + 1/x)", "x*(cos(x) - 1)", "x^2*(exp(y/x) - 1)"])
def test_what_has_no_limit_or_one_that_depends_on_a_sign(text):
    assert proved_limit(text, "inf", "[-1, 1]") is None


@pytest.mark.parametrize("seed", range(2))
def test_each_derivative_that_is_found_for_a_random_term_has_a_proof(seed):
    rng = Random(seed)
    shapes = ["exp({})", "log(2 + {})", "sin({})", "cos({})", "atan({})", "sqrt(3 + {})", "1/(y + 2 + {})", "x*y - {}"]
    texts = [rng.choice(shapes).format(rng.choice(shapes).format("x")) for _ in range(3)]
    slopes = [proved_limit(f"({text} - ({re.sub(r'x(?!p)', '0', text)}))/x", "0+") for text in texts]
    assert any(slopes)
