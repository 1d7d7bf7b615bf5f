"""A goal as linear inequalities, in which each monomial is an unknown of its own, and formulas over them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ....derived import BITS, BOUNDS, PLAIN, Goal, atoms, bounds_form, box, evidence_in, meaning, opposite
from ....kernel import TRUE, Evaluator, Monomial, Polynomial, Term, compare, conjoin, fmpq, precision, subterms, to_term
from ...core import budget
from ...shared.numeric import short_bound
from .cell import Cell
from .proofs import Leaf, Summand, Why
from .simplex import Bound, Simplex

Point = dict[Monomial, fmpq]


@dataclass(frozen=True, eq=False)
class Inequality:
    """The product of some comparisons, which says that a polynomial is not negative."""

    factors: tuple[Term, ...]
    polynomial: Polynomial
    bound: Bound


Known = tuple[Inequality, Why]


class Advice(NamedTuple):
    opaque: frozenset[Term] = frozenset()  # atoms whose meanings are better left aside
    first: Term = TRUE  # a disjunction among the facts that is better split before anything else


class Setting:
    """A goal, and what the kernel takes in it on interval evaluation alone."""

    def __init__(self, goal: Goal, advice: Advice) -> None:
        self.goal, self.opaque, self.first = goal, advice.opaque, bounds_form(advice.first)
        self._is_evident = evidence_in(goal)
        self.interval_bounds = cache(self._interval_bounds)
        with precision(BITS):
            self._evaluator = Evaluator(box(goal))

    def is_evident(self, comparison: Term) -> bool:
        return (written := balanced(comparison)).op in BOUNDS and self._is_evident(written)

    def _interval_bounds(self, monomial: Monomial) -> list[Term]:
        term = to_term({monomial: fmpq(1)})
        with precision(BITS):
            span = self._evaluator.bounds(term)
            candidates = [compare(op, end, term) for op, end in short_bound(span.lo)]
            candidates += [compare(op, term, -end) for op, end in short_bound(-span.hi)]
        return [each for each in candidates if each.op in BOUNDS and self.is_evident(each)]


class Problem:
    def __init__(self, setting: Setting, facts: Term) -> None:
        self.setting, self.facts = setting, bounds_form(facts)
        self.simplex = Simplex[Monomial]()
        self.bits: dict[Term, Why] = {}  # of the terms whose meanings are in use, and of the evident bounds
        self.owners: dict[Term, Term] = {}  # of each disjunction in a meaning, the term
        self.evident: list[Inequality] = []  # what interval evaluation says of each monomial
        self._inequalities: dict[tuple[Term, ...], Inequality] = {}
        self._premises = 0

    def premise(self) -> Why:
        self._premises += 1
        return 1 << self._premises

    def meanings(self, terms: list[Term]) -> list[tuple[Term, Why]]:
        """The meanings of these terms, and of the atoms in those meanings, as far as they are new."""
        found, pending = [], list(terms)
        for term in pending:
            if term not in self.bits and term not in self.setting.opaque:
                budget.spend(300)
                formula = bounds_form(meaning(term, self.setting.goal.variables))
                self.bits[term] = 0 if formula is TRUE else self.premise()
                found.append((formula, self.bits[term]))
                self.owners.update((part, term) for part in parts_of(formula) if part.op == "or")
                pending.extend(atoms(formula))
                if term.op == "pow" and term.args[1].op == "number" and term.args[1].data < 0:
                    pending.append(term.args[0] ** -1)
        return found

    def evident_parts(self, disjunctions: list[Term]) -> list[tuple[Term, Why]]:
        """What interval evaluation says of the bounds in some disjunctions."""
        found = []
        for bound in (part for part in parts_of(conjoin(*disjunctions)) if part.op in BOUNDS):
            for side in (bound, opposite(bound)):
                budget.spend(40)
                if side not in self.bits and self.setting.is_evident(side):
                    self.bits[side] = self.premise()
                    found.append((side, self.bits[side]))
        return found

    def inequality(self, *factors: Term) -> Inequality:
        if factors not in self._inequalities:
            polynomial = PLAIN.product(PLAIN.polynomial(factor.args[1] - factor.args[0]) for factor in factors)
            budget.spend(30 + 10 * len(polynomial))
            form = {monomial: coefficient for monomial, coefficient in polynomial.items() if monomial}
            self.take_up(form)
            strict = all(factor.op == "<" for factor in factors)
            bound = self.simplex.bound(form, -polynomial.get((), fmpq(0)), strict)
            self._inequalities[factors] = Inequality(factors, polynomial, bound)
        return self._inequalities[factors]

    def take_up(self, monomials: Iterable[Monomial]) -> bool:
        """Make unknowns of the monomials, with their interval bounds. Whether any is new."""
        new = [monomial for monomial in dict.fromkeys(monomials) if monomial not in self.simplex.columns]
        for monomial in new:
            budget.spend(100)
            self.simplex.column(monomial)
            self.evident.extend([self.inequality(each) for each in self.setting.interval_bounds(monomial)])
            if is_long_product(monomial):
                self.take_up([monomial[:1], monomial[1:]])
        return bool(new)

    def known_in(self, cell: Cell) -> list[Known]:
        bounds = [(self.inequality(bound), cell.true[bound]) for bound in cell.best.values()]
        budget.spend(50 + 2 * len(bounds))
        return [*((each, 0) for each in self.evident), *bounds]

    def leaf(self, why: Why, summands: tuple[Summand, ...] = ()) -> Leaf:
        about = tuple(term for term, bit in self.bits.items() if bit & why)
        return Leaf(why, summands, about)


def is_long_product(monomial: Monomial) -> bool:
    """Whether to bound it one factor after the other, through the products of its last factors."""
    return len(monomial) > 2 and all(k == 1 for _, k in monomial)


def balanced(comparison: Term) -> Term:
    """A comparison as evidence writes it, with its negative parts moved to the other side."""
    difference = PLAIN.polynomial(comparison.args[1] - comparison.args[0])
    less = to_term({monomial: -c for monomial, c in difference.items() if c < 0})
    return compare(comparison.op, less, to_term({monomial: c for monomial, c in difference.items() if c > 0}))


def parts_of(formula: Term) -> Iterator[Term]:
    """A formula's `and`s, `or`s and leaves."""
    return subterms(formula, lambda part: part.op in ("and", "or"))


def monomials_in(formulas: list[Term]) -> Iterator[Monomial]:
    bounds = (part for part in parts_of(conjoin(*formulas)) if part.op in BOUNDS)
    return (monomial for bound in bounds for monomial in PLAIN.polynomial(bound.args[1]))


def truth_at(point: Point, cell: Cell) -> Callable[[Term], bool]:
    """Whether a formula holds at the point. A quantified one holds only if the case says so."""

    @cache
    def holds(formula: Term) -> bool:
        if formula.op in BOUNDS:
            value, least = value_at(PLAIN.polynomial(formula.args[1]), point), formula.args[0].data
            return value > least if formula.op == "<" else value >= least
        if formula.op in ("and", "or"):
            return (all if formula.op == "and" else any)(map(holds, formula.args))
        return formula in cell.true

    return holds


def value_at(polynomial: Polynomial, point: Point) -> fmpq:
    total = fmpq(0)
    for monomial, coefficient in polynomial.items():
        total += coefficient * point.get(monomial, 0) if monomial else coefficient
    return total
