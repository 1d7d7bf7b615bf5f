"""Certified digits of closed terms."""

from dataclasses import dataclass

from ...kernel import (
    FIRST_BITS,
    INFINITE,
    MOST_BITS,
    PRIMITIVES,
    Evaluator,
    Sort,
    Term,
    fmpq,
    interval,
    limits,
    precision,
    precisions,
    size,
    subterms,
)
from ..estimates import estimates, hard_parts
from ..normal.canonical import is_tie
from ..normal.ties import rational_value
from .decimals import write_bounds, write_decimal

_SPARE_BITS = 48  # so that the digits do not depend on how tight a library's enclosures are
_MOST_SPARE_BITS = 1024  # where theorems give estimates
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
        (part.op in (*PRIMITIVES, *INFINITE) and part.op not in _RATIONAL)
        or (part.op == "pow" and part.args[1].sort != Sort.INT)
        for part in subterms(term)
    )
    for extra in [MOST_BITS] if rational else precisions(_MOST_SPARE_BITS if hard_parts(term) else MOST_BITS):
        with precision(min(needed + extra, limits.PRECISION_BITS.most)):
            found = Evaluator(estimates(term, needed + extra // 8), is_tie)(term)
            exact = found if isinstance(found, fmpq) else rational_value(term)
            if exact is not None and size(exact) <= longest:
                return CertifiedValue(str(exact), str(exact), str(exact), True)
            ball = interval(found).ball()
            if ball.rel_accuracy_bits() >= needed and (decimal := write_decimal(ball, digits)):
                return CertifiedValue(decimal, *write_bounds(ball, digits + 2), False)
    return None
