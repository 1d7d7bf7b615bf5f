"""Goals. A goal says that no values of its variables, from their domains, make all of its facts true."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ..kernel import TRUE, Obligation, Statement, Term, conjoin, conjuncts, member, membership


class Variable(NamedTuple):
    term: Term
    domain: Term


@dataclass(frozen=True)
class Goal:
    variables: tuple[Variable, ...] = ()
    facts: tuple[Term, ...] = ()  # a scalar's membership of its domain is among them; a vector's is not
    names: tuple[tuple[str, Term], ...] = ()  # what else evidence may call by name
    origin: tuple[tuple[str, Term], ...] = field(default=(), compare=False)  # a case that leads here; only informs

    @classmethod
    def of(cls, obligation: Obligation) -> "Goal":
        goal = cls()
        for term, domain in obligation.variables:
            goal = goal.declare(term, domain)
        return goal.given(obligation.formula)

    @property
    def formula(self) -> Term:
        return conjoin(*self.facts)

    @cached_property
    def hypotheses(self) -> frozenset[Term]:
        """What a theorem that closes the goal may assume: its facts, and that its vectors lie in their domains."""
        of_vectors = (membership(*each) for each in self.variables if each.term.rank)
        return frozenset(conjuncts(conjoin(*self.facts, *of_vectors)))

    @property
    def scope(self) -> dict[str, Term]:
        return {**dict(self.names), **{term.name: term for term, _ in self.variables}}

    def declare(self, term: Term, domain: Term) -> "Goal":
        """The goal with one more variable, whose name must be new."""
        assert term.name not in self.scope
        goal = replace(self, variables=(*self.variables, Variable(term, domain)))
        return goal if term.rank else goal.given(member(term, domain))

    def with_facts(self, *formulas: Term) -> "Goal":
        """The goal with these facts in place of its own."""
        return replace(self, facts=tuple(conjuncts(conjoin(*formulas))))

    def given(self, *formulas: Term) -> "Goal":
        return self.with_facts(*self.facts, *formulas)

    def without(self, fact: Term) -> "Goal":
        return self.with_facts(*(other for other in self.facts if other is not fact))


def domain_goal(statement: Statement) -> Goal:
    """It has the statement's variables, in their domains, and no other fact."""
    return Goal.of(statement.within(TRUE))


def definedness_goals(statement: Statement) -> list[Goal]:
    return [Goal.of(each) for each in statement.definedness_obligations()]


def main_goal(statement: Statement) -> Goal:
    return Goal.of(statement.main_obligation())


def by_role(obligations: dict[str, list[Obligation]]) -> dict[str, list[Goal]]:
    return {role: [Goal.of(each) for each in some] for role, some in obligations.items()}
