"""Two ways to enclose He_m and He_m', up to one common sign, at a rising sequence of exact points x >= 0."""

from collections.abc import Iterable, Iterator

from ...errors import require
from ..numbers import arb, arb_poly, precision, working_bits
from .exact import polynomial
from .series import Equation

Values = list[tuple[arb, arb]]


def by_polynomial(equation: Equation, points: Iterable[arb]) -> Values:
    """From the coefficients, as polynomials in x². Each point costs about m operations, with m more bits to cancel."""
    whole = polynomial(equation.m)
    is_odd = equation.m % 2
    value = arb_poly(whole.coeffs()[is_odd::2])
    slope = arb_poly(whole.derivative().coeffs()[1 - is_odd :: 2])
    with precision(working_bits() + equation.m):
        squares = ((x, x * x) for x in points)
        return [(x * value(u), slope(u)) if is_odd else (value(u), x * slope(u)) for x, u in squares]


def by_steps(equation: Equation, points: Iterable[arb]) -> Values:
    """By following the equation from 0 in equal steps. The cost of a point does not grow with m.

    Balls would widen by a constant factor at each step. So each step starts from exact midpoints, and follows the
    solution z through them; the error e = ±He_m - z is a solution too, and is bounded in a norm that cannot grow.
    With u = e·exp(-x²/4) the equation reads u'' = -q·u, where q = m + 1/2 - x²/4. The norm is N = sqrt(q·u² + u'²),
    and (N²)' = -x·u²/2 <= 0. On 0 <= x <= 2·sqrt(m) we have q >= 1/2 and sqrt(q) + x/2 <= 2·sqrt(m), which give
        N <= (2·sqrt(m)·|e| + |e'|)·exp(-x²/4),      |e| <= 2N·exp(x²/4),      |e'| <= 4·sqrt(m)·N·exp(x²/4).
    """
    values = []
    cells = _cells(equation)
    end = arb(0)
    for x in points:
        require(0 <= x < equation.edge, "a Hermite root is sought out of range")
        while not x < end:
            start, end, value, slope, error = next(cells)
        require(start <= x, "the Hermite roots are sought out of order")
        offset = x - start
        values.append((value(offset) + error, slope(offset) + error * equation.edge))
    return values


def _cells(equation: Equation) -> Iterator[tuple[arb, arb, arb_poly, arb_poly, arb]]:
    """Each step's two ends, the series of z and z' at its start, and a ball around 0 that holds e all along it."""
    m, half = equation.m, equation.m // 2
    step, degree = _step_and_degree(m, working_bits())
    at_zero = arb.fac_ui(m) / (arb.fac_ui(half) * arb(2) ** half)  # |He_m(0)| for even m, and |He_m'(0)| for odd m
    y, dy = (arb(0), at_zero) if m % 2 else (at_zero, arb(0))
    start, growth, norm = arb(0), arb(1), arb(0)  # growth is exp(start²/4)
    while True:
        norm += (equation.edge * y.rad() + dy.rad()) / growth
        value = equation.series(start, y.mid(), dy.mid(), degree, step)
        slope = value.derivative()
        end = start + step
        growth = (end * end / 4).exp()
        yield start, end, value, slope, arb(0, 2 * norm * growth)
        start, y, dy = end, value(step), slope(step)


def _step_and_degree(m: int, bits: int) -> tuple[arb, int]:
    """A power of two h <= 1/2 with h·sqrt(m) <= 8, and a degree n > 64 at which (h·sqrt(m))^n/n! is negligible."""
    step = arb(2) ** -max(((m - 1).bit_length() + 1) // 2 - 3, 1)
    ratio, tolerance = step * arb(m).sqrt(), arb(2) ** -bits
    term, degree = arb(1), 0
    while degree <= 64 or not term < tolerance:
        degree += 1
        term *= ratio / degree
    return step, degree
