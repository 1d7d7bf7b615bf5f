"""Formulas as `and` and `or` of bounds on polynomials, and what follows from some of them by unit propagation."""

from collections.abc import Iterable
from functools import lru_cache, reduce

from .. import limits
from ..evaluation.canonical import PLAIN, canonical
from ..numeric.numbers import fmpq
from ..terms.binders import make
from ..terms.formulas import compare, conjoin, disjoin, implies, negate
from ..terms.graph import FALSE, TRUE, ZERO, Sort, Term, in_order
from ..terms.polynomials import Polynomial, combination, leading, to_term

BOUNDS = ("<", "<=")


@lru_cache(maxsize=1 << 16)
def bounds_form(formula: Term) -> Term:
    """An equivalent formula, whose leaves are `number < polynomial`, `number <= polynomial` and quantifiers."""
    op, args = formula.op, formula.args
    match op:
        case "<" | "<=":
            return _bound(op, PLAIN.polynomial(canonical(args[1] - args[0])))
        case "==":
            return bounds_form(conjoin(compare("<=", *args), compare(">=", *args)))
        case "!=":
            return bounds_form(disjoin(compare("<", *args), compare(">", *args)))
        case "if":
            return bounds_form(conjoin(implies(args[0], args[1]), disjoin(args[0], args[2])))
        case "and" | "or":
            parts = [part for arg in map(bounds_form, args) for part in (arg.args if arg.op == op else [arg])]
            return make(op, in_order(parts))
        case "all" | "any":
            if (written := PLAIN.written_out(formula)) is not formula:
                return bounds_form(written)
            return canonical(formula) if op == "all" else negate(canonical(negate(formula)))
    return formula


@lru_cache(maxsize=1 << 16)
def opposite(formula: Term) -> Term:
    return bounds_form(negate(formula))


def _bound(op: str, difference: Polynomial) -> Term:
    """`0 op difference`, scaled. A sum of integers gets coprime coefficients, and its bound is rounded up."""
    least = -difference.get((), fmpq(0))
    rest = {monomial: coefficient for monomial, coefficient in difference.items() if monomial}
    if not rest:
        return compare(op, least, ZERO)
    if all(base.sort == Sort.INT and isinstance(k, int) and k > 0 for monomial in rest for base, k in monomial):
        unit = abs(reduce(fmpq.gcd, rest.values()))
        op, least = "<=", unit * ((least / unit).floor() + 1 if op == "<" else (least / unit).ceil())
    else:
        unit = abs(leading(rest))
    return compare(op, least / unit, to_term(combination([(1 / unit, rest)])))


def strength(bound: Term) -> tuple[fmpq, bool]:
    """Of two bounds on one polynomial, the one for which this is greater implies the other."""
    return bound.args[0].data, bound.op == "<"


class Consequences:
    """What is true wherever the given formulas are. Its methods take formulas in `bounds_form`."""

    def __init__(self, formulas: Iterable[Term]) -> None:
        self.true = {TRUE: None}
        self._best: dict[Term, tuple[fmpq, bool]] = {}  # the strength of the best bound on each polynomial
        self._open: list[Term] = []  # disjunctions of which no part is known yet
        self._answers: dict[Term, bool] = {}  # of `holds`, until more is known
        for formula in formulas:
            self._add(bounds_form(formula))
        size = 0
        while size < len(self.true):
            size, disjunctions, self._open = len(self.true), self._open, []
            for disjunction in disjunctions:
                possible = [part for part in disjunction.args if not self.holds(opposite(part))]
                if len(possible) > 1:
                    self._open.append(disjunction)
                else:
                    self._add(disjoin(*possible))

    def holds(self, formula: Term) -> bool:
        limits.spend(1)
        if formula in self.true:
            return True
        if formula.op in BOUNDS:
            return formula.args[1] in self._best and self._best[formula.args[1]] >= strength(formula)
        if formula.op in ("and", "or") and formula not in self._answers:
            self._answers[formula] = (all if formula.op == "and" else any)(map(self.holds, formula.args))
        return self._answers.get(formula, False)

    def contradictory(self) -> bool:
        return FALSE in self.true or any(self.holds(opposite(formula)) for formula in self.true)

    def _add(self, formula: Term) -> None:
        if formula in self.true:
            return
        if formula.op in BOUNDS and not self.holds(formula):
            self._best[formula.args[1]] = strength(formula)
        elif formula.op == "or":
            self._open.append(formula)
        self.true[formula], self._answers = None, {}
        for part in formula.args if formula.op == "and" else ():
            self._add(part)
