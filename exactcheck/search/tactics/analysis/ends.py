"""The hard ends of a line, where it is infinite or the slack is 0 or singular: each gets a neighbourhood of its own."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ....derived import assuming
from ....kernel import Json, Sort, Term, compare, fmpq
from ...core.context import Context
from ...core.evidence import above
from ...shared.numeric import boundary, rational, rounded, roundest_between, sign_at, value_at
from . import estimates, expansions, slopes
from .boxes import enclosed
from .inequality import End
from .view import View, views_of

Option = tuple[fmpq, Callable[[View], Json | None]]  # a cut, and a way to prove the part between it and an end


def enclosed_end(context: Context, view: View) -> Json | None:
    """One enclosure settles a neighbourhood of the one hard end."""
    if (x := view.line) is None or len(hard := view.hard_ends) != 1:
        return None
    cuts = _cuts_towards(view, x, hard[0])
    if not enclosed(context, assuming(view.whole, _beyond(x, cuts[-1], hard[0]))):
        return None
    return _peeled(
        context.at(min(context.depth, 1 + context.round)), view, x, hard[0], ((at, lambda inner: None) for at in cuts)
    )


def near_ends(context: Context, view: View) -> Json | None:
    """Treat a neighbourhood of a hard end by itself, and then the rest."""
    if (x := view.line) is None or not (hard := view.hard_ends) or not context.depth:
        return None
    if len(hard) == 2:
        points = [sample[x] for sample in view.samples]
        at = roundest_between(points[len(points) // 3], points[len(points) // 2])
        return context.split(view.whole, compare("<=", x, at))
    proof = _peeled(context, view, x, hard[0], _neighbourhoods(context, view, x, hard[0]))
    return proof or expansions.by_expansion(context, view, x, hard[0])


def _beyond(x: Term, at: fmpq, end: End) -> Term:
    return compare(">=" if end.upper else "<=", x, at)


def _peeled(context: Context, view: View, x: Term, end: End, options: Iterable[Option]) -> Json | None:
    """Take the first cut whose way settles the part between it and the end."""
    for at, way in options:
        step = {"rule": "cases", "on": view.text(_beyond(x, at, end))}
        near, rest = context.subgoals(view.whole, step) or (view.whole, view.whole)
        inner = next((each for each in views_of(context, near) if each.written is view.written), None)
        if inner and (first := enclosed(context, near) or way(inner)):
            second = context.attempt(rest)
            return second and above(step, [first, second])
    return None


def _neighbourhoods(context: Context, view: View, x: Term, end: End) -> Iterator[Option]:
    """As far as some form's slope keeps its sign; then ever nearer, for estimates and expansions."""
    samples = sorted(view.samples, key=lambda sample: sample[x], reverse=end.upper)
    points = [sample[x] for sample in samples]
    for form in slopes.forms(view, x, context.round)[: 2 + context.round]:
        signs = [sign_at(form.slope, sample) for sample in samples]
        if (sign := next(filter(None, signs), 0)) and -sign in signs and (turn := signs.index(-sign)) > 1:
            at = _short_of_turn(form.slope, view, x, points[turn - 1], points[turn], points[0], sign)
            if at not in (points[0], points[-1]):
                yield at, partial(slopes.in_form, context, form=form, x=x, rising=sign > 0)
    for at in _cuts_towards(view, x, end):
        yield at, partial(estimates.of_special_function, context)
    for at in _cuts_towards(view, x, end) if context.round else ():
        yield at, partial(expansions.by_expansion, context, x=x, end=end)


def _cuts_towards(view: View, x: Term, end: End) -> list[fmpq]:
    """A few round numbers, each much nearer to the end than the one before."""
    side, farthest = 1 if end.upper else -1, view.samples[0 if end.upper else -1][x]
    if end.infinite:
        start = max(side * farthest, fmpq(1))
        cuts = [side * rounded(start * factor, 1, up=True) for factor in (4, 50, 10**4, 10**12)]
    else:
        edge = rational(value_at(end.at, {}, 0).lo.at)
        width = min(abs(edge - farthest), max(abs(edge), fmpq(1)))
        cuts = [
            roundest_between(*sorted((edge - side * width / share, edge - side * width / share / 2)))
            for share in (2, 10, 100, 10**4)
        ]
    return [fmpq(at.floor()) if x.sort == Sort.INT else at for at in cuts]


def _short_of_turn(slope: Term, view: View, x: Term, good: fmpq, bad: fmpq, last: fmpq, sign: int) -> fmpq:
    """A round number on the good side of the slope's change of sign, with some room."""
    others = view.samples[0]
    good, bad = boundary(lambda at: sign_at(slope, {**others, x: at}) == sign, good, bad, 12)
    room = min(abs(last - good) / 2, max(abs(good) / 2, fmpq(1, 2))) * (1 if good > bad else -1)
    at = roundest_between(*sorted((good + room / 4, good + room)))
    return fmpq(at.ceil() if good > bad else at.floor()) if x.sort == Sort.INT else at
