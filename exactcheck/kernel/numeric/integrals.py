"""The two primitives for correlations: one that has no elementary form, and one whose form is long and cancels."""

from .. import limits
from . import hermite
from .intervals import NAN, NONNEGATIVE, ONE, ZERO, Interval, Point, interval
from .numbers import arb, arb_poly, fmpq, precision, working_bits

_MOST_TERMS = 15_000  # in the series of mean_exp_2d


def _above(x: arb) -> int:
    """An integer just above a number of bits or of terms."""
    limits.PRECISION_BITS.check(x.upper())
    return int(interval(x).floor().hi.at.p) + 1


def mean_exp(*coefficients: Point) -> arb:
    """The mean of exp(a·s² + b·t² + c·s·t + d·s + e·t) over the square [-1, 1]².

    Its factors in s, in t and in s·t are each cut to n terms of their series. For any R >= 1, the factor
    exp(a·s² + d·s) and its cut series are at most B = exp(R²·(|a| + |d|)) in size, and differ by at most B/R^n; so too
    the others. The product thus changes by less than 16·exp(R²·span)/R^n, where span = |a| + ... + |e|.
    """
    span = sum((abs(arb(x)) for x in coefficients), arb(0))
    if not working_bits() + 7 * span < _MOST_TERMS:
        return NAN
    n, radius = min((_above((working_bits() + 8 + 7 * 4 ** (r - 1) * span) / r), 2**r) for r in range(1, 5))
    limits.spend(40 * n + n * n // 20)
    with precision(working_bits() + 2 * _above(span) + 16):
        a, b, c, d, e = map(arb, coefficients)
        terms = zip(_series(arb(0), c, n), _means(_series(a, d, n)), _means(_series(b, e, n)), strict=True)
        return sum(x * y * z for x, y, z in terms) + arb(0, 16 * (radius**2 * span).exp() / arb(radius) ** n)


def _series(a: arb, d: arb, n: int) -> list[arb]:
    """The first n coefficients of f = exp(a·s² + d·s), from f' = (2a·s + d)·f."""
    series = [arb(1), d]
    for k in range(2, n):
        series.append((2 * a * series[-2] + d * series[-1]) / k)
    return series


def _means(series: list[arb]) -> list[arb]:
    """For each r below the polynomial's length, the mean over [-1, 1] of s^r times it."""
    n = len(series)
    product = arb_poly(series[::-1]) * arb_poly([fmpq(1 - k % 2, k + 1) for k in range(2 * n)])
    return [product[n - 1 + r] for r in range(n)]


# rule_correlation(m, d, rho) is correlation(smooth(gauss_hermite(m), d), rho). It depends on s = (1 - d)·rho, and is 0
# unless |s| < 1 and m is a positive integer. By Mehler's formula it is the sum of s^j·(E He_j)²/j! over j >= 1, in
# which only even j count, and j = 2m does. So it increases strictly with |s|.


def _rule_correlation(m: fmpq, s: Point) -> arb:
    """For an exact s in (0, 1). With nodes z and weights w it is -1 + the sum over i and j of

    u_i·u_j·exp(s·z_i·z_j/gap)/sqrt(gap), where gap = 1 - s² and u = w·exp(-s²·z²/(2·gap)).
    """
    if not 0 < s < 1:
        return NAN
    limits.HERMITE_POINTS.check(m)
    points = int(m.p)
    bits = working_bits() + _above(3 * points * (2 / arb(s)).log())  # the value is about (s/2)^(2m)
    limits.spend(points * points * (1 + bits // 100 + (bits // 500) ** 2) // 8)
    with precision(bits):
        s = arb(s)
        gap = 1 - s * s
        nodes, weights = (column[points // 2 :] for column in hermite.rule(points, bits))
        folded = [2 * w * (-(s * z) * (s * z) / (2 * gap)).exp() for z, w in zip(nodes, weights, strict=True)]
        folded[0] /= 1 + points % 2  # each node stands for its mirror image too, except the middle one
        total = arb(0)
        for i, (z, u) in enumerate(zip(nodes, folded, strict=True)):
            slope = s * z / gap
            earlier = sum(folded[j] * (slope * nodes[j]).cosh() for j in range(i))
            total += u * (2 * earlier + u * (slope * z).cosh())
        return total / gap.sqrt() - 1


def rule_correlation_exact(_: int, m: fmpq, d: fmpq, rho: fmpq) -> fmpq | None:
    return None if m.q == 1 and m >= 1 and 0 < abs((1 - d) * rho) < 1 else ZERO


def rule_correlation_ball(m: Point, d: Point, rho: Point) -> arb:
    is_exact = all(isinstance(x, fmpq) for x in (m, d, rho)) and rule_correlation_exact(0, m, d, rho) is None
    return _rule_correlation(m, abs((1 - d) * rho)) if is_exact else NAN


def rule_correlation_interval(m: Interval, d: Interval, rho: Interval) -> Interval:
    points, s = m.single, abs((interval(ONE) - d) * rho)
    if points is not None and points.q == 1 and points >= 1 and (s - interval(ONE)).negative:
        return s.increasing(lambda at: ZERO if at == 0 else _rule_correlation(points, at), NONNEGATIVE)
    return NONNEGATIVE
