"""Statements, and the goals that a verdict on one has to close. These come from the text alone, never from evidence."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .. import limits
from ..errors import InputError, are_texts, require
from ..terms import domains
from ..terms.binders import bind, substitute
from ..terms.domains import INFINITY
from ..terms.formulas import compare, conjoin, disjoin, is_count, negate
from ..terms.graph import ONE, TRUE, Sort, Term, variable
from ..terms.members import member
from .comprehensions import declare
from .elaborate import Elaborator, read_term
from .names import Scope, define, extended, needed, new_name
from .syntax import Node, count_words, free_names, parse, spelled
from .values import Value

Point = Mapping[str, Term]
_KINDS = {"forall": "forall", "forall_where": "forall", "eventually": "eventually"}


class Obligation(NamedTuple):
    """A goal of a verdict: that no values of the variables, each from its domain, make the formula true."""

    formula: Term
    variables: Sequence[tuple[Term, Term]] = ()


class Binder(NamedTuple):
    term: Term
    domain: Value
    tree: Node | None  # of the domain, where the text has one


class Statement:
    """A closed formula has no binders, and `eventually n` has the one binder n in 1..inf."""

    def __init__(self, text: str, definitions: Scope) -> None:
        self.tree = tree = parse(text, "statement")
        self.text, self.definitions = spelled(text, "statement"), definitions
        self.kind = _KINDS.get(tree.data, "closed")
        self.binders: list[Binder] = []
        self.where_tree = tree.children[1] if tree.data == "forall_where" else None
        self.body_tree = tree if self.kind == "closed" else tree.children[-1]
        with limits.budget(limits.READING_WORK):
            self.where, self.body = self._elaborate(Elaborator())
        if not all(part.free <= set(self.names) for part in (*self.where, *self.body)):
            raise InputError("a size depends on a variable outside the place where that is bound")

    def _elaborate(self, reader: Elaborator) -> tuple[Value, Value]:
        bound: dict[str, Term] = {}
        if self.kind == "eventually":
            name = new_name(self.tree.children[0])
            bound[name] = variable(name, Sort.INT)
            self.binders.append(Binder(bound[name], Value(domains.integers(ONE, INFINITY)), None))
        for binder in self.tree.children[0].children if self.kind == "forall" else ():
            name, term, domain = declare(reader, binder, extended(self.definitions, bound), named=True)
            bound[new_name(name, bound)] = term
            self.binders.append(Binder(term, domain, binder.children[1]))
        scope = extended(self.definitions, bound)
        where = Value(TRUE) if self.where_tree is None else reader.value(self.where_tree, scope, "formula")
        return where, reader.value(self.body_tree, scope, "formula")

    @property
    def names(self) -> list[str]:
        return [binder.term.name for binder in self.binders]

    def within(self, formula: Term, binders: int | None = None) -> Obligation:
        """That the formula is false wherever the first so many variables lie in their domains."""
        return Obligation(formula, [(binder.term, binder.domain.term) for binder in self.binders[:binders]])

    def definedness_obligations(self) -> list[Obligation]:
        """That each domain and the `where` are defined, for those where it is not plain."""
        conditions = [*(binder.domain.defined for binder in self.binders), self.where.defined]
        return [self.within(negate(defined), i) for i, defined in enumerate(conditions) if defined is not TRUE]

    def main_obligation(self) -> Obligation:
        """That the body is defined and true throughout."""
        return self.within(conjoin(self.where.term, negate(self.body.holds)))

    def admits(self, point: Point) -> Term:
        """That the point, which gives every variable a value, meets the domains and the `where`."""
        return conjoin(self._reaches(point), substitute(self.where.holds, point))

    def fails_at(self, point: Point) -> Term:
        """That the statement fails at the point. After a point that stops early, it fails at some values."""
        failure = disjoin(negate(self.where.defined), conjoin(self.where.term, negate(self.body.holds)))
        for binder in reversed(self.binders[len(point) :]):
            failure = disjoin(negate(binder.domain.defined), bind("any", binder.term, binder.domain.term, failure))
        return conjoin(self._reaches(point), substitute(failure, point))

    def _reaches(self, point: Point) -> Term:
        """That each value of the point lies in its domain, and that this domain is defined."""
        parts = (
            conjoin(substitute(binder.domain.defined, point), member(value, substitute(binder.domain.term, point)))
            for binder, value in zip(self.binders, point.values(), strict=False)
        )
        return conjoin(*parts)

    def read_point(self, texts: Any, scope: Scope) -> tuple[dict[str, Term], Term]:
        """The values that these texts give the first variables, and the formula that the texts are defined."""
        require(are_texts(texts, dict), "a point maps names to texts")
        require(list(texts) == self.names[: len(texts)], f"a point must give the variables {self.names}, in order")
        values = {name: read_term(text, scope, "number or vector or matrix") for name, text in texts.items()}
        for binder, value in zip(self.binders, values.values(), strict=False):
            require(value.term.rank == binder.term.rank, f"the value of {binder.term.name} has the wrong shape")
        return {name: value.term for name, value in values.items()}, conjoin(*(v.defined for v in values.values()))

    def tail_obligation(self, threshold: Term) -> Obligation:
        """For `eventually`: that the body is defined and true from the threshold on."""
        return Obligation(negate(self.body.holds), [(self.binders[0].term, domains.integers(threshold, INFINITY))])

    def failure_obligation(self, index: Term, start: Term, term: Value) -> Obligation:
        """For `eventually`: that from `start` on, the term is an integer >= the index at which the body fails."""
        fails = negate(substitute(self.body.holds, {self.names[0]: term.term}))
        shown = conjoin(term.defined, is_count(term.term), compare(">=", term.term, index), fails)
        return Obligation(negate(shown), [(index, domains.integers(start, INFINITY))])


class Claim:
    """A statement, with the definitions and the values of sweep parameters that it may use."""

    def __init__(self, statement: str, definitions: Sequence[str] = (), sweep: Mapping[str, str] | None = None) -> None:
        sweep = sweep or {}
        limits.WORDS.check(count_words(" ".join([statement, *definitions, *sweep, *sweep.values()])))
        with limits.budget(afresh=True):
            self.sweep = {name: spelled(text, "term") for name, text in sweep.items()}
            self.scope = define([*(f"{name} = {text}" for name, text in self.sweep.items()), *definitions])
            if list(self.scope)[: len(self.sweep)] != list(self.sweep):
                raise InputError("a sweep parameter must be a plain name")
            self.parsed = Statement(statement, self.scope)
            self.statement, self.kind = self.parsed.text, self.parsed.kind
            self.definitions = self.definitions_for([self.parsed])

    def definitions_for(self, statements: Sequence[Statement]) -> list[str]:
        """The texts of the definitions that these statements use."""
        used = needed((name for statement in statements for name in free_names(statement.tree)), self.scope)
        named = (each for name, each in self.scope.items() if name not in self.sweep)
        return [spelled(each.text, "definition") for each in named if each in used]
