"""Sums and products over a range. Their identities are proved by induction on the upper end."""

from collections.abc import Callable, Iterator, Sequence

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
    call,
    compare,
    congruence,
    conjoin,
    fmpq,
    implies,
    instance,
    integers,
    limits,
    negate,
    over,
    recursion,
    substitute,
    subterms,
    symmetric,
    to_term,
)
from ..logic.conversions import Conversion, Rewrite, alike, equal_by, joined
from ..logic.linear import granted, schema
from ..logic.rules import (
    as_equality,
    as_formula,
    by_cases,
    chain,
    detach,
    inductively,
    local,
    part_of,
    reflexive,
    rewritten,
    using,
    with_args,
)
from .canonical import plain


def is_range_sum(term: Term) -> bool:
    return term.op == "sum" and term.args[1].op == "range"


def span(indices: Term) -> Term:
    """b - a + 1. Unless it is negative, this is the number of members of a..b."""
    return indices.args[1] + (1 - indices.args[0])


def _from_recursion(whole: Term, condition: Term, left: Term, right: Term) -> Theorem:
    conclusion = compare("==", left, right)
    return as_equality(
        left, right, detach(part_of(recursion(whole), implies(condition, conclusion)), condition, conclusion)
    )


@limits.remembered
def empty(whole: Term) -> Theorem:
    """b < a gives that the sum over a..b is 0, or the product 1."""
    lo, hi = whole.args[1].args
    return _from_recursion(whole, compare("<", hi, lo), whole, ZERO if whole.op == "sum" else ONE)


@limits.remembered
def grown(whole: Term) -> Theorem:
    """a <= b + 1 gives the sum or product over a..b+1 from this one."""
    lo, hi = whole.args[1].args
    return _from_recursion(
        whole, compare("<=", lo, hi + 1), over(whole, lo, hi + 1), join(whole, whole, body_at(whole, hi + 1))
    )


def join(whole: Term, first: Term, second: Term) -> Term:
    return first + second if whole.op == "sum" else first * second


def by_induction(m: Term, start: Term, end: Term, claim: Term, base: Theorem, step: Theorem) -> Theorem:
    """start <= end gives the claim at m = end. The step may assume start <= m < end, and the claim at m."""
    whole = bind("all", m, integers(start, end), claim)
    return reflexive(TRUE) if whole is TRUE else using(instance(whole, end), inductively(whole, m, base, step))


def equal_by_induction(
    m: Term,
    start: Term,
    end: Term,
    left: Term,
    right: Term,
    moving: Sequence[Term],
    *known: Term,
    growth: Callable[[Term], Theorem] = grown,
    emptying: Callable[[Term], Theorem] = empty,
) -> Theorem:
    """left ≡ right at m = end. The left is a sum or a product up to m, and those that are `moving` start out empty."""
    first, following, reached = {m.name: start}, {m.name: m + 1}, compare("<=", start, m)
    empties = [granted((empty if each is left else emptying)(substitute(each, first))) for each in moving]
    base = equal_by(substitute(left, first), substitute(right, first), *empties)
    steps = {}
    for each in dict.fromkeys([left, *moving]):
        step = (grown if each is left else growth)(each)
        steps[each] = granted(joined(reflexive(substitute(each, following)), step), reached, *known, about=m)
    longer = congruence(substitute(right, following), [*steps.values()])
    step = joined(rewritten(steps[left], as_equality(left, right)), symmetric(longer))
    theorem = by_induction(m, start, end, compare("==", left, right), as_formula(base), as_formula(step))
    return as_equality(substitute(left, {m.name: end}), substitute(right, {m.name: end}), theorem)


def at_every_end(
    m: Term,
    whole: Term,
    right: Term,
    moving: Sequence[Term],
    growth: Callable[[Term], Theorem] = grown,
    emptying: Callable[[Term], Theorem] = empty,
) -> Theorem:
    """whole ≡ right, where m stands for the whole's upper end. Below the lower end, all that are `moving` are empty."""
    lo, hi = whole.args[1].args
    left, is_reached = over(whole, lo, m), compare("<=", lo - 1, hi)
    reached = equal_by_induction(m, lo - 1, hi, left, right, [left, *moving], growth=growth, emptying=emptying)
    empties = (
        granted((empty if each is left else emptying)(substitute(each, {m.name: hi})), negate(is_reached))
        for each in (left, *moving)
    )
    return reached if is_reached is TRUE else by_cases(is_reached, reached, equal_by(whole, reached.value, *empties))


