"""The bridge between terms and sympy's expressions. What sympy answers is only a hint."""

import sys
from collections.abc import Callable
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any

from ...derived import Goal, box
from ...kernel import PI, E, Sort, Term, add, call, fmpq, mul, number, power, precision, substitute, subterms
from ..core import budget
from .late import sympy

_SAME_NAME = ("exp", "log", "sin", "cos", "atan", "floor", "factorial", "binomial")
_NAMES = {**{op: op for op in _SAME_NAME}, "add": "Add", "mul": "Mul", "pow": "Pow"}
_NAMES |= {"abs": "Abs", "max": "Max", "min": "Min", "mod": "Mod"}
_OPERATIONS = {name: op for op, name in _NAMES.items()}
_REWRITTEN: dict[str, Callable[..., Term]] = {
    "Add": add,
    "Mul": mul,
    "Pow": power,
    "Pi": lambda: PI,
    "Exp1": lambda: E,
    "gamma": lambda x: call("factorial", x - 1),
    "ceiling": lambda x: -call("floor", -x),
    "tan": lambda x: call("sin", x) / call("cos", x),
    "asin": lambda x: call("atan", x / (1 - x**2) ** fmpq(1, 2)),
    "asinh": lambda x: call("log", x + (x**2 + 1) ** fmpq(1, 2)),
    "sinh": lambda x: (E**x - E**-x) / 2,
    "cosh": lambda x: (E**x + E**-x) / 2,
    "tanh": lambda x: 1 - 2 / (E ** (2 * x) + 1),
    "erf": lambda x: 2 * call("Phi", number(2) ** fmpq(1, 2) * x) - 1,
}
_BATCH = 1000  # of Python's calls and returns, each of which counts as a step


class Untranslatable(ValueError):
    """The expression has no term."""


class Bridge:
    """Symbols have the signs that the goal's bounds give. A term that sympy lacks is an unknown function."""

    def __init__(self, goal: Goal | None = None) -> None:
        with precision(128):
            self._bounds = box(goal) if goal else {}
        self._expressions: dict[Term, Any] = {}
        self._meanings: dict[str, tuple[Term, list[Term]]] = {}  # of each symbol and function, with its parameters

    def ask(self, question: Callable[..., Any], *terms: Term) -> Term | None:
        """The answer to a question about these terms' expressions, or None if sympy has none that is a term."""
        return metered(lambda: self.term(question(*map(self.expression, terms))))

    def expression(self, term: Term) -> Any:
        if term not in self._expressions:
            self._expressions[term] = self._translated(term)
        return self._expressions[term]

    def term(self, expression: Any) -> Term:
        """Raises Untranslatable."""
        if not isinstance(expression, sympy.Expr):
            raise Untranslatable
        if expression.is_Rational:
            return number(fmpq(int(expression.p), int(expression.q)))
        name = expression.name if expression.is_Symbol else type(expression).__name__
        args = [self.term(arg) for arg in expression.args]
        if name in self._meanings:
            meaning, parameters = self._meanings[name]
            arrays = {x.name: x for x in _variables(meaning) if x.rank}  # which keep their sizes
            return substitute(meaning, arrays | {x.name: arg for x, arg in zip(parameters, args, strict=True)})
        if name in _REWRITTEN:
            return _REWRITTEN[name](*args)
        if name in _OPERATIONS:
            return call(_OPERATIONS[name], *args)
        raise Untranslatable

    def _translated(self, term: Term) -> Any:
        if term.op == "number":
            return sympy.Rational(int(term.data.p), int(term.data.q))
        if term is PI:
            return sympy.pi
        if term.op in _NAMES:
            return getattr(sympy, _NAMES[term.op])(*map(self.expression, term.args))
        if term.op == "Phi":
            return (1 + sympy.erf(self.expression(term.args[0]) / sympy.sqrt(2))) / 2
        if term.op == "log2":
            return sympy.log(self.expression(term.args[0]), 2)
        parameters, name = [x for x in _variables(term) if not x.rank and x is not term], f"u{len(self._meanings)}"
        self._meanings[name] = term, parameters
        if parameters:
            return sympy.Function(name, **self._assumptions(term))(*map(self.expression, parameters))
        return sympy.Symbol(name, **self._assumptions(term))

    def _assumptions(self, term: Term) -> dict[str, bool]:
        known = {"integer" if term.sort == Sort.INT else "real": True}
        if (span := self._bounds.get(term)) is not None:
            for end, strict, weak in ((span.lo, "positive", "nonnegative"), (-span.hi, "negative", "nonpositive")):
                if end.at >= 0:
                    known[strict if end.at > 0 or end.open else weak] = True
        return known


def _variables(term: Term) -> list[Term]:
    return [x for x in subterms(term, lambda part: part.op != "var") if x.op == "var" and x.name in term.free]


def metered(work: Callable[[], Any]) -> Any:
    """Work in sympy, charged to the budget by Python's calls. None if sympy cannot do it."""
    calls, imports, before = 0, 0, sys.getprofile()

    def count(frame: FrameType, event: str, _: object) -> None:
        nonlocal calls, imports
        if frame.f_code.co_name == "_find_and_load":  # an import happens only once, so it is free
            imports += (event == "call") - (event == "return")
        elif not imports and (calls := calls + 1) >= _BATCH and not frame.f_code.co_flags & CO_GENERATOR:
            calls = 0  # a generator may be closing, and would then swallow the end of the budget
            budget.spend(_BATCH)

    sympy.core.cache.clear_cache()  # so that the charge does not depend on earlier claims
    failures = ArithmeticError, NotImplementedError, TypeError, ValueError, sympy.polys.polyerrors.BasePolynomialError
    sys.setprofile(count)
    try:
        return work()
    except (*failures, sympy.PoleError, RecursionError):
        return None
    finally:
        sys.setprofile(before)
