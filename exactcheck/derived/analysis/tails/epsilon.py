"""Proofs from the definition of a limit, as y grows."""

from typing import NamedTuple

from ....kernel import (
    INFINITY,
    MINUS_INFINITY,
    TRUE,
    ZERO,
    Sort,
    Term,
    Theorem,
    assume,
    body_at,
    call,
    compare,
    eventually,
    instance,
    limit_law,
    negate,
    obtain,
    tends,
    variable,
)
from ...logic.general import general, together
from ...logic.linear import derive
from ...logic.rules import absurd, as_formula, by_contradiction, local, using

EPSILON = variable("_epsilon", Sort.REAL)  # for an infinite limit, the bound that is passed
IS_POSITIVE = compare("<", ZERO, EPSILON)
INFINITE = {INFINITY: 1, MINUS_INFINITY: -1}


class Terms(NamedTuple):
    """What a law speaks of. Only u and v may hold y. The limit c may be infinite."""

    y: Term
    u: Term
    v: Term = ZERO
    c: Term = ZERO
    b: Term = ZERO

    def late(self, op: str, left: Term, right: Term) -> Theorem:
        return assume(eventually(self.y, compare(op, left, right)))


def cited(name: str, y: Term, u: Term = ZERO, v: Term = ZERO, c: Term = ZERO, b: Term = ZERO) -> Theorem:
    """One of the kernel's laws."""
    return limit_law(name, y, u, v, ZERO if c in INFINITE else c, b, INFINITE.get(c, 0))


def is_near(term: Term, value: Term, gap: Term = EPSILON) -> Term:
    if value is INFINITY or value is MINUS_INFINITY:
        return compare("<", gap, term if value is INFINITY else -term)
    return compare("<", call("abs", term - value), gap)


def closer(y: Term, term: Term, value: Term, gap: Term, sign: Theorem | None = None) -> Theorem:
    """That the term is eventually this near its limit. `sign` says that the gap is positive."""
    theorem = instance(tends(y, term, value), gap)
    return using(theorem, sign) if sign else theorem


@general
def _past_each(y: Term, *starts: Term) -> Theorem:
    latest = compare("<", call("max", *starts), y)
    return together(*(derive(compare("<", start, y), latest) for start in starts))


def lately(y: Term, theorem: Theorem, *reasons: Theorem | Term) -> Theorem:
    """That it holds eventually. It may assume what a theorem says to hold eventually, and that y is past a term."""
    claim = eventually(y, theorem.term)
    return by_contradiction(claim, _refuting(y, negate(claim), theorem, reasons))


def _refuting(y: Term, denial: Term, theorem: Theorem, reasons: tuple[Theorem | Term, ...]) -> Theorem:
    eventual = {local(): each for each in reasons if isinstance(each, Theorem) and each.term.args[2] is not TRUE}
    starts = [*(each for each in reasons if isinstance(each, Term)), *eventual] or [ZERO]
    theorem = using(theorem, *(instance(body_at(each.term, s), y) for s, each in eventual.items()))
    theorem = using(theorem, _past_each(y, *starts)) if len(starts) > 1 else theorem
    clash = instance(denial, call("max", *starts))
    clash = clash if theorem.term is TRUE else using(obtain(clash.term, y.name, absurd(theorem)), clash)
    for s, each in eventual.items():
        clash = using(obtain(each.term, s.name, clash), each)
    return clash


def tending(y: Term, term: Term, value: Term, theorem: Theorem, *reasons: Theorem | Term) -> Theorem:
    """That the term tends to the value. The theorem says that it `is_near`, and may assume what `lately` allows."""
    denial = negate(claim := tends(y, term, value))
    clash = _refuting(y, body_at(denial, EPSILON), theorem, reasons)
    return by_contradiction(claim, obtain(denial, EPSILON.name, clash))


def equal(y: Term, c: Term, limit: Theorem, same: Theorem, *reasons: Theorem) -> Theorem:
    """From u → c and u ≡ v, which may assume what holds eventually, that v → c."""
    return using(cited("equal", y, same.term, same.value, c), limit, lately(y, as_formula(same), *reasons))
