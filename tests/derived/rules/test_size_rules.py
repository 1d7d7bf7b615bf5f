"""The rules for quantifiers and sums. A rule is sound if every point of a goal extends to a point of some subgoal."""

from itertools import product

import pytest
from support import subgoals

from exactcheck.derived import decide
from exactcheck.derived.goal import main_goal
from exactcheck.derived.normal.canonical import canonical
from exactcheck.kernel import Claim, Rejected, limits
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.terms.binders import substitute, vector
from exactcheck.kernel.terms.graph import number
from exactcheck.kernel.terms.members import members

EVERYWHERE = "forall n in 0..2, p in 0..3, x in {-1, 2}^n: 1 == 0"
WITH_FRACTIONS = "forall n in 0..2, y in {1/2}^n: 1 == 0"


def applied(statement, step):
    goal = main_goal(Claim(statement).parsed)
    with limits.budget():
        return goal, subgoals(goal, step)


def points(variables, values):
    """Every point of these variables. A new one, whose domain is endless, runs through a few small values."""
    if not variables:
        yield values
        return
    (term, domain), *rest = variables
    domain = canonical(substitute(domain, values))
    if "inf" not in repr(domain):
        options = [value for value, _ in members(domain)]
    elif term.rank:
        options = [vector(*map(number, entries)) for entries in product(range(-1, 3), repeat=int(domain.args[1].data))]
    else:
        options = map(number, range(-1, 5))
    for value in options:
        yield from points(rest, {**values, term.name: value})


def reaches(subgoal, point):
    new = subgoal.variables[len(point) :]
    return any(decide(substitute(subgoal.formula, values)) for values in points(new, point))


def step(rule, of, **fields):
    return {"rule": rule, "of": of, **{key.rstrip("_"): value for key, value in fields.items()}}


SOUND = [
    step("witness", "any(x[i] > 0 for i in 1..n)", name="w"),
    step("witness", "any(i == 7 for i in p..n)", name="w"),
    step("witness", "any(sum(b) == p for b in {0,1}^(n - 1))", name="w"),
    step("instance", "all(x[i] > 0 for i in 1..n)", at=["p"]),
    step("instance", "all(2*i != n + 1 for i in 1..n)", at=["3/2"]),
    step("instance", "all(x[i] <= x[j] for i in 1..n for j in i..n)", at=["p", "1"]),
    step("instance", "all(sum(b) <= n for b in {0,1}^n)", at=["x"]),
    step("instance", "all(b[2] == 0 for b in {-1,2}^1)", at=["x"]),
    {"rule": "define", "name": "v", "as": "[x[i + 1] for i in 1..n - 1]"},
    step("extremum", "max(x)"),
    step("extremum", "min(x[i] for i in p..n)"),
    step("extremum", "max(x[i] for i in 1..n if i != p)"),
    step("induction", "all(m < 2 for m in 0..p)", name="m"),
    step("induction", "all(m > 0 for m in n..p)", name="m"),
    step("induction", "all(m != n for m in 0..n)", name="m"),
    step("linear", "sum(p*x[i] + 3 - n*i*x[i]^2 for i in p..n)"),
    step("linear", "sum(x[i]*x[j] + i for i in 1..n for j in i..p)"),
    step("termwise", "all(x[i] <= 2 for i in 1..n)", name="i", except_=["p", "1", "p"]),
    step("termwise", "all(x[i] < 3 for i in 1..n)", name="i", except_=["p"]),
    step("termwise", "all(x[i] < 2 for i in 1..n)", name="i"),
    step("termwise", "all(x[i] == -1 for i in 1..n)", name="i", except_=["p/2", "n"]),
    step("termwise", "all(i >= 1 for i in p + 1..n)", name="i"),
    step("split", "sum(x[i] + 5 for i in 1..n)", after="p - 1"),
    step("split", "prod(i + 2 for i in 1..n)", after="p/2"),
    step("reindex", "sum(i*x[i] for i in 1..n)", by="p/2"),
    step("reindex", "prod(i + x[i] for i in p..n)", by="n + 1", reversed=True),
    step("swap", "sum(x[i]*j + i for i in 1..n for j in 2..p)"),
    step("unfold", "sum(i + 1 for i in p..n)"),
    step("unfold", "prod(i + 2 for i in p..n)"),
    step("unfold", "n^(p - 1)"),
    step("unfold", "(n - 2)^(p/2)"),
    step("unfold", "(-1)^(p/2 - 1)"),
    step("unfold", "factorial(p - n)"),
    step("unfold", "binomial(n, p)"),
    step("unfold", "binomial(p - 1, n + 1)"),
]


