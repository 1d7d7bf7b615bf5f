"""Conditions that introduce variables, as they stand under a sum, after ∀, or in a statement's words."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ..tex.tokens import Unread
from .declarations import Declarations, Variable
from .domains import domain, end, integers, is_dots, listed, membership
from .names import bare_symbol, letter
from .scope import Scope, legal
from .syntax import Node, joined
from .values import Level, Value, connect, formula

IsInteger = Callable[[str], bool | None]  # of a new variable; None if that is not said

_FLIPPED = {">": "<", "≥": "≤"}
_COUNTERS = re.compile("[ijkn]")  # never taken for real unless that is said
_MAYBE_COUNTERS = re.compile("[dlmtHKMNST]")  # taken for real if all that is said is that they are positive


class Uncertain(Unread):
    """A bound that does not say whether its variable is an integer."""


def conditions_of(node: Node) -> Iterator[Node]:
    for item in node.items:
        yield from (part.bare for part in item.parts) if item.kind == "conjunction" else [item]


def _may_share_bounds(item: Node, following: Node) -> bool:
    """Whether these are as in `0 < x, y < 1`."""
    if item.kind != "comparison" or len(item.parts) > 3 or item.parts[1].text not in "<≤":
        return False
    subject = following.parts[0] if following.kind == "comparison" and following.parts[1].text in "<≤" else following
    return bool(not bare_symbol(item.parts[0]) and bare_symbol(item.parts[2]) and bare_symbol(subject))


class Binders:
    """Reads conditions in turn, and puts each new variable into the scope at once."""

    def __init__(self, scope: Scope, is_integer: IsInteger, hides: bool = False) -> None:
        """With `hides`, a variable is new even if the scope has one of its name."""
        self.scope, self.found, self._is_integer, self._hides = scope, Declarations(), is_integer, hides

    def _is_new(self, symbol: str) -> bool:
        name = self.scope.find(symbol)
        return name not in self.found.variables if name and self._hides else not name and symbol not in ("π", "e")

    def read(self, items: Sequence[Node]) -> Declarations:
        """Symbols that stand alone share the condition after them: `x, y > 0`."""
        waiting: list[Node] = []
        pending = list(items)
        while pending:
            item = pending.pop(0)
            if bare_symbol(item) or is_dots(item):
                waiting.append(item)
            elif item.kind == "comparison" and item.parts[1].text == "=" and any(map(is_dots, pending[:3])):
                count = next(i for i, each in enumerate(pending) if is_dots(each)) + 2
                members, pending = [item.parts[2], *pending[:count]], pending[count:]
                self.members([*waiting, item.parts[0]], listed(self.scope, members, item))
                waiting = []
            else:
                if pending and _may_share_bounds(item, pending[0]):
                    problem = "these bounds may hold for each variable, or for one: write them out for each"
                    raise Unread(problem, item, pending[0])
                self._condition(waiting, item)
                waiting = []
        for node in waiting:
            if not self.scope.find(bare_symbol(node) or ""):
                raise Unread(f"say where {node.latex} lies", node)
        return self.found

    def _condition(self, sharing: list[Node], item: Node) -> None:
        if item.kind == "comparison" and [sign.text for sign in item.parts[1::2]] == ["∈"]:
            self.members([*sharing, item.parts[0]], domain(self.scope, item.parts[2]))
        elif sharing and (item.kind != "comparison" or len(item.parts) > 3 or not bare_symbol(item.parts[0])):
            raise Unread("cannot tell what is said of this", sharing[0])
        elif any(map(is_dots, sharing)):
            first = replace(item.parts[0], kind="name", parts=(), text="entry")
            entries = Binders(replace(self.scope), self._is_integer)
            found = entries.read([joined("comparison", [first, *item.parts[1:]])]).variables.get("entry")
            if not found:
                raise Unread("cannot tell what is said of this", sharing[0])
            self.members([*sharing, item.parts[0]], found.domain)
        elif item.kind == "comparison":
            for subject in (*sharing, item.parts[0]):
                self._bounds(joined("comparison", [subject, *item.parts[1:]]))
        else:
            self._require(self.scope.formula(item))

    def declare(self, symbol: str, domain: str) -> None:
        variable = Variable(self.scope.find(symbol) or legal(symbol), domain)
        self.found.variables[variable.name] = variable
        self.scope.variables = self.scope.variables | {variable.name: variable}

    def _require(self, condition: Value) -> None:
        self.found.conditions.append(condition.text)

    def members(self, subjects: list[Node], domain: str) -> None:
        if any(map(is_dots, subjects)):
            self._entries(subjects, domain)
            return
        for subject in subjects:
            symbol = bare_symbol(subject)
            if symbol and (self._is_new(symbol) or not self.scope.find(symbol)):
                self.declare(symbol, domain)
            elif (old := self.scope.variables.get(self.scope.find(symbol or "") or "")) is None or old.domain != domain:
                self._require(membership(self.scope.number(subject), domain, subject, bool(old and old.is_integer)))

    def _entries(self, subjects: list[Node], domain: str) -> None:
        """`x_1, …, x_n` in a set are the entries of x, or its rows."""
        letters = [found for node in subjects if not is_dots(node) and (found := letter(node)) and found.subscript]
        places = [found.subscript for found in letters if found.subscript]
        are_alike = len({(found.symbol, found.scripts) for found in letters}) == 1 and not letters[0].scripts
        starts = [place.text for place in places[:-1]]
        if not are_alike or len(letters) != len(subjects) - 1 or starts not in (["1"], ["1", "2"], ["1", "2", "3"]):
            raise Unread(r"dots are read only as in `x_1, \dots, x_n`", subjects[0], subjects[-1])
        count, entries = self.scope.number(places[-1]), Variable("x", domain)
        if entries.sizes[1:] or not self._is_new(letters[0].symbol):
            raise Unread("declare this as a vector or a matrix", subjects[0], subjects[-1])
        if entries.sizes:
            self.declare(letters[0].symbol, f"{domain.rpartition('^')[0]}^({count.text}, {entries.sizes[0]})")
        else:
            self.declare(letters[0].symbol, f"{f'({domain})' if '..' in domain else domain}^{count.at(Level.ATOM)}")

    def _bounds(self, chain: Node) -> None:
        """In a chain that rises, each new variable lies between its neighbour below and the next old side above."""
        sides, signs = [side.bare for side in chain.parts[::2]], [sign.text for sign in chain.parts[1::2]]
        symbols = [symbol if (symbol := bare_symbol(side)) and self._is_new(symbol) else None for side in sides]
        is_repeated = any(symbol and sum(side.mentions([symbol]) for side in sides) > 1 for symbol in symbols)
        if not (set(signs) <= {*"<≤"} or set(signs) <= {*">≥"}) or not all(symbols[1:-1]) or is_repeated:
            symbols = []
        elif len(sides) == 2 and all(symbols):
            symbols[1] = None
        elif len(sides) > 2 and self._hides:
            symbols[0] = symbols[-1] = None
        if self._hides and len(sides) == 2 and self.found.variables and self.scope.find(bare_symbol(sides[0]) or ""):
            symbols = []  # a filter
        if not any(symbols):
            self._require(self.scope.formula(chain))
            return
        if signs[0] in _FLIPPED:
            sides, symbols, signs = sides[::-1], symbols[::-1], [_FLIPPED[sign] for sign in signs[::-1]]
        for i, symbol in enumerate(symbols):
            if symbol:
                lower = end(self.scope, sides[i - 1]) if i else Value("-inf")
                upper = Value("inf") if symbols[-1] else end(self.scope, sides[-1])
                strict = not i or signs[i - 1] == "<", upper.text == "inf" or "<" in signs[i:]
                self.declare(symbol, self._between(symbol, lower, upper, strict, chain))

    def _between(self, symbol: str, lower: Value, upper: Value, strict: tuple[bool, bool], place: Node) -> str:
        is_integer = self._is_integer(symbol)
        is_positive = lower.text == "0" and (strict[0] or symbol == "t")
        if is_integer is None and (
            _COUNTERS.fullmatch(symbol) or _MAYBE_COUNTERS.fullmatch(symbol) and not is_positive
        ):
            raise Uncertain(f"`{place.latex}` does not say whether {symbol} is an integer: declare {symbol}", place)
        if not is_integer:
            return f"{'[('[strict[0] or lower.text == '-inf']}{lower.text}, {upper.text}{'])'[strict[1]]}"
        return integers(
            self._inwards(lower, "+") if strict[0] else lower, self._inwards(upper, "-") if strict[1] else upper
        )

    def _inwards(self, bound: Value, sign: str) -> Value:
        """The nearest integer strictly within a bound."""
        if bound.text.endswith("inf"):
            return bound
        if bound.text.isdigit() and len(bound.text) < 20:
            return Value(str(int(bound.text) + int(f"{sign}1")))
        is_whole = bound.text in self.scope.variables and self.scope.variables[bound.text].is_integer
        whole = bound.text if is_whole else f"{'floor' if sign == '+' else 'ceil'}({bound.text})"
        return Value(f"{whole} {sign} 1", Level.SUM)


def clauses(found: Declarations) -> str:
    """As a comprehension has them."""
    filters = [connect("and", [formula(text, Level.OR) for text in found.conditions]).text] if found.conditions else []
    return " ".join(
        [*(f"for {variable.binder}" for variable in found.variables.values()), *(f"if {f}" for f in filters)]
    )
