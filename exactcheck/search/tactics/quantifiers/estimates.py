"""Elementary bounds on the terms that the laws of limits cannot take. They are guesses, which the table must prove."""

from collections.abc import Iterator
from typing import NamedTuple

from ....derived import PLAIN
from ....kernel import MINUS_ONE, ONE, E, Term, body_at, call, compare, fmpq, to_term
from ...core import budget
from ...shared.numeric import rational, value_at

_ROUNDING = fmpq(1, 10**9)
_PLACES = (1, 2, 3, 5, 10, 40, 320)
_FACTORS = [fmpq(1, 10), fmpq(1, 4), fmpq(1, 2), fmpq(1), fmpq(2), fmpq(4), fmpq(10)]


class Estimate(NamedTuple):
    bound: Term
    conditions: tuple[Term, ...] = ()


def is_rough(term: Term) -> bool:
    is_sign = term.op == "pow" and term.args[0] is MINUS_ONE
    is_series = term.op in ("sum", "prod") and term.args[1].op == "range"
    return is_sign or is_series or term.op in ("floor", "sin", "cos", "factorial", "binomial")


def estimates(term: Term, t: Term, is_lower: bool) -> Iterator[Estimate]:
    """Lower or upper bounds for large t."""
    u = term.args[0]
    match term.op:
        case "floor":
            yield Estimate(u - 1 if is_lower else u)
        case "factorial":
            yield Estimate((u / E) ** u if is_lower else u**u)
        case "binomial":
            k = term.args[1]
            yield from map(Estimate, [(u / k) ** k] if is_lower else [u**k, (2 * ONE) ** u])
        case "sum" | "prod":
            yield from _fitted(term, t, is_lower) if term.op == "sum" and term.free == {t.name} else ()
            yield from _termwise(term, t, is_lower)
        case _:
            yield Estimate(MINUS_ONE if is_lower else ONE)


def _fitted(whole: Term, t: Term, is_lower: bool) -> Iterator[Estimate]:
    """A multiple of one of the usual orders of a sum, if their ratio does not drift the wrong way."""
    hi = whole.args[1].args[1]
    last = body_at(whole, hi)
    for order in (hi * last, last, call("log", hi + 1), ONE):
        ratios = _ratios(whole / order, t)
        if len(ratios) > 1 and (10 * ratios[-1] >= 9 * ratios[-2] if is_lower else 9 * ratios[-1] <= 10 * ratios[-2]):
            least, most = min(ratios) + _ROUNDING, max(ratios) - _ROUNDING
            fitting = [c for c in _FACTORS[::-1] if c <= least] if is_lower else [c for c in _FACTORS if c >= most]
            yield from (Estimate(c * order) for c in fitting[:1])


def _ratios(ratio: Term, t: Term) -> list[fmpq]:
    with budget.share(40_000):
        spans = [value_at(ratio, {t: fmpq(place)}, 0) for place in _PLACES]
        return [rational(span.lo.at) for span in spans if span.bounded and span.positive]
    return []


def _termwise(whole: Term, t: Term, is_lower: bool) -> Iterator[Estimate]:
    """As if each term were the first or the last. A factor keeps only its part in t, halved or doubled."""
    lo, hi = whole.args[1].args
    ends = [body_at(whole, end) for end in (hi, lo)]
    for end in ends:
        part = to_term({m: c for m, c in PLAIN.polynomial(end).items() if any(t.name in base.free for base, _ in m)})
        for each in dict.fromkeys([end] if whole.op == "sum" else [part / 2 if is_lower else 2 * part, end]):
            conditions = (compare("<=" if is_lower else ">=", each, other) for other in ends)
            count = PLAIN.term(hi - lo + 1)
            yield Estimate(count * each if whole.op == "sum" else each**count, tuple(conditions))
