"""The rules combine, cases, lemma and rewrite, on evidence written by hand."""

from itertools import product

import pytest
from support import close, subgoals

from exactcheck.derived import decide
from exactcheck.derived.facts.meanings import meaning
from exactcheck.derived.facts.propagation import bounds_form, opposite
from exactcheck.derived.goal import main_goal
from exactcheck.derived.normal.canonical import canonical
from exactcheck.kernel import Claim, LimitExceeded, Rejected, limits
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.terms.binders import substitute
from exactcheck.kernel.terms.members import members

X, XY, N = "forall x in reals", "forall x in reals, y in reals", "forall n in -inf..inf"
EVALUATE = {"rule": "evaluate"}


def combine(summands=None, about=None):
    return {"rule": "combine", **({"sum": summands} if summands else {}), **({"about": about} if about else {})}


def cases(formulas, *proofs):
    return {"rule": "cases", "first": formulas, "then": list(proofs)}


# A true claim, its proof, and a false claim for which the same proof must be rejected for this reason.
PAIRS = {
    "a strict summand": (
        f"{XY} where x < y: 2*x < 2*y",
        combine({"x < y": "2", "2*y <= 2*x": "1"}),
        f"{XY} where x <= y: 2*x < 2*y",
        "not known",
    ),
    "a square": (
        f"{XY}: x^2 + y^2 >= 2*x*y",
        combine({"x^2 + y^2 < 2*x*y": "1", "1 > 0": "(x - y)^2"}),
        f"{XY}: x^2 + y^2 > 2*x*y",
        "not known",
    ),
    "a product": (
        "forall x in [0, 1]: x^2 <= x",
        combine({"x >= 0; x <= 1": "1", "x < x^2": "1"}),
        "forall x in [0, 2]: x^2 <= x",
        "not known",
    ),
    "any multiple of an equation": (
        f"{XY} where x == y: x^2 <= y^2",
        combine({"x == y": "x + y", "y^2 < x^2": "1"}),
        f"{XY} where x <= y: x^2 <= y^2",
        "not known",
    ),
    "rounding": (
        f"{N} where 2*n > 3: n >= 2",
        combine(),
        "forall n in reals where 2*n > 3: n >= 2",
        "do not contradict",
    ),
    "a unit": (
        f"{XY} where (x > 0 or y > 0) and x <= 0: y > 0",
        combine(),
        f"{XY} where (x > 0 or y > 0) and x <= 1: y > 0",
        "do not contradict",
    ),
    "a relu's branch": (
        "forall x in [0, inf): relu(x) <= x",
        cases(["x > 0"], combine(about=["relu(x)"]), combine({"relu(x) > x": "1", "relu(x) <= 0": "1", "x >= 0": "1"})),
        "forall x in [-1, inf): relu(x) <= x",
        "not known",
    ),
    "a floor": (f"{X}: floor(x) + 1 > x", combine(about=["floor(x)"]), f"{X}: floor(x) + 1/2 > x", "do not contradict"),
    "an entry's domain": (
        "forall w in [1, 2]^3: w[2] >= 1",
        combine(about=["w[2]"]),
        "forall w in [0, 2]^3: w[2] >= 1",
        "do not contradict",
    ),
    "an interval bound": (
        "forall x in [1, 2], y in reals where y > exp(x): y > 2.7",
        combine({"y > exp(x)": "1", "y <= 2.7": "1", "exp(x) >= 2.7": "1"}),
        "forall x in [0.9, 2], y in reals where y > exp(x): y > 2.7",
        "not known",
    ),
    "an evident inequality": (
        "forall x in [1, 2]: exp(x) >= 2.7",
        combine(about=["exp(x) >= 2.7"]),
        "forall x in [0.9, 2]: exp(x) >= 2.7",
        "do not contradict",
    ),
    "congruence": (
        f"{XY} where x == y: sin(x) == sin(y)",
        combine(about=["sin(x) == sin(y)"]),
        f"{XY} where x <= y: sin(x) == sin(y)",
        "do not contradict",
    ),
    "distinct entries": (
        "forall S in hyperedges(5, 2): S[1] != S[2]",
        combine(about=["S[1] == S[2]"]),
        "forall S in (1..5)^2: S[1] != S[2]",
        "do not contradict",
    ),
    "the values of a sum": (
        "forall x in {0,1}^50: (sum(x) - 51)^2 > 0",
        {"rule": "cases", "value": "sum(x)"},
        "forall x in {0,1}^50: (sum(x) - 50)^2 > 0",
        "needs a list of 1",
    ),
    "the least value of a sum": (
        "forall x in {0,1}^50: (sum(x) + 1)^2 > 0",
        {"rule": "cases", "value": "sum(x)"},
        "forall x in {0,1}^50: sum(x)^2 > 0",
        "needs a list of 1",
    ),
    "only an integer has few values": (
        "forall x in 0..1: x*(1 - x) == 0",
        {"rule": "cases", "value": "x"},
        "forall x in [0, 1]: x*(1 - x) == 0",
        "not known to be an integer",
    ),
    "a split that simplifies": (
        f"{X}: (1 if x > 0 else 2) > 0",
        {"rule": "cases", "on": "x > 0", "each": EVALUATE},
        f"{X}: (1 if x > 0 else 0) > 0",
        "closed facts are true",
    ),
    "rewriting": (
        f"{XY} where x == y: exp(x) == exp(y)",
        {"rule": "rewrite", "terms": {"x": "y"}, "then": [combine(), EVALUATE]},
        f"{XY} where x <= y: exp(x) == exp(y)",
        "do not contradict",
    ),
}


