"""The inequality that a step of analysis `shows`, and the fact of its goal that denies it."""

from ..errors import Rejected, require
from ..evaluation.normal import Normaliser
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.formulas import conjoin, disjoin, negate
from ..terms.graph import Term, flattened
from .region import region_of


def pruned(goal: Goal) -> Goal:
    """The goal without the alternatives in its facts that its box rules out. Of each fact, one alternative stays."""
    if not any(fact.op == "or" for fact in goal.facts):
        return goal
    region = region_of(goal)

    def prune(formula: Term) -> Term:
        if formula.op != "or":
            return conjoin(*map(prune, formula.args)) if formula.op == "and" else formula
        alternatives = flattened("or", formula)
        possible = [each for each in alternatives if region.truth(each) is not False]
        return disjoin(*map(prune, possible or alternatives[-1:]))

    return goal.with_facts(*map(prune, goal.facts))


def denied(goal: Goal, step: Step) -> tuple[Goal, Term]:
    """For the inequality that a step `shows`: the goal without the fact that denies it, and that denial as written."""
    goal, denial = pruned(goal), negate(step.term("shows", "formula"))
    require(denial.op in ("<", "<="), "`shows` must be an inequality")
    if denial in goal.facts:
        return goal.without(denial), denial
    for fact in reversed(goal.facts):
        rest = goal.without(fact)
        for left, right in _ordered_sides(fact, denial.op):
            region, gap = region_of(rest), (left - right) - (denial.args[0] - denial.args[1])
            if region.may_vanish(gap) and (Normaliser(region.bounds).is_zero(gap) or region.is_zero(gap)):
                return rest, denial
    raise Rejected("no fact denies what the step shows")


def _ordered_sides(fact: Term, op: str) -> list[tuple[Term, ...]]:
    """The pairs that the fact puts in this relation."""
    if fact.op == "==" and op == "<=":
        return [fact.args, fact.args[::-1]]
    return [fact.args] if fact.op in ("<", op) else []


def restated(goal: Goal, step: Step) -> Goal:
    """The goal with a fact written as the step `shows` it, if the step has that field."""
    if "shows" not in step:
        return goal
    rest, denial = denied(goal, step)
    return rest.given(denial)
