"""Series at a tight end: where the slack vanishes to some order k, its k-th derivative decides."""

from collections.abc import Iterator

from ....kernel import ZERO, Json, Sort, Term, compare, differentiate, fmpq, number, substitute
from ...core.context import Context
from ...shared.numeric import rational, roundest_between, sign_at, sign_on, value_at
from .algebra import denominator
from .inequality import End, slope_of
from .slopes import monotone_step, through
from .view import View

_LOWEST, _HIGHEST = 3, 16  # orders. Below these, slopes find a plainer proof
_LONGEST = 150  # monomials


def at_tight_end(context: Context, view: View) -> Json | None:
    """Each lower derivative starts at 0 and rises, since the next is positive. That may hold only near the end."""
    for x in view.main if context.depth and len(view.polynomial) <= _LONGEST else ():
        for end in (end for end in view.ends(x) if not end.infinite and x.sort == Sort.REAL):
            factor = denominator(view)
            *vanishing, leading = _derivatives(view, view.normal.term(factor * view.slack), x, end)
            if len(vanishing) < _LOWEST or (far := _reach(view, leading, x, end)) is None:
                continue
            steps: list[Json] = []
            if far not in view.ends(x):
                steps.append({"rule": "cases", "on": view.text(compare("<" if end.upper else ">", x, far.at))})
            if factor.args or factor.free:
                steps.append({"rule": "scale", "shows": view.tidy(view.polynomial), "by": view.text(factor)})
            ends = (far, end) if end.upper else (end, far)
            for each in vanishing:
                step = monotone_step(view, view.tidy(view.normal.polynomial(each)), x, ends, not end.upper)
                steps.append(step | {"strictly": True} if view.strict else step)
            if proof := through(context.at(context.depth - 1), view.whole, steps):
                return proof
    return None


def _derivatives(view: View, term: Term, x: Term, end: End) -> Iterator[Term]:
    """The term and its derivatives away from the end, up to the first that is not shown to vanish there."""
    there = {x.name: end.at}
    yield term
    for _ in range(_HIGHEST):
        if (slope := slope_of(term, x)) is None or not view.normal.is_zero(substitute(term, there)):
            return
        if not view.region.truth(substitute(differentiate(term, x)[1], there)):
            return
        if len(view.normal.polynomial(term := view.normal.term(-slope if end.upper else slope))) > _LONGEST:
            break
        yield term
    yield ZERO


def _reach(view: View, term: Term, x: Term, end: End) -> End | None:
    """An end of an interval from this end, on which the term seems positive."""
    other = view.ends(x)[not end.upper]
    is_easy = view.region.sharp_bounds(term).nonnegative or not (other.infinite or other in view.hard_ends)
    if is_easy and sign_on(term, view.samples) == 1:
        return other
    if end.at.free or sign_on(substitute(term, {x.name: end.at}), view.samples) != 1:
        return None
    start = rational(value_at(end.at, {}, 0).lo.at)
    wrong = [sample[x] - start for sample in view.samples if sign_at(term, sample) <= 0]
    width = max((sample[x] - start for sample in view.samples), key=abs)
    step = min([*wrong, width, fmpq(-2 if end.upper else 2)], key=abs)
    while step != 0 and any(sign_at(term, {**sample, x: start + step * 3 / 4}) <= 0 for sample in view.samples[:12]):
        step = step / 2 if abs(step) > fmpq(1, 10**6) else fmpq(0)
    at = roundest_between(*sorted((start + step / 2, start + step * 2 / 3)))
    return End(number(at), False, not end.upper) if step != 0 else None