@pytest.mark.parametrize(("true", "proof", "false", "reason"), PAIRS.values(), ids=PAIRS)
def test_a_proof_fits_its_claim_and_not_a_false_twin(true, proof, false, reason):
    close(true, proof)
    with pytest.raises(Rejected, match=reason):
        close(false, proof)


@pytest.mark.parametrize(
    ("false", "proof", "reason"),
    [
        (f"{X}: x <= 0", combine({"x > 0": "1"}), "not constant"),
        (f"{X}: x <= 0", combine({"x > 0": "0"}), "no contradiction"),
        (f"{X}: x <= 0", combine({"1 > 0": "1"}), "no contradiction"),
        (f"{X}: x <= 0", combine({"1 > 0": "-1"}), "may be negative"),
        (f"{X}: x <= 0", combine({"1 < 0": "1"}), "one comparison"),
        ("forall x in [0, 1]: x < 0", combine({"x >= 0": "1", "x <= 1": "1"}), "no contradiction"),
        ("forall x in [0, 1]: x > 0", combine({"x >= 0": "1", "x <= 0": "1"}), "no contradiction"),
        (f"{X} where x > 0: x <= 1", combine({"x > 0": "-1", "x > 1": "1"}), "may be negative"),
        (f"{X} where x >= 0: x < 0", combine({"x >= 0": "x", "1 > 0": "-x^2"}), "may be negative"),
        (f"{XY} where y > 0: x != 0", combine({"x == 0; y > 0": "1", "x == 0": "-y"}), "no contradiction"),
        (f"{XY} where y > 0: x != 0", combine({"y > 0": "x^2", "x == 0": "x*y"}), "no contradiction"),
        (f"{XY} where y > 0: x != 0", combine({"y > 0; x >= 0": "1", "x == 0": "y"}), "no contradiction"),
        (f"{X} where x >= 0: x == 0", combine({"x != 0": "1", "x >= 0": "1"}), "one comparison"),
        (f"{X}: x > 0", combine({"x > 0 and x <= 0": "1"}), "one comparison"),
        (f"{X}: x > 0", combine(about=["x > 0"]), "do not contradict"),
        (f"{X}: x > 0", combine(about=["x == 1"]), "do not contradict"),
        (f"{X}: x > 0", combine(about=["x > 0 or x > 1"]), "do not contradict"),
        (f"{X}: sin(x) == cos(x)", combine(about=["sin(x) == cos(x)"]), "do not contradict"),
        (f"{XY}: x == y", combine(about=["x == y"]), "do not contradict"),
        ("forall u in reals^2, v in reals^2: u[1] == v[1]", combine(about=["u[1] == v[1]"]), "do not contradict"),
        ("forall w in [1, 2]^3: w[1] < 0", combine({"w[4] >= 1": "1", "w[4] <= 0": "1"}), "not known"),
        (f"{X}: x >= 0", cases(["x >= 0"], combine()), "needs a list of 2"),
        (f"{X}: x >= 0", cases(["x >= 0"], combine(), combine()), "do not contradict"),
        (f"{X}: x != 0", cases(["x > 0", "x < 0"], combine(), combine(), combine()), "do not contradict"),
        (f"{N}: 1/(n^2 + 1) <= 0 or 1/(n^2 + 1) >= 1", combine(about=["n^2 + 1 > 0"]), "do not contradict"),
        (f"{N}: sqrt(abs(n)) <= 1 or sqrt(abs(n)) >= 2", combine(about=["abs(n) >= 0"]), "do not contradict"),
        (f"{N}: n < 5", {"rule": "cases", "value": "n"}, "between two bounds"),
        (f"{X}: x > 0", {"rule": "cases", "first": [], "on": "x > 0"}, "unknown fields"),
        (f"{X}: x > 0", {"rule": "combine", "sum": {"x <= 0": 1}}, "written as text"),
    ],
)
def test_a_flawed_step_is_rejected(false, proof, reason):
    with pytest.raises(Rejected, match=reason):
        close(false, proof)


def test_only_an_inequality_is_taken_from_interval_evaluation():
    close(f"{X}: exp(x) != 0", combine(about=["exp(x) > 0"]))
    with pytest.raises(Rejected, match="do not contradict"):
        close(f"{X}: exp(x) != 0", combine(about=["exp(x) != 0"]))


