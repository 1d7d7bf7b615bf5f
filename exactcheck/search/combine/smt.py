"""z3 as a finder of points. Its answers are hints: no verdict rests on them."""

from collections.abc import Iterable
from functools import reduce
from operator import mul
from typing import Any

import z3

from ...derived import BOUNDS, PLAIN, canonical, opposite
from ...kernel import HALF, Exponent, Sort, Term, fmpq, fmpz, number

Model = dict[Term, Term]


class Translation:
    """Formulas in `bounds_form` as z3's, in a context of their own. Each atom is an unknown with no meaning."""

    def __init__(self) -> None:
        self.context = z3.Context()
        self.unknowns: dict[Term, Any] = {}
        self.side_conditions: list[Any] = []  # those that define the roots
        self._done: dict[Any, Any] = {}

    def formula(self, formula: Term) -> Any:
        if formula not in self._done:
            self._done[formula] = self._formula(formula)
        return self._done[formula]

    def _formula(self, formula: Term) -> Any:
        op, args = formula.op, formula.args
        if op in BOUNDS:
            least, value = self._number(args[0].data), self.formula(args[1])
            return least < value if op == "<" else least <= value
        if op in ("and", "or"):
            return (z3.And if op == "and" else z3.Or)([self.formula(arg) for arg in args])
        if op in ("true", "false"):
            return z3.BoolVal(op == "true", self.context)
        if op in ("all", "any"):
            return (
                z3.Bool(f"b{len(self._done)}", self.context) if op == "all" else z3.Not(self.formula(opposite(formula)))
            )
        terms = PLAIN.polynomial(formula).items()
        return z3.Sum([reduce(mul, [self._power(*pair) for pair in each], self._number(c)) for each, c in terms])

    def _number(self, value: fmpq) -> Any:
        return (z3.IntVal if value.q == 1 else z3.RealVal)(str(value), self.context)

    def _power(self, base: Term, k: Exponent) -> Any:
        exponent = fmpq(k)
        if (base, exponent.q) not in self._done:
            self._done[base, exponent.q] = self._root(base, int(exponent.q))
        value = reduce(mul, [self._done[base, exponent.q]] * abs(int(exponent.p)))
        return value if k > 0 else z3.RealVal(1, self.context) / value

    def _root(self, base: Term, degree: int) -> Any:
        if degree > 1:
            root = z3.FreshReal("r", self.context)
            self.side_conditions += [root >= 0, reduce(mul, [root] * degree) == self._power(base, 1)]
            return root
        if PLAIN.polynomial(base) != {((base, 1),): 1}:
            return self.formula(base)
        self.unknowns[base] = (z3.Int if base.sort == Sort.INT else z3.Real)(f"u{len(self.unknowns)}", self.context)
        return self.unknowns[base]


def model(formulas: Iterable[Term], resources: int, nonlinear: bool = False) -> Model | None:
    """Closed values of the atoms that make the formulas true, if z3 finds some within its own count of steps."""
    translation = Translation()
    asserted = [translation.formula(formula) for formula in formulas]
    if nonlinear and not any(unknown.is_int() for unknown in translation.unknowns.values()):
        solver = z3.Tactic("qfnra-nlsat", translation.context).solver()
    else:
        solver = z3.Solver(ctx=translation.context)
    solver.set("rlimit", resources)
    solver.add(*asserted, *translation.side_conditions)
    if solver.check() != z3.sat:
        return None
    found = solver.model()
    return {term: _closed(found.eval(unknown, model_completion=True)) for term, unknown in translation.unknowns.items()}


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
