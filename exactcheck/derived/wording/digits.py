"""Certified digits of closed terms."""

from dataclasses import dataclass

from ...kernel import FIRST_BITS, Real, Term, fmpq, interval, limits, precision, size
from ..estimates import estimates, hard_parts, with_exact_values
from ..normal.deciding import MOST_BITS, WithTies, precisions
from ..normal.ties import looks_rational, rational_value
from ..series.estimating import is_rational
from .decimals import write_bounds, write_decimal

_SPARE_BITS = 48  # so that the digits do not depend on how tight a library's enclosures are
_MOST_SPARE_BITS = 1024  # where theorems give estimates
_QUICK_STEPS = 50_000


@dataclass(frozen=True)
class CertifiedValue:
    text: str  # the rational, or a decimal within one unit of its last digit
    lower: str
    upper: str
    exact: bool


def bits_for_digits(digits: int) -> int:
    return digits * 10 // 3 + _SPARE_BITS


def certified(term: Term, digits: int, longest: int = limits.NUMBER_BITS.most) -> CertifiedValue | None:
    """The value, exact if it is a rational of at most `longest` bits. None if no precision suffices."""
    needed = bits_for_digits(digits)
    limits.PRECISION_BITS.check(needed + FIRST_BITS)
    term = with_exact_values(term, needed) if hard_parts(term) else term
    known = estimates(term, needed)
    at_once = is_rational(term) and not known  # an exact value is worth all the room
    for extra in [MOST_BITS] if at_once else precisions(_MOST_SPARE_BITS if known else MOST_BITS):
        known = estimates(term, needed + extra // 4) if known and extra > FIRST_BITS else known
        with precision(min(needed + extra, limits.PRECISION_BITS.most)):
            before = limits.remaining() or 0
            found = WithTies(known).of(term)
            is_costly = before - (limits.remaining() or 0) > _QUICK_STEPS
            exact = found if isinstance(found, fmpq) else None if known else _rational(term, found, needed, is_costly)
            if exact is not None and size(exact) <= longest:
                return CertifiedValue(str(exact), str(exact), str(exact), True)
            ball = interval(found).ball()
            if ball.rel_accuracy_bits() >= needed and (decimal := write_decimal(ball, digits)):
                return CertifiedValue(decimal, *write_bounds(ball, digits + 2), False)
    return None


def _rational(term: Term, found: Real, bits: int, is_costly: bool) -> fmpq | None:
    """Of a term with a binder only a guess can be proved. A costly one is not evaluated again for a finer guess."""
    is_sharp = interval(found).ball().rel_accuracy_bits() >= bits
    is_hopeless = is_costly and term.height and is_sharp and not looks_rational(interval(found))
    return None if is_hopeless else rational_value(term)
