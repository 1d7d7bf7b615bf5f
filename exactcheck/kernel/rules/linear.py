"""linear: the sum `of` is the sum of its monomials' sums, with the factors that lack the index taken out."""

from ..evaluation.sums import distributed
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.formulas import compare


def check(goal: Goal, step: Step) -> list[Goal]:
    total = step.binder("sum", over_range=True)
    condition, parts = distributed(total)
    return [goal.provided(condition, compare("==", total, parts))]
