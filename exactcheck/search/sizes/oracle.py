"""z3's opinion on facts without quantifiers. It is told what `combine` knows of each atom, and only guides search."""

from collections.abc import Callable, Sequence
from functools import cache

import z3

from ...derived import BOUNDS, PLAIN, Evaluator, Goal, bounds_form, box, meaning, opposite
from ...kernel import BINDERS, HALF, TRUE, Monomial, Sort, Term, compare, conjoin, fmpq, precision, to_term
from ..combine import refutation
from ..combine.problem import short_bound
from ..prover import Prover, Stuck

_RESOURCES = 200_000  # z3's own steps, for one question
_COMBINE_EFFORT = 150_000
_PER_QUESTION, _PER_FACT = 300, 1000  # what the work around a question counts for, in the same steps
_BY_MEANING = frozenset({"var", "max", "min", "abs", "floor", "if", "add", "mul", *BINDERS})


class Model:
    def __init__(self, oracle: "Oracle", model: z3.ModelRef) -> None:
        self._oracle, self._model = oracle, model

    def refutes(self, formula: Term) -> bool:
        return z3.is_false(self._model.eval(self._oracle.formula(formula)))

    def value(self, term: Term) -> fmpq | None:
        value = self._model.eval(self._oracle.number(term))
        return fmpq(value.as_string()) if z3.is_rational_value(value) or z3.is_int_value(value) else None


