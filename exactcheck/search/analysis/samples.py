"""Points at which to look before trying a proof. They guide the search, and show nothing."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from random import Random
from typing import Any

from ...derived import Evaluator
from ...kernel import REALS, Interval, Sort, Term, arb, conjoin, fmpq, precision, size
from .inequality import Space

Sample = dict[Term, fmpq]

_NEAR = [fmpq(1, 10**j) for j in (9, 4, 2)] + [fmpq(1, 23)]
_INSIDE = [fmpq(j, 100) for j in (9, 17, 26, 34, 43, 52, 61, 69, 78, 86, 92)]
_AWAY = [fmpq(j, 10) for j in (1, 3, 6, 9, 13, 18, 24, 32, 45, 65, 95, 150, 260, 500, 1100, 3000)]
_FAR = [fmpq(10) ** j for j in (3, 4, 6, 9, 14, 25, 60)]
_SCATTERED = 50


def rational(value: arb | fmpq) -> fmpq:
    """A rational very near to a finite ball."""
    if isinstance(value, fmpq):
        return value
    mantissa, exponent = value.mid().man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(max(min(exponent, 1 << 20), -(1 << 20)))


def simplest_near(value: fmpq, denominator: int) -> fmpq:
    near = Fraction(int(value.p), int(value.q)).limit_denominator(denominator)
    return fmpq(near.numerator, near.denominator)


def rounded(value: fmpq, digits: int, up: bool) -> fmpq:
    """To so many significant digits."""
    if value == 0:
        return value
    unit = fmpq(10) ** (len(str(abs(value.p))) - len(str(value.q)) - digits)
    unit *= 10 if abs(value) >= unit * 10**digits else 1
    return unit * ((value / unit).ceil() if up else (value / unit).floor())


def roundest_between(lo: fmpq, hi: fmpq) -> fmpq:
    """The number in [lo, hi] with the fewest digits."""
    if lo <= 0 <= hi:
        return fmpq(0)
    digits = 1
    while (value := rounded(lo, digits, up=True)) > hi and digits < 4096:
        digits += 1 + digits // 8
    return value if value <= hi else lo


def bits_at(sample: Mapping[Term, fmpq]) -> int:
    return 128 + 64 * (max(map(size, sample.values()), default=0) // 48)


def _precisions(sample: Mapping[Term, fmpq], effort: int) -> list[int]:
    bits = bits_at(sample)
    raised = (min(bits << (2 * times), max(bits + 1024, 1 << 13)) for times in range(effort + 1))
    return list(dict.fromkeys([min(bits, 512), *raised]))


def value_at(term: Term, sample: Mapping[Term, fmpq], effort: int = 2) -> Interval:
    """An enclosure that excludes 0, if a few raises of the precision give one."""
    for bits in _precisions(sample, effort):
        with precision(bits):
            value = Evaluator(sample).bounds(term)
        if value.nonzero or (value.nonnegative and value.nonpositive):
            break
    return value


def _rough(term: Term, sample: Mapping[Term, fmpq]) -> Any:
    """The value in ball arithmetic alone, which is the quickest."""
    with precision(min(bits_at(sample), 512)):
        return Evaluator({x: arb(value) for x, value in sample.items()})(term)


def sign_at(term: Term, sample: Mapping[Term, fmpq], effort: int = 1) -> int:
    """1 or -1, or 0 where the term is 0 or its sign is not known."""
    if not isinstance(rough := _rough(term, sample), Interval) and (rough > 0 or rough < 0):
        return 1 if rough > 0 else -1
    value = value_at(term, sample, effort)
    return 1 if value.positive else -1 if value.negative else 0


def sign_on(term: Term, samples: Iterable[Sample]) -> int | None:
    """The one sign that the term takes, apart from zeros, or None if it takes both."""
    common = 0
    for sample in samples:
        if (sign := sign_at(term, sample)) * common < 0:
            return None
        common = common or sign
    return common


def truth_at(formula: Term, sample: Mapping[Term, fmpq]) -> bool | None:
    if (truth := _rough(formula, sample)) is not None:
        return truth
    for bits in _precisions(sample, 1):
        with precision(bits):
            if (truth := Evaluator(sample)(formula)) is not None:
                return truth
    return None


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


def span_at(space: Space, x: Term, sample: Sample) -> Interval:
    """The interval of x, given the values of some other variables."""
    span, names = space.region.box.get(x, REALS), {term.name for term in sample}
    for end in (end for ends in space.all_ends(x) for end in ends if end.at.free and end.at.free <= names):
        value = value_at(end.at, sample, 0)
        edge = value.hi._replace(open=end.open) if end.upper else value.lo._replace(open=end.open)
        span &= Interval(REALS.lo, edge) if end.upper else Interval(edge, REALS.hi)
    return span.integers() if x.sort == Sort.INT else span


def along(space: Space, x: Term, others: list[Term], whole: bool) -> list[Sample]:
    """Samples in the order of x, with the other variables, which have narrow intervals, at their ends by turns."""
    corners = [ladder(span_at(space, other, {}), other.sort == Sort.INT) for other in others]
    rng = Random(0)
    return [
        {
            x: point,
            **{other: values[rng.choice((0, -1))] for other, values in zip(others, corners, strict=True) if values},
        }
        for point in ladder(span_at(space, x, {}), whole)
        for _ in range(2 if others else 1)
    ]


def scattered(space: Space, variables: list[Term], count: int = _SCATTERED) -> list[Sample]:
    """Samples that meet the facts of the space."""
    rng, samples, formula = Random(0), [], conjoin(*space.goal.facts)
    for _ in range(4 * count):
        sample: Sample = {}
        for x in variables:
            if (point := _random_point(span_at(space, x, sample), x.sort == Sort.INT, rng)) is None:
                break
            sample[x] = point
        else:
            samples += [sample] if truth_at(formula, sample) is not False else []
            if len(samples) == count:
                break
    return samples


def _random_point(span: Interval, whole: bool, rng: Random) -> fmpq | None:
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


def boundary(test: Callable[[fmpq], bool], good: fmpq, bad: fmpq, steps: int, whole: bool = False) -> tuple[fmpq, fmpq]:
    """Two nearer points, of which the first passes the test and the second does not."""
    for _ in range(steps):
        small, large = sorted((abs(good), abs(bad)))
        if good * bad > 0 and large > 8 * small:
            middle = fmpq(2) ** ((_magnitude(small) + _magnitude(large) + 1) // 2) * (1 if good > 0 else -1)
        else:
            middle = (good + bad) / 2
        middle = fmpq(middle.floor()) if whole else middle
        if middle in (good, bad):
            break
        good, bad = (middle, bad) if test(middle) else (good, middle)
    return good, bad


def _magnitude(value: fmpq) -> int:
    return int(value.p.bit_length() - value.q.bit_length())
