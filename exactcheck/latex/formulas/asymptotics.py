"""O, Ω, Θ, ≲, ≳ and ≍, as comparisons with constants that exist."""

import re
from collections.abc import Iterator
from itertools import count, pairwise

from ...kernel import InputError
from ..tex.tokens import Unread
from . import logic
from .declarations import Declarations
from .products import ASYMPTOTIC
from .scope import Scope
from .syntax import Node, joined
from .values import Level, Value, add, call, connect, formula, multiply

_SIGNS = {"≲": "O", "≳": "Ω", "≍": "Θ"}
_FITTING = {"O": "=≤∈", "Ω": "=≥∈", "Θ": "=∈"}


def is_asymptotic(scope: Scope, node: Node) -> bool:
    return node.kind == "comparison" and any(part.text in _SIGNS or _order(scope, part) for part in node.parts[1:])


def _order(scope: Scope, side: Node) -> tuple[str, Node, Node | None] | None:
    """For a side that is O(g), or ends with + O(g): the symbol, g, and the terms before."""
    side = side.bare
    is_added = side.kind == "sum" and len(side.parts) > 2 and side.parts[-2].text == "+"
    last = side.parts[-1] if is_added else side
    if last.kind != "product" or len(last.parts) != 2 or last.parts[1].fences != "()":
        return None
    if last.parts[0].text not in ASYMPTOTIC or scope.find(last.parts[0].text):
        return None
    return ASYMPTOTIC[last.parts[0].text], last.parts[1], joined("sum", side.parts[:-2]) if is_added else None


def with_constants(scope: Scope, node: Node) -> tuple[list[str], Value]:
    """The constants, one for each bound, and the formula in them."""
    if not scope.conventions.constant:
        advice = "say what it may depend on, by the constant `C` for nothing, or as in `C(d, k)`"
        raise Unread(f"this hides a constant: {advice}", node)
    stem, constants = _constant(scope.conventions.constant)[0], list[str]()
    names = (name for n in count(1) if not scope.find(name := stem if n == 1 else f"{stem}_{n}"))

    def times(size: Value) -> Value:
        constants.append(next(names))
        return multiply(Value(constants[-1]), size, node) if size.text != "1" else Value(constants[-1])

    def bounds(left: Node, sign: Node, right: Node) -> Iterator[Value]:
        order = _order(scope, right)
        if not order and sign.text not in _SIGNS:
            yield logic.comparison(scope, joined("comparison", [left, sign, right]))
            return
        symbol, size, main = order or (_SIGNS[sign.text], right, None)
        if order and sign.text not in _FITTING[symbol] or main and symbol != "O":
            raise Unread("this bound has no one meaning: write the constant out", sign, right)
        value, bound = scope.number(left), scope.number(size)
        if symbol == "O" and sign.text in "=∈":
            value, main = call("abs", add(value, "-", scope.number(main), node) if main else value), None
        if symbol != "Ω":
            most = add(scope.number(main), "+", times(bound), node) if main else times(bound)
            yield formula(f"{value.at(Level.SUM)} <= {most.text}")
        if symbol != "O":
            yield formula(f"{times(value).text} >= {bound.at(Level.SUM)}")

    links = zip(pairwise(node.parts[::2]), node.parts[1::2], strict=True)
    return constants, connect("and", [bound for (left, right), sign in links for bound in bounds(left, sign, right)])


def _constant(text: str) -> tuple[str, list[str]]:
    name, *allowed = re.findall(r"\w+", text)
    return name, allowed


def quantified(scope: Scope, declared: Declarations, constants: list[str], body: str) -> str:
    """The constants come after the variables that they may depend on, and before all others."""
    allowed = _constant(scope.conventions.constant)[1]
    if stray := [name for name in allowed if not scope.find(name)]:
        raise InputError(f"the constant is to depend on `{stray[0]}`, which is not declared")
    names = {scope.find(name) for name in allowed}
    outer = Declarations({name: variable for name, variable in declared.variables.items() if name in names})
    if more := sorted(Declarations(declared.variables).needed_by(outer.variables).variables.keys() - names):
        raise InputError(f"the constant must depend on `{more[0]}` too, as the domain of another of its variables does")
    inner = Declarations({name: variable for name, variable in declared.variables.items() if name not in names})
    for condition in declared.conditions:
        is_inner = Declarations(declared.variables, [condition]).needed_by([], [condition]).variables.keys() - names
        (inner if is_inner else outer).conditions.append(condition)
    return outer.over(f"exists {', '.join(f'{name} in (0, inf)' for name in constants)}: {inner.over(body)}")
