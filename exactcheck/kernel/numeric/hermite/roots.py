"""Certified nodes and weights: m disjoint balls that each hold a root of He_m, and so hold one each, in order."""

from collections.abc import Sequence
from itertools import pairwise
from math import isqrt

from ... import hints, limits
from ...errors import require
from ..numbers import arb, precision, working_bits
from . import values
from .exact import middle_weight
from .series import Equation

_BITS_FROM_FLOATS = 500  # past this it pays to improve the guesses first


def rule(m: int, bits: int) -> tuple[Sequence[arb], Sequence[arb]]:
    """The nodes, in ascending order, and the weights, each with so many bits of relative accuracy."""
    require(m >= 1, "a Gauss-Hermite rule has at least one point")
    limits.HERMITE_POINTS.check(m)
    limits.PRECISION_BITS.check(bits)
    nodes, weights = _positive_half(m, max(bits, 16))
    with precision(bits + 8):
        middle = [arb(middle_weight(m))] if m % 2 else []
    negative = [x.neg(exact=True) for x in reversed(nodes)]  # He_m is even or odd
    return negative + [arb(0)] * (m % 2) + nodes, weights[::-1] + middle + weights


def _positive_half(m: int, bits: int) -> tuple[list[arb], list[arb]]:
    """He_m has m // 2 positive roots at most, so as many disjoint positive balls with a root each are all of them."""
    crossover = 500 + bits // 3  # the m at which the two ways to evaluate He_m cost the same
    limits.spend(200 + m * (25 + bits // 10 + isqrt(bits**3) * (70 + min(m, crossover)) // 500_000))
    if bits <= _BITS_FROM_FLOATS:
        starts = [arb(x) for x in hints.source().roots(m)]
    else:
        starts = [x.mid() for x in _positive_half(m, bits // 4)[0]]
    with precision(bits + 3 * m.bit_length() + 40):
        equation = Equation(m)
        evaluate = values.by_polynomial if m <= crossover else values.by_steps
        roots = [_root_near(equation, x, *at_x) for x, at_x in zip(starts, evaluate(equation, starts), strict=True)]
        factorial = arb.fac_ui(m)
        nodes, weights = [x for x, _ in roots], [factorial / (slope * slope) for _, slope in roots]
    require(len(nodes) == m // 2, "a Hermite root is missing")
    require(all(a < b for a, b in pairwise([arb(0), *nodes])), "the Hermite roots found are not distinct")
    require(all(ball.rel_accuracy_bits() >= bits for ball in nodes + weights), "a Hermite root is not accurate enough")
    return nodes, weights


def _root_near(equation: Equation, x: arb, value: arb, slope: arb) -> tuple[arb, arb]:
    """Balls for a root of y = ±He_m and for y' there, from y and y' at a point x close to it.

    This is Newton's method on intervals. For a ball T with midpoint t, let N(T) = t - y(x + t)/y'(x + T). By the mean
    value theorem, N(T) holds every root's offset that T holds; and if N(T) lies inside T, then T holds one.
    """
    if value.is_zero():
        return x, slope
    reach = (2 * value / slope).abs_upper()
    gain = arb(1, reach * equation.root_m).rel_accuracy_bits()  # about the bits that each term of the series adds
    require(gain >= 4, "a guess is far from every Hermite root")
    degree = working_bits() // gain + 2
    y = equation.series(x, value, slope, degree, reach)
    dy = y.derivative()
    offset = arb(0, reach)
    for _ in range(1 + (degree - 2).bit_length()):
        middle = offset.mid()
        offset = middle - y(middle) / dy(offset)
        require(abs(offset) < reach, "Newton's method leaves the interval of a Hermite root")
    return x + offset, dy(offset)
