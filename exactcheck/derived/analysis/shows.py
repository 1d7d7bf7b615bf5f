"""The inequality that a step of analysis `shows`, and the fact of its goal that denies it."""

from functools import partial

from ...kernel import Rejected, Term, Theorem, assume, conjoin, disjoin, flattened, negate, require
from ..goal import Goal
from ..logic.conversions import Reasons
from ..logic.linear import schema
from ..logic.rules import as_formula, chain, falsity, forwards, reflexive, same_parts, using, with_args
from ..normal.ties import Normaliser
from ..step import Step
from .region import GoalRegion, region_of


def pruned(goal: Goal, reasons: Reasons | None = None) -> Goal:
    """The goal without the alternatives in its facts that its box rules out. Of each fact, one alternative stays."""
    if not any(fact.op == "or" for fact in goal.facts):
        return goal
    region = region_of(goal)

    def kept(formula: Term) -> list[Term]:
        alternatives = flattened("or", formula)
        return [each for each in alternatives if region.truth(each) is not False] or alternatives[-1:]

    def prune(formula: Term) -> Term:
        if formula.op != "or":
            return conjoin(*map(prune, formula.args)) if formula.op == "and" else formula
        return disjoin(*map(prune, kept(formula)))

    def equality(formula: Term) -> Theorem:
        if formula.op != "or":
            return with_args(formula, *map(equality, formula.args)) if formula.op == "and" else reflexive(formula)
        flat, possible = disjoin(*flattened("or", formula)), kept(formula)
        parts = (equality(x) if x in possible else falsity(region.bounds.prove(negate(x))) for x in flat.args)
        return (
            chain(same_parts(formula, flat), with_args(flat, *parts))
            if flat.op == "or"
            else chain(same_parts(formula, flat), equality(flat))
        )

    facts = {fact: prune(fact) for fact in goal.facts}
    for fact, simpler in facts.items() if reasons else ():
        reasons.add(simpler, lambda fact=fact: region.grounded(forwards(assume(fact), equality(fact))))  # type: ignore[union-attr, misc]
    return goal.with_facts(*facts.values())


def denied(goal: Goal, step: Step) -> tuple[Goal, Term]:
    """For the inequality that a step `shows`: the goal without the fact that denies it, and that denial as written."""
    goal, denial = pruned(goal, step.reasons), negate(step.term("shows", "formula"))
    require(denial.op in ("<", "<="), "`shows` must be an inequality")
    if denial in goal.facts:
        return goal.without(denial), denial
    for fact in reversed(goal.facts):
        rest = goal.without(fact)
        for left, right in _ordered_sides(fact, denial.op):
            region, gap = region_of(rest), (left - right) - (denial.args[0] - denial.args[1])
            normalisers = (Normaliser(region.bounds), region) if region.may_vanish(gap) else ()
            if normal := next((each for each in normalisers if each.is_zero(gap)), None):
                step.reasons.add(denial, partial(_restated, fact, left is not fact.args[0], denial, normal, region))
                return rest, denial
    raise Rejected("no fact denies what the step shows")


def _restated(fact: Term, is_turned: bool, denial: Term, normal: Normaliser, region: GoalRegion) -> Theorem:
    gap = f"({'y - x' if is_turned else 'x - y'}) - (z - u)"
    step = schema(f"x {fact.op} y and {gap} == 0 implies z {denial.op} u", *fact.args, *denial.args)
    left, right = fact.args[:: -1 if is_turned else 1]
    return using(
        step, region.grounded(as_formula(normal.vanishing((left - right) - (denial.args[0] - denial.args[1]))))
    )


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