def split(whole: Term, middle: Term) -> Theorem:
    """a - 1 <= middle <= b gives that the whole is made of its two parts."""
    (lo, hi), m = whole.args[1].args, local(Sort.INT)
    second = over(whole, middle + 1, m)
    right = join(whole, over(whole, lo, middle), second)
    return equal_by_induction(m, middle, hi, over(whole, lo, m), right, [second], compare("<=", lo - 1, middle))


def grown_downwards(whole: Term) -> Theorem:
    """a - 1 <= b gives the sum or product over a-1..b from this one."""
    lo, hi = whole.args[1].args
    parts, nothing = split(over(whole, lo - 1, hi), lo - 1), over(whole, lo - 1, lo - 2)
    single = joined(reflexive(over(whole, lo - 1, lo - 1)), rewritten(granted(grown(nothing)), granted(empty(nothing))))
    return rewritten(parts, single, alike(over(whole, lo - 1 + 1, hi), whole))


def linear(whole: Term, parts: Sequence[tuple[Term, Term]], size: Term | None = None) -> Theorem:
    """The sum of Σ outside·inside, as Σ outside·sum(inside). A size, the span or max(span, 0), stands for sum(1)."""
    return _linear(whole, tuple(parts), size)


@limits.remembered
def _linear(whole: Term, parts: tuple[tuple[Term, Term], ...], size: Term | None) -> Theorem:
    (index, indices, _), m = whole.args, local(Sort.INT)
    (lo, hi), unit = indices.args, size and ONE

    def spread(end: Term, count: Term) -> Term:
        sums = (bind("sum", index, integers(lo, end), inside) if inside is not unit else count for _, inside in parts)
        return add(*(outside * each for (outside, _), each in zip(parts, sums, strict=True)))

    moving = [bind("sum", index, integers(lo, m), inside) for _, inside in parts if inside is not unit]
    if size is None or len(moving) == len(parts):
        return at_every_end(m, whole, spread(m, ZERO), moving)
    left, counted = over(whole, lo, m), compare(">=", span(indices), 0)
    reached = equal_by_induction(m, lo - 1, hi, left, spread(m, m + (1 - lo)), [left, *moving])
    reached = granted(reached, counted)
    if size is span(indices):
        return reached
    large = schema("x >= 0 implies max(x, 0) == x", span(indices))
    small = granted(schema("x <= 0 implies max(x, 0) == 0", span(indices)), negate(counted))
    empties = [granted(empty(substitute(each, {m.name: hi})), negate(counted)) for each in (left, *moving)]
    result = spread(hi, size)
    if counted is negate(TRUE):
        return equal_by(whole, result, *empties)
    full = joined(
        reached, symmetric(congruence(result, [large, *(reflexive(substitute(each, {m.name: hi})) for each in moving)]))
    )
    return full if counted is TRUE else by_cases(counted, full, equal_by(whole, result, small, *empties))


def distributing(total: Term) -> tuple[Term, Conversion]:
    """A condition, and a conversion under it: each sum over a range is taken monomial by monomial.

    The condition is that a..b has b - a + 1 members, for each such range in the total that depends on no index.
    """
    ranges = [part.args[1] for part in subterms(total) if is_range_sum(part) and part.args[1].free <= total.free]

    def step(whole: Term) -> Rewrite | None:
        if not is_range_sum(whole):
            return None
        index, indices, body = whole.args
        size, parts = (
            span(indices) if indices in ranges else call("max", span(indices), ZERO),
            list(_by_index(body, index)),
        )

        def proof() -> Theorem:
            form, spread = plain().equality(body), add(*(outside * inside for outside, inside in parts))
            apart = with_args(whole, chain(form, plain().equal_as_is(form.value, spread)))
            return (
                chain(
                    apart,
                    linear(
                        apart.value, [(x, substitute(y, {index.name: apart.value.args[0]})) for x, y in parts], size
                    ),
                )
                if parts
                else apart
            )

        return add(
            *(outside * (size if inside is ONE else bind("sum", index, indices, inside)) for outside, inside in parts)
        ), proof

    return conjoin(*(compare(">=", span(indices), 0) for indices in ranges)), Conversion(step)


def distributed(total: Term) -> tuple[Term, Term]:
    condition, conversion = distributing(total)
    return condition, conversion(total)


def _by_index(body: Term, index: Term) -> Iterator[tuple[Term, Term]]:
    """Each monomial as its factors without the index, and those with it."""
    for monomial, coefficient in plain().polynomial(body).items():
        inside = tuple(factor for factor in monomial if index.name in factor[0].free)
        yield (
            to_term({tuple(factor for factor in monomial if factor not in inside): coefficient}),
            to_term({inside: fmpq(1)}),
        )
