"""The sampler: points of an interval or of a region. They guide the search, and show nothing."""

from collections.abc import Callable, Sequence
from random import Random

from ...kernel import Interval, Sort, Term, fmpq
from .numeric import Sample, rational, rounded, truth_at

_NEAR = [fmpq(1, 10**j) for j in (9, 4, 2)] + [fmpq(1, 23)]
_INSIDE = [fmpq(j, 100) for j in (9, 17, 26, 34, 43, 52, 61, 69, 78, 86, 92)]
_AWAY = [fmpq(j, 10) for j in (1, 3, 6, 9, 13, 18, 24, 32, 45, 65, 95, 150, 260, 500, 1100, 3000)]
_FAR = [fmpq(10) ** j for j in (3, 4, 6, 9, 14, 25, 60)]
_EXTREMES = [fmpq(10) ** j for j in (12, 16, 20, 25, 32, 40, 50, 64, 80, 100, 130, 170, 220, 300, 500, 1000, 4000)]


def ladder(span: Interval, whole: bool) -> list[fmpq]:
    """Points of an interval in order: its closed ends, some near each end, and some between or far away."""
    if not span.lo.finite and not span.hi.finite:
        away = [*_NEAR[1:3], *_AWAY[::2], *_AWAY[1:8:2], *_FAR[::2]]
        points = [fmpq(0), *away, *(-step for step in away)]
    elif not span.lo.finite:
        return [-point for point in reversed(ladder(-span, whole))]
    else:
        lo, hi = rational(span.lo.at), rational(span.hi.at) if span.hi.finite else None
        unit = max(abs(lo) / 10, fmpq(1))
        steps = [0, *(unit * step for step in (*_NEAR, *_AWAY, *_FAR)), *((1, 2) if whole and unit < 10**9 else ())]
        points = [lo + step for step in steps] if hi is None or hi - lo > 40 * unit else []
        if hi is not None:
            shares = [0, *_NEAR, *_INSIDE, *(1 - step for step in _NEAR), 1]
            points += [lo + (hi - lo) * share for share in shares] + ([-point for point in points] if lo < 0 else [])
    points = [fmpq(point.floor()) for point in points] if whole else points
    points.sort()
    return [
        point
        for point, before in zip(points, [None, *points], strict=False)
        if point != before and is_inside(point, span)
    ]


def is_inside(point: fmpq, span: Interval) -> bool:
    """An end that is not rational was rounded, and may lie just outside the true interval."""
    lo, hi = (rational(end.at) if end.finite else end.at for end in (span.lo, span.hi))
    closed = (end.at for end in (span.lo, span.hi) if not end.open and isinstance(end.at, fmpq))
    return bool(lo < point < hi) or (lo <= hi and any(point == at for at in closed))


def random_point(span: Interval, whole: bool, rng: Random) -> fmpq | None:
    ends = [(rational(end.at), side) for end, side in ((span.lo, 1), (span.hi, -1)) if end.finite]
    for _ in range(6):
        start, side = rng.choice(ends or [(fmpq(0), 1), (fmpq(0), -1)])
        if len(ends) == 2 and rng.random() < 0.8:
            step = (ends[1][0] - ends[0][0]) * rng.choice([0, 0, *_NEAR, *_INSIDE])
        else:
            step = rng.choice([0, *_NEAR, *_AWAY[:12], *_AWAY, *_FAR[:4]]) * max(abs(start) / 10, 1)
        point = fmpq((start + side * step).floor()) if whole else start + side * step
        if is_inside(point, span):
            return point
    return None


def plain_point(span: Interval, whole: bool, rng: Random) -> fmpq | None:
    """A short number of moderate size, with no leaning towards the ends."""
    lo, hi = (rational(end.at) if end.finite else None for end in (span.lo, span.hi))
    width = rng.choice((3, 12) if whole else (1, 2, 5))
    lo = lo if lo is not None else fmpq(-width) if hi is None else hi - width
    hi = hi if hi is not None else lo + width * (1 if span.lo.finite else 2)
    point = lo + (hi - lo + whole) * fmpq(rng.randint(1, 199), 200)
    point = fmpq(point.floor()) if whole else point
    return point if is_inside(point, span) else None


def scattered(
    variables: Sequence[Term], span_at: Callable[[Term, Sample], Interval], formula: Term, count: int = 50
) -> list[Sample]:
    """Samples that meet the formula. `span_at` gives a variable's interval from the values of those before it."""
    rng, samples = Random(0), []
    for _ in range(4 * count):
        sample: Sample = {}
        for x in variables:
            if (point := random_point(span_at(x, sample), x.sort == Sort.INT, rng)) is None:
                break
            sample[x] = point
        else:
            samples += [sample] if truth_at(formula, sample) is not False else []
            if len(samples) == count:
                break
    return samples


def on_line(span: Interval, x: Term, far: bool) -> list[Sample]:
    """The ladder, nearest to 0 first; or else its neighbours and some extreme points."""
    points = ladder(span, x.sort == Sort.INT)
    if far and points:
        ends = [end.at for end in (span.lo, span.hi) if isinstance(end.at, fmpq)]
        if x.sort == Sort.INT:
            points = [at + step for at in points for step in (1, 2)] + [min(points, key=abs) + j for j in range(64)]
        else:
            points = [at + side / large for at in ends for side in (1, -1) for large in _EXTREMES[:-1]]
        points += [side * large for large in _EXTREMES for side in (1, -1)]
    inside = [point for point in points if is_inside(point, span)]
    return [
        {x: point} for point in sorted(inside, key=lambda point: (point.height_bits() > 300, abs(point), point < 0))
    ]


def nudged(x: Term, at: fmpq, reach: fmpq, rng: Random) -> fmpq:
    """A random neighbour."""
    step = reach * fmpq(rng.randint(-100, 100), 100) * (abs(at) if at != 0 and rng.random() < 0.7 else 1)
    return (
        fmpq((at + step + fmpq(rng.randint(0, 9), 10)).floor()) if x.sort == Sort.INT else rounded(at + step, 9, True)
    )
