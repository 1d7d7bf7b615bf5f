"""The rules `contract` and `generalize`, fitted lemmas, and the classical facts about matrices."""

import numpy as np
import pytest
from support import subgoals

from exactcheck.derived import decide
from exactcheck.derived.goal import domain_goal
from exactcheck.kernel import FACTS, Claim, Rejected, read_term, substitute

SQUARE = "forall d in 1..inf, k in -inf..inf, A in reals^(d, d), B in reals^(d, d), x in reals^d"


def total(formula):
    """The goal that denies the formula, whether or not it is defined."""
    region = domain_goal(Claim(f"{SQUARE}: d > 0").parsed)
    return region.given(read_term(f"not ({formula})", region.scope).term)


def closes(formula):
    (left,) = subgoals(total(formula), {"rule": "contract"})
    return subgoals(left, {"rule": "combine"}) == []


@pytest.mark.parametrize(
    "true, false",
    [
        ("trace(A @ B @ A) == trace(A @ A @ B)", "trace(A @ B) == trace(A @ transpose(B))"),
        ("dot(x, A @ B @ x) == dot(transpose(A) @ x, B @ x)", "dot(x, A @ B @ x) == dot(A @ x, B @ x)"),
        ("trace(eye(d) @ eye(d)) == d", "trace(eye(d)) == 1"),
        ("sum(x[i] if i == d else 0 for i in 1..d) == x[d]", "sum(1 if i == k else 0 for i in 1..d) == 1"),
        ("sum(x[i] for i in 1..d if i != 1) == sum(x) - x[1]", "sum(1 for i in 1..k) == k"),
    ],
)
def test_contraction_joins_equal_sums_and_no_others(true, false):
    assert closes(true)
    with pytest.raises(Rejected):
        closes(false)


def test_generalizing_forgets_all_about_the_term():
    goal = total("dot(x, x) >= 0 or all(x[i] > 0 for i in 1..d)")
    (left,) = subgoals(goal, {"rule": "generalize", "terms": {"s": "sum(x[i]^2 for i in 1..d)"}})
    assert not any(fact.height for fact in left.facts) and not any(x.rank for x, _ in left.variables)
    for terms in ({"d": "x[1]"}, {"s": "d"}, {"s": "x[1]", "t": "x[1]"}, {"s": "x"}):
        with pytest.raises(Rejected):
            subgoals(goal, {"rule": "generalize", "terms": terms})


def test_a_fitted_lemma_still_needs_its_premise():
    step = {"rule": "lemma", "name": "1 norm and max norm", "fitted": True}
    goal = total("x[1] < 0")
    assert len(subgoals(goal, {**step, "at": {"n": "d", "x": "[x[i] for i in 1..d]"}})) == 1
    assert len(subgoals(goal, {**step, "at": {"n": "d - 1", "x": "x"}})) == 2  # the lemma is not for size 0


def text(array):
    return str(np.asarray(array).tolist())


def holds(formula):
    return decide(read_term(formula, {}).holds)


@pytest.mark.parametrize("d", [1, 2, 3, 4])
def test_values_agree_with_numpy(d):
    rng = np.random.default_rng(d)
    a, wide = rng.integers(-4, 5, (d, d)) + 9 * np.eye(d, dtype=int), rng.integers(-4, 5, (d, 3))
    assert holds(f"det({text(a)}) == {round(np.linalg.det(a))}")
    assert holds(f"frobenius(inv({text(a)}) - {text(np.linalg.inv(a).round(12))}) < 1e-9")
    assert holds(f"abs(opnorm({text(wide)}) - {np.linalg.norm(wide, 2)}) < 1e-9")


@pytest.mark.parametrize("d, k", [(1, 1), (1, 2), (2, 1), (3, 2)])
def test_the_classical_facts_hold_at_small_sizes(d, k):
    rng = np.random.default_rng(10 * d + k)
    a, b, u, v, x = (rng.integers(-3, 4, shape) for shape in [(d, d), (d, d), (d, k), (k, d), (d,)])
    points = {
        "inverse": [d, a + 10 * np.eye(d, dtype=int)],
        "determinant of a product": [d, a, b, a @ b],
        "determinant of a transpose": [d, a],
        "determinant of a triangle": [d, np.triu(a)],
        "sylvester": [d, k, u, v, np.eye(d, dtype=int) + u @ v],
        "operator norm": [k, d, v, x],
    }
    for name, values in points.items():
        fact = Claim(FACTS[name]).parsed
        point, _ = fact.read_point(dict(zip(fact.names, map(text, values), strict=True)), {})
        assert decide(fact.admits(point)), name
        assert decide(substitute(fact.body.holds, point)) or (name, d) == ("operator norm", 1), name  # a tie
    top = np.linalg.svd(v)[2][0].round(14)
    assert holds(f"abs(norm({text(v)} @ {text(top)}) - opnorm({text(v)})) < 1e-9")  # it is attained
