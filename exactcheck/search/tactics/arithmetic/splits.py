"""Splits for a case whose products are wrong, once no disjunction is left to split on."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations

from ....derived import BOUNDS, PLAIN, bounds_form, opposite
from ....kernel import HALF, Monomial, Polynomial, Sort, Term, compare, fmpq, number, rewrite, to_term
from .cell import Cell
from .problem import Point
from .system import System

_FEW_VALUES = 16


def sure(cell: Cell, wrong: list[Monomial], system: System | None) -> Term | None:
    """A split of which there are only so many: on a small integer, on a sign, or to square roots away."""
    integers = [atom for atom in _unknowns(wrong) if atom.sort == Sort.INT]
    few = (_halving(atom, lo, hi) for atom, (lo, hi) in _ranges(cell, integers).items() if hi - lo <= _FEW_VALUES)
    signs = (compare("<=", 0, atom) for atom in integers if atom.op != "var")
    restated = _restatements(system) if system else ()
    return _first_undecided(cell, chain(few, signs, restated, *map(_squared, cell.best.values())))


def guessed(cell: Cell, wrong: list[Monomial], point: Point) -> Term | None:
    """A split that may make the case easier: on a sign, on an order, on an integer, or in the middle of a range."""
    ranges = _ranges(cell, _unknowns(wrong))
    free = [atom for atom in _unknowns(wrong) if atom not in ranges]
    signs = (compare("<", 0, atom) for atom in free)
    orders = (compare("<=", a, b) for a, b in combinations(free, 2) if len(free) <= 4)
    near = {atom: point.get(((atom, 1),), fmpq(0)).floor() for atom in free if atom.sort == Sort.INT}
    steps = (compare("<=", atom, value - step) for atom, value in near.items() for step in (0, 1))
    widest = sorted(ranges, key=lambda atom: ranges[atom][0] - ranges[atom][1])
    return _first_undecided(cell, chain(signs, orders, steps, (_halving(atom, *ranges[atom]) for atom in widest)))


def _first_undecided(cell: Cell, formulas: Iterable[Term]) -> Term | None:
    bounds = (bound for bound in map(bounds_form, formulas) if bound.op in BOUNDS)
    return next((each for each in bounds if cell.why(each) is None and cell.why(opposite(each)) is None), None)


def _unknowns(monomials: list[Monomial]) -> list[Term]:
    bases = dict.fromkeys(base for monomial in monomials for base, _ in monomial)
    return [base for base in bases if base.op in ("var", "at", "floor", "if")]


def _ranges(cell: Cell, atoms: list[Term]) -> dict[Term, tuple[fmpq, fmpq]]:
    ends = {atom: (cell.best.get(atom), cell.best.get(-atom)) for atom in atoms}
    return {atom: (lo.args[0].data, -hi.args[0].data) for atom, (lo, hi) in ends.items() if lo and hi}


def _restatements(system: System) -> Iterator[Term]:
    """Simplified facts that say more as facts of their own: less their common factors, or rounded as integers.

    For a product that is at most 0, and for a difference of two squares with roots, the signs of the factors.
    """
    for fact in system.inequalities:
        if (
            len(fact.value) == 2
            and len(pair := fact.value.factor()[1]) == 2
            and len(pair[0][0]) == len(pair[1][0]) == 2
        ):
            sums = (system.ring.term(factor) for factor, _ in pair)
            yield from (
                compare(op, 0, each) for each in sums if with_roots(PLAIN.polynomial(each)) for op in ("<", "<=")
            )
        if len(fact.value) == 1 and fact.value.total_degree() > 1 and fact.value.leading_coefficient() < 0:
            factors = (system.ring.term(factor) for factor, _ in fact.value.factor()[1])
            yield from (compare(op, 0, factor) for factor in factors for op in ("<", "<="))
        elif len(fact.value) > 1:
            content = fact.value.term_content()
            formula = compare("<" if fact.strict else "<=", 0, system.ring.term(fact.value / content))
            if not content.is_constant() or (len(fact.factors) > 1 and bounds_form(formula).op != formula.op):
                yield formula


def _halving(atom: Term, lo: fmpq, hi: fmpq) -> Term:
    return compare("<=", atom, (lo + hi) / 2)


def _squared(bound: Term) -> Iterator[Term]:
    """For a bound that reads small <= large with square roots on one side: small >= 0, then small^2 <= large^2."""
    difference = PLAIN.polynomial(bound.args[1] - bound.args[0])
    if len(difference) < 2 or not (roots := with_roots(difference)):
        return
    below = {monomial: -difference[monomial] for monomial in roots if difference[monomial] < 0}
    small = to_term(below or {monomial: -c for monomial, c in difference.items() if monomial not in roots})
    squares = PLAIN.term((small + to_term(difference)) ** 2 - small**2)
    squares = rewrite(squares, _unrooted)
    if len(with_roots(PLAIN.polynomial(squares))) < len(roots):
        yield from [] if below else [compare("<=", 0, small)]
        yield compare(bound.op, 0, squares)


def _is_root(term: Term) -> bool:
    return term.op == "pow" and term.args[1].op == "number" and term.args[1].data.q == 2 and term.args[1].data > 0


def _unrooted(term: Term) -> Term:
    """A square root's square as what is under the root."""
    if term.op == "pow" and term.args[1] is number(2) and _is_root(root := term.args[0]):
        return root.args[0] ** root.args[1].data.p
    return term


def with_roots(polynomial: Polynomial) -> list[Monomial]:
    return [each for each in polynomial if any(k == HALF.data or (k == 1 and _is_root(base)) for base, k in each)]
