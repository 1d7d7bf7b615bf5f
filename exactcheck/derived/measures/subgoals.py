"""What a rule makes of a theorem: a side goal for what it assumes, and a fact."""

from ...kernel import FACTS, FALSE, Term, Theorem, conjoin, fact_formula, in_order, require
from ..facts.plain import SideGoal
from ..goal import Goal
from ..logic.rules import using
from ..step import Step


def side_goal(goal: Goal, *theorems: Theorem) -> SideGoal:
    assumed = frozenset().union(*(each.hypotheses for each in theorems))
    require(FALSE not in assumed - goal.hypotheses, "a premise is plainly false")
    return SideGoal(goal, conjoin(*in_order(each for each in assumed - goal.hypotheses if not _is_classical(each))))


def _is_classical(formula: Term) -> bool:
    return formula.op == "all" and not formula.free and formula in map(fact_formula, FACTS)


def concluding(goal: Goal, step: Step, theorem: Theorem) -> list[Goal]:
    """First what the theorem assumes must hold, unless that is plain. Then it is a fact."""
    side = side_goal(goal, theorem)
    step.justify = lambda *closed: using(using(closed[-1], theorem), side.theorem(iter(closed)))
    return [*side.subgoals, goal.given(theorem.term)]
