"""swap: `of`, a sum of sums whose inner domain does not depend on the outer index, may be taken in the other order."""

from ...kernel import ONE, Goal, Sort, Term, Theorem, bind, body_at, compare, integers, require, substitute
from ..logic.rules import as_formula, chain, local, with_args
from ..normal.sums import at_every_end, empty, grown, linear
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    outer = step.binder("sum", over_range=True)
    inner = body_at(outer, i := local(outer.args[0].sort))
    is_rectangle = inner.op == "sum" and inner.args[1].op == "range" and i.name not in inner.args[1].free
    require(is_rectangle, "`of` must be a sum of sums over a rectangle")
    (lo, hi), columns, body = outer.args[1].args, inner.args[1], body_at(inner, j := local(Sort.INT))

    def swapped(end: Term) -> Term:
        return bind("sum", j, columns, bind("sum", i, integers(lo, end), body))

    def widened(whole: Term) -> Theorem:
        """Each column takes in one more row."""
        longer = bind("sum", j, columns, grown(body_at(whole, j)).term)
        index, column = longer.args[0], grown(body_at(whole, longer.args[0]))
        apart = with_args(longer, column)
        parts = [
            (ONE, substitute(each, {index.name: apart.value.args[0]}))
            for each in (
                body_at(whole, index),
                body_at(body_at(whole, index), body_at(whole, index).args[1].args[1] + 1),
            )
        ]
        return chain(apart, linear(apart.value, parts, ONE))

    def emptied(whole: Term) -> Theorem:
        return with_args(whole, empty(whole.args[2]))

    def proof() -> Theorem:
        m = local(Sort.INT)
        return as_formula(at_every_end(m, outer, swapped(m), [swapped(m)], widened, emptied))

    return [step.adding(goal, compare("==", outer, swapped(hi)), proof)]
