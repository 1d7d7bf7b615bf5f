"""Deciding a formula: the precision is raised until it suffices, and ties are settled by exact values."""

from collections.abc import Mapping
from typing import Any

from ...kernel import (
    COMPARISONS,
    FIRST_BITS,
    PRIMITIVES,
    Evaluator,
    Interval,
    Real,
    Term,
    Truth,
    apply,
    fmpq,
    limits,
    number,
    precision,
    substitute,
)
from .ties import zero

MOST_BITS = 1 << 17


def precisions(most: int = MOST_BITS) -> list[int]:
    """The precisions to try, in turn: the powers of 4 from the first on, and last the most."""
    return [*(FIRST_BITS << k for k in range(0, ((most - 1) // FIRST_BITS).bit_length(), 2)), most]


def is_tie(term: Term) -> bool:
    return zero(term) is not None


def decide(
    formula: Term, values: Mapping[Term, Real] | None = None, most_bits: int = MOST_BITS, *, ties: bool = True
) -> Truth:
    """Whether the formula holds at these values."""
    for bits in precisions(most_bits):
        with precision(bits):
            kind = WithTies if ties and bits > FIRST_BITS else Evaluator
            if (truth := (kind(values) if values else _shared(kind, bits)).of(formula)) is not None:
                return truth
    return None


@limits.remembered
def _shared(kind: type[Evaluator], bits: int) -> Evaluator:
    """The questions of one check are mostly about the same terms."""
    return kind()


class WithTies(Evaluator):
    """Two sides that no enclosure tells apart are equal if they tie, and so are an argument and an integer."""

    def inside(self, bound: Term, value: Real) -> Evaluator:
        return type(self)({bound: value}, self)

    def _value(self, term: Term) -> Any:
        value = super()._value(term)
        if value is None and term.op in COMPARISONS and self.ties(term, *term.args):
            return term.op in ("<=", "==")
        if isinstance(value, Interval) and term.op in PRIMITIVES:
            args = [self._sharpened(term, arg) for arg in term.args]
            value = apply(term.op, args) if any(isinstance(arg, fmpq) for arg in args) else value
            return value.single if isinstance(value, Interval) and value.single is not None else value
        return value

    def _sharpened(self, term: Term, arg: Term) -> Real:
        nearest = None if isinstance(self.of(arg), fmpq) else self.bounds(arg).integers().single
        return nearest if nearest is not None and self.ties(term, arg, number(nearest)) else self.of(arg)

    def ties(self, term: Term, arg: Term, other: Term) -> bool:
        """Whether an argument of the term is exactly the other, at the exact values of their variables."""
        gap = arg - other
        return gap.free <= (point := self.point()).keys() and is_tie(substitute(gap, point))
