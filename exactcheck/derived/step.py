"""One step of evidence, as a rule reads it."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, TypeVar

from ..kernel import (
    ZERO,
    Definition,
    Elaborator,
    Rejected,
    Scope,
    Sort,
    Statement,
    Term,
    Theorem,
    compare,
    comprehensions,
    domains,
    enclose,
    implies,
    limits,
    new_name,
    parse,
    read_term,
    require,
    variable,
)
from . import library
from .facts.plain import settled, unsettled
from .goal import Goal
from .logic.conversions import Reasons
from .logic.rules import Proof, implication
from .scratch import Scratch

T = TypeVar("T")


class Step(Scratch):
    """A rule takes its fields from here. The driver rejects a step that has a field which the rule did not take."""

    def __init__(
        self,
        fields: dict[str, Any],
        goal: Goal,
        lemma: Callable[[str], Statement] = library.statement,
        recursions: Scope | None = None,
    ) -> None:
        self.unread = dict(fields)
        self.goal, self.scope = goal, {**(recursions or {}), **goal.scope}
        self.lemma = lemma  # a lemma proved earlier, or a classical fact, by name
        self.cases = 0  # how many the rule enumerated
        self.shown: dict[Term, Term] = {}  # closed terms and formulas, each with an equal one, to describe a failure
        self.justify: Callable[..., Theorem] = lambda only: only  # from theorems that close the subgoals
        self.cited: tuple[Statement, list[Theorem]] | None = None  # the driver fills in what closes its goals

    @cached_property
    def reasons(self) -> Reasons:
        """For the facts that the rule adds. The driver traces them back to the goal's own."""
        return Reasons(self.goal.hypotheses)

    def adding(self, goal: Goal, formula: Term, proof: Proof) -> Goal:
        """The goal with one more fact, which follows from the others."""
        self.reasons.add(formula, proof)
        return goal.given(formula)

    def provided(self, goal: Goal, condition: Term, conclusion: Term, proof: Proof) -> Goal:
        """The goal with the fact that the condition, less its plain parts, implies the conclusion."""
        rest = unsettled(goal, condition)
        return self.adding(
            goal, implies(rest, conclusion), lambda: implication(rest, settled(goal, condition, proof()))
        )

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
        limits.spend(len(self.scope) // 32)
        return _total_term(text, tuple(self.scope.items()), kinds)

    def term(self, key: str, kinds: str = "number") -> Term:
        return self.read(self.take(key, str), kinds)

    def binder(self, *ops: str, over_range: bool = False) -> Term:
        """The field `of`, which must be one of these binders."""
        binder = self.term("of", "number or formula")
        require(binder.op in ops, f"`of` must be a comprehension of the kind {' or '.join(ops)}")
        require(binder.args[1].op == "range" or not over_range, "`of` must run over a range a..b")
        return binder

    def span(self, key: str, scope: Scope, kinds: tuple[str, ...] = ("interval",)) -> Term:
        """An interval such as [0, inf), or a range, whose ends are terms in this scope."""
        span = comprehensions.domain(Elaborator(), parse(f"({self.take(key, str)})", "term"), scope).term
        require(span.op in kinds, f"expected an {' or a '.join(kinds)}")
        return span

    def new_variable(self, key: str, domain: Term) -> Term:
        """A variable for this domain, with a name that the goal does not have."""
        tree = parse(name := self.take(key, str), "term")
        require(tree.data == "name" and tree.children[0] == name, f"`{key}` must be a plain name")
        return variable(new_name(name, self.scope), *domains.shape(domain))

    def introduce(self, sort: Sort, dimensions: Sequence[Term] = (), goal: Goal | None = None) -> tuple[Goal, Term]:
        """The goal with a new variable called `name`, and the variable. Its domain is never empty."""
        domain = domains.vectors(domains.all_of(sort), *map(domains.clipped, dimensions))
        term = self.new_variable("name", domain)
        for counted in (compare("<=", ZERO, size) for size in term.args):
            self.reasons.add(counted, partial(enclose, counted, (), 64))
        return (goal or self.goal).declare(term, domain), term


@limits.remembered  # the branches of a proof cite the same texts again and again
def _total_term(text: str, scope: tuple[tuple[str, Term | Definition], ...], kinds: str) -> Term:
    return read_term(text, dict(scope), kinds).term
