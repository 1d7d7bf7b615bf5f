"""branch: the last fact is a disjunction. Each of its alternatives takes its place, in a subgoal of its own."""

from ...kernel import assume, conjuncts, require
from ..goal import Goal
from ..logic.rules import by_alternatives
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    require(goal.facts and goal.facts[-1].op == "or", "the last fact is no disjunction")
    *others, fact = goal.facts
    step.justify = lambda *closed: by_alternatives(assume(fact), zip(fact.args, closed, strict=True))
    return [goal.with_facts(*(each for each in others if each not in conjuncts(arg)), arg) for arg in fact.args]
