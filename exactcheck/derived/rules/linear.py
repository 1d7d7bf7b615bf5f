"""linear: the sum `of` is the sum of its monomials' sums, with the factors that lack the index taken out."""

from ...kernel import compare
from ..goal import Goal
from ..logic.rules import as_formula
from ..normal.sums import distributing
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    total = step.binder("sum", over_range=True)
    condition, distribute = distributing(total)
    return [
        step.provided(
            goal, condition, compare("==", total, distribute(total)), lambda: as_formula(distribute.proof(total))
        )
    ]
