"""Expectations over a vector of independent draws, in terms of single draws."""

from operator import attrgetter

from ...kernel import (
    BINDERS,
    ONE,
    ZERO,
    E,
    Ring,
    Sort,
    Term,
    Theorem,
    add,
    assume,
    at,
    bind,
    body_at,
    congruence,
    domains,
    in_order,
    indicator,
    instance,
    integers,
    integral,
    law,
    member,
    mul,
    negate,
    obtain,
    over,
    rewrite,
    substitute,
    subterms,
    symmetric,
    to_term,
    transitive,
    unclipped,
)
from ..citing import from_lemma
from ..logic.conversions import alike, equal_by, joined
from ..logic.linear import granted
from ..logic.rules import (
    absurd,
    as_equality,
    as_formula,
    by_cases,
    by_contradiction,
    chain,
    falsity,
    local,
    part_of,
    reflexive,
    using,
    with_args,
)
from ..normal.sums import at_every_end, grown, linear, split
from ..rules.generalize import abstracted
from .evident import cited, is_about_integrability
from .linearity import linear_steps, monomials, value_in
from .pointwise import agreeing, pointwise

_FEW_TOSSES = 12


def _indices(whole: Term) -> Term:
    return integers(ONE, unclipped(whole.args[1].args[1]))


def entries_in(term: Term, x: Term) -> list[Term] | None:
    """The indices at which the term reads x, unless one of them is bound inside it or depends on x."""
    parts = list(subterms(term, lambda part: x.name in part.free and not _is_entry(part, x)))
    bound = {part.args[0].name for part in parts if part.op in BINDERS} | {x.name}
    indices = [part.args[1] for part in parts if _is_entry(part, x)]
    return None if x in parts or any(not bound.isdisjoint(index.free) for index in indices) else indices


def _is_entry(term: Term, x: Term) -> bool:
    return term.op == "at" and term.args[0] is x


def by_one_entry(whole: Term) -> Theorem | None:
    """For a body that reads a few entries. One of them is drawn again, which takes it out of the vector."""
    x, measure, body = whole.args
    if measure.op != "draws" or not (indices := entries_in(body, x)):
        return None
    return _as_equality(whole, agreeing(cited("redraw", x, measure, body, a=indices[0])))


def _as_equality(whole: Term, fact: Theorem) -> Theorem:
    return as_equality(whole, fact.term.args[1], fact)


def _in_one_draw(term: Term, x: Term, i: Term, t: Term) -> Term | None:
    """The term with t for x[i], if it reads no other entry."""
    result = rewrite(term, lambda part: t if part is at(x, i) else part)
    return None if x.name in result.free else result


def by_factors(whole: Term) -> Theorem | None:
    x, measure, body = whole.args
    if measure.op != "draws":
        return None
    is_union = body.op == "if" and body.args[1:] == (ONE, ZERO) and body.args[0].op == "any"
    if is_union and _as_product(integral(x, measure, indicator(negate(body.args[0])))):
        return _complement(whole)
    if body.op == "pow" and _is_base(body.args[0], x) and _is_total(body.args[1], whole):
        return with_args(whole, law("power by exp", body.args))
    if (found := _as_product(whole)) is None:
        return None
    first = with_args(whole, found[0])
    return chain(first, value_in(found[1], first.value))


def _is_base(term: Term, x: Term) -> bool:
    """Whether it is fixed, and may be assumed to be positive."""
    return term.data > 0 if term.op == "number" else term.op == "var" and term is not x


def finite_by_factors(formula: Term) -> Theorem:
    """That a body is integrable, assuming so of the factors of each monomial that is a product over the entries."""
    spread, laws = linear_steps(formula.args[1])
    same = congruence(formula, [spread])
    theorem = transitive(same, using(assume(same.value), *laws[-1:]))
    for each in filter(is_about_integrability, in_order(theorem.hypotheses)):
        if found := _as_product(each.args[1]):
            same = congruence(each, found[:1])
            theorem = using(theorem, transitive(same, part_of(found[1], same.value)))
    return theorem


