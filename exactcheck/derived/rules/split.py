"""split: `of`, a sum or a product over a..b, is made of those over a..m and m+1..b, if a-1 <= m <= b. m is `after`."""

from ...kernel import compare, floor, integers, member, over
from ..goal import Goal
from ..logic.rules import as_formula
from ..normal.sums import join, split
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    whole, middle = step.binder("sum", "prod", over_range=True), floor(step.term("after"))
    lo, hi = whole.args[1].args
    parts = compare("==", whole, join(whole, over(whole, lo, middle), over(whole, middle + 1, hi)))
    return [step.provided(goal, member(middle, integers(lo - 1, hi)), parts, lambda: as_formula(split(whole, middle)))]
