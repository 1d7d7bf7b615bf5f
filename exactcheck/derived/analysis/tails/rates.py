"""A term whose rate of growth stays above a positive number tends to infinity."""

from ....kernel import (
    INFINITY,
    ZERO,
    Term,
    Theorem,
    assume,
    body_at,
    compare,
    conjoin,
    differentiate,
    eventually,
    identity,
    instance,
    obtain,
    substitute,
)
from ...logic.conversions import identity_in
from ...logic.general import general, together
from ...logic.linear import derive
from ...logic.rules import (
    absurd,
    as_formula,
    by_contradiction,
    forwards,
    local,
    part_of,
    using,
    with_args,
)
from ..exponential import exp, exp_increases, exp_of_log, log, log_exceeds
from ..mean_values import by_mean_value
from ..ordered import by_intervals, multiplied
from .epsilon import EPSILON, Terms, is_near, lately, tending


@general
def _steeper(y: Term, u: Term, slope: Term, v: Term, b: Term) -> Theorem:
    """0 < u'/u - b/y, if y·u' == v·u and b < v, and y and u are positive."""
    signs, gap = [compare("<", ZERO, each) for each in (y, u)], slope / u - b / y
    excess = derive(
        compare("<", ZERO, y * slope - b * u), compare("==", y * slope, v * u), multiplied(compare("<", b, v), signs[1])
    )
    product = multiplied(excess, by_intervals(compare("<", ZERO, 1 / y / u), *signs))
    return forwards(product, with_args(product.term, identity(product.term.args[1], gap, signs)))


@general
def _rises(first: Term, last: Term, slope: Term, lo: Term, hi: Term) -> Theorem:
    product = multiplied(compare("<", ZERO, slope), compare("<", lo, hi))
    return derive(compare("<", first, last), compare("==", last - first, slope * (hi - lo)), product)


@general
def _outgrows(z: Term, u: Term, b: Term, least: Term) -> tuple[Term, Theorem]:
    """A start, and that ε < u if z is past it and least < log(u) - b·log(z)."""
    start, sign = (log(EPSILON) - least) / b, compare("<", ZERO, b)
    past = part_of(log_exceeds(start, z), compare("<", start, log(z)))
    facts = multiplied(past, sign), as_formula(identity(start * b, log(EPSILON) - least, [sign]))
    logs = derive(compare("<", log(EPSILON), log(u)), compare("<", least, log(u) - b * log(z)), *facts)
    order = using(exp_increases("<", log(EPSILON), log(u)), logs)
    return exp(start), derive(is_near(u, INFINITY), order, exp_of_log(EPSILON), exp_of_log(u))


@general
def _past(op: str, s: Term, y: Term) -> Theorem:
    return derive(compare("<", s, y), compare(op, s + 1, y))


def growth(t: Terms) -> Theorem:
    """b > 0, late v > b and late (u is smooth, u > 0 and y·u' == v·u) give u → inf, since log(u) - b·log(y) rises."""
    y, u, s, z = t.y, t.u, local(), local()
    (slope, smooth), f, positive = differentiate(u, y), log(u) - t.b * log(y), compare("<", ZERO, u)
    rate = assume(eventually(y, conjoin(smooth, positive, compare("==", y * slope, t.v * u))))
    rise, is_smooth = differentiate(f, y)
    steep = _steeper(y, u, slope, t.v, t.b)
    steep = forwards(steep, with_args(steep.term, identity_in([u, slope, t.b], steep.term.args[1], rise)))
    late = lately(y, together(assume(is_smooth), assume(positive), steep), rate, t.late(">", t.v, t.b), ZERO)

    def known(theorem: Theorem, op: str, at: Term = y) -> Theorem:
        return using(theorem, using(instance(body_at(late.term, s), at), _past(op, s, at)))

    first, last = (substitute(f, {y.name: end}) for end in (s + 1, z))
    rising = known(_rises(first, last, rise, s + 1, z), "<")
    rising = by_mean_value(rising.term, f, y, s + 1, z, known(assume(is_smooth), "<="), lambda _: rising)
    start, large = _outgrows(z, far := substitute(u, {y.name: z}), t.b, first)
    limit = tending(z, far, INFINITY, using(known(large, "<", z), rising), s + 1, start)
    return by_contradiction(limit.term, using(obtain(late.term, s.name, absurd(limit)), late))
