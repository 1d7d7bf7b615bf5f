"""The facts of an inequality as polynomials: without denominators, and homogeneous by means of the constraint."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial, reduce
from math import prod

from flint import fmpq_mpoly

from .....derived import bounds_form
from .....kernel import FALSE, Term, compare, fmpq, limits, negate
from ....core import budget
from ....shared.polynomials import Ring
from ..nonlinear import Case
from ..problem import Advice, Problem, Setting
from ..products import Combination, summands
from ..proofs import Proof, Split, leaves
from ..system import Derived, System, fact_of, square_of
from ..tree import Tree
from .inequality import Inequality

_ONE = fmpq(1)
Sum = tuple[tuple[fmpq, Derived], ...]
Reduction = tuple[Derived, fmpq_mpoly]  # a fact, and the multiple of a constraint that is to be taken from it


@dataclass(frozen=True, eq=False)
class Fact:
    """The value is positive, or not negative. Times the `cofactors`, it is the sum that is its `source`."""

    value: fmpq_mpoly
    strict: bool
    source: Sum = ()
    cofactors: tuple[Derived, ...] = ()
    before: "Fact | None" = None  # which the source cites

    @limits.remembered
    def formula(self, ring: Ring) -> Term:
        return compare("<" if self.strict else "<=", 0, ring.term(self.value))


class Forms:
    def __init__(self, inequality: Inequality) -> None:
        self.problem = Problem(Setting(inequality.goal, Advice()), inequality.goal.formula)
        case = Case(self.problem, Tree(self.problem).root())
        stated = {bounds_form(fact) for fact in inequality.hypotheses if fact.op == "=="}
        own = [fact for fact, _ in case.facts if fact.op == "==" and bounds_form(fact) in stated]
        self.ring, self._denial = Ring(case.polynomials), bounds_form(inequality.denial)
        self.system = System(self.ring, case.facts, own[0] if len(own) == 1 else None)
        self.system.clear(case.sign)
        self._constraint = next((each for each in self.system.equations if self.system.spared in each.multiples), None)
        self.system.equations = []

    def facts(self) -> list[Fact]:
        """The denial, and then the hypotheses that bear on its unknowns. Nothing if the denial has been lost."""
        denials = [each for each in self.system.inequalities if self._denial in each.factors]
        if not denials:
            return []
        derived = [denials[-1], *(each for each in self.system.inequalities if each not in denials)]
        if self._constraint is not None:
            derived = self._constrained(derived, self._constraint)
        others = [self._essential(((_ONE, each),)) for each in derived[1:] if not each.value.is_constant()]
        bounded = filter(None, map(partial(self._on_boundary, derived[0]), derived[1:]))
        first = self._essential(next(bounded, ((_ONE, derived[0]),)))
        unknowns = _places(first.value)
        for each in others * 2:
            if each.value.total_degree() == 1 and unknowns & _places(each.value):
                unknowns |= _places(each.value)
        distinct = {(str(each.value), each.strict): each for each in others if _places(each.value) <= unknowns}
        return [first, *distinct.values()]

    def completed(self, fact: Fact) -> Fact:
        """Without the unknowns in which the square can be completed, as in the proof of Cauchy-Schwarz."""
        for x in self.ring.unknowns if fact.strict else ():
            if len(coefficients := [*_by_powers(fact.value, x)]) != 3:
                continue
            if size := self._sign("<", -coefficients[2] / (scale := abs(coefficients[2].leading_coefficient()))):
                square = square_of(size.value * x - coefficients[1] / (2 * scale))
                source = (_ONE, fact_of(self.ring, fact.formula(self.ring)).times(size)), (scale, square)
                return self.completed(replace(self._essential(source), before=fact))
        return fact

    def establishing(self, fact: Fact, proof: Proof | None) -> Proof | None:
        """The proof below the splits that show the fact. A fact that is plainly false needs none."""
        if not fact.source:
            return proof
        formula = fact.formula(self.ring)
        source: Combination = [(c, (each,)) for c, each in fact.source]
        if formula is FALSE:
            proof = self._leaf(source)
        elif proof is not None:
            leaf = self._leaf([*source, (_ONE, (fact_of(self.ring, negate(formula)), *fact.cofactors))])
            proof = leaf and Split(0, formula, proof, leaf, leaves(proof) + 1)
        return self.establishing(fact.before, proof) if fact.before else proof

    def _leaf(self, found: Combination) -> Proof | None:
        written = summands(self.system, found)
        return written and self.problem.leaf(*written)

    def _sign(self, op: str, value: fmpq_mpoly) -> Derived | None:
        """The fact `0 op value`, if it is evident."""
        if value.is_constant():
            return square_of(value) if value.is_one() else None
        comparison = compare(op, 0, self.ring.term(value))
        return fact_of(self.ring, comparison) if self.problem.setting.is_evident(comparison) else None

    def _essential(self, source: Sum) -> Fact:
        """A strict fact needs none of its factors that are squares, or evidently not negative."""
        value, cofactors = sum((c * each.value for c, each in source), 0 * self.ring.one), []
        strict = source[0][1].strict
        if strict and value.total_degree() > 1:
            budget.spend(20 * len(value))
            for factor, k in value.factor()[1]:
                cofactors += [square_of(factor ** (k // 2))] * (k > 1)
                if k % 2 and (sign := self._sign("<=", factor) if min(factor.coeffs()) > 0 else None):
                    cofactors.append(sign)
        rest = value / prod((each.value for each in cofactors), start=self.ring.one)
        if rest.is_constant():  # a power of an unknown, perhaps, whose sign this is
            rest, cofactors = value, []
        return Fact(rest, strict, source, tuple(cofactors))

    def _on_boundary(self, fact: Derived, bound: Derived) -> Sum | None:
        """The fact made homogeneous as if the bound were an equation, where that evidently adds a multiple of it."""
        if not _places(fact.value) <= _places(bound.value) or len(_by_degree(fact.value)) < 2:
            return None
        if (found := self._homogeneous(fact, bound)) is None:
            return None
        scaled, multiple = found
        size = self._sign("<=", -multiple / (scale := abs(multiple.leading_coefficient())))
        return ((_ONE, scaled), (scale, size.times(bound))) if size else None

    def _constrained(self, facts: list[Derived], equation: Derived) -> list[Derived]:
        """The facts made homogeneous, if the first can be, or else without an unknown that the equation gives."""
        if self._homogeneous(facts[0], equation) is not None:
            found = (self._homogeneous(each, equation) for each in facts)
            return [scaled.less(multiple, equation) for scaled, multiple in filter(None, found)]
        for place in reversed(range(len(self.ring.units))):
            x, slope = self.ring.unknowns[place], equation.value.derivative(place)
            if equation.value.degrees()[place] == 1 and (ratio := self._ratio(slope * x - equation.value, slope)):
                solved = (_evaluated(each, [*_by_powers(each.value, x)], *ratio, equation) for each in facts)
                return [scaled.less(multiple, equation) for scaled, multiple in solved]
        return facts

    def _ratio(self, above: fmpq_mpoly, below: fmpq_mpoly) -> tuple[fmpq_mpoly, Derived] | None:
        """The same fraction, with a denominator that is evidently positive."""
        lead = below.leading_coefficient()
        return (above / lead, positive) if (positive := self._sign("<", below / lead)) else None

    def _homogeneous(self, fact: Derived, equation: Derived) -> Reduction | None:
        """For an equation of two homogeneous parts, whose ratio is 1 and has a degree."""
        if len(parts := _by_degree(fact.value)) <= 1:
            return fact, 0 * fact.value
        if len(sides := _by_degree(equation.value)) != 2:
            return None
        (low, below), (high, above) = sorted(sides.items())
        top, step = max(parts), high - low
        if step == 2 and (odd := sum(part for degree, part in parts.items() if degree % 2)) not in (0, fact.value):
            conjugate = fact.value - 2 * odd  # the product with it is even
            positive = self._sign("<", conjugate) or self._sign("<", -conjugate)
            return self._homogeneous(fact.times(positive), equation) if positive else None
        if any((top - degree) % step for degree in parts) or not (ratio := self._ratio(-above, below)):
            return None
        coefficients = [parts.get(degree, 0 * above) for degree in range(top, min(parts) - 1, -step)]
        return _evaluated(fact, coefficients, *ratio, equation)


def _evaluated(
    fact: Derived, coefficients: list[fmpq_mpoly], above: fmpq_mpoly, below: Derived, equation: Derived
) -> Reduction:
    """The fact as the polynomial with these coefficients at above/below, times a power of the denominator."""
    degree = len(coefficients) - 1
    value = sum((c * above**k * below.value ** (degree - k) for k, c in enumerate(coefficients)), 0 * above)
    budget.spend(len(value) * (degree + 1))
    scaled = reduce(Derived.times, [below] * degree, fact)
    return scaled, (scaled.value - value) / equation.value


def _by_degree(value: fmpq_mpoly) -> dict[int, fmpq_mpoly]:
    parts: dict[int, dict[tuple[int, ...], fmpq]] = {}
    for exponents, c in value.terms():
        parts.setdefault(int(sum(exponents)), {})[exponents] = c
    return {degree: value.context().from_dict(terms) for degree, terms in parts.items()}


def _by_powers(value: fmpq_mpoly, x: fmpq_mpoly) -> Iterator[fmpq_mpoly]:
    while value != 0:
        value, coefficient = divmod(value, x)
        yield coefficient


def _places(value: fmpq_mpoly) -> set[int]:
    return {place for place, degree in enumerate(value.degrees()) if degree > 0}
