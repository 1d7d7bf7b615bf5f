"""Certified digits of closed terms."""

from dataclasses import dataclass

from .. import limits
from ..numeric.decimals import write_bounds, write_decimal
from ..numeric.intervals import interval
from ..numeric.numbers import fmpq, precision, size
from ..numeric.primitives import PRIMITIVES
from ..terms.graph import Sort, Term, subterms
from .evaluator import FIRST_BITS, MOST_BITS, Evaluator, precisions
from .ties import rational_value

_SPARE_BITS = 48  # so that the digits do not depend on how tight a library's enclosures are
_RATIONAL = {"pow", "abs", "min", "max", "floor", "mod", "factorial", "binomial", "He"}  # worth all the room at once


@dataclass(frozen=True)
class CertifiedValue:
    text: str  # the rational, or a decimal within one unit of its last digit
    lower: str
    upper: str
    exact: bool


def certified(term: Term, digits: int, longest: int = limits.NUMBER_BITS.most) -> CertifiedValue | None:
    """The value, exact if it is a rational of at most `longest` bits. None if no precision suffices."""
    needed = digits * 10 // 3 + _SPARE_BITS
    limits.PRECISION_BITS.check(needed + FIRST_BITS)
    rational = not any(
        (part.op in PRIMITIVES and part.op not in _RATIONAL) or (part.op == "pow" and part.args[1].sort != Sort.INT)
        for part in subterms(term)
    )
    for extra in [MOST_BITS] if rational else precisions():
        with precision(min(needed + extra, limits.PRECISION_BITS.most)):
            found = Evaluator(ties=True)(term)
            exact = found if isinstance(found, fmpq) else rational_value(term)
            if exact is not None and size(exact) <= longest:
                return CertifiedValue(str(exact), str(exact), str(exact), True)
            ball = interval(found).ball()
            if ball.rel_accuracy_bits() >= needed and (decimal := write_decimal(ball, digits)):
                return CertifiedValue(decimal, *write_bounds(ball, digits + 2), False)
    return None
