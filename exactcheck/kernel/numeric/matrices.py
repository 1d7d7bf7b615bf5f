"""Rational matrices, and the largest singular value of any matrix."""

from collections.abc import Sequence

from .. import limits
from .intervals import NONNEGATIVE, interval
from .numbers import arb, fmpq, fmpq_mat, fmpq_poly, size, working_bits
from .primitives import Real, apply


def operator_norm(rows: Sequence[Sequence[Real]]) -> Real:
    """For a rational M it is the root of MᵀM's largest eigenvalue. That of any A is within Σ|A - M| of M's."""
    balls = [[x if isinstance(x, fmpq) else interval(x).ball() for x in row] for row in rows]
    inexact = [x for row in balls for x in row if not isinstance(x, fmpq)]
    if not all(x.is_finite() and abs(x.mid().man_exp()[1]) < 4 * working_bits() for x in inexact):
        return NONNEGATIVE
    middle = rational_matrix([[x if isinstance(x, fmpq) else x.mid().fmpq() for x in row] for row in balls])
    limits.spend(middle.ncols() ** 4 * max(x.bit_length() for x in middle.numer_denom()[0].entries()) // 2000)
    norm = apply("pow", [_largest_root((middle.transpose() * middle).charpoly()), fmpq(1, 2)])
    return interval(norm) + interval(arb(0, sum((x.rad() for x in inexact), arb(0)).upper())) if inexact else norm


def _largest_root(p: fmpq_poly) -> Real:
    """Of a monic p with real roots >= 0, by Newton's method from their sum. Above them all, p'/p = Σ 1/(x - root)."""
    p = p // p.gcd(p.derivative())
    for root, _ in p.roots():
        if min(p(fmpq_poly([root, 1])).coeffs()) >= 0:  # so p > 0 beyond it
            return root
    x, slope, n = -p[p.degree() - 1], p.derivative(), p.degree()
    while (step := p(x) / slope(x)) * 2 ** (working_bits() - 4) > x:
        limits.spend(10 + size(step) * (n + 20) // 300)
        x = arb(x - step).upper().fmpq()
    return arb(x - n * step).union(arb(x - step))


def rational_matrix(rows: Sequence[Sequence[fmpq]]) -> fmpq_mat:
    """With a charge for its determinant, or for its characteristic polynomial."""
    bits = sum(size(x) for row in rows for x in row)
    limits.spend(bits * max(len(rows), len(rows[0])) ** 2 // 200 + bits**2 // 10**6)
    return fmpq_mat([list(row) for row in rows])
