"""swap: `of`, a sum of sums whose inner domain does not depend on the outer index, may be taken in the other order."""

from ...kernel import (
    ONE,
    Sort,
    Term,
    Theorem,
    add,
    bind,
    body_at,
    compare,
    congruence,
    integers,
    new_variable,
    require,
    substitute,
    symmetric,
    unfold,
    written_out,
)
from ..goal import Goal
from ..logic.linear import derive
from ..logic.rules import as_equality, as_formula, chain, local, with_args
from ..normal.sums import at_every_end, empty, grown, linear
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    outer = step.binder("sum", over_range=True)
    inner = body_at(outer, i := local(outer.args[0].sort))
    require(inner.op == "sum" and i.name not in inner.args[1].free, "`of` must be a sum of sums over a rectangle")
    is_range = inner.args[1].op == "range"
    require(is_range or written_out(inner) is not inner, "the inner domain must be a range, or have a known size")
    (lo, hi), columns, body = (
        outer.args[1].args,
        inner.args[1],
        body_at(inner, j := new_variable(local().name, inner.args[1])),
    )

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
        if is_range:
            return chain(apart, linear(apart.value, parts))
        halves = [unfold(bind("sum", apart.value.args[0], columns, inside)) for _, inside in parts]
        total, listed = congruence(add(*(each.term for each in halves)), halves), unfold(apart.value)
        same = derive(compare("==", listed.value, total.value))
        return chain(apart, listed, as_equality(listed.value, total.value, same), symmetric(total))

    def emptied(whole: Term) -> Theorem:
        return with_args(whole, empty(whole.args[2]))

    def proof() -> Theorem:
        m = local(Sort.INT)
        return as_formula(at_every_end(m, outer, swapped(m), [swapped(m)], widened, emptied))

    return [step.adding(goal, compare("==", outer, swapped(hi)), proof)]
