"""reindex: `of`, a sum or a product of f(i) over a..b, is that of f(i + c) over a-c..b-c, where c is `by`.

If `reversed` is true, it is that of f(c - i) over c-b..c-a.
"""

from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import bind, body_at
from ..terms.domains import integers
from ..terms.formulas import compare
from ..terms.graph import floor


def check(goal: Goal, step: Step) -> list[Goal]:
    whole, c = step.binder("sum", "prod", over_range=True), floor(step.term("by"))
    i, (lo, hi) = whole.args[0], whole.args[1].args
    old_index, ends = (c - i, (c - hi, c - lo)) if step.take("reversed", bool, False) else (i + c, (lo - c, hi - c))
    return [goal.given(compare("==", whole, bind(whole.op, i, integers(*ends), body_at(whole, old_index))))]
