"""Each tactic by itself: it closes a goal that is its business, and leaves a false twin open."""

import pytest

from exactcheck.derived.goal import main_goal
from exactcheck.kernel import Claim, limits
from exactcheck.search.core import budget
from exactcheck.search.core.context import Context, GaveUp, Search, name_of
from exactcheck.search.core.tacticals import section
from exactcheck.search.table import ANALYSIS, TABLE
from exactcheck.search.tactics import enumerate, evaluate, floors, generalize, logic, monotonicity, residues
from exactcheck.search.tactics.analysis import algebra, boxes, branches, changes, expansions, periods, slopes
from exactcheck.search.tactics.analysis.view import viewed
from exactcheck.search.tactics.arithmetic import combine
from exactcheck.search.tactics.sums import direct, strengthening


def proof_by(tactic, statement):
    """Its subgoals go to the whole table, and the kernel checks the result. No counterexample is looked for."""
    claim = Claim(statement)
    context, goal = Context(Search(claim, TABLE), TABLE), main_goal(claim.parsed)
    with limits.budget(budget.STEPS // 30):
        try:
            proof = tactic(context, goal)
        except (GaveUp, limits.LimitExceeded):
            return None
    if proof is not None:
        context.check(goal, proof)
    return proof


def in_analysis(method):
    def entry(context, goal):
        return viewed(method)(context.at(3), goal)

    entry.__name__ = method.__name__
    return section(entry, *ANALYSIS)


X, N = "forall x in (0, inf)", "forall n in 1..inf"
STEPS = f"{X}, h in (0, 1), t in [0, inf) where t >= log(x)/h: "
CASES = [
    (evaluate.closed_facts, "evaluate", "exp(1) < @", "2.72", "2.71"),
    (enumerate.few_cases, "enumerate", "forall x in {0,1}^5: sum(x) <= @", "5", "4"),
    (logic.split_conjunction, "cases", f"{X}: 1 + x <= exp(x) <= exp(@*x)", "2", "1/2"),
    (logic.simplify, "cases", f"{X}, y in reals: exp(x) + y >= @ + x + y", "1", "2"),
    (logic.open_sizes, "cases", "forall x in reals where abs(x) <= 1: exp(x) <= 1 + x + @*x^2", "1", "1/2"),
    (floors.by_digit, "cases", f"{X}: floor(2*exp(x)) <= 2*floor(exp(x)) + @", "1", "0"),
    (monotonicity.against_logarithms, "lemma", STEPS + "x*(1 - h@)^t <= 1", "", "/2"),
    (logic.shared_count, "cases", "forall x in {0,1}^40: sum(x)*(40 - sum(x)) <= @", "400", "399"),
    (logic.split_disjunction, "cases", "forall x in reals where x < -1 or x > 1: x^2 > @", "1", "2"),
    (residues.of_polynomials, "substitute", f"{N}: n^3 % 9 != @", "2", "8"),
    (generalize.eliminate_defined, "substitute", f"{X}, y in reals where y == exp(x): y > @", "1", "2"),
    (generalize.to_scalars, "substitute", "forall x in [0, 1]^2: exp(x[2]) <= 1 + @*x[2]", "2", "1"),
    (monotonicity.of_atoms, "lemma", f"{X}, y in reals where x^3 @ x*y: atan(x^3) < atan(x*y)", "<", ">"),
    (combine.polynomial, "combine", "forall x in reals, y in reals: @*x*y <= x^2 + y^2", "2", "3"),
    (boxes.enclosed_if_small, "enclose", "forall x in [0, 1]: exp(x) < @", "3", "2"),
    (in_analysis(boxes.few_boxes), "enclose", "forall x in [1, 2]: exp(x) - x^2 > @", "1.5", "1.8"),
    (in_analysis(slopes.evidently_monotone), "monotone", f"{X}: exp(x) > @ + x", "1", "2"),
    (in_analysis(branches.at_kink), "cases", "forall x in reals: exp(abs(x)) >= @ + x", "1", "2"),
    (in_analysis(periods.by_residues), "substitute", f"{N}: floor(n/2) + floor((n + 1)/2) >= n + @", "0", "1"),
    (in_analysis(algebra.cleared), "scale", f"{X}, y in (0, inf): y*exp(x) > y*(@ + x)", "1", "2"),
    (in_analysis(changes.to_fewer_variables), "substitute", f"{X}, y in (0, inf): exp(x*y) > @ + x*y", "1", "2"),
    (in_analysis(expansions.by_series), "taylor", f"{X}, p in (0, 0.5): Phi(Phi_inv(p) - x) >= p - x*@", "0.4", "0.3"),
    (section(direct.directly), "termwise", f"{N}, x in [0, 1]^n: sum(x) <= n - @", "0", "1"),
    (section(strengthening.on_partial_sums), "induction", f"{N}: sum(2*i - 1 for i in 1..n) == n^@", "2", "3"),
]


@pytest.mark.parametrize(("tactic", "rule", "template", "true", "false"), CASES, ids=[name_of(c[0]) for c in CASES])
def test_a_tactic_closes_its_goal_and_not_the_false_twin(tactic, rule, template, true, false):
    assert proof_by(tactic, template.replace("@", true))["rule"] == rule
    assert proof_by(tactic, template.replace("@", false)) is None
