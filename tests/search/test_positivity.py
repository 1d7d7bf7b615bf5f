"""Rational and radical inequalities in a few unknowns. Each is classical, and its twin fails where it is tight."""

import pytest
from support import certificate

from exactcheck.derived.goal import main_goal
from exactcheck.kernel import Claim, limits
from exactcheck.search.core.context import Context, Search
from exactcheck.search.table import TABLE
from exactcheck.search.tactics.arithmetic.positivity.radicals import by_bounds_on_roots
from exactcheck.search.tactics.arithmetic.positivity.rational import by_differences
from exactcheck.search.tactics.arithmetic.positivity.tangents import by_tangent_lines

ABC = "forall a in (0, inf), b in (0, inf), c in (0, inf)"
CASES = {
    "Schur": (by_differences, f"{ABC}: a^3*(a - b)*(a - c) + b^3*(b - c)*(b - a) + c^3*(c - a)*(c - b) >= 0 @"),
    "Iran 1996": (by_differences, f"{ABC}: (a*b + b*c + c*a)*(1/(a + b)^2 + 1/(b + c)^2 + 1/(c + a)^2) >= 9/4 @"),
    "cyclic, tight on a face": (by_differences, f"{ABC} where a + b + c == 3: 4 >= a^2*b + b^2*c + c^2*a + a*b*c @"),
    "odd and even": (by_differences, f"{ABC} where a^2 + b^2 + c^2 == 3: a/b + b/c + c/a >= 9/(a + b + c) @"),
    "product given": (by_differences, f"{ABC} where a*b*c == 1: 1 >= (a - 1 + 1/b)*(b - 1 + 1/c)*(c - 1 + 1/a) @"),
    "bounded": (by_differences, f"{ABC} where a + b + c <= 3: 1/(a*b) + 1/(b*c) + 1/(c*a) >= 3 @"),
    "AM-GM": (by_differences, "forall x in [0, inf)^5: sum(x[i]^5 for i in 1..5) >= 5*prod(x) @"),
    "Cauchy-Schwarz": (
        by_differences,
        "forall x in (0, inf)^3, y in reals^3: sum(y[i]^2/x[i] for i in 1..3) >= sum(y)^2/sum(x) @",
    ),
    "one root": (by_bounds_on_roots, f"{ABC}: (a + b + c)/3 >= (a*b*c)^(1/3) @"),
    "root of a number": (by_bounds_on_roots, f"{ABC} where a*b + b*c + c*a == 1: a + b + c >= sqrt(3) @"),
    "Hölder": (by_bounds_on_roots, f"{ABC}: ((1 + a)*(1 + b)*(1 + c))^(1/3) >= 1 + (a*b*c)^(1/3) @"),
    "IMO 2001": (by_bounds_on_roots, f"{ABC}: a/sqrt(a^2 + 8*b*c) + b/sqrt(b^2 + 8*c*a) + c/sqrt(c^2 + 8*a*b) >= 1 @"),
    "cube roots": (by_bounds_on_roots, f"{ABC}: 3*(a + b + c) >= 8*(a*b*c)^(1/3) + ((a^3 + b^3 + c^3)/3)^(1/3) @"),
    "all roots": (by_bounds_on_roots, f"{ABC}: sqrt(3*(a + b + c)) >= sqrt(a) + sqrt(b) + sqrt(c) @"),
    "tangent": (by_tangent_lines, f"{ABC} where a^2 + b^2 + c^2 == 3: 1/(2 - a) + 1/(2 - b) + 1/(2 - c) >= 3 @"),
    "entropy": (by_tangent_lines, f"{ABC} where a + b + c == 3: a*log(a) + b*log(b) + c*log(c) >= 0 @"),
    "tangent in logs": (by_tangent_lines, f"{ABC} where a*b*c == 1: exp(a) + exp(b) + exp(c) >= 3*e @"),
}


def step_of(tactic, statement):
    """The tactic's own step, which it has checked. There is no target, so nothing is refuted."""
    with limits.budget(3_000_000):
        claim = Claim(statement)
        return tactic(Context(Search(claim, TABLE), TABLE), main_goal(claim.parsed))


@pytest.mark.parametrize("name", CASES)
def test_the_method_proves_it(name):
    tactic, template = CASES[name]
    assert step_of(tactic, template.replace("@", "")) is not None
    assert certificate(template.replace("@", "")).verdict == "proved"


@pytest.mark.parametrize("name", CASES)
def test_the_method_declines_its_false_twin(name):
    tactic, template = CASES[name]
    assert step_of(tactic, template.replace("@", "+ 1/1000")) is None


def test_the_triangle_inequality_follows_from_cauchy_schwarz():
    gram = "forall A in [0, inf), B in [0, inf), C in [0, inf), x in reals, y in reals where x^2 <= A*B and y^2 <= A*C"
    assert certificate(f"{gram}: x - y <= sqrt(A)*(sqrt(B) + sqrt(C))").verdict == "proved"
    assert certificate(f"{gram}: x - y <= sqrt(A)*sqrt(B + C)").verdict == "refuted"


def test_a_strict_inequality_needs_a_positive_term():
    assert step_of(by_differences, f"{ABC}: a^4/(a + b) + b^4/(b + c) + c^4/(c + a) > a*b*c") is not None
    assert step_of(by_differences, f"{ABC}: a^4/(a + b) + b^4/(b + c) + c^4/(c + a) > 3*a*b*c/2") is None
