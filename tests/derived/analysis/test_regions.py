"""A goal's box, its region and a cover of it lose no point at which the facts are true."""

import random
import re
from contextlib import suppress

import pytest
from total_values import SCOPE, TooClose, exact, holds, points, span, term, value

from exactcheck.derived.analysis.cover import open_box
from exactcheck.derived.analysis.region import Region, region_of
from exactcheck.derived.facts.box import middle
from exactcheck.derived.goal import Goal, main_goal
from exactcheck.kernel import Claim, limits
from exactcheck.kernel.terms.binders import at
from exactcheck.kernel.terms.domains import integers, reals
from exactcheck.kernel.terms.formulas import conjuncts
from exactcheck.kernel.terms.graph import Sort, variable

PROBES = ["x", "y", "n", "x - y", "y - x", "1 - x/y", "x/y - 1", "y/x - 1", "1 - y/x", "x - n", "x*y", "x^2"]
PROBES += ["(y - x)/y", "x*y + x^2 - 3"]
SATISFIABLE = [
    "0 <= x <= y",
    "0 <= y and x < y",
    "y <= x <= 0",
    "-1 <= y <= 1 and x < y",
    "x == y and 1 <= y <= 2",
    "x != y and 0 < y",
    "x*x < x^2 + 1 and y == 0",
    "1 <= x <= 3 and 9 + 1/x + x^2 + 10^-30*x + sin(x) + log(x) <= 12",
    "1 <= x <= 3 and 1/x + x + x^2 + x^3 + x^4 + 10^-30 <= 6",
    "x <= y and x >= y and x + y != 0",
    "x <= 1 and x >= 1 and x == 1",
    "x*y <= 1 and x^2 >= 1 and 1 - 2*x <= y",
    "x + 1 <= x*y and -2*n < 3 and n < x",
    "1/2 < n < 3/2 and x == n",
    "0 <= x <= 3 and x^2 - 2*x + 1 <= 0",
    "0 <= x <= 3 and (x - 1)*(x - 1) == x - x",
    "0 <= x <= 7 and x^2 - x <= -1/4",
    "-1 <= x <= 1 and 1/x == 0 and x - x <= 0",
    "0 < x <= 7 and 0 < y <= 7 and x^2 - 4*x + y^2 - y <= -17/4",
    "0 <= n <= 7 and n^2 - 6*n <= -9",
    "0 <= n <= 7 and 1/(2*n - 5) + n/7 <= -5/7",
    "-2 <= x <= 7 and x + 1/(4*x - 3) <= -1/2 and x >= 1/4",
    "0 <= x <= 7 and x - floor(x) >= 1/2 and x > 1",
    "x >= 1 and x*exp(-x) >= 3*exp(-3) and x >= 3",
    "0 < x < 1 and x*exp(1/x) > 13",
    "(x < 0 or x > 2) and 0 <= x <= 3",
    "x*(x + 1) <= x^2 + x and 0 <= x <= 1",
    "0 <= x <= 1 and x*(x - 1)*(2*x - 1) > 0",
    "0 <= x <= 2 and x*(x - 1) != 0",
]


def goal_of(text):
    goal = Goal()
    for x in map(SCOPE.get, sorted(term(text).free)):
        goal = goal.declare(x, reals() if x.sort == Sort.REAL else integers(*reals().args))
    return goal.given(*conjuncts(term(text)))


def solutions(goal):
    found = []
    for point in points({x: span("(-inf, inf)") for x, _ in goal.variables}):
        with suppress(TooClose):
            found += [point] * all(value(fact, point) for fact in goal.facts)
    return found


def assert_kept(goal, kept):
    with limits.budget():
        region = region_of(goal)
        for probe in (term(text) for text in PROBES if term(text).free <= goal.scope.keys()):
            bounds = region.sharp_bounds(probe)
            assert all(holds(bounds, value(probe, point)) for point in kept), (goal.facts, probe, bounds)
            assert all(region.grounded(each).hypotheses <= goal.hypotheses for each in region.within(probe, bounds))
        assert open_box(goal, 1) is not None and open_box(goal, 30) is not None, goal.facts


@pytest.mark.parametrize("text", SATISFIABLE)
def test_no_solution_is_lost(text):
    assert (kept := solutions(goal_of(text)))
    assert_kept(goal_of(text), kept)


