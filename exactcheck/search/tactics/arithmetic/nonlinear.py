"""What the search does in a case that only its products and powers can refute."""

from collections.abc import Iterator

from ....derived import PLAIN, bounds_form
from ....kernel import ZERO, Monomial, Polynomial, Term, compare, fmpq
from ...core import budget
from ...shared.polynomials import Ring
from . import products
from .cell import Cell
from .faults import HIGHEST_DEGREE
from .problem import Problem
from .proofs import Leaf, Why
from .splits import with_roots
from .system import System

_MOST_UNKNOWNS = 400
_EXPLAINED = ("max", "min", "abs", "if")  # their meanings say more than their interval bounds
_HIGHEST_FOR_Z3, _Z3_STEPS = 12, 40_000  # its steps on polynomials grow long with their degree


class Case:
    """The bounds that hold in a cell, as polynomial facts."""

    def __init__(self, problem: Problem, cell: Cell) -> None:
        self.problem, self.cell = problem, cell
        self.facts = [*self._bounds_and_equations(), *self._interval_bounds()]
        self.polynomials = [PLAIN.polynomial(fact.args[1] - fact.args[0]) for fact, _ in self.facts]
        self.system: System | None = None  # of the last attempt

    def refutation(self, thorough: bool) -> Leaf | None:
        """A thorough attempt goes on to higher degrees and to sums of squares."""
        if not is_moderate(self.polynomials):
            return None
        with budget.share(2_000_000 if thorough else 150_000):
            for system, found in self._attempts(thorough):
                if found and (written := products.summands(system, found)):
                    return self.problem.leaf(*written)
        return None

    def _attempts(self, thorough: bool) -> Iterator[tuple[System, products.Combination | None]]:
        ring = Ring(self.polynomials)
        if not thorough and any(ring.reciprocals()) and any(map(with_roots, self.polynomials)):
            plain = System(ring, self.facts)  # clearing denominators may hide that squaring was right
            plain.simplify(lambda term: None)
            yield plain, products.with_constants(plain, 2 * products.degrees(plain)[-1], 200)
        self.system = system = System(ring, self.facts)
        system.simplify(self.sign)
        yield from ((system, found) for found in (_thorough(system) if thorough else _quick(system)))

    def point(self) -> dict[Term, Term] | None:
        """Values of the atoms that meet the case's facts, if z3 finds some soon."""
        degree = max(
            (sum(max(abs(fmpq(k).p), fmpq(k).q) for _, k in term) for each in self.polynomials for term in each),
            default=0,
        )
        if not is_moderate(self.polynomials) or degree > _HIGHEST_FOR_Z3:
            return None
        from ...shared.smt import model

        budget.spend(50_000)
        return model([bounds_form(fact) for fact, _ in self.facts], _Z3_STEPS, nonlinear=True)

    def _bounds_and_equations(self) -> Iterator[tuple[Term, Why]]:
        cell, paired = self.cell, set()
        for bound in cell.best.values():
            reverse = bounds_form(compare(">=", *bound.args))
            if bound.op == "<=" and (why := cell.why(reverse)) is not None:
                if bound not in paired:
                    yield compare("==", *bound.args), cell.true[bound] | why
                paired.add(reverse)
            elif bound not in self.problem.bits or not any(map(_is_product, PLAIN.polynomial(bound.args[1]))):
                yield bound, cell.true[bound]

    def _interval_bounds(self) -> Iterator[tuple[Term, Why]]:
        """Those on atoms, where they say more than the case does. Of a root that varies, the sign is enough."""
        for each in self.problem.evident:
            (monomial,), bound = filter(None, each.polynomial), each.factors[0]
            base, k = monomial[0]
            if _is_product(monomial) or base.op in _EXPLAINED:
                continue
            if base.free and (base.op == "pow" or k != 1):
                bound = compare("<" if self.problem.setting.is_evident(compare("<", 0, base**k)) else "<=", 0, base**k)
            if self.cell.why(bounds_form(bound)) is None and self.problem.setting.is_evident(bound):
                yield bound, 0

    def sign(self, term: Term) -> tuple[Term, Why] | None:
        for comparison in (compare("<", ZERO, term), compare("<", term, ZERO)):
            if comparison.op == "<" and self.problem.setting.is_evident(comparison):
                return comparison, 0
            if comparison.op == "<" and (why := self.cell.why(bounds_form(comparison))) is not None:
                return comparison, why
        return None


def _is_product(monomial: Monomial) -> bool:
    """Whether its interval bounds follow from those of its factors."""
    return len(monomial) > 1 or (isinstance(k := monomial[0][1], int) and k > 1)


def is_moderate(polynomials: list[Polynomial]) -> bool:
    powers = [pair for polynomial in polynomials for monomial in polynomial for pair in monomial]
    exponents = (fmpq(k) for _, k in powers)
    return len({base for base, _ in powers}) <= _MOST_UNKNOWNS and all(
        abs(k.p) + k.q <= HIGHEST_DEGREE for k in exponents
    )


def _quick(system: System) -> Iterator[products.Combination | None]:
    facts = len(system.inequalities)
    for degree in products.degrees(system)[-3:]:
        yield products.with_constants(system, degree, 300 if facts <= 20 else facts + 1)


def _thorough(system: System) -> Iterator[products.Combination | None]:
    from .squares import with_squares

    *lower, degree = sorted({max(each, 2) for each in products.degrees(system)})
    for each in lower:
        yield with_squares(system, each, 2)
    for extra, most_factors in ((0, 1), (1, 1), (0, 3), (1, 3), (2, 1), (2, 3), (4, 1)):
        if most_factors == 1 or len(system.inequalities) > 1:
            yield with_squares(system, degree + extra, most_factors)
        if (extra, most_factors) == (1, 1):
            yield products.with_constants(system, degree + 1, 1000)
