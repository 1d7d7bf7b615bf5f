"""A lemma of the library, for use inside a rule's own proof."""

from ..kernel import Term, Theorem, lemma, substitute
from . import library
from .justifying import from_library
from .logic.rules import detach


def from_lemma(name: str, *values: Term) -> Theorem:
    """Its body at these values. That they meet its domains and its `where` is assumed."""
    statement = library.statement(name)
    point = dict(zip(statement.names, values, strict=True))
    theorem = lemma(statement, from_library(name), values)
    return detach(theorem, statement.admits(point), substitute(statement.body.term, point))
