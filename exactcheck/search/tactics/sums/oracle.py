"""z3's opinion on facts without quantifiers. It is told what `combine` knows of each atom, and only guides search."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ....derived import PLAIN, Goal, bounds_form, box, meaning
from ....kernel import (
    BINDERS,
    HALF,
    TRUE,
    Evaluator,
    Monomial,
    Sort,
    Term,
    compare,
    conjoin,
    fmpq,
    precision,
    subterms,
    to_term,
)
from ...core import budget
from ...core.context import Context
from ...shared.late import z3
from ...shared.numeric import short_bound
from ...shared.smt import Translation
from ..arithmetic.combine import refutation

_RESOURCES = 200_000  # z3's own steps, for one question
_COMBINE_STEPS = 150_000
_PER_QUESTION, _PER_FACT = 200, 500  # what the work around a question counts for, in the same steps
_BY_MEANING = frozenset({"var", "max", "min", "abs", "floor", "if", "add", "mul", *BINDERS})


class Model:
    def __init__(self, oracle: "Oracle", model: Any) -> None:
        self._oracle, self._model = oracle, model

    def refutes(self, formula: Term) -> bool:
        return z3.is_false(self._model.eval(self._oracle.formula(formula)))

    def value(self, term: Term) -> fmpq | None:
        value = self._model.eval(self._oracle.number(term))
        return fmpq(value.as_string()) if z3.is_rational_value(value) or z3.is_int_value(value) else None


class Oracle(Translation):
    def __init__(self, context: Context, goal: Goal) -> None:
        super().__init__()
        self.outside, self._variables = context.testing(None), goal.variables
        with precision(128):
            self._evaluator = Evaluator(box(goal))
        self.closed: set[Term] = set()  # atoms whose meanings are withheld
        self.satisfiable: list[Term] = []  # the facts of the last case that stayed open
        self._with_meanings, self._known = cache(self._explained), cache(self._knowledge)
        self._function = cache(self._new_function)
        self._solver = self.general(z3.SimpleSolver(ctx=self.context), _RESOURCES, newer=_is_gadget(goal))
        self._held, self._used = list[Term](), 0

    def check(self, facts: Sequence[Term]) -> Model | bool:
        """A model of the facts, False if they have none, or True if that stays open."""
        answer = self._run(facts)
        return Model(self, self._solver.model()) if answer == z3.sat else answer != z3.unsat

    def refutes(self, facts: Sequence[Term]) -> bool:
        """Where z3 gives up, `combine` has a short try."""
        if (answer := self._run(facts)) != z3.unknown:
            return answer == z3.unsat
        return refutation(self.outside, Goal(self._variables).given(*facts), _COMBINE_STEPS) is not None

    def unsat_core(self, facts: Sequence[Term], options: Sequence[Term]) -> list[int] | None:
        """The places of some options that contradict the facts, none of them spare. Early ones are preferred."""

        def needed(given: list[int], places: list[int], grown: bool) -> list[int]:
            if grown and self.refutes([*facts, *(options[place] for place in given)]):
                return []
            if len(places) <= 1:
                return places
            early, late = places[: len(places) // 2], places[len(places) // 2 :]
            late = needed([*given, *early], late, True)
            return [*needed([*given, *late], early, bool(late)), *late]

        return needed([], list(range(len(options))), True) if self.refutes([*facts, *options]) else None

    def rational_ends(self, term: Term) -> list[fmpq]:
        """Of the term's interval bounds, the upper first."""
        with precision(128):
            span = self._evaluator.bounds(term)
        return [end.at for end in (span.hi, span.lo) if isinstance(end.at, fmpq)]

    def _run(self, facts: Sequence[Term]) -> Any:
        """The solver keeps the facts with which the last question began too."""
        shared = next(
            (i for i, pair in enumerate(zip(facts, self._held, strict=False)) if pair[0] is not pair[1]),
            min(len(facts), len(self._held)),
        )
        self._solver.pop(len(self._held) - shared)
        del self._held[shared:]
        for fact in facts[shared:]:
            formula = self._with_meanings(fact)
            self._solver.push()
            self._held.append(fact)
            z3.Z3_solver_assert(self.context.ref(), self._solver.solver, formula.as_ast())
        answer, used = self._solver.check(), self._solver.statistics().get_key_value("rlimit count")
        spent, self._used = used - self._used, used
        budget.spend(_PER_QUESTION + spent)
        return answer

    # Translation

    def _product(self, monomial: Monomial) -> Any:
        """A factor that is -1, 0 or 1 only picks a sign, which keeps the question linear."""
        factors = [base for base, times in _factors(monomial) for _ in range(times)]
        product = None
        for factor in sorted(factors, key=self._is_sign):
            value = self.atom(factor)
            if product is not None and self._is_sign(factor):
                product = z3.If(value >= 1, product, z3.If(value >= 0, 0, -product))
            else:
                product = value if product is None else product * value
        return self.constant(fmpq(1)) if product is None else product

    def _is_sign(self, atom: Term) -> bool:
        with precision(128):
            span = self._evaluator.bounds(atom)
        return atom.sort == Sort.INT and span.lo.at >= -1 and span.hi.at <= 1

    def _atom(self, atom: Term) -> Any:
        """An entry, or a function's value, is an application, so that z3 sees congruence."""
        head, arguments = _application(atom)
        places = [Sort.INT if atom.op == "at" else Sort.REAL] * len(arguments)
        return self._function(head, *places, atom.sort)(
            *map(self._index if atom.op == "at" else self.number, arguments)
        )

    def _index(self, term: Term) -> Any:
        value = self.number(term)
        return value if value.is_int() else z3.ToInt(value)

    def _new_function(self, _: object, *sorts: Sort) -> Any:
        return z3.Function(next(self._names), *((z3.IntSort, z3.RealSort)[sort](self.context) for sort in sorts))

    # What is known of atoms

    def _explained(self, formula: Term) -> Any:
        """The formula, and what is known of its atoms and of those that this brings in."""
        budget.spend(_PER_FACT)
        atoms = list(dict.fromkeys(_atoms(bounds_form(formula))))
        for atom in atoms:
            atoms += [each for each in self._known(atom)[1] if each not in atoms]
        return self.joined("and", [self.formula(formula), *(self._known(atom)[0] for atom in atoms)])

    def _knowledge(self, atom: Term) -> tuple[Any, list[Term]]:
        with precision(128):
            span = self._evaluator.bounds(atom)
            ends = [
                compare(op, end, sign * atom)
                for sign, lo in ((1, span.lo), (-1, -span.hi))
                for op, end in short_bound(lo)
            ]
        known = bounds_form(conjoin(TRUE if atom in self.closed else meaning(atom, self._variables), *ends))
        inner = dict.fromkeys(each for part in (known, *_application(atom)[1]) for each in _atoms(part))
        return self.joined("and", [self.formula(known), *self._injective(atom), *self._squared(atom)]), list(inner)

    def _squared(self, atom: Term) -> list[Any]:
        """The normal form may have cancelled this from a square root's meaning."""
        if atom.op != "pow" or atom.args[1] is not HALF:
            return []
        base, root = self.number(atom.args[0]), self.atom(atom)
        return [z3.Implies(base >= 0, root * root == base)]

    def _injective(self, atom: Term) -> list[Any]:
        """A hyperedge has an inverse."""
        if atom.op != "at" or not any(v is atom.args[0] and d.op == "hyperedges" for v, d in self._variables):
            return []
        edge, index = atom.args
        inside = conjoin(compare("<=", 1, index), compare("<=", index, edge.args[0]))
        back = self._function((edge, "inverse"), Sort.INT, Sort.INT)(self.atom(atom))
        return [z3.Implies(self.formula(inside), back == self.number(index))]


