"""rewrite: `terms` maps terms to others. First they must be equal; then each takes the other's place in the facts."""

from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.formulas import compare, disjoin


def check(goal: Goal, step: Step) -> list[Goal]:
    pairs = {step.read(old): step.read(new) for old, new in step.take("terms", dict).items()}
    some_differ = disjoin(*(compare("!=", old, new) for old, new in pairs.items()))
    return [goal.given(some_differ), goal.replacing(pairs, unrolling=True)]
