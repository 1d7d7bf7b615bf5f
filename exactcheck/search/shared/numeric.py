"""Values and signs of terms at rational points, and short numbers. They guide the search, and show nothing."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from ...kernel import End, Evaluator, Interval, Term, arb, fmpq, precision, size

Sample = dict[Term, fmpq]

_DIGITS = 15  # of an irrational bound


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


def short_bound(end: End) -> Iterator[tuple[str, fmpq]]:
    """A short lower bound, if the end is finite and of a moderate size."""
    if isinstance(end.at, fmpq):
        if end.at.height_bits() < 4096:
            yield "<" if end.open else "<=", end.at
    elif end.at == 0:
        yield "<" if end.open else "<=", fmpq(0)
    elif end.finite and abs(end.at) < 10**300:
        middle, radius, exponent = end.at.mid_rad_10exp(_DIGITS)
        if exponent > -300:
            yield "<", (middle - radius - 1) * fmpq(10) ** int(exponent)
        else:
            yield "<", fmpq(0 if end.at > 0 else -1, 10**200)
