"""linear: the sum `of` is the sum of its monomials' sums, with the factors that lack the index taken out."""

from ..goals.binders import distributed, provided, read_binder
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.formulas import compare


def check(goal: Goal, step: Step) -> list[Goal]:
    total = read_binder(step, "sum", over_range=True)
    condition, parts = distributed(total)
    return [provided(goal, condition, compare("==", total, parts))]
