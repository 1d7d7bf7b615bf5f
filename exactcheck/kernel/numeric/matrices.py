"""The determinant of a rational matrix, and the largest singular value of any."""

from collections.abc import Sequence

from .. import limits
from .intervals import NONNEGATIVE, interval
from .numbers import arb, fmpq, fmpq_mat, size, working_bits
from .primitives import Real, apply


def determinant(rows: Sequence[Sequence[fmpq]]) -> fmpq:
    return _charged(rows).det()


def operator_norm(rows: Sequence[Sequence[Real]]) -> Real:
    """For a rational M it is the root of MᵀM's largest eigenvalue. That of any A is within Σ|A - M| of M's."""
    balls = [[x if isinstance(x, fmpq) else interval(x).ball() for x in row] for row in rows]
    inexact = [x for row in balls for x in row if not isinstance(x, fmpq)]
    if not all(x.is_finite() and abs(x.mid().man_exp()[1]) < 4 * working_bits() for x in inexact):
        return NONNEGATIVE
    middle = _charged([[x if isinstance(x, fmpq) else _rational(x.mid()) for x in row] for row in balls])
    limits.spend(middle.ncols() ** 3 * working_bits() // 20)
    polynomial = (middle.transpose() * middle).charpoly()
    eigenvalues = [root.real for root, _ in polynomial.complex_roots()]  # real, and in disjoint balls
    largest = max((root for root, _ in polynomial.roots()), default=None)
    if largest is None or sum(not each < largest for each in eigenvalues) > 1:  # some other may be larger
        largest = apply("max", eigenvalues)
    norm = apply("pow", [largest, fmpq(1, 2)])
    return interval(norm) + interval(arb(0, sum((x.rad() for x in inexact), arb(0)).upper())) if inexact else norm


def _rational(exact: arb) -> fmpq:
    mantissa, exponent = exact.man_exp()
    return mantissa * fmpq(2) ** int(exponent)


def _charged(rows: Sequence[Sequence[fmpq]]) -> fmpq_mat:
    bits = sum(size(x) for row in rows for x in row)
    limits.spend(bits * max(len(rows), len(rows[0])) ** 2 // 200 + bits**2 // 10**6)
    return fmpq_mat([list(row) for row in rows])
