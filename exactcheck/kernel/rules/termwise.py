"""termwise: add up `of`, a formula all(f(i) R g(i) for i in a..b) with R one of <=, == and <, `except` at some indices.

In the first subgoal the comparison fails at an index, called `name`, that is no exception. In the second, with
d = f - g, the sum of d less its terms at the exceptions is R 0; for <, provided that some index is left.
"""

from ..errors import require
from ..evaluation.sums import distributed, span
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import bind, body_at, substitute
from ..terms.formulas import choose, compare, conjoin, negate
from ..terms.graph import ONE, TRUE, ZERO, Sort, Term, add, floor
from ..terms.members import member


def check(goal: Goal, step: Step) -> list[Goal]:
    claim = step.binder("all", over_range=True)
    bound, indices, comparison = claim.args
    require(comparison.op in ("<=", "==", "<"), "only <=, == and < can be added up")
    exceptions = [floor(step.read(text)) for text in step.take("except", list, [])]
    inner, index = step.introduce(Sort.INT)

    def ordinary(index: Term, others: list[Term]) -> Term:
        return conjoin(member(index, indices), *(compare("!=", index, other) for other in others))

    counted = [  # an exception counts once, and only if it is in the range
        goal.unsettled(ordinary(each, exceptions[:place])) for place, each in enumerate(exceptions)
    ]
    gap = comparison.args[0] - comparison.args[1]
    gaps = (substitute(gap, {bound.name: each}) for each in exceptions)
    left_out = add(*(choose(counts, term, ZERO) for counts, term in zip(counted, gaps, strict=True)))
    some_left = compare("<", add(*(choose(counts, ONE, ZERO) for counts in counted)), span(indices))
    condition, total = distributed(bind("sum", bound, indices, gap))
    condition = conjoin(condition, some_left if comparison.op == "<" else TRUE)
    return [
        inner.given(ordinary(index, exceptions), negate(body_at(claim, index))),
        goal.provided(condition, compare(comparison.op, total, left_out)),
    ]
