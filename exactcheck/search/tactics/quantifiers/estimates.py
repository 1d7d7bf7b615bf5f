"""Elementary bounds on the terms that the laws of limits cannot take. They are guesses, which the table must prove."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ....derived import PLAIN
from ....kernel import HALF, MINUS_ONE, ONE, E, Term, body_at, call, compare, fmpq, substitute
from ...core import budget
from ...shared.numeric import Sample, rational, sign_at, truth_at, value_at

_ROUNDING = fmpq(1, 10**9)
_PLACES = (1, 2, 3, 5, 10, 40, 320)
_FAR = (10**4, 10**12)
_FACTORS = [fmpq(1, 10), fmpq(1, 4), fmpq(1, 2), fmpq(1), fmpq(2), fmpq(4), fmpq(10)]


class Estimate(NamedTuple):
    bound: Term
    conditions: tuple[Term, ...] = ()


def is_rough(term: Term) -> bool:
    is_sign = term.op == "pow" and term.args[0] is MINUS_ONE
    is_series = term.op in ("sum", "prod") and term.args[1].op == "range"
    return is_sign or is_series or term.op in ("floor", "sin", "cos", "factorial", "binomial")


def estimates(term: Term, t: Term, is_lower: bool, sample: Sample) -> Iterator[Estimate]:
    """Lower or upper bounds for large t."""
    u = term.args[0]
    match term.op:
        case "floor":
            yield Estimate(u - 1 if is_lower else u)
        case "factorial":
            yield Estimate((u / E) ** u if is_lower else u**u)
        case "binomial":
            k = term.args[1]
            bounds = [(u / k) ** k] if is_lower else [u**k, (E * u / k) ** k, (2 * ONE) ** u]
            bounds.append((u - k if is_lower else u) ** k / call("factorial", k))
            yield from (Estimate(bound, (compare("<=", k, u),)) for bound in bounds)
        case "sum" | "prod":
            yield from _fitted(term, t, is_lower) if term.op == "sum" and term.free == {t.name} else ()
            yield from _termwise(term, t, is_lower, sample)
        case _:
            yield Estimate(MINUS_ONE if is_lower else ONE)


def rates(inequality: Term, x: Term, t: Term, is_small: bool) -> Iterator[Term]:
    """Terms that grow with t, or else vanish, with which in place of x the inequality seems to hold from t = 2 on."""
    for order, factor in product((t, t**HALF, call("log", t)), (1, 2, 10)):
        rate = factor / order if is_small else order / factor
        formula, places, truths = (
            substitute(inequality, {x.name: rate}),
            _PLACES[1:] + _FAR * (not inequality.height),
            [],
        )
        with budget.share(40_000):
            truths = [truth_at(formula, {t: fmpq(place)}) for place in places]
        if truths and False not in truths:
            yield rate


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


def _termwise(whole: Term, t: Term, is_lower: bool, sample: Sample) -> Iterator[Estimate]:
    """As if each term were the least, or the greatest, of the first and the last."""
    lo, hi = whole.args[1].args
    first, last, count = body_at(whole, lo), body_at(whole, hi), PLAIN.term(hi - lo + 1)
    end = first if (sign_at(last - first, sample) > 0) == is_lower else last
    if whole.op == "sum":
        yield Estimate(count * end)
    else:
        yield Estimate(end**count, (compare(">", first, 0), compare(">", last, 0)))
