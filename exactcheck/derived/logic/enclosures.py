"""Intervals as formulas, and proofs by interval arithmetic."""

from collections.abc import Callable, Mapping
from functools import cached_property

from ...kernel import (
    End,
    Evaluator,
    Interval,
    Real,
    Term,
    Theorem,
    arb,
    at,
    compare,
    enclose,
    fmpq,
    interval,
    length,
    limits,
    number,
    over_indices,
    precision,
    subterms,
    variables,
    working_bits,
)

SPARE_BITS = 32  # a proof is replayed with more precision than found it, so that no rounding can spoil it
_LONGEST_SHIFT = 4096


def exactly(point: fmpq | arb) -> Term:
    """A rational, or a ball of radius 0, as a term."""
    if isinstance(point, fmpq):
        return number(point)
    mantissa, exponent = point.man_exp()
    return (
        number(mantissa * fmpq(2) ** int(exponent))
        if abs(exponent) <= _LONGEST_SHIFT
        else mantissa * number(2) ** exponent
    )


def end_formula(term: Term, end: End, is_upper: bool) -> Term:
    """That a number, or each entry of a vector variable, lies on this side of the end."""
    if term.rank:
        return over_indices("all", length(term), lambda i: end_formula(at(term, i), end, is_upper))
    return compare(("<" if is_upper else ">") + ("" if end.open else "="), term, exactly(end.at))


def span_formulas(term: Term, span: Interval) -> list[Term]:
    ends = [(span.lo, False), (span.hi, True)] if term.op != "number" else []
    return [end_formula(term, end, is_upper) for end, is_upper in ends if end.finite]


class Enclosures:
    """The enclosures of terms where some have given values. A proof assumes those of the bounds that bear on it."""

    def __init__(
        self, bits: int, values: Mapping[Term, Real], evaluator: Callable[[], Evaluator] | None = None
    ) -> None:
        self.bits, self.values = bits, values
        with precision(bits):
            self.evaluator = evaluator() if evaluator else Evaluator(values)

    def __call__(self, term: Term) -> Interval:
        if working_bits() == self.bits or isinstance(self.evaluator.known.get(term), Interval):
            return self.evaluator.bounds(term)
        with precision(self.bits):
            return self.evaluator.bounds(term)

    def truth(self, formula: Term) -> bool | None:
        with precision(self.bits):
            return self.evaluator.of(formula)

    @cached_property
    def _formulas(self) -> list[tuple[frozenset[Term], list[Term]]]:
        with precision(self.bits):
            return [(variables(term), span_formulas(term, interval(value))) for term, value in self.values.items()]

    def bearing_on(self, *terms: Term) -> list[Term]:
        free = frozenset().union(*map(variables, terms))
        limits.spend(len(self.values) // 4)
        return [formula for held, formulas in self._formulas if held <= free for formula in formulas]

    def prove(self, formula: Term, *bounds: Term) -> Theorem:
        """The formula, by intervals. It may assume these `bounds` too."""
        return _enclosed(formula, self.bits, bounds, *self.bearing_on(formula, *bounds))


@limits.remembered
def _enclosed(formula: Term, bits: int, bounds: tuple[Term, ...], *box: Term) -> Theorem:
    return enclose(formula, [*box, *bounds], replay_bits(bits + _lost_bits(formula, *bounds)))


def _lost_bits(*formulas: Term) -> int:
    """An end that `exactly` writes as a multiple of 2^k loses as many bits, when it is read back, as k has."""
    powers = (part.args[1] for each in formulas for part in subterms(each) if part.op == "pow" and not part.free)
    return max((k.data.p.bit_length() for k in powers if k.is_whole and abs(k.data) > _LONGEST_SHIFT), default=0)


def replay_bits(bits: int) -> int:
    return min(bits + SPARE_BITS, limits.PRECISION_BITS.most)
