"""A letter with its scripts: which of them belong to its name, which are indices, and which act on it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..tex.tokens import Unread, two_ways
from .declarations import names_in
from .scope import Scope, legal, spelling
from .syntax import Node
from .values import RANKS, Level, Value


class Letter(NamedTuple):
    symbol: str  # with its marks, as in x_star
    subscript: Node | None
    scripts: tuple[Node, ...]  # the others: powers, transposes and factorials

    @property
    def whole(self) -> str | None:
        """The symbol, with its subscript as part of it."""
        spelt = self.subscript and spelling(self.subscript)
        return f"{self.symbol}_{spelt}" if spelt else None if self.subscript else self.symbol

    @property
    def exponent(self) -> Node | None:
        return self.scripts[0].parts[0] if [script.kind for script in self.scripts] == ["superscript"] else None


def split(factor: Node) -> tuple[Node, tuple[Node, ...]]:
    """A factor's base and scripts. Braces round a letter and its subscript change nothing."""
    if factor.kind != "factor":
        return factor, ()
    base, *scripts = factor.parts
    inner = base.bare
    if inner.kind == "name" or inner.kind == "factor" and all(part.kind == "subscript" for part in inner.parts[1:]):
        base, earlier = split(inner)
        return base, (*earlier, *scripts)
    return base, tuple(scripts)


def letter(factor: Node) -> Letter | None:
    base, scripts = split(factor.bare)
    if base.kind != "name":
        return None
    symbol, subscripts, others = base.text, list[Node](), list[Node]()
    for script in scripts:
        argument = script.parts[0].bare if script.parts else script
        if argument.kind == "mark" and argument.text != "transpose":
            symbol += f"_{argument.text}"
        elif script.kind == "subscript":
            subscripts.append(argument)
        elif argument.fences == "()" and argument.parts[1].bare.kind in ("name", "number"):
            symbol += f"_at_{argument.parts[1].bare.text}"  # an iterate, x^{(t)}
        else:
            others.append(script)
    if subscripts[1:]:
        raise Unread("this has two subscripts", factor)
    return Letter(symbol, subscripts[0] if subscripts else None, tuple(others))


def bare_symbol(node: Node) -> str | None:
    """The symbol that this is, if it is nothing more."""
    found = letter(node)
    return found.whole if found and not found.scripts and found.symbol not in ("∞", "…") else None


def unknown_value(scope: Scope, found: Letter, rest: Sequence[Node]) -> tuple[str, int] | None:
    """The name of a function's value at a fixed point, and how many more factors it takes up.

    `f(x_t)` is f_of_x_t, and `\\nabla f(x)` is grad_f_of_x. What holds for every such value holds for every function.
    """
    is_gradient = found == Letter("nabla", None, ()) and bool(rest)
    function = letter(rest[0]) if is_gradient else found
    if not function or not function.whole or function.scripts or len(rest) <= is_gradient:
        return None
    bracket = split(rest[is_gradient])[0]
    if bracket.kind != "bracket" or bracket.fences != "()":
        return None
    items = bracket.parts[1].items
    words = [legal(symbol) if (symbol := bare_symbol(item)) else spelling(item) for item in items]
    if not all(words) or _varies(scope, bracket) or function.subscript and _varies(scope, function.subscript):
        return None
    name = f"{'grad_' * is_gradient}{legal(function.whole)}_of_{'_and_'.join(filter(None, words))}"
    return name, 1 + is_gradient


def _varies(scope: Scope, node: Node) -> bool:
    return any(part.kind == "name" and scope.find(part.text) in scope.bound for part in node.walk())


def resolve(scope: Scope, found: Letter, place: Node) -> tuple[str, Node | None] | None:
    """The name that a letter stands for, and its subscript if that is no part of the name."""
    whole = scope.find(found.whole) if found.whole else None
    base = scope.find(found.symbol) if found.subscript else None
    if base and not (scope.arity(base) or scope.kind_of(base) != "number"):
        base = None
    if whole and base and found.subscript and _varies(scope, found.subscript):
        whole = None
    elif whole and base and RANKS.index(scope.kind_of(whole)) < RANKS.index(scope.kind_of(base)) + scope.arity(base):
        raise Unread(f"`{place.latex}` may be `{whole}` or belong to `{base}`: rename one of them", place)
    if whole and whole not in scope.bound:
        for index in (node for node in place.walk() if node.kind == "name" and _varies(scope, node)):
            if found.subscript and found.subscript.mentions([index.text]) or f"_at_{index.text}" in found.symbol:
                advice = f"declare `{legal(found.symbol.split('_at_')[0])}` as a vector, or define it as a function"
                raise Unread(f"`{place.latex}` varies with {index.text} here: {advice}", place)
    if whole:
        scope.note(whole, found.whole or "", place)
    return (whole, None) if whole else (base, found.subscript) if base else None


def indices(scope: Scope, subscript: Node, most: int) -> list[Value]:
    """Where two are due, `ij` is two indices."""
    items = subscript.items
    if most > 1 and len(items) == 1:
        if items[0].kind == "number" and len(items[0].text) > 1:
            digits = items[0].text
            raise two_ways(digits, ",".join(digits), f"({digits})", subscript)
        if items[0].kind == "product" and all(map(bare_symbol, items[0].parts)):
            items = list(items[0].parts)
    elif items[0].kind == "product" and all(map(bare_symbol, items[0].parts)):
        raise two_ways(subscript.latex, ",".join(subscript.latex), r" \cdot ".join(subscript.latex), subscript)
    if len(items) > most:
        raise Unread(f"too many indices: it takes {most}", subscript)
    if items[0].fences == "()" and items[0].parts[1].bare.kind == "name":
        raise Unread(f"`{items[0].latex}` may be an order statistic: for an index, drop the brackets", subscript)
    return [scope.value(item, "number", "vector") for item in items]


def indexed(array: Value, given: Sequence[Value]) -> Value:
    rank = RANKS.index(array.kind) - sum(index.kind == "number" for index in given)
    return Value(f"{array.at(Level.ATOM)}[{', '.join(index.text for index in given)}]", kind=RANKS[rank])


def entry(scope: Scope, name: str, subscript: Node, place: Node) -> Value:
    array = Value(name, kind=scope.kind_of(name))
    given = indices(scope, subscript, RANKS.index(array.kind))
    if array.kind == "matrix" and len(given) == 1 and name[0].isupper():
        raise Unread(f"`{place.latex}` may be a row or a column: for the row, write `{name}[{subscript.latex}]`", place)
    if scope.conventions.is_drafted and name in scope.variables and not scope.missing:
        for index, size in zip(given, scope.variables[name].sizes, strict=False):
            if index.text == "0" or not (index.text.isdigit() or names_in(size) <= _depends_on(scope, index.text)):
                raise Unread(f"`{place.latex}` may be an entry of {name}, or another vector: say which", place)
    return indexed(array, given)


def _depends_on(scope: Scope, text: str) -> set[str]:
    """The names in a text, and in the domains of those."""
    found, pending = set[str](), names_in(text)
    while pending:
        found.add(name := pending.pop())
        ends = scope.variables[name].ends if name in scope.variables else None
        pending |= set[str]().union(*map(names_in, ends or ())) - found
    return found
