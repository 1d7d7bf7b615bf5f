"""The bridge to z3. Its answers are hints: no verdict rests on them."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, reduce
from itertools import count
from operator import mul
from typing import Any

from ...derived import BOUNDS, PLAIN, bounds_form, canonical, opposite
from ...kernel import HALF, Monomial, Sort, Term, fmpq, fmpz, number
from .late import z3

Model = dict[Term, Term]


class Translation:
    """Terms as z3's, in a context of their own. Each atom is an unknown with no meaning."""

    def __init__(self) -> None:
        self.context = z3.Context()
        self.unknowns: dict[Term, Any] = {}
        self.side_conditions: list[Any] = []  # those that define the roots
        self.number, self.atom, self.constant = cache(self._number), cache(self._atom), cache(self._constant)
        self._form, self._monomial, self._root = cache(self._formula), cache(self._product), cache(self._new_root)
        self._names = count()

    def limited(self, solver: Any, resources: int) -> Any:
        """The solver stops after so many of its own steps for each question, and leaves Ctrl-C to Python."""
        solver.set(rlimit=resources, ctrl_c=False)
        return solver

    def general(self, solver: Any, resources: int, newer: bool = False) -> Any:
        """`limited`. z3's newer arithmetic finds more models, but does not count all its nonlinear work."""
        solver.set("arith.solver", 6 if newer else 2)
        return self.limited(solver, resources)

    def solve(self, formulas: Iterable[Any], resources: int) -> Callable[[Any], bool] | bool | None:
        """Over the reals: the test of what holds in a model, False if there is none, or None if z3 cannot tell."""
        solver = self.general(z3.SolverFor("QF_NRA", ctx=self.context), resources)
        solver.add(*formulas, *self.side_conditions)
        if (answer := solver.check()) != z3.sat:
            return False if answer == z3.unsat else None
        found = solver.model()
        return lambda formula: z3.is_true(found.eval(formula, model_completion=True))

    def formula(self, formula: Term) -> Any:
        return self._form(bounds_form(formula))

    def joined(self, op: str, parts: list[Any]) -> Any:
        """z3.And and z3.Or, without their slow checks of sorts."""
        array, connective = (z3.Ast * len(parts))(*(part.as_ast() for part in parts)), getattr(z3, f"Z3_mk_{op}")
        return z3.BoolRef(connective(self.context.ref(), len(parts), array), self.context)

    def _formula(self, formula: Term) -> Any:
        op, args = formula.op, formula.args
        if op in BOUNDS:
            least, value = self.constant(args[0].data), self.number(args[1])
            return least < value if op == "<" else least <= value
        if op in ("and", "or"):
            return self.joined(op, [*map(self._form, args)])
        if op == "any":
            return z3.Not(self._form(opposite(formula)))
        return z3.Bool(next(self._names), self.context) if op == "all" else z3.BoolVal(op == "true", self.context)

    def _number(self, term: Term) -> Any:
        parts = [(c, self._monomial(monomial)) for monomial, c in PLAIN.polynomial(term).items()]
        return z3.Sum([value if c == 1 else self.constant(c) * value for c, value in parts] or [self.constant(fmpq(0))])

    def _constant(self, value: fmpq) -> Any:
        return (z3.IntVal if value.q == 1 else z3.RealVal)(str(value), self.context)

    def _product(self, monomial: Monomial) -> Any:
        return reduce(mul, [self._power(base, fmpq(k)) for base, k in monomial] or [self.constant(fmpq(1))])

    def _power(self, base: Term, k: fmpq) -> Any:
        value = reduce(mul, [self._root(base, int(k.q))] * abs(int(k.p)))
        return value if k > 0 else z3.RealVal(1, self.context) / value

    def _new_root(self, base: Term, degree: int) -> Any:
        if degree == 1:
            return self.atom(base) if PLAIN.polynomial(base) == {((base, 1),): 1} else self.number(base)
        root = z3.Real(next(self._names), self.context)
        self.side_conditions += [root >= 0, reduce(mul, [root] * degree) == self._root(base, 1)]
        return root

    def _atom(self, atom: Term) -> Any:
        self.unknowns[atom] = (z3.Int if atom.sort == Sort.INT else z3.Real)(next(self._names), self.context)
        return self.unknowns[atom]


def model(formulas: Iterable[Term], resources: int, nonlinear: bool = False) -> Model | None:
    """Closed values of the atoms that make the formulas true, if z3 finds some within its own count of steps."""
    translation = Translation()
    asserted = [translation.formula(formula) for formula in formulas]
    unknowns = translation.unknowns

    def solvers() -> Iterator[Any]:
        """The first is good at integers, and the second finds irrational values."""
        if not nonlinear or any(unknown.is_int() for unknown in unknowns.values()):
            yield translation.general(z3.Solver(ctx=translation.context), resources)
        if nonlinear:
            yield translation.limited(z3.Tactic("qfnra-nlsat", translation.context).solver(), resources)

    for solver in solvers():
        solver.add(*asserted, *translation.side_conditions)
        if (answer := solver.check()) == z3.sat:
            found = solver.model()
            return {term: _closed(found.eval(unknown, model_completion=True)) for term, unknown in unknowns.items()}
        if answer == z3.unsat:
            break
    return None


def _closed(value: Any) -> Term:
    """A value as a term: exactly if it is rational, quadratic or a pure root, and otherwise nearly."""
    if not z3.is_algebraic_value(value):
        return number(fmpq(*map(fmpz, value.as_string().split("/"))))
    near = _closed(value.approx(30))
    *lower, lead = (_closed(coefficient).data for coefficient in value.poly())
    if len(lower) == 2:
        middle = -lower[1] / (2 * lead)
        return canonical(middle + (1 if near.data > middle else -1) * number(middle**2 - lower[0] / lead) ** HALF)
    if not any(lower[1:]):
        return (1 if near.data > 0 else -1) * number(abs(lower[0] / lead)) ** fmpq(1, len(lower))
    return near
