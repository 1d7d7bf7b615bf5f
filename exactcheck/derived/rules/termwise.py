"""termwise: add up `of`, a formula all(f(i) R g(i) for i in a..b) with R one of <=, == and <, `except` at some indices.

In the first subgoal the comparison fails at an index, called `name`, that is no exception. In the second, with
d = f - g, the sum of d less its terms at the exceptions is R 0; for <, provided that some index is left.
"""

from ...kernel import (
    ONE,
    TRUE,
    ZERO,
    Sort,
    Term,
    Theorem,
    add,
    bind,
    body_at,
    choose,
    compare,
    conjoin,
    conjuncts,
    floor,
    member,
    negate,
    require,
    substitute,
)
from ..facts.plain import plainly, unsettled
from ..goal import Goal
from ..logic.rules import by_contradiction, forwards, with_args
from ..normal.comparing import Comparison
from ..normal.sums import distributing, span
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    claim = step.binder("all", over_range=True)
    bound, indices, comparison = claim.args
    require(comparison.op in ("<=", "==", "<"), "only <=, == and < can be added up")
    exceptions = [floor(step.read(text)) for text in step.take("except", list, [])]
    inner, index = step.introduce(Sort.INT)

    def ordinary(index: Term, others: list[Term]) -> Term:
        return conjoin(member(index, indices), *(compare("!=", index, other) for other in others))

    # An exception counts once, and only if it is in the range.
    conditions = [ordinary(each, exceptions[:place]) for place, each in enumerate(exceptions)]
    counted = [unsettled(goal, each) for each in conditions]
    gap = comparison.args[0] - comparison.args[1]
    gaps = [substitute(gap, {bound.name: each}) for each in exceptions]
    left_out = add(*(choose(counts, term, ZERO) for counts, term in zip(counted, gaps, strict=True)))
    some_left = compare("<", add(*(choose(counts, ONE, ZERO) for counts in counted)), span(indices))
    whole = bind("sum", bound, indices, gap)
    condition, distribute = distributing(whole)
    condition = conjoin(condition, some_left if comparison.op == "<" else TRUE)
    conclusion, pointwise = compare(comparison.op, distribute(whole), left_out), list[Theorem]()

    def proof() -> Theorem:
        plain = [
            [plainly(goal, x) for x in conjuncts(each) if x not in conjuncts(left)]
            for each, left in zip(conditions, counted, strict=True)
        ]
        sums = Comparison(comparison.op, whole, exceptions, counted, plain)
        theorem = sums.added_up(index, body_at(claim, index), pointwise[0], left_out, some_left)
        return forwards(theorem, with_args(theorem.term, distribute.proof(whole)))

    def justify(first: Theorem, closed: Theorem) -> Theorem:
        pointwise.append(by_contradiction(body_at(claim, index), first))
        return closed

    step.justify = justify
    return [
        inner.given(ordinary(index, exceptions), negate(body_at(claim, index))),
        step.provided(goal, condition, conclusion, proof),
    ]
