"""The claim language: text to terms, and terms to text."""

from fractions import Fraction
from typing import Any

from .. import limits
from ..evaluation.canonical import unroll
from ..terms.graph import Term
from .elaborate import Elaborator
from .names import Scope
from .syntax import parse
from .values import Value


def read_term(text: str, scope: Scope, kinds: str = "number or formula or vector or matrix") -> Value:
    return Elaborator().value(parse(text, "term"), scope, kinds)


def read_constant(text: str) -> int | Fraction | list[Any] | str:
    """A closed term as Python's numbers, or as lists of them. What is not rational stays text."""

    def convert(term: Term) -> int | Fraction | list[Any] | str:
        if term.op == "number":
            return int(term.data.p) if term.data.q == 1 else Fraction(int(term.data.p), int(term.data.q))
        return [convert(entry) for entry in term.args] if term.op == "list" else repr(term)

    with limits.budget():
        return convert(unroll(read_term(text, {}).term))
