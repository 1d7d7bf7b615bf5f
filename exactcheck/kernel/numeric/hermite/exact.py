"""What is known of the rule exactly: He_m, rational nodes and weights, and moments."""

from functools import lru_cache

from ... import limits
from ..numbers import fmpq, fmpz, fmpz_poly


def polynomial(m: int) -> fmpz_poly:
    """He_m."""
    limits.HERMITE_DEGREE.check(m)
    limits.spend(m + m * m // 1000)
    return fmpz_poly(_leading_coefficients(m, m // 2 + 1)[::-1]).inflate(2).left_shift(m % 2)


def _leading_coefficients(m: int, count: int) -> list[fmpz]:
    """Those of x^m, x^(m-2), ... in He_m. The coefficient of x^(m-2k) is (-1)^k·m!/(k!·(m-2k)!·2^k)."""
    coefficients = [fmpz(1)]
    for k in range(1, count):
        coefficients.append(-coefficients[-1] * ((m - 2 * k + 2) * (m - 2 * k + 1)) // (2 * k))
    return coefficients


def exact_node(m: int, i: int) -> fmpq | None:
    """The i-th node, for 1 <= i <= m, if it is the middle one or a root of He_2 = x² - 1."""
    return fmpq(2 * i - m - 1) if 2 * i == m + 1 or m == 2 else None


def exact_weight(m: int, i: int) -> fmpq | None:
    """The i-th weight, for 1 <= i <= m, if it is the middle one or m <= 3."""
    return middle_weight(m) if 2 * i == m + 1 else {2: fmpq(1, 2), 3: fmpq(1, 6)}.get(m)


def middle_weight(m: int) -> fmpq:
    """For odd m = 2h + 1, the weight of the node 0: m!/(m!!)² = 4^h/(m·binomial(2h, h))."""
    limits.HERMITE_POINTS.check(m)
    limits.spend(m)
    return fmpq(fmpz(4) ** (m // 2), m * fmpz.bin_uiui(m - 1, m // 2))


def moment(m: int, j: int) -> fmpq:
    """The sum of weight·node^j over the rule, for m >= 1 and j >= 0."""
    if j % 2:
        return fmpq(0)
    limits.HERMITE_POINTS.check(m)
    limits.HERMITE_DEGREE.check(j)
    count = 1 << (j // 2).bit_length()
    cost = 2 * m + m.bit_length() * (count**2 // 50 + m * min(count, m) ** 2 // 20_000)
    limits.spend(1 + cost // 8)  # a share of the series, cached or not, so that earlier claims make no difference
    return fmpq(_even_moments(m, count)[j // 2])


@lru_cache(maxsize=32)
def _even_moments(m: int, count: int) -> list[fmpz]:
    """The moments 2k, for k < count.

    Let Q_0 = 0, Q_1 = 1 and Q_(k+1) = x·Q_k - k·Q_(k-1), the recurrence of He. By induction,
    Q_m·He_(m-1) - Q_(m-1)·He_m = (m-1)!, so that Q_m·He_m' = m! modulo He_m. Hence the weight m!/He_m'² at a root is
    Q_m/He_m', the residue of Q_m/He_m, and Q_m(z)/He_m(z) = sum of weight/(z - node) = sum of moment(j)/z^(j+1).
    So they are the leading coefficients of a quotient in z², which depend only on those of Q_m and He_m.
    """
    before, numerator = fmpz_poly(), fmpz_poly([1])
    for k in range(1, m):
        before, numerator = numerator, numerator - k * before.left_shift(1).truncate(count)
    dividend = fmpz_poly([numerator[k] for k in reversed(range(2 * count - 1))])
    return (dividend // fmpz_poly(_leading_coefficients(m, count)[::-1])).coeffs()[::-1]
