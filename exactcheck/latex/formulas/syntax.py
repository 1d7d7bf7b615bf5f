"""From tokens to a syntax tree whose nodes know their LaTeX."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from typing import Any

from lark import Lark, Tree, UnexpectedInput

from ...kernel import limits
from ..tex.tokens import Token, Unread
from .pairing import paired
from .symbols import symbols

_LEAVES = {"NAME": "name", "NUMBER": "number", "MARK": "mark"}


@dataclass(frozen=True)
class Node:
    kind: str  # a rule of the grammar; for a leaf, "name", "number", "mark" or "sign"
    parts: tuple["Node", ...]
    text: str  # of a leaf
    start: int
    end: int
    source: str = field(repr=False)

    @property
    def latex(self) -> str:
        return " ".join(self.source[self.start : self.end].split())

    @property
    def bare(self) -> "Node":
        """Without braces, and without a list of one item."""
        return self.parts[0].bare if self.kind in ("group", "items") and len(self.parts) == 1 else self

    @property
    def items(self) -> list["Node"]:
        """What commas part here."""
        return [part.bare for part in self.bare.parts[::2]] if self.bare.kind == "items" else [self.bare]

    @property
    def fences(self) -> str:
        return self.parts[0].text + self.parts[-1].text if self.kind in ("bracket", "builder") else ""

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def mentions(self, names: Sequence[str]) -> bool:
        return any(node.kind == "name" and node.text in names for node in self.walk())


def joined(kind: str, parts: Sequence[Node]) -> Node:
    """A node over neighbours."""
    return parts[0] if len(parts) == 1 else Node(kind, tuple(parts), "", parts[0].start, parts[-1].end, parts[0].source)


@cache
def _parser() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", start="statement", propagate_positions=True)


def parse(tokens: Sequence[Token], source: str) -> Node:
    """The tokens' positions are those in the source."""
    found = paired(symbols(tokens))
    if not found:
        raise Unread("there is no formula")
    starts = [0, *accumulate(len(symbol.text) + 1 for symbol in found)]

    def at(position: int) -> Any:
        return found[min(bisect_right(starts, position), len(found)) - 1]

    def convert(item: Any, depth: int) -> Node:
        limits.NESTING.check(depth)
        if item is None:
            return Node("absent", (), "", 0, 0, source)
        if isinstance(item, Tree):
            parts = tuple(convert(child, depth + 1) for child in item.children)
            return Node(str(item.data), parts, "", at(item.meta.start_pos).start, at(item.meta.end_pos).end, source)
        text, symbol = item.removeprefix("mark").strip('"'), at(item.start_pos)
        return Node(_LEAVES.get(item.type, "sign"), (), text, symbol.start, symbol.end, source)

    try:
        return convert(_parser().parse(" ".join(symbol.text for symbol in found)), 0)
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise Unread("the formula ends too early", found[-1]) from None
        symbol = at(error.pos_in_stream or 0)
        raise Unread(f"cannot read `{source[symbol.start : symbol.end] or symbol.text}` here", symbol) from None
