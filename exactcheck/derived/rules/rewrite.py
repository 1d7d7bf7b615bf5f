"""rewrite: `terms` maps terms to others. First they must be equal; then each takes the other's place in the facts."""

from ...kernel import compare, conjuncts, disjoin, negate
from ..facts.simplifying import replacing
from ..goal import Goal
from ..logic.conversions import Reasons
from ..logic.rules import by_cases
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    pairs = {step.read(old): step.read(new) for old, new in step.take("terms", dict).items()}
    some_differ = disjoin(*(compare("!=", old, new) for old, new in pairs.items()))
    reasons = Reasons({*goal.hypotheses, *conjuncts(negate(some_differ))})
    step.justify = lambda differ, closed: by_cases(some_differ, differ, reasons.grounded(closed))
    return [goal.given(some_differ), replacing(goal, pairs, reasons, unrolling=True)]
