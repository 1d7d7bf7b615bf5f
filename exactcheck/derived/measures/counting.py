"""The sums that an expectation leaves: a term that the body singles out is taken apart, and constants are counted."""

from collections.abc import Sequence
from contextlib import suppress

from ...kernel import (
    ONE,
    ZERO,
    Rejected,
    Ring,
    Sort,
    Term,
    Theorem,
    add,
    assume,
    bind,
    call,
    compare,
    congruence,
    conjuncts,
    equation,
    indicator,
    instantiate,
    integers,
    law,
    limits,
    member,
    negate,
    substitute,
    subterms,
    symmetric,
    to_term,
    variable,
)
from ..logic.conversions import equal_by, ring_identity
from ..logic.linear import derive, granted
from ..logic.rules import as_equality, as_formula, by_cases, chain, falsity, local, with_args
from ..normal.sums import by_induction, empty, grown, linear, span
from .linearity import monomials

_LO, _HI, _AT = (variable(name, Sort.INT) for name in ("_lo", "_hi", "_at"))


@limits.remembered
def _one_term() -> Theorem:
    """The sum of the indicator of i == a is the indicator that a is in the range."""
    i, m = local(Sort.INT), local(Sort.INT)

    def total(end: Term) -> Term:
        return bind("sum", i, integers(_LO, end), indicator(compare("==", i, _AT)))

    def claim(end: Term) -> Term:
        return compare("==", total(end), indicator(member(_AT, integers(_LO, end))))

    def when_empty(end: Term, *facts: Term) -> Theorem:
        return derive(claim(end), as_formula(granted(empty(total(end)), *facts)), *facts)

    reached, known = compare("<=", _LO - 1, _HI), compare("<=", _LO - 1, m)
    step = derive(claim(m + 1), claim(m), as_formula(granted(grown(total(m)), known)), known)
    full = by_induction(m, _LO - 1, _HI, claim(m), when_empty(_LO - 1), step)
    return equation(by_cases(reached, full, when_empty(_HI, negate(reached))))


def _singled_out(body: Term, i: Term) -> tuple[Term, Term] | None:
    """An equation in the body that holds at one index only, and that index."""
    for part in subterms(body, lambda part: i.name in part.free and part.op != "sum"):
        if part.op in ("==", "!=") and i.name in part.free and part.free <= body.free:
            gap = part.args[0] - part.args[1]
            if slope := Ring().polynomial(gap).get(((i, 1),)):
                index = to_term(Ring().polynomial(i - gap / slope))
                if i.name not in index.free and index.sort == Sort.INT:
                    return compare("==", *part.args), index
    return None


def by_one_term(whole: Term, known: Sequence[Term]) -> Theorem | None:
    """The proof may assume the `known` facts."""
    i, indices, body = whole.args
    if (found := _singled_out(body, i)) is None:
        return None
    equation, index = found
    here, cases = compare("==", i, index), (assume(equation), falsity(assume(negate(equation))))
    special, usual = (congruence(body, [case]) for case in cases)
    more = substitute(special.value - usual.value, {i.name: index})
    form = usual.value + more * indicator(here)
    there = chain(
        special, equal_by(special.value, form, as_equality(i, index, derive(here, equation)), derive(here, equation))
    )
    elsewhere = chain(usual, equal_by(usual.value, form, falsity(derive(negate(here), negate(equation)))))
    spread = with_args(whole, by_cases(equation, there, elsewhere))
    if spread.value.op != "sum":
        return spread
    j, parts = spread.value.args[0], [(ONE, usual.value), (more, indicator(here))]
    apart = linear(spread.value, [(a, substitute(b, {i.name: j})) for a, b in parts if ZERO not in (a, b)])
    counted = instantiate(_one_term(), [_LO, _HI, _AT], [*indices.args, index])
    decided = [*filter(None, (truth_of(each, known) for each in conjuncts(member(index, indices))))]
    return chain(spread, apart, congruence(apart.value, [chain(counted, congruence(counted.value, decided))]))


def truth_of(formula: Term, known: Sequence[Term]) -> Theorem | None:
    with suppress(Rejected):
        return derive(formula, *known)
    with suppress(Rejected):
        return falsity(derive(negate(formula), *known))
    return None


def by_monomials(whole: Term) -> Theorem | None:
    """A range from 0 or 1 is assumed to have as many members as its ends say."""
    i, indices, body = whole.args
    parts = monomials(body, i)
    if [*parts.values()] == [ONE] and ONE not in parts:
        return None
    is_plain = indices.args[0] in (ZERO, ONE)
    size = span(indices) if is_plain else call("max", span(indices), ZERO)
    spread = with_args(whole, ring_identity(body, add(*(outside * inside for inside, outside in parts.items()))))
    if spread.value.op != "sum":
        return spread
    j = spread.value.args[0]
    return chain(spread, linear(spread.value, [(b, substitute(a, {i.name: j})) for a, b in parts.items()], size))


def as_power(whole: Term) -> Theorem | None:
    """A product of one factor over 1..n, where n is assumed not to be negative."""
    (i, indices, factor), m, c = whole.args, local(Sort.INT), local()
    if whole.op != "prod" or i.name in factor.free or indices.op != "range" or indices.args[0] is not ONE:
        return None
    partial, known = bind("prod", local(Sort.INT), integers(ONE, m), c), compare("<=", ZERO, m)
    longer = chain(granted(grown(partial), known), with_args(partial * c, as_equality(partial, c**m)))
    step = as_formula(chain(longer, symmetric(granted(law("next power", [c, m]), known))))
    base = as_formula(granted(empty(substitute(partial, {m.name: ZERO}))))
    theorem = by_induction(m, ZERO, indices.args[1], compare("==", partial, c**m), base, step)
    return instantiate(equation(theorem), [c], [factor])
