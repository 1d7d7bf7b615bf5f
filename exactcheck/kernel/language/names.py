"""Built-in names, and the definitions that a claim adds to them."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from .. import limits
from ..errors import InputError
from ..terms.graph import PI, E, Term
from ..terms.recursion import Recursion
from .distributions import DISTRIBUTION_FUNCTIONS
from .functions import FUNCTIONS
from .syntax import Node, fail, free_names, parse

BUILT_IN = FUNCTIONS | DISTRIBUTION_FUNCTIONS
REDUCTIONS = {"sum": "sum", "prod": "prod", "min": "least", "max": "greatest", "all": "all", "any": "any"}
CONSTANTS = {"pi": PI, "e": E}
RESERVED = frozenset({*BUILT_IN, *REDUCTIONS, *CONSTANTS, "diff", "inf", "reals", "hyperedges", "predicates"})
SYNONYMS = {"ln": "log"}  # unless the claim gives the name a meaning of its own


@dataclass(frozen=True, eq=False)
class Definition:
    text: str
    tree: Node
    parameters: tuple[str, ...]
    scope: "Scope"  # the earlier definitions that it uses
    is_recursive: bool = False
    recursions: dict[Any, Any] = field(default_factory=dict)  # what `recursion` has made of it, by its arguments' ranks
    caller: Recursion | None = None  # in the copy that stands for it while its own body is read

    @property
    def body(self) -> Node:
        return self.tree.children[-1]


Scope = Mapping[str, Term | Definition]


def new_name(name: object, taken: Container[object] = ()) -> str:
    if name in RESERVED:
        raise InputError(f"`{name}` is built in and cannot be given another meaning; choose another name")
    if name in taken:
        raise InputError(f"`{name}` is introduced twice")
    return str(name)


def extended(scope: Scope, more: Scope) -> Scope:
    """The scope with more names, which hide its own."""
    limits.spend(len(scope) // 64)
    return {**scope, **more}


def define(texts: Sequence[str]) -> dict[str, Definition]:
    """The definitions by name, in order. Each sees only those before it."""
    scope: dict[str, Definition] = {}
    used_before = set[str]()
    for text in texts:
        tree = parse(text, "definition")
        name, parameters, uses = new_name(tree.children[0], scope), list[str](), free_names(tree)
        for parameter in tree.children[1].children if tree.data == "function" else ():
            parameters.append(new_name(parameter, parameters))
        is_recursive = name in uses - SYNONYMS.keys()
        if is_recursive and not parameters:
            fail(tree, "a definition can use itself only with a parameter that gets smaller")
        if parameters and name in used_before:  # or it would have two meanings, if it hides a built-in function
            fail(tree, f"an earlier definition uses `{name}`; put this one first")
        used_before |= uses - SYNONYMS.keys()
        earlier = {used: scope[used] for used in sorted(uses & scope.keys())}
        scope[name] = Definition(text, tree, tuple(parameters), earlier, is_recursive)
    return scope


@cache
def prelude() -> dict[str, Definition]:
    """The functions that are defined in the claim language. A claim's own names hide them."""
    return limits.measured(lambda: define(Path(__file__).with_name("prelude.txt").read_text("utf-8").splitlines()))[0]


def needed(names: Iterable[str], scope: Scope) -> set[Definition]:
    """The definitions that have these names, and all that they use in turn."""
    found, pending = set[Definition](), [scope.get(name) for name in names]
    while pending:
        if isinstance(meaning := pending.pop(), Definition) and meaning not in found:
            found.add(meaning)
            pending.extend(meaning.scope.values())
    return found
