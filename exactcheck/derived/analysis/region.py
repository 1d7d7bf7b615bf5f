"""Signs and normal forms on a region, bounded or not.

Plain interval arithmetic fails on an unbounded box: it makes x - log(x) and log(x)/x any number. Two ideas repair that.
A sum is written as its dominant monomial times the rest, and a monotone product is bounded by its values at the ends.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import Any

from ...kernel import (
    NONNEGATIVE,
    POSITIVE,
    REALS,
    Evaluator,
    Interval,
    Monomial,
    Polynomial,
    Sort,
    Term,
    Theorem,
    apply,
    assume,
    compare,
    conjoin,
    conjuncts,
    cut,
    fmpq,
    interval,
    limits,
    mul,
    precision,
    size,
    subterms,
    to_term,
)
from ..facts.box import Box, GoalBox, middle, real_twin
from ..goal import Goal
from ..logic.conversions import Reasons
from ..logic.enclosures import Enclosures, span_formulas
from ..logic.linear import schema
from ..logic.rules import Proof, chain, forwards, using, with_args
from ..logic.spans import is_tame
from ..normal.canonical import canonical, normaliser_at, plain
from ..normal.factors import common_factor
from ..normal.signed import View
from ..normal.ties import Normaliser
from .products import Products

_BITS = 128
_SHORT = 5  # levels in a term

_End = tuple[Term, bool]  # a term, and whether its upper bound is meant


def bits_for(formula: Term) -> int:
    """A precision that tells the formula's longest number from its neighbours."""
    longest = max((size(part.data) for part in subterms(formula) if part.op == "number"), default=0)
    return min(_BITS + 64 * (longest // 48), limits.PRECISION_BITS.most)


def gives_sign(fact: Term) -> bool:
    """Whether this is a short inequality that a box cannot hold: one between variables, or with an irrational end."""
    is_plain = {side.op for side in fact.args} == {"var", "number"}
    return fact.op in ("<", "<=") and fact.depth <= _SHORT and not is_plain


@limits.remembered
def region_of(goal: Goal) -> "GoalRegion":
    """A region that holds every point at which the goal's facts are true."""
    return GoalRegion(goal)


class Region(Normaliser):
    """The points of a box at which some terms have given `signs`. Its proofs assume the formulas of both."""

    def __init__(self, bounds: Box, bits: int, signs: Mapping[Term, Interval] | None = None) -> None:
        self.box, self.bits, self.signs = bounds, bits, signs or {}
        self.scalars = [term for term in bounds if term.op == "var" and not term.rank]
        given = {real_twin(x): bounds[x] for x in self.scalars} | bounds
        known = given | {term: span & given.get(term, REALS) for term, span in self.signs.items()}
        super().__init__(Enclosures(bits, known, partial(_OnRegion, self, given)))
        self._sharp = Enclosures(bits, known, partial(_Sharp, self, given))
        self._views: dict[Term, list[View]] = {}
        self.sharpened: dict[_End, list[Proof]] = {}  # why the sharp evaluator has a better end
        self._proving: set[Proof] = set()
        self._proved: dict[Proof, Theorem] = {}

    @cached_property
    def products(self) -> Products:
        return Region(self.box, self.bits).products if self.signs else Products(self, self.box)

    def truth(self, formula: Term) -> bool | None:
        """By plain enclosures."""
        return self.bounds.truth(formula)

    def may_vanish(self, term: Term) -> bool:
        """False if the term is plainly not 0 in the middle of the box. That only spares the search for an identity."""
        with precision(self.bits):
            centre = {x: middle(x, self.box[x]) for x in self.scalars}
            return bool(self.signs) or not Evaluator(centre).bounds(term).nonzero

    def views(self, term: Term) -> list[View]:
        if term not in self._views:
            self._views[term] = self._find_views(term)
        return self._views[term]

    def _find_views(self, term: Term) -> list[View]:
        views = [self.plain_view(term)]
        if is_tame(views[0].bounds):
            return views
        polynomial = self.polynomial(term)
        form = to_term(polynomial)
        views.append(View(self._sharp(form), lambda: self.equality(term), self._sharply_shown))
        if (views[0].bounds & views[1].bounds).nonzero:
            return views
        common, rest = common_factor(polynomial, lambda base: True)
        dominant, rest = self._by_dominant(rest)
        if common or dominant:
            product = mul(to_term({common: fmpq(1)}), to_term({dominant: fmpq(1)}), to_term(rest))
            views.append(
                View(
                    self._sharp(product),
                    lambda: chain(self.equality(term), self.equal_as_is(form, product)),
                    self._sharply_shown,
                )
            )
        return views

    def _sharply_shown(self, formula: Term) -> Theorem:
        """With the bounds that were found for its products and exponentials, but for those that are being proved."""
        facts = []
        for proof in dict.fromkeys(each for end in self._ends_read(formula) for each in self.sharpened.get(end, ())):
            if proof not in self._proved and proof not in self._proving:
                self._proving.add(proof)
                self._proved[proof] = proof()
            facts += [self._proved[proof]] if proof in self._proved else []
        bounds = [each for fact in facts for each in conjuncts(fact.term)]
        return using(self.bounds.prove(formula, *bounds), *facts)

    def _ends_read(self, formula: Term) -> Iterator[_End]:
        """The ends of the enclosures on which an inequality rests."""
        seen, pending = set[_End](), [*zip(formula.args, (True, False), strict=False)]
        while pending:
            if (end := pending.pop()) not in seen and (term := end[0]).op != "var":
                seen.add(end)
                yield end
                turns = self._turns(term)
                pending += [(x, end[1] != turn) for x in term.args for turn in turns.get(x, (False, True))]

    def _turns(self, term: Term) -> dict[Term, tuple[bool]]:
        """The args in which a sum or a product is monotone, each with whether it falls."""
        if term.op == "add":
            return dict.fromkeys(term.args, (False,))
        if term.op == "mul" and term.args[-1].op == "add" and term.args[-1] not in term.args[:-1]:
            spans = [self._sharp(factor) for factor in term.args[:-1]]
            if all(span.nonzero for span in spans):
                return {term.args[-1]: (sum(span.negative for span in spans) % 2 == 1,)}
        return {}

    def factored(self, polynomial: Polynomial) -> tuple[Monomial, Polynomial]:
        """Unless the sum is tame as it is: its dominant monomial, if that leaves a tame rest."""
        dominant, _ = self._by_dominant(polynomial)
        dominant = tuple(pair for pair in dominant if pair[0].op != "add")  # a sum would come back as 1/sum
        if dominant and is_tame(self._sharp(to_term(rest := self.quotient(polynomial, dominant)))):
            return dominant, rest
        return (), polynomial

    def _by_dominant(self, polynomial: Polynomial) -> tuple[Monomial, Polynomial]:
        candidates = [each for each in polynomial if all(self.bounds(base).nonzero for base, _ in each)]
        if len(polynomial) < 2 or not candidates or is_tame(self.bounds(to_term(polynomial))):
            return (), polynomial
        dominant = candidates[0]
        for other in candidates[1:]:
            if not self._sharp(to_term(self.quotient({other: fmpq(1)}, dominant))).bounded:
                dominant = other
        return dominant, self.quotient(polynomial, dominant)


class GoalRegion(Region):
    box: GoalBox

    def __init__(self, goal: Goal) -> None:
        with precision(bits := bits_for(goal.formula)):
            bounds, signs = GoalBox(goal), Box()
        self._reasons, normal = Reasons(goal.hypotheses), None
        for fact in goal.facts:
            if gives_sign(fact) and (form := canonical(fact)).op == fact.op:
                gap, sign = canonical(form.args[1] - form.args[0]), POSITIVE if fact.op == "<" else NONNEGATIVE
                normal = normal or normaliser_at(bits, bounds)
                scales = [x for x in bounds if x.op == "var" and x.name in gap.free and bounds[x].positive]
                for x in (None, *scales):  # k <= n also gives the sign of 1 - k/n
                    for turn in (1, -1):
                        term, span = normal.term(turn * (gap / x if x else gap)), sign if turn > 0 else -sign
                        signs[term] = signs.get(term, REALS) & span
                        self._reasons.add(
                            conjoin(*span_formulas(term, span)), partial(_signed, fact, x, turn, normal, bounds)
                        )
        super().__init__(bounds, bits, signs)

    def grounded(self, theorem: Theorem) -> Theorem:
        """A theorem about the region, as one that assumes the goal's facts."""
        return self._reasons.grounded(self.box.reasons.grounded(theorem))


@limits.remembered
def _gap_sign(fact: Term) -> Theorem:
    form = forwards(assume(fact), plain().equality(fact))
    theorem = using(schema(f"x {fact.op} y implies 0 {fact.op} y - x", *form.term.args), form)
    return forwards(theorem, with_args(theorem.term, plain().equality(theorem.term.args[1])))


def _signed(fact: Term, x: Term | None, turn: int, normal: Normaliser, bounds: GoalBox) -> Theorem:
    op, theorem = fact.op, _gap_sign(fact)
    if x:
        theorem = using(
            schema(f"0 {op} x and 0 < y implies 0 {op} x/y", theorem.term.args[1], x),
            theorem,
            bounds.prove(compare("<", 0, x)),
        )
    scaled = theorem.term.args[1]
    theorem = theorem if turn > 0 else using(schema(f"0 {op} x implies -x {op} 0", scaled), theorem)
    return forwards(theorem, with_args(theorem.term, bounds.reasons.grounded(normal.equality(turn * scaled))))


class _OnRegion(Evaluator):
    """The evaluator, with a region's signs and the gaps between integers."""

    def __init__(self, region: Region, given: Box) -> None:
        super().__init__(given)
        self.region = region

    def _value(self, term: Term) -> Any:
        value = super()._value(term)
        if not isinstance(value, Interval):
            return value
        value = self._sharpened(term, value) & self.region.signs.get(term, REALS)
        return value.integers() if term.sort == Sort.INT else value

    def _sharpened(self, term: Term, value: Interval) -> Interval:
        return value


class _Sharp(_OnRegion):
    """It also bounds monotone products by their ends, and exponentials by the sharp bounds on their exponents."""

    def _sharpened(self, term: Term, value: Interval) -> Interval:
        region = self.region
        if term.op == "mul" and not value.bounded:
            self.known[term] = value
            for span, proof in filter(None, (region.products.bounds(term, variable) for variable in region.scalars)):
                value = self._cut(term, value, span, proof)
        if term.op == "exp" and term.args[0].op == "add" and not is_tame(value):
            self.known[term] = value
            span = region.sharp_bounds(exponent := term.args[0])

            def within() -> Theorem:
                return cut(assume(conjoin(*span_formulas(exponent, span))), region.within(exponent, span))

            value = self._cut(term, value, interval(apply("exp", [span])), within)
        return value

    def _cut(self, term: Term, value: Interval, span: Interval, proof: Proof) -> Interval:
        """The intersection. The proof is kept for each end that it improves."""
        sharper = value & span
        for is_upper, old, new in ((False, value.lo, sharper.lo), (True, value.hi, sharper.hi)):
            if not (new.at == old.at and new.open == old.open):
                self.region.sharpened.setdefault((term, is_upper), []).append(proof)
        return sharper