def _is_gadget(goal: Goal) -> bool:
    """Whether a comprehension holds an indicator. Products are then incidental, and the older solver finds no models.

    Elsewhere it is the safer, since the newer does not count all its nonlinear work.
    """
    bodies = (part.args[2] for part in subterms(goal.formula) if part.op in BINDERS)
    return any(part.op == "if" and part.sort == Sort.INT for body in bodies for part in subterms(body))


def _factors(monomial: Monomial) -> list[tuple[Term, int]]:
    """A monomial's atoms with their multiplicities. A root or a reciprocal is an atom of its own."""
    natural = [isinstance(k, int) and 0 < k < 20 for _, k in monomial]
    return [
        (base, int(k)) if plain else (to_term({((base, k),): fmpq(1)}), 1)
        for (base, k), plain in zip(monomial, natural, strict=True)
    ]


def _atoms(term: Term) -> list[Term]:
    """Of a number, or of a formula in bounds form."""
    if term.sort != Sort.BOOL:
        return [base for monomial in PLAIN.polynomial(term) for base, _ in _factors(monomial)]
    return [] if term.op in BINDERS else [atom for arg in term.args for atom in _atoms(arg)]


def _application(atom: Term) -> tuple[object, list[Term]]:
    """The function of which the atom is a value, and its arguments."""
    if atom.op != "at":
        return (atom, []) if atom.op in (*_BY_MEANING, "det", "opnorm") else (atom.op, list(atom.args))
    array, indices = _application(atom.args[0]) if atom.args[0].op == "at" else (atom.args[0], [])
    return array, [*indices, atom.args[1]]