def _as_product(whole: Term) -> tuple[Theorem, Theorem] | None:
    """The body as a product over the entries, and the law of independence for that.

    The body is such a product, an exponential of a sum over the entries, or the event that all of them pass.
    """
    x, measure, body = whole.args
    if measure.op != "draws":
        return None
    i, t, indices = local(Sort.INT), local(*domains.shape(measure.args[0])), _indices(whole)
    is_event = body.op == "if" and body.args[1:] == (ONE, ZERO) and body.args[0].op == "all"
    if is_event and body.args[0].args[1] is indices:
        factor, proof = indicator(body_at(body.args[0], i)), lambda product: _all_pass(body.args[0], product)
    elif found := _factor_of(body, x, i, indices):
        factor, moving = found
        proof = lambda product: _multiplied(body, product, moving)  # noqa: E731
    else:
        return None
    if (single := _in_one_draw(factor, x, i, t)) is None:
        return None
    means, product = (bind("prod", i, indices, each) for each in (integral(t, measure.args[0], single), factor))
    return proof(product), cited("independence", x, measure, v=means)


def _complement(whole: Term) -> Theorem:
    event = whole.args[2].args[0]
    truths = assume(event), falsity(assume(negate(event)))
    form = 1 - indicator(negate(event))
    return with_args(whole, by_cases(event, *(equal_by(whole.args[2], form, truth) for truth in truths)))


def _factor_of(body: Term, x: Term, i: Term, indices: Term) -> tuple[Term, list[Term]] | None:
    """The body's factor for the index i, and the comprehensions that it comes from."""
    factors, moving = [], []
    for part in body.args if body.op == "mul" else [body]:
        base, k = part.args if part.op == "pow" and part.args[1].op == "number" else (part, ONE)
        inside = [
            each
            for each in subterms(base, lambda each: each.op not in BINDERS)
            if each.op in BINDERS and x.name in each.free
        ]
        if len(inside) != 1 or (total := inside[0]).args[1] is not indices:
            return None
        if base is total and total.op == "prod" and k.is_whole and k.data > 0:
            factors.append(body_at(total, i) ** k)
        elif base.op == "exp" and total.op == "sum" and (rate := _rate(base.args[0], total, x)):
            factors.append(E ** (k * rate * body_at(total, i)))
        else:
            return None
        moving.append(total)
    return mul(*factors), moving


def _rate(exponent: Term, total: Term, x: Term) -> Term | None:
    """c, if the exponent is c·total."""
    rates = monomials(exponent, x)
    return rates.get(total) if len(rates) == 1 else None


def _multiplied(body: Term, product: Term, moving: list[Term]) -> Theorem:
    if body is product:
        return reflexive(body)
    m = local(Sort.INT)
    partial = {each: over(each, ONE, m) for each in moving}
    right = abstracted(body, partial)
    return joined(reflexive(body), symmetric(at_every_end(m, product, right, [*partial.values()])))


def _all_pass(claim: Term, product: Term) -> Theorem:
    """The indicator of all(F), as the product of the indicators."""
    i, indices = local(Sort.INT), claim.args[1]
    factor, own = body_at(product, i), indicator(claim)
    ones = pointwise(product, i, "==", factor, ONE, as_formula(with_args(factor, instance(claim, i))))
    passing = chain(with_args(own, assume(claim)), symmetric(as_equality(product, ONE, ones)))
    inside = member(i, indices)
    last = joined(reflexive(over(product, ONE, i)), granted(grown(over(product, ONE, i - 1)), inside))
    last = joined(last, reflexive(over(product, ONE, i - 1) * factor))
    last = chain(last, with_args(last.value, with_args(factor, falsity(assume(negate(body_at(claim, i)))))))
    parts = granted(split(product, i), inside)
    vanishes = as_formula(chain(parts, congruence(parts.value, [last])))
    zero = by_contradiction(vanishes.term, obtain(negate(claim), i.name, absurd(vanishes)))
    failing = chain(with_args(own, falsity(assume(negate(claim)))), symmetric(as_equality(product, ZERO, zero)))
    return by_cases(claim, passing, failing)


