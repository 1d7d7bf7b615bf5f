"""The search for a tree of cases.

In each case the simplex method refutes the inequalities, or gives a point. The next split is on something that the
point gets wrong. A split that the proof below it does not use is dropped, with its other half.
"""

from collections import Counter
from collections.abc import Callable

from ....derived import atoms, bounds_form, opposite
from ....kernel import Term, number
from ...core import budget
from ...core.context import GaveUp
from . import faults, integers, splits
from .cell import Cell
from .nonlinear import Case
from .problem import Known, Point, Problem, monomials_in, truth_at
from .proofs import Proof, Split, Summand, Why, leaves

Offer = Callable[[dict[Term, Term]], None]
_DEEPEST = 1500
_MOST_GUESSES = 12  # splits on one path that no fault of a point calls for
_MOST_IN_VAIN = 1_500_000  # steps on thorough attempts that fail
_THOROUGH = 200_000  # a search with fewer steps than this loads neither z3 nor numpy
_EARLY = 2  # so many hard cases are searched for a point before they are for a proof


class Open(Exception):
    """Values of the atoms that the search can find no fault with, or only one that it cannot mend."""

    def __init__(self, values: dict[Term, Term], cell: Cell | None = None) -> None:
        self.values, self.cell = values, cell


class Tree:
    def __init__(self, problem: Problem, offer: Offer = lambda values: None) -> None:
        """`offer` is told of values that may be a counterexample."""
        self.problem, self.offer = problem, offer
        self.given = [(problem.facts, 0), *problem.meanings(list(atoms(problem.facts)))]
        self.lasting: list[tuple[Term, Why]] = []  # what was taken up on the way, and holds in every case
        self._patience, self._is_thorough = -1, budget.left() >= _THOROUGH
        self._guesses = self._hard_cases = self._in_vain = 0
        self._shortcuts = 4  # tries at products in cases that could be split further. Each success earns one more

    def root(self) -> Cell:
        cell = Cell().given(self.given)
        return cell.given(self.problem.evident_parts(cell.open))

    def refute_within(self, cell: Cell, units: int) -> Proof:
        """Raises GaveUp at the first case that it comes to after so much more work."""
        self._patience = budget.left() - units
        return self.refute(cell)

    def refute(self, cell: Cell, products: tuple[Known, ...] = (), depth: int = 0) -> Proof:
        """Raises Open or GaveUp."""
        problem = self.problem
        if depth > _DEEPEST:
            raise Open({})
        if budget.left() < self._patience:
            raise GaveUp
        while True:
            if missing := [each for each in self.lasting if each[0] not in cell.true]:
                cell = cell.given(missing)
            if cell.absurd is not None:
                return problem.leaf(cell.absurd)
            known = problem.known_in(cell)
            if (leaf := self._linear_refutation([*known, *products])) is not None:
                return leaf
            point = problem.simplex.point()
            if more := faults.broken_products(problem, known, point):
                products = (*products, *more)
            elif formula := self._broken_disjunction(cell, point) or integers.split(problem, point):
                return self._split(formula, cell, products, depth)
            elif equations := faults.broken_congruences(problem, point):
                self.lasting += problem.meanings(equations)
            elif not problem.take_up(monomials_in(cell.open)):
                return self._nonlinear(cell, point, products, depth)

    def ask_z3(self) -> None:
        """Raises Open if z3 finds a point. Its count of steps is a fair measure of time only on linear problems."""
        formulas = [formula for formula, _ in (*self.given, *self.lasting)]
        self.problem.take_up(monomials_in(formulas))
        if not any(map(faults.is_nonlinear, self.problem.simplex.columns)):
            from ...shared.smt import model

            evident = [bounds_form(each.factors[0]) for each in self.problem.evident]
            if (values := model([*formulas, *evident], budget.left() // 10)) is not None:
                raise Open(values)

    def _split(self, formula: Term, cell: Cell, products: tuple[Known, ...], depth: int) -> Proof:
        bit, halves = self.problem.premise(), []
        for side in (formula, opposite(formula)):
            proof = self.refute(cell.given([(side, bit)]), products, depth + 1)
            if not proof.why & bit:
                return proof
            halves.append(proof)
        then, otherwise = halves
        return Split((then.why | otherwise.why) & ~bit, formula, then, otherwise, leaves(then) + leaves(otherwise))

    def _linear_refutation(self, known: list[Known]) -> Proof | None:
        farkas = self.problem.simplex.conflict([(each[0].bound, each) for each in known])
        if farkas is None:
            return None
        why = 0
        for _, (_, premises) in farkas:
            why |= premises
        return self.problem.leaf(why, tuple(Summand(number(c), each.factors) for c, (each, _) in farkas))

    def _nonlinear(self, cell: Cell, point: Point, products: tuple[Known, ...], depth: int) -> Proof:
        """For a case with a point that gets nothing wrong but, perhaps, products."""
        values = {each[0][0]: number(value) for each, value in point.items() if not faults.is_nonlinear(each)}
        if not (wrong := faults.misfits(point) + integers.fractions(point)):
            raise Open(values, cell)
        case, undecided = Case(self.problem, cell), self._undecided(cell)
        if not undecided or self._shortcuts > 0:
            leaf = case.refutation(thorough=False)
            self._shortcuts += (1 if leaf else -1) * bool(undecided)
            if leaf:
                return leaf
        formula = (
            self._part(cell, min(undecided, key=self._rank)) if undecided else splits.sure(cell, wrong, case.system)
        )
        if formula:
            return self._split(formula, cell, products, depth)
        if not self._is_thorough:
            raise Open(values)
        if is_early := self._hard_cases < _EARLY:
            self._look_for_point(case, values)
        self._hard_cases += 1
        before = budget.left()
        if leaf := case.refutation(thorough=True):
            return leaf
        self._in_vain += before - budget.left()
        if not is_early:
            self._look_for_point(case, values)
        if (
            self._guesses >= _MOST_GUESSES
            or self._in_vain > _MOST_IN_VAIN
            or not (formula := splits.guessed(cell, wrong, point))
        ):
            raise Open(values)
        self._guesses += 1
        try:
            return self._split(formula, cell, products, depth)
        finally:
            self._guesses -= 1

    def _undecided(self, cell: Cell) -> list[Term]:
        """The open disjunctions, less those that only ask whether a known branch of a maximum ties with the other."""
        owners = Counter(self.problem.owners.get(each) for each in cell.open)
        kinks = (owner for owner in owners if owner and owner.op in ("abs", "max", "min") and len(owner.args) <= 2)
        settled = {owner for owner in kinks if owners[owner] == 1}
        return [each for each in cell.open if self.problem.owners.get(each) not in settled]

    def _look_for_point(self, case: Case, values: dict[Term, Term]) -> None:
        self.offer(values)
        if (found := case.point()) is not None:
            raise Open(found)

    def _broken_disjunction(self, cell: Cell, point: Point) -> Term | None:
        """A part of a disjunction that fails at the point."""
        if self.problem.setting.first in cell.open:
            return self._part(cell, self.problem.setting.first)
        holds = truth_at(point, cell)
        budget.spend(10 * len(cell.open))
        broken = next((each for each in sorted(cell.open, key=self._rank) if not holds(each)), None)
        return broken and self._part(cell, broken)

    def _rank(self, disjunction: Term) -> tuple[int, int, int]:
        """The goal's own disjunctions come first, the short and deep ones foremost, then inner atoms' meanings.

        Where lemmas speak for the inner atoms, the outermost come first instead.
        """
        if self.problem.setting.opaque:
            return 0, 0, -disjunction.depth
        owner = self.problem.owners.get(disjunction)
        return owner.depth if owner else 0, len(disjunction.args), -disjunction.depth

    def _part(self, cell: Cell, disjunction: Term) -> Term:
        """What to split on. In an atom's meaning, that is a condition rather than what it says of the atom."""
        parts, owner = cell.undecided(disjunction), self.problem.owners.get(disjunction)
        return next((part for part in parts if owner is None or owner not in atoms(part)), parts[0])
