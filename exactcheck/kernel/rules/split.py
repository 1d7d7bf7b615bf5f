"""split: `of`, a sum or a product over a..b, is made of those over a..m and m+1..b, if a-1 <= m <= b. m is `after`."""

from ..evaluation.sums import over
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.domains import integers
from ..terms.formulas import compare
from ..terms.graph import floor
from ..terms.members import member


def check(goal: Goal, step: Step) -> list[Goal]:
    whole, middle = step.binder("sum", "prod", over_range=True), floor(step.term("after"))
    lo, hi = whole.args[1].args
    first, second = over(whole, lo, middle), over(whole, middle + 1, hi)
    joined = first + second if whole.op == "sum" else first * second
    return [goal.provided(member(middle, integers(lo - 1, hi)), compare("==", whole, joined))]