def _statistic(whole: Term) -> Term | None:
    """The sum over all entries through which alone the body depends on them."""
    x, measure, body = whole.args
    parts = [part for part in subterms(body, lambda part: not _is_total(part, whole)) if x.name in part.free]
    totals = [part for part in parts if _is_total(part, whole)]
    return totals[0] if len(totals) == 1 and x not in parts else None


def _is_total(term: Term, whole: Term) -> bool:
    x = whole.args[0]
    return (
        term.op == "sum"
        and term.args[1] is _indices(whole)
        and x.name in term.free
        and term.free <= whole.free | {x.name}
    )


def by_law_of_sum(whole: Term) -> Theorem | None:
    """For a function of one linear statistic: of normal draws it is normal, and of coins binomial."""
    x, measure, body = whole.args
    if measure.op != "draws" or not (total := _statistic(whole)):
        return None
    if not (faces := _faces(*measure.args)) and measure.args[0].op not in ("normal", "bernoulli"):
        return None
    i, t, indices = local(Sort.INT), local(), _indices(whole)
    if (term := _in_one_draw(body_at(total, i), x, i, t)) is None:
        return None
    offset = to_term(Ring().polynomial(substitute(term, {t.name: ZERO})))
    slope = to_term(Ring().polynomial(substitute(term, {t.name: ONE}) - offset))
    is_normal = measure.args[0].op == "normal"
    if not Ring().is_zero(term - slope * t - offset) or slope is ZERO or not (is_normal or i.name not in slope.free):
        return None
    parts = [(ONE, slope * at(x, i)) if is_normal else (slope, at(x, i)), *[(ONE, offset)] * (offset is not ZERO)]
    spread = bind("sum", i, indices, add(*(a * b for a, b in parts)))
    apart = linear(spread, [(a, substitute(b, {i.name: spread.args[0]})) for a, b in parts])
    first = congruence(whole, [chain(alike(total, spread), apart)])
    line = bind("sum", i, indices, parts[0][1])
    x, _, body = first.value.args
    function = rewrite(body, lambda part: t if part is line else part)
    if is_normal:
        holder, coefficients = integral(t, domains.reals(), function), bind("sum", i, indices, slope)
        return chain(
            first, _as_equality(first.value, agreeing(cited("normal sum", x, measure, v=holder, a=coefficients)))
        )
    n, (lo, hi) = measure.args[1], sorted(faces, key=attrgetter("data")) if faces else (ZERO, ONE)
    values = bind("build", i, integers(ONE, n * (hi - lo) + 1), substitute(function, {t.name: i - 1 + n * lo}))
    name, parameters = ("fair coins", faces) if faces else ("binomial distribution", measure.args[0].args)
    fact = from_lemma(name, n, *parameters, values)
    return joined(first, as_equality(fact.term.args[0], fact.term.args[1], fact))


def _faces(law: Term, tosses: Term) -> tuple[Term, ...]:
    """The two integers of a fair coin, as they are written. A few tosses are counted, which needs no classical fact."""
    is_few = tosses.op == "number" and tosses.data <= _FEW_TOSSES
    ends = law.args[0].args if law.op == "uniform_on" and not is_few else ()
    is_pair = len(ends) == 2 and all(end.is_whole for end in ends) and domains.finite_set(*ends) is law.args[0]
    return ends if is_pair else ()


def by_counting(whole: Term) -> Theorem | None:
    x, measure, body = whole.args
    if measure.op == "interval" or not domains.is_finite(domains.support(measure)):
        return None
    return value_in(cited("count", x, measure, body), whole)
