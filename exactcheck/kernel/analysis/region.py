"""Signs and normal forms on a region, bounded or not.

Plain interval arithmetic fails on an unbounded box: it makes x - log(x) and log(x)/x any number. Two ideas repair that.
A sum is written as its dominant monomial times the rest, and a monotone product is bounded by its values at the ends.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from .. import limits
from ..evaluation.calculus import real_twin
from ..evaluation.canonical import canonical, normaliser_at
from ..evaluation.evaluator import Evaluator
from ..evaluation.normal import Normaliser
from ..goals.box import Box, box, middle
from ..goals.goal import Goal
from ..numeric.intervals import NONNEGATIVE, POSITIVE, REALS, Interval, interval
from ..numeric.numbers import fmpq, precision, size, working_bits
from ..numeric.primitives import apply
from ..terms.graph import Sort, Term, mul, subterms
from ..terms.polynomials import Monomial, Polynomial, common_factor, to_term
from .products import Products

_BITS = 128
_SHORT = 5  # levels in a term


def bits_for(formula: Term) -> int:
    """A precision that tells the formula's longest number from its neighbours."""
    longest = max((size(part.data) for part in subterms(formula) if part.op == "number"), default=0)
    return min(_BITS + 64 * (longest // 48), limits.PRECISION_BITS.most)


def gives_sign(fact: Term) -> bool:
    """Whether this is a short inequality that a box cannot hold: one between variables, or with an irrational end."""
    plain = {side.op for side in fact.args} == {"var", "number"}
    return fact.op in ("<", "<=") and fact.depth <= _SHORT and not plain


def region_of(goal: Goal) -> "Region":
    """A region that holds every point at which the goal's facts are true."""
    with precision(bits := bits_for(goal.formula)):
        bounds, signs = box(goal), Box()
    for fact in goal.facts:
        if gives_sign(fact) and (form := canonical(fact)).op == fact.op:
            gap, sign = canonical(form.args[1] - form.args[0]), POSITIVE if fact.op == "<" else NONNEGATIVE
            plain = normaliser_at(bits, bounds)
            scales = [x for x in bounds if x.op == "var" and x.name in gap.free and bounds[x].positive]
            for scaled in (gap, *(gap / x for x in scales)):  # k <= n also gives the sign of 1 - k/n
                for term, span in ((plain.term(scaled), sign), (plain.term(-scaled), -sign)):
                    signs[term] = signs.get(term, REALS) & span
    return Region(bounds, bits, signs)


class Region(Normaliser):
    """The points of a box at which some terms have given `signs`."""

    def __init__(self, bounds: Box, bits: int, signs: Mapping[Term, Interval] | None = None) -> None:
        self.box, self.bits, self.signs = bounds, bits, signs or {}
        self.scalars = [term for term in bounds if term.op == "var" and not term.rank]
        self._plain, self._sharp = _OnRegion(self, False), _OnRegion(self, True)
        super().__init__(self._plain.bounds)

    @cached_property
    def products(self) -> Products:
        return Region(self.box, self.bits).products if self.signs else Products(self)

    def truth(self, formula: Term) -> bool | None:
        """By plain enclosures."""
        with precision(self.bits):
            return self._plain(formula)

    def may_vanish(self, term: Term) -> bool:
        """False if the term is plainly not 0 in the middle of the box. That only spares the search for an identity."""
        with precision(self.bits):
            centre = {x: middle(x, self.box[x]) for x in self.scalars}
            return bool(self.signs) or not Evaluator(centre).bounds(term).nonzero

    def sharp_bounds(self, term: Term) -> Interval:
        if (bounds := self.bounds(term)).tame:
            return bounds
        polynomial = self.polynomial(term)
        if (bounds := bounds & self._sharp.bounds(to_term(polynomial))).nonzero:
            return bounds
        common, rest = common_factor(polynomial, lambda base: True)
        dominant, rest = self._by_dominant(rest)
        factors = (to_term({common: fmpq(1)}), to_term({dominant: fmpq(1)}), to_term(rest))
        return bounds & self._sharp.bounds(mul(*factors)) if common or dominant else bounds

    def factored(self, polynomial: Polynomial) -> tuple[Monomial, Polynomial]:
        """Unless the sum is tame as it is: its dominant monomial, if that leaves a tame rest."""
        dominant, _ = self._by_dominant(polynomial)
        dominant = tuple(pair for pair in dominant if pair[0].op != "add")  # a sum would come back as 1/sum
        rest = self.quotient(polynomial, dominant)
        if dominant and self._sharp.bounds(to_term(rest)).tame:
            return dominant, rest
        return (), polynomial

    def _by_dominant(self, polynomial: Polynomial) -> tuple[Monomial, Polynomial]:
        candidates = [each for each in polynomial if all(self.bounds(base).nonzero for base, _ in each)]
        if len(polynomial) < 2 or not candidates or self.bounds(to_term(polynomial)).tame:
            return (), polynomial
        dominant = candidates[0]
        for other in candidates[1:]:
            if not self._sharp.bounds(to_term(self.quotient({other: fmpq(1)}, dominant))).bounded:
                dominant = other
        return dominant, self.quotient(polynomial, dominant)


class _OnRegion(Evaluator):
    """The evaluator, with a region's signs and precision, the integers' gaps, and if it is `sharp`, its products."""

    def __init__(self, region: Region, sharp: bool) -> None:
        with precision(region.bits):
            super().__init__({real_twin(x): region.box[x] for x in region.scalars} | region.box)
        self.region, self.sharp = region, sharp

    def bounds(self, term: Term) -> Interval:
        if working_bits() == self.region.bits or isinstance(self.known.get(term), Interval):
            return super().bounds(term)
        with precision(self.region.bits):
            return super().bounds(term)

    def _value(self, term: Term) -> Any:
        value, region = super()._value(term), self.region
        if not isinstance(value, Interval):
            return value
        if self.sharp and term.op == "mul" and not value.bounded:
            self.known[term] = value
            for variable in region.scalars:
                value &= region.products.bounds(term, variable)
        if self.sharp and term.op == "exp" and term.args[0].op == "add" and not value.tame:
            self.known[term] = value
            value &= interval(apply("exp", [region.sharp_bounds(term.args[0])]))
        value &= region.signs.get(term, REALS)
        return value.integers() if term.sort == Sort.INT else value
