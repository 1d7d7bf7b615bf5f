"""Moves: steps whose fields are still terms, with the facts that the kernel's rule would add."""

from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, TypeVar

from ....derived import Goal, Step, Variable, rule_named
from ....kernel import Term, conjoin

T = TypeVar("T")


@dataclass(frozen=True)
class Branch:
    """What one subgoal has that its goal has not."""

    variables: tuple[Variable, ...]
    formula: Term


@dataclass(eq=False)
class Move:
    rule: str
    fields: dict[str, Any]
    branches: list[Branch]
    main: int = -1  # the branch in which the argument goes on
    support: list["Move"] = field(default_factory=list)  # moves among which are some that close the other branches

    @property
    def formula(self) -> Term:
        return self.branches[self.main].formula

    @property
    def variables(self) -> tuple[Variable, ...]:
        return self.branches[self.main].variables

    @property
    def terms(self) -> list[Term]:
        nested = [value if isinstance(value, list) else [value] for value in self.fields.values()]
        values = (each for part in chain(*nested) for each in (part.values() if isinstance(part, dict) else [part]))
        return [value for value in values if isinstance(value, Term)]


def move(rule: str, fields: dict[str, Any]) -> Move:
    """It assumes nothing of the goal, so that its facts hold in any."""
    subgoals = rule_named(rule)(Goal(), _Unwritten(fields, Goal()))
    return Move(rule, fields, [Branch(subgoal.variables, conjoin(*subgoal.facts)) for subgoal in subgoals])


def with_exceptions(made: Move, exceptions: list[Term]) -> Move:
    return replace(move(made.rule, {**made.fields, "except": exceptions}), support=made.support)


class _Unwritten(Step):
    """A step that holds terms in place of their texts."""

    def take(self, key: str, kind: type[T], default: T | None = None) -> T:
        return self.unread.pop(key, default)

    def read(self, text: Any, kinds: str = "number") -> Term:
        return text