@pytest.mark.parametrize("step", SOUND, ids=str)
def test_no_point_is_lost(step):
    goal, subgoals = applied(EVERYWHERE, step)
    assert goal not in subgoals
    for point in points(goal.variables, {}):
        assert any(reaches(subgoal, point) for subgoal in subgoals), point


@pytest.mark.parametrize(
    ("step", "fact"),
    [
        (step("instance", "all(x[i] > 0 for i in 1..n)", at=["p"]), "x[p] > 0"),
        (step("instance", "all(i == p or x[j] > 0 for i in 1..n for j in 1..n)", at=["p", "1"]), "0 == 0"),
        (step("linear", "sum(p*x[i] + 3 for i in 1..n)"), "n < 0 or sum(p*x[i] + 3 for i in 1..n) == p*sum(x) + 3*n"),
        (step("termwise", "all(x[i] <= 3 for i in 1..n)", name="i"), "n < 0 or sum(x) <= 3*n"),
        (step("reindex", "sum(x)", by="1"), "sum(x) == sum(x[i + 1] for i in 0..n - 1)"),
    ],
    ids=str,
)
def test_the_new_fact(step, fact):
    goal, subgoals = applied("forall n in 1..inf, p in 1..n, x in [0, 3]^n: any(x[i] <= 0 for i in 1..n)", step)
    assert canonical(subgoals[-1].formula) is canonical(goal.given(read_term(fact, goal.scope).term).formula)


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (step("witness", "all(y[i] > 0 for i in 1..n)", name="w"), "of the kind any"),
        (step("witness", "any(y[i] > 0 for i in 1..n)", name="n"), "introduced twice"),
        (step("witness", "any(y[i] > 0 for i in 1..n)", name="pi"), "built in"),
        (step("witness", "any(y[i] > 0 for i in 1..n)", name="n + 1"), "plain name"),
        (step("witness", "any(y[i] > 0 for i in 1..n)", name=" n"), "plain name"),
        (step("witness", "any(y[i] > 0 for i in 1..n)", name="_1"), "rule witness"),
        (step("instance", "any(y[i] > 0 for i in 1..n)", at=["1"]), "of the kind all"),
        (step("instance", "all(any(i < j for j in 1..n) for i in 1..n)", at=["1", "1"]), "more terms"),
        (step("instance", "all(y[i] > 0 for i in 1..n)", at=["y"]), "wrong shape"),
        (step("instance", "all(b[n + 1] == 0 for b in {0,1}^n)", at=["[1 for i in 1..n]"]), "not a variable"),
        (step("instance", "all(b[1] >= 0 for b in {0,1}^n)", at=["y"]), "right sort"),
        ({"rule": "define", "name": "y", "as": "[0, 1]"}, "introduced twice"),
        ({"rule": "define", "name": "v", "as": "n > 0"}, "expected a number"),
        (step("extremum", "sum(y)"), "of the kind greatest"),
        (step("induction", "all(m < 3 for m in {0, 5})", name="m"), "over a range"),
        (step("induction", "all(m < 3 for m in 0..n)", name="n"), "introduced twice"),
        (step("linear", "prod(y)"), "of the kind sum"),
        (step("linear", "sum(i for i in {0, 5})"), "over a range"),
        (step("termwise", "all(y[i] != 0 for i in 1..n)", name="i"), "can be added up"),
        (step("termwise", "all(i >= 1 for i in {1, 5})", name="i"), "over a range"),
        (step("split", "max(y)", after="1"), "of the kind sum"),
        (step("reindex", "sum(i for i in {0, 5})", by="1"), "over a range"),
        (step("swap", "sum(j for i in 1..n for j in 1..i)"), "rectangle"),
        (step("swap", "sum(prod(i + j for j in 1..n) for i in 1..n)"), "sum of sums"),
        (step("unfold", "sum(i for i in {0, 5})"), "must be a sum"),
        (step("unfold", "exp(n)"), "must be a sum"),
        (step("unfold", "binomial(n, n/2)"), "must be integers"),
    ],
    ids=str,
)
def test_rejected(step, reason):
    with pytest.raises(Rejected, match=reason):
        applied(WITH_FRACTIONS, step)
