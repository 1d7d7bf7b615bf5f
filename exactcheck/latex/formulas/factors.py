"""The factors of a product that are still to be read. A function or an operator takes its operand from them."""

from collections import deque

from ..tex import commands as tex
from ..tex.tokens import Unread
from .names import split
from .syntax import Node


class Factors(deque[Node]):
    @property
    def fences(self) -> str:
        """The brackets round the next factor, if it has any."""
        return split(self[0])[0].fences if self else ""

    @property
    def goes_on(self) -> bool:
        """Whether a factor follows with no sign between."""
        return bool(self) and self[0].kind != "sign"

    def operand(self, of: Node) -> Node:
        if not self.goes_on:
            raise Unread(f"`{of.latex}` has nothing to act on", of)
        return self.popleft()


def is_operator(factor: Node) -> bool:
    """Whether this starts something new, as log or a sum does, and so ends an operand that has no brackets."""
    base = split(factor)[0]
    return base.kind == "integral" or base.kind == "name" and base.text in tex.OPERATOR_NAMES
