"""Reading an expanded proof: a table of terms and a list of primitive steps, each of which refers to earlier ones."""

import re
from collections.abc import Sequence
from itertools import starmap
from typing import Any, get_args, get_origin, get_type_hints

from . import limits
from .certificate import Json
from .errors import Rejected, require
from .language.elaborate import Elaborator
from .language.names import Definition, Scope
from .language.recursion import recursion_of
from .language.statement import Statement
from .numeric.numbers import fmpq, fmpz
from .rules import RULES
from .rules.theorem import Theorem
from .terms.binders import make, vector
from .terms.domains import INFINITY, MINUS_INFINITY, reals
from .terms.graph import FALSE, PI, TRUE, Sort, Term, number, variable
from .terms.wellformed import variables

MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)  # what a bad table raises
_CONSTANTS = {term.op: term for term in (PI, TRUE, FALSE, INFINITY, MINUS_INFINITY)}


def replay(evidence: Json, definitions: Scope) -> tuple[list[Theorem], list[Statement]]:
    """The theorems that the evidence offers for the goals, and the statements of its lemmas."""
    require(evidence.keys() == {"roots", "lemmas", "terms", "steps", "goals"}, "the evidence has the wrong fields")
    require(isinstance(evidence["roots"], dict), "the roots have the wrong type")
    reader = _Reader(definitions)
    for text, is_own in evidence["lemmas"]:
        scope = definitions if reader.read(bool, is_own) else {}
        reader.tables[Statement].append(Statement(reader.read(str, text), scope))
    for row in evidence["terms"]:
        reader.tables[Term].append(reader.term(*row))
    for name, *args in evidence["steps"]:
        *types, _ = get_type_hints(RULES[name]).values()
        reader.tables[Theorem].append(RULES[name](*starmap(reader.read, zip(types, args, strict=True))))
    return reader.read(Sequence[Theorem], evidence["goals"]), reader.tables[Statement]


class OwnHints:
    """What an expanded proof needs from outside: the roots that it holds, and plain words."""

    def __init__(self, evidence: Json) -> None:
        self._evidence = evidence

    def roots(self, m: int) -> list[float]:
        return [float(text) for text in self._evidence["roots"][str(m)]]

    def spelled(self, text: str, _: object) -> str:
        return " ".join(text.split())

    def on_syntax(self, part: Any, *_: object) -> str:
        return f"cannot read `{str(part)[:80]}`"

    on_node = on_syntax

    def show(self, term: Term) -> str:
        return f"{term.op}(...)"


class _Reader:
    def __init__(self, definitions: Scope) -> None:
        self.tables: dict[type, list[Any]] = {Term: [], Theorem: [], Statement: []}
        self._definitions = definitions

    def read(self, kind: Any, value: Any) -> Any:
        """An argument of this type. A term, a theorem or a statement is given by its place in its table."""
        limits.spend(1)
        if get_origin(kind) is Sequence:
            return [self.read(get_args(kind)[0], each) for each in self.read(list, value)]
        require(type(value) is (int if kind in self.tables else kind), "an argument has the wrong type")
        require(kind not in self.tables or value >= 0, "a place in a table is not negative")
        return self.tables[kind][value] if kind in self.tables else value

    def term(self, op: str, *rest: Any) -> Term:
        limits.spend(20)
        if op == "number":
            require(re.fullmatch("-?[0-9]+/[0-9]+", "/".join(rest)) and len(rest) == 2, "a number is two integers")
            term = number(fmpq(*map(fmpz, rest)))
        elif op == "var":
            name, sort, *sizes = rest
            term = variable(self.read(str, name), Sort[sort], self.read(Sequence[Term], sizes))
        elif op == "interval":
            term = reals(*starmap(self.read, zip((Term, Term, bool, bool), rest, strict=True)))
        elif op in ("call", "ends"):
            definition, args = self._definitions[rest[0]], self.read(Sequence[Term], list(rest[1:]))
            if not isinstance(definition, Definition) or not definition.is_recursive:
                raise Rejected("expected a recursive function")
            function = recursion_of(definition, tuple(x.rank for x in args[: len(definition.parameters)]), Elaborator)
            term = function.value(args) if op == "call" else function.ends(args).args[1]
        elif op == "empty":
            limits.NESTING.check(rank := self.read(int, rest[0]))
            term = vector(rank=max(rank, 1))
        else:
            term = _CONSTANTS.get(op) or make(op, self.read(Sequence[Term], list(rest)))
        if term not in (INFINITY, MINUS_INFINITY):
            variables(term)
        return term
