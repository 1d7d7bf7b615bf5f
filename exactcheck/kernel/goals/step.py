"""One step of evidence, as a rule reads it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from ..errors import Rejected, require
from ..language import read_term
from ..terms.graph import Term
from .goal import Goal
from .statement import Statement

T = TypeVar("T")


class Step:
    """A rule takes its fields from here. The driver rejects a step that has a field which the rule did not take."""

    def __init__(self, fields: dict[str, Any], goal: Goal, lemma: Callable[[str], Statement]) -> None:
        self.unread = dict(fields)
        self.scope = goal.scope
        self.lemma = lemma  # a lemma proved earlier, or a classical fact, by name
        self.cases = 0  # how many the rule enumerated

    def __contains__(self, key: str) -> bool:
        return key in self.unread

    def take(self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self.unread.pop(key, default)
        if type(value) is not kind:
            raise Rejected(f"the field {key!r} is missing or is not a {kind.__name__}")
        return value

    def read(self, text: Any, kinds: str = "number") -> Term:
        """A text as a total term in the goal's variables. Evidence need not be defined: the rules hold for any term."""
        require(isinstance(text, str), "a term is written as text")
        return _total_term(text, tuple(self.scope.items()), kinds)

    def term(self, key: str) -> Term:
        return self.read(self.take(key, str))

    def formula(self, key: str) -> Term:
        return self.read(self.take(key, str), "formula")


@lru_cache(maxsize=1 << 14)  # the branches of a proof cite the same texts again and again
def _total_term(text: str, scope: tuple[tuple[str, Term], ...], kinds: str) -> Term:
    return read_term(text, dict(scope), kinds).term
