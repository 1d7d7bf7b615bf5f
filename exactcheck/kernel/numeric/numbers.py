"""FLINT's numbers and their precision. The rest of the kernel imports them from here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import isqrt

from flint import acb, arb, arb_poly, ctx, fmpq, fmpq_mat, fmpq_poly, fmpz, fmpz_poly  # noqa: F401

from .. import limits

SHORT_BITS = 4096  # a longer rational is not factored, and its arithmetic is charged by its length


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """Work at this precision. FLINT's is process-wide, so it is set and restored under the lock."""
    limits.PRECISION_BITS.check(bits)
    with limits.LOCK, ctx.workprec(max(bits, 16)):
        yield


def working_bits() -> int:
    return ctx.prec


def exact_bits() -> int:
    """Rationals longer than this are rounded to balls, so that raising the precision also raises exactness."""
    return ctx.prec << 8


size: Callable[[fmpq], int] = fmpq.height_bits  # the bits in the longer of the numerator and the denominator


def spend_on(long: fmpq, other: fmpq) -> None:
    """Charge for one operation on two rationals, most of which goes on their common divisors."""
    limits.spend((size(other) >> 5) + size(long) * isqrt(size(other)) // 25_000)
