"""Limits and the ordered field."""

from ....kernel import (
    FALSE,
    INFINITY,
    MINUS_INFINITY,
    ZERO,
    Term,
    Theorem,
    assume,
    body_at,
    compare,
    eventually,
    identity,
    instance,
    is_within,
    limits,
    obtain,
)
from ...logic.general import general
from ...logic.linear import derive, granted
from ...logic.rules import (
    absurd,
    as_equality,
    as_formula,
    by_contradiction,
    local,
    put_in,
    using,
)
from ..ordered import by_intervals, multiplied, product_within, size
from .epsilon import EPSILON, IS_POSITIVE, Terms, closer, is_near, lately, tending


@limits.remembered
@general
def constant(c: Term) -> Theorem:
    """c → c."""
    return tending(local(), c, c, derive(is_near(c, c), IS_POSITIVE))


@general
def _revalued(u: Term, c: Term, b: Term) -> Theorem:
    return put_in(assume(is_near(u, c)), as_equality(c, b))


def value(t: Terms) -> Theorem:
    """u → c and c == b give u → b."""
    return tending(t.y, t.u, t.b, _revalued(t.u, t.c, t.b), closer(t.y, t.u, t.c, EPSILON))


# Order


@general
def _exceeds(u: Term, c: Term, b: Term) -> Theorem:
    return derive(compare("<", b, u), is_near(u, c, c - b))


@general
def _gap(b: Term, c: Term) -> Theorem:
    return derive(compare("<", ZERO, c - b), compare("<", b, c))


@general
def _beyond(u: Term, b: Term) -> tuple[Theorem, Theorem]:
    return derive(compare("<", b, u), compare("<", size(b) + 1, u)), by_intervals(compare("<", ZERO, size(b) + 1))


def above(t: Terms) -> Theorem:
    """u → c and b < c give late u > b."""
    if t.c is MINUS_INFINITY:
        return by_contradiction(t.late(">", t.u, t.b).term, assume(FALSE))
    if t.c is not INFINITY:
        return lately(t.y, _exceeds(t.u, t.c, t.b), closer(t.y, t.u, t.c, t.c - t.b, _gap(t.b, t.c)))
    if t.b.op == "number" and t.b.data > 0:
        return closer(t.y, t.u, INFINITY, t.b)
    theorem, sign = _beyond(t.u, t.b)
    return lately(t.y, theorem, closer(t.y, t.u, INFINITY, size(t.b) + 1, sign))


@general
def _never() -> Theorem:
    """Nothing false holds eventually."""
    claim, s = eventually(local(), FALSE), local()
    return obtain(claim, s.name, using(instance(body_at(claim, s), s + 1), derive(compare("<", s, s + 1))))


def at_most(t: Terms) -> Theorem:
    """u → c and late u <= b give c <= b."""
    clash = using(absurd(assume(compare("<=", t.u, t.b))), _exceeds(t.u, t.c, t.b))
    reasons = t.late("<=", t.u, t.b), closer(t.y, t.u, t.c, t.c - t.b, _gap(t.b, t.c))
    return by_contradiction(compare("<=", t.c, t.b), using(_never(), lately(t.y, clash, *reasons)))


# Sums and products with a term that has no limit


@general
def _large_sum(u: Term, v: Term, b: Term) -> tuple[Term, Theorem, Theorem]:
    gap = EPSILON + size(b)
    large = derive(is_near(u + v, INFINITY), compare("<", gap, u), compare("<", b, v))
    return gap, derive(compare("<", ZERO, gap), IS_POSITIVE), large


def _share(b: Term) -> tuple[Term, Theorem, Theorem]:
    """ε/b, that it is positive, and that b times it is ε. They assume 0 < b."""
    gap, sign = EPSILON / b, compare("<", ZERO, b)
    return gap, by_intervals(compare("<", ZERO, gap), IS_POSITIVE, sign), as_formula(identity(gap * b, EPSILON, [sign]))


@general
def _large_product(u: Term, v: Term, b: Term) -> tuple[Term, Theorem, Theorem]:
    gap, sign, whole = _share(b)
    pairs = [(x, y) for x in (compare("<", gap, u), sign) for y in (compare("<", b, v), compare("<", ZERO, b))]
    return gap, sign, derive(is_near(u * v, INFINITY), whole, *(multiplied(*pair) for pair in pairs))


@general
def _small_product(u: Term, v: Term, b: Term) -> tuple[Term, Theorem, Theorem]:
    (gap, sign, whole), room = _share(size(b) + 1), by_intervals(compare("<", ZERO, size(b) + 1))
    product = granted(product_within(u, size(u), v, size(b) + 1), is_within(v, b))
    small = derive(is_near(u * v, ZERO), product, whole, multiplied(is_near(u, ZERO, gap), room))
    return gap, using(sign, room), using(small, room)


def infinite_sum(t: Terms) -> Theorem:
    """u → inf and late v > b give u + v → inf."""
    gap, sign, large = _large_sum(t.u, t.v, t.b)
    return tending(t.y, t.u + t.v, INFINITY, large, closer(t.y, t.u, INFINITY, gap, sign), t.late(">", t.v, t.b))


def infinite_product(t: Terms) -> Theorem:
    """u → inf, b > 0 and late v > b give u·v → inf."""
    gap, sign, large = _large_product(t.u, t.v, t.b)
    return tending(t.y, t.u * t.v, INFINITY, large, closer(t.y, t.u, INFINITY, gap, sign), t.late(">", t.v, t.b))


def vanishing(t: Terms) -> Theorem:
    """u → 0 and late |v| <= b give u·v → 0."""
    gap, sign, small = _small_product(t.u, t.v, t.b)
    return tending(t.y, t.u * t.v, ZERO, small, closer(t.y, t.u, ZERO, gap, sign), t.late("<=", size(t.v), t.b))
