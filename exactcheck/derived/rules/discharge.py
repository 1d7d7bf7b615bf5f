"""discharge: the formula `that` simplifies the facts, and is not kept among them.

First it must follow from those that speak of no integral. So a claim's goal is rid of the conditions of definedness.
"""

from ...kernel import FALSE, TRUE, conjuncts, negate
from ..facts.simplifying import assuming
from ..goal import Goal
from ..integrals.integrand import background
from ..logic.conversions import Reasons
from ..logic.rules import by_cases
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    parts = conjuncts(formula := step.term("that", "formula"))
    reasons = Reasons({*goal.hypotheses, *parts})
    simpler = assuming(goal, formula, reasons)
    step.justify = lambda fails, closed: by_cases(formula, reasons.grounded(closed), fails)
    step.shown = {} if formula.free else {formula: TRUE, negate(formula): FALSE}
    return [
        background(goal).given(negate(formula)),
        simpler.with_facts(*(fact for fact in simpler.facts if fact not in parts)),
    ]
