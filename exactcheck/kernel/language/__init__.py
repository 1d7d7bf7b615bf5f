"""The claim language: text to terms."""

from .elaborate import Elaborator
from .names import Scope
from .syntax import parse
from .values import Value


def read_term(text: str, scope: Scope, kinds: str = "number or formula or vector or matrix") -> Value:
    return Elaborator().value(parse(text, "term"), scope, kinds)
