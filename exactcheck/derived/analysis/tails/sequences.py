"""The comparison test, by Cauchy's criterion."""

from ....kernel import (
    ZERO,
    Sort,
    Term,
    Theorem,
    assume,
    bind,
    body_at,
    compare,
    conjoin,
    eventually,
    floor,
    instance,
    is_within,
    obtain,
    reals,
    substitute,
)
from ...logic.general import general
from ...logic.linear import derive
from ...logic.rules import (
    absurd,
    by_contradiction,
    generalised,
    local,
    using,
    witnessed,
)
from ...normal.sums import by_induction
from .epsilon import EPSILON, IS_POSITIVE, Terms, cited, closer, is_near, lately


@general
def _telescoping(u0: Term, v0: Term, u: Term, v: Term, u1: Term, v1: Term) -> tuple[Theorem, Theorem]:
    """The base and the step of the induction, from a first pair of values, and two that are adjacent."""
    step = derive(is_within(u1 - u0, v1 - v0), is_within(u - u0, v - v0), is_within(u1 - u, v1 - v))
    return derive(is_within(u0 - u0, v0 - v0)), step


@general
def _trapped(u0: Term, v0: Term, u: Term, v: Term, c: Term) -> Theorem:
    return derive(is_near(u, u0), is_within(u - u0, v - v0), *(is_near(each, c, EPSILON / 2) for each in (v0, v)))


def comparison(t: Terms) -> Theorem:
    """With n = floor(y): if v(n) → c and late |Δu| <= Δv, then u(n) converges, since |u(n) - u(m)| <= v(n) - v(m)."""
    y, n, s, j, centre = t.y, floor(t.y), local(), local(Sort.INT), local()
    m = floor(s) + 1
    first, moving, following, (u, v), (u1, v1) = (
        [substitute(each, {y.name: index}) for each in (t.u, t.v)] for index in (m, j, j + 1, n, n + 1)
    )
    parts, half = (is_within(u1 - u, v1 - v), is_near(v, t.c, EPSILON / 2)), compare("<", ZERO, EPSILON / 2)
    reasons = assume(eventually(y, parts[0])), closer(y, v, t.c, EPSILON / 2, derive(half, IS_POSITIVE))
    late = lately(y, assume(conjoin(*parts)), *reasons)

    def known(at: Term, *facts: Term) -> Theorem:
        return using(instance(body_at(late.term, s), at), derive(compare("<", s, at), *facts))

    base, step = _telescoping(*first, *moving, *following)
    claim, past = is_within(moving[0] - first[0], moving[1] - first[1]), compare("<", m, y)
    close = by_induction(j, m, n, claim, base, using(step, known(j, compare("<=", m, j))))
    close = using(close, derive(compare("<=", m, n), past))
    near = using(_trapped(first[0], first[1], u, v, t.c), close, known(m), known(y, past))
    stays = bind("any", centre, reals(), eventually(y, is_near(u, centre)))
    clash = obtain(late.term, s.name, absurd(using(witnessed(stays, first[0]), lately(y, near, m))))
    return using(cited("cauchy", y, u), generalised(EPSILON, reals(ZERO), by_contradiction(stays, using(clash, late))))