def test_too_many_values_are_refused():
    with pytest.raises(LimitExceeded):
        close("forall n in 0..10^30: n^2 > n", {"rule": "cases", "value": "n"})


GROWS = {
    "name": "grows",
    "statement": "forall t in [0, inf) where t >= 1: t^2 >= t",
    "proof": combine({"t >= 1; t >= 0": "1", "t^2 < t": "1"}),
}
AT = {"rule": "lemma", "name": "grows", "at": {"t": "x"}, "each": combine()}
INSTANCES = {"rule": "lemma", "name": "grows", "instances": [{"t": "2"}, {"t": "x"}], "then": [combine()]}


@pytest.mark.parametrize("step", [AT, INSTANCES])
def test_a_lemma_applies_only_where_it_was_proved(step):
    close("forall x in [1, 5]: x^2 >= x", step, [GROWS])
    with pytest.raises(Rejected, match="do not contradict"):
        close("forall x in [1/2, 5]: x^2 >= x", step, [GROWS])
    with pytest.raises(Rejected, match="neither an earlier lemma"):
        close("forall x in [1, 5]: x^2 >= x", step)


def test_a_lemma_on_integers_says_nothing_of_reals():
    lemma = {"name": "gap", "statement": f"{N}: n <= 0 or n >= 1", "proof": combine()}
    step = {"rule": "lemma", "name": "gap", "instances": [{"n": "x"}], "then": [combine()]}
    with pytest.raises(Rejected, match="do not contradict"):
        close(f"{X}: x <= 0 or x >= 1", step, [lemma])


def test_a_lemma_needs_all_its_variables():
    """Left free, the lemma's t would be the goal's t, with no condition on it."""
    with pytest.raises(Rejected, match="needs a value"):
        close("forall t in [0, 5]: t^2 >= t", {**INSTANCES, "instances": [{}]}, [GROWS])


def points(goal):
    choices = [[value for value, _ in members(canonical(domain))] for _, domain in goal.variables]
    return [dict(zip(goal.scope, values, strict=True)) for values in product(*choices)]


GRID = main_goal(Claim("forall x in {-2, -1/2, 0, 1/4, 1}, y in {-1, 0, 1/4}, i in -1..3: 0 == 1").parsed)
VECTORS = main_goal(Claim("forall S in hyperedges(3, 2), w in {-3, 2}^2, i in 0..3, j in 1..3: 0 == 1").parsed)


@pytest.mark.parametrize(
    ("goal", "text"),
    [
        *((GRID, text) for text in ("relu(x)", "min(x, y)", "max(x, y, i)", "min(x, y, i)", "abs(x - y)", "floor(x)")),
        *((GRID, text) for text in ("1/x", "(x + y)^(-2)", "sqrt(x)", "x^(2/3)", "x^(-1/2)", "x^(i + 1)", "y^(x - 2)")),
        *((GRID, text) for text in ("x if y > 0 else i", "[x, y][i]", "exp(x) == exp(y)", "x^y == y^x")),
        *((VECTORS, text) for text in ("w[i]", "S[i]", "S[i] == S[j]", "w[i] == w[j]", "w[S[j]] == w[i]")),
    ],
)
def test_a_meaning_says_something_and_is_true_everywhere(goal, text):
    with limits.budget():
        formula = meaning(read_term(text, goal.scope).term, goal.variables)
        assert formula.free
        assert all(decide(substitute(formula, point)) for point in points(goal))


@pytest.mark.parametrize(
    "text",
    [
        *("2*i < 3", "2*i <= 3", "3*i > -3", "2*i == 3", "4*i^2 - 6*i != 4", "i/3 + floor(x)/2 >= 1/4", "x*i < 1/2"),
        *(
            "x - 2*y <= 1/2",
            "1/(i^2 + 1) > 0.2",
            "x > 0 if y < 0 else i == 1",
            "any(x*l > y for l in 1..3)",
            "x < x + 1",
        ),
    ],
)
def test_the_bounds_form_and_its_opposite_keep_the_truth(text):
    with limits.budget():
        formula = read_term(text, GRID.scope).term
        for point in points(GRID):
            truth = decide(substitute(formula, point))
            assert decide(substitute(bounds_form(formula), point)) is truth
            assert decide(substitute(opposite(bounds_form(formula)), point)) is not truth


@pytest.mark.parametrize("formula", ["x >= y", "x > 0", "x == y", "x <= 0 and y > 0", "x < y or i == 1"])
def test_a_split_keeps_every_point_of_its_goal(formula):
    body = "abs(x) + max(x, y) - 2*min(y, x) + (i if x > 0 else relu(x)) > 1 or x == y and i != 1"
    goal = GRID.given(read_term(body, GRID.scope).term)
    with limits.budget():
        halves = subgoals(goal, {"rule": "cases", "on": formula})
        for point in points(GRID):
            truths = [decide(substitute(each.formula, point)) for each in halves]
            assert sum(truths) == decide(substitute(goal.formula, point))