def test_only_numbers_are_the_axes_of_a_region():
    v, x = variable("v", Sort.REAL, [term("2")]), SCOPE["x"]
    assert Region(dict.fromkeys([v, at(v, term("1")), x], span("[0, 1]")), 64).scalars == [x]


def test_a_monomial_that_may_be_zero_is_not_divided_out():
    region = Region({SCOPE["x"]: span("[1, inf)"), SCOPE["y"]: span("[0, 1]")}, 64)
    dominant, _ = region._by_dominant(region.polynomial(term("x + x^2*y")))
    assert dominant == ((SCOPE["x"], 1),)


def test_the_entries_of_a_vector_vary_apart():
    claim = "forall x in [1, inf), v in [-1, 1]^2 where v[1] >= 1/2 and v[2] <= x: v[1]*v[2]*x*exp(-x) >= 0"
    goal = main_goal(Claim(claim).parsed)
    assert open_box(goal, 1) is not None and open_box(goal, 30) is not None
    assert open_box(main_goal(Claim("forall v in [-1, 1]^2: v[1]*v[2] >= 0").parsed), 30) is not None


@pytest.mark.parametrize("factor", ["x - 2", "2 + atan(1/(x - 2))", "exp(floor(x))"])
def test_a_factor_with_a_zero_or_a_jump_has_no_rate_of_growth(factor):
    assert Region({SCOPE["x"]: span("[1, inf)")}, 64).products.growth(term(factor), SCOPE["x"]) is None


def test_a_factor_has_no_value_at_infinity():
    assert Region({SCOPE["x"]: span("[2, inf)")}, 64).products._trend(term("exp(-x)"), SCOPE["x"]).last is None


PARTS = ["x", "x^2", "x*y", "y", "1/x", "n", "1/(2*n - 1)", "exp(-x)", "x*exp(-x)", "log(x)", "sqrt(x)", "sin(3*x)"]
PARTS += ["abs(x - 1)", "floor(x)", "x^n", "1/(x - y)", "x^3", "atan(x)", "1", "2^n"]


def random_goal(rng):
    """Some bounds, and a comparison that is a tie at one point within them."""
    left = " + ".join(f"{rng.choice((-2, -1, 1, 3))}*({rng.choice(PARTS)})" for _ in range(3)) + " + x"
    point = {name: rng.choice((-1, 0, 1, 2, 3)) for name in sorted(term(left).free)}
    right = re.sub(r"\b[nxy]\b", lambda name: f"({point.get(name[0], 0)})", left)
    below = [f"{name} >= {c - rng.choice((0, 1, 2))}" for name, c in point.items()]
    above = [f"{name} <= {c + rng.choice((0, 1, 4))}" for name, c in point.items() if rng.random() < 0.8]
    return goal_of(" and ".join([*below, *above, f"{left} {rng.choice(('<=', '>=', '=='))} {right}"]))


@pytest.mark.parametrize("seed", range(30))
def test_a_tie_at_one_point_is_never_lost(seed):
    goal = random_goal(random.Random(seed))
    assert_kept(goal, solutions(goal))


MIDDLES = {"[1, 2]": 1.5, "[-1, 3]": 1, "[-50, 12]": -19, "[-60, 4]": 0, "[-8, 0]": -4, "[0, 100]": 10, "[4, 400]": 40}
MIDDLES |= {"[4, 64]": 34, "[3, inf)": 11, "(-inf, 0]": -2, "[-1, inf)": 0}


@pytest.mark.parametrize("text", MIDDLES)
def test_where_an_interval_is_halved(text):
    """A certificate's number of boxes counts on these cuts."""
    assert exact(middle(SCOPE["x"], span(text))) == MIDDLES[text]


@pytest.mark.parametrize("text", ["(-inf, inf)", "(-inf, -3]", "[0, inf)", "[-100, 1]", "[2, 2]", "[1, 2]", "[1, 999]"])
@pytest.mark.parametrize("name", "xn")
def test_the_middle_is_a_finite_point_of_the_interval(text, name):
    centre, bounds = middle(SCOPE[name], span(text)), span(text)
    assert bounds.lo.at <= centre <= bounds.hi.at and abs(centre) < 1000