class Oracle:
    def __init__(self, prover: Prover, goal: Goal) -> None:
        self.prover, self._variables, self._context = prover, goal.variables, z3.Context()
        with precision(128):
            self._evaluator = Evaluator(box(goal))
        self._names = 0
        self.closed: set[Term] = set()  # atoms whose meanings are withheld
        self._with_meanings: Callable[[Term], z3.BoolRef] = cache(self._explained)
        self._known: Callable[[Term], tuple[z3.BoolRef, list[Term]]] = cache(self._knowledge)
        self._number: Callable[[Term], z3.ArithRef] = cache(self.number)
        self._form: Callable[[Term], z3.BoolRef] = cache(self._translate)
        self._monomial: Callable[[Monomial], z3.ArithRef] = cache(self._product)
        self._atom: Callable[[Term], z3.ArithRef] = cache(self._unknown)
        self._function: Callable[..., z3.FuncDeclRef] = cache(self._new_function)
        self._constant: Callable[[fmpq], z3.ArithRef] = cache(self._numeral)
        self._solver, self._held = z3.SimpleSolver(ctx=self._context), list[Term]()
        self._left = self._used = 0
        self._solver.set("rlimit", _RESOURCES)

    def allow(self, steps: int) -> None:
        """So many steps, each of about a microsecond, from now on. After them each question raises Stuck."""
        self._left = steps

    def check(self, facts: Sequence[Term]) -> Model | bool:
        """A model of the facts, False if they have none, or True if that stays open."""
        answer = self._run(facts)
        return Model(self, self._solver.model()) if answer == z3.sat else answer != z3.unsat

    def refutes(self, facts: Sequence[Term]) -> bool:
        """Where z3 gives up, `combine` has a short try."""
        if (answer := self._run(facts)) != z3.unknown:
            return answer == z3.unsat
        self._left -= _COMBINE_EFFORT
        with self.prover.testing(None):
            return refutation(self.prover, Goal(self._variables).given(*facts), _COMBINE_EFFORT) is not None

    def core(self, facts: Sequence[Term], options: Sequence[Term]) -> list[int] | None:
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

    def _run(self, facts: Sequence[Term]) -> z3.CheckSatResult:
        """The solver keeps the facts with which the last question began too."""
        if self._left < 0:
            raise Stuck("the search for a proof at every size used up its steps")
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
            z3.Z3_solver_assert(self._context.ref(), self._solver.solver, formula.as_ast())
        answer, used = self._solver.check(), self._solver.statistics().get_key_value("rlimit count")
        self._left, self._used = self._left - _PER_QUESTION - (used - self._used), used
        return answer

    # Translation

    def formula(self, formula: Term) -> z3.BoolRef:
        return self._form(bounds_form(formula))

    def number(self, term: Term) -> z3.ArithRef:
        parts = [(c, self._monomial(monomial)) for monomial, c in PLAIN.polynomial(term).items()]
        return z3.Sum(
            [value if c == 1 else self._constant(c) * value for c, value in parts] or [self._constant(fmpq(0))]
        )

    def _translate(self, formula: Term) -> z3.BoolRef:
        op, args = formula.op, formula.args
        if op in BOUNDS:
            least, value = self._constant(args[0].data), self._number(args[1])
            return least < value if op == "<" else least <= value
        if op in ("and", "or"):
            return self._joined(z3.Z3_mk_and if op == "and" else z3.Z3_mk_or, [*map(self._form, args)])
        if op == "any":
            return z3.Not(self._form(opposite(formula)))
        return z3.Bool(self._name(), self._context) if op == "all" else z3.BoolVal(op == "true", self._context)

    def _joined(self, connective: Callable[..., z3.Ast], parts: list[z3.BoolRef]) -> z3.BoolRef:
        """z3.And and z3.Or, without their slow checks of sorts."""
        array = (z3.Ast * len(parts))(*(part.as_ast() for part in parts))
        return z3.BoolRef(connective(self._context.ref(), len(parts), array), self._context)

    def _numeral(self, value: fmpq) -> z3.ArithRef:
        return (z3.IntVal if value.q == 1 else z3.RealVal)(str(value), self._context)

    def _product(self, monomial: Monomial) -> z3.ArithRef:
        """A factor that is -1, 0 or 1 only picks a sign, which keeps the question linear."""
        factors = [base for base, times in _factors(monomial) for _ in range(times)]
        product = None
        for factor in sorted(factors, key=self._is_sign):
            value = self._atom(factor)
            if product is not None and self._is_sign(factor):
                product = z3.If(value >= 1, product, z3.If(value >= 0, 0, -product))
            else:
                product = value if product is None else product * value
        return self._constant(fmpq(1)) if product is None else product

    def _is_sign(self, atom: Term) -> bool:
        with precision(128):
            span = self._evaluator.bounds(atom)
        return atom.sort == Sort.INT and span.lo.at >= -1 and span.hi.at <= 1

    def _unknown(self, atom: Term) -> z3.ArithRef:
        """An entry, or a function's value, is an application, so that z3 sees congruence."""
        head, arguments = _application(atom)
        places = [Sort.INT if atom.op == "at" else Sort.REAL] * len(arguments)
        return self._function(head, *places, atom.sort)(
            *map(self._index if atom.op == "at" else self.number, arguments)
        )

    def _index(self, term: Term) -> z3.ArithRef:
        value = self.number(term)
        return value if value.is_int() else z3.ToInt(value)

    def _new_function(self, _: object, *sorts: Sort) -> z3.FuncDeclRef:
        return z3.Function(self._name(), *((z3.IntSort, z3.RealSort)[sort](self._context) for sort in sorts))

    def _name(self) -> int:
        self._names += 1
        return self._names

    # What is known of atoms

    def _explained(self, formula: Term) -> z3.BoolRef:
        """The formula, and what is known of its atoms and of those that this brings in."""
        self._left -= _PER_FACT
        atoms = list(dict.fromkeys(_atoms(bounds_form(formula))))
        for atom in atoms:
            atoms += [each for each in self._known(atom)[1] if each not in atoms]
        return self._joined(z3.Z3_mk_and, [self.formula(formula), *(self._known(atom)[0] for atom in atoms)])

    def _knowledge(self, atom: Term) -> tuple[z3.BoolRef, list[Term]]:
        with precision(128):
            span = self._evaluator.bounds(atom)
            ends = [
                compare(op, end, sign * atom)
                for sign, lo in ((1, span.lo), (-1, -span.hi))
                for op, end in short_bound(lo)
            ]
        known = bounds_form(conjoin(TRUE if atom in self.closed else meaning(atom, self._variables), *ends))
        inner = dict.fromkeys(each for part in (known, *_application(atom)[1]) for each in _atoms(part))
        return self._joined(z3.Z3_mk_and, [self.formula(known), *self._injective(atom), *self._squared(atom)]), list(
            inner
        )

    def _squared(self, atom: Term) -> list[z3.BoolRef]:
        """The normal form may have cancelled this from a square root's meaning."""
        if atom.op != "pow" or atom.args[1] is not HALF:
            return []
        base, root = self.number(atom.args[0]), self._atom(atom)
        return [z3.Implies(base >= 0, root * root == base)]

    def _injective(self, atom: Term) -> list[z3.BoolRef]:
        """A hyperedge has an inverse."""
        if atom.op != "at" or not any(v is atom.args[0] and d.op == "hyperedges" for v, d in self._variables):
            return []
        edge, index = atom.args
        inside = conjoin(compare("<=", 1, index), compare("<=", index, edge.args[0]))
        back = self._function((edge, "inverse"), Sort.INT, Sort.INT)(self._atom(atom))
        return [z3.Implies(self.formula(inside), back == self.number(index))]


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
        return (atom, []) if atom.op in _BY_MEANING else (atom.op, list(atom.args))
    array, indices = _application(atom.args[0]) if atom.args[0].op == "at" else (atom.args[0], [])
    return array, [*indices, atom.args[1]]
