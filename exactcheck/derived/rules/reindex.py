"""reindex: `of`, a sum or a product of f(i) over a..b, is that of f(i + c) over a-c..b-c, where c is `by`.

If `reversed` is true, it is that of f(c - i) over c-b..c-a.
"""

from ...kernel import Sort, Term, Theorem, bind, body_at, compare, floor, integers
from ..goal import Goal
from ..logic.rules import as_formula, local
from ..normal.sums import at_every_end, grown, grown_downwards
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    whole, c = step.binder("sum", "prod", over_range=True), floor(step.term("by"))
    i, (lo, hi), is_reversed = whole.args[0], whole.args[1].args, step.take("reversed", bool, False)

    def moved(end: Term) -> Term:
        old_index, ends = (c - i, (c - end, c - lo)) if is_reversed else (i + c, (lo - c, end - c))
        return bind(whole.op, i, integers(*ends), body_at(whole, old_index))

    def proof() -> Theorem:
        m = local(Sort.INT)
        return as_formula(at_every_end(m, whole, moved(m), [moved(m)], grown_downwards if is_reversed else grown))

    return [step.adding(goal, compare("==", whole, moved(hi)), proof)]
