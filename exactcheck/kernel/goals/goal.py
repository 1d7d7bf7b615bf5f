"""Goals. A goal says that no values of its variables, from their domains, make all of its facts true."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..evaluation.canonical import canonical, unroll
from ..terms.binders import rewrite, substitute
from ..terms.formulas import compare, conjoin, conjuncts, implies, negate
from ..terms.graph import FALSE, TRUE, ZERO, Sort, Term
from ..terms.members import member


class Variable(NamedTuple):
    term: Term
    domain: Term


@dataclass(frozen=True)
class Goal:
    variables: tuple[Variable, ...] = ()
    facts: tuple[Term, ...] = ()  # a scalar's membership of its domain is among them; a vector's is not
    names: tuple[tuple[str, Term], ...] = ()  # what else evidence may call by name
    origin: tuple[tuple[str, Term], ...] = field(default=(), compare=False)  # a case that leads here; only informs

    @property
    def formula(self) -> Term:
        return conjoin(*self.facts)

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
        return replace(self, facts=_facts(formulas))

    def given(self, *formulas: Term) -> "Goal":
        return self.with_facts(*self.facts, *formulas)

    def without(self, fact: Term) -> "Goal":
        return self.with_facts(*(other for other in self.facts if other is not fact))

    def unsettled(self, condition: Term) -> Term:
        """The condition less those of its parts that are plain: true by their form, or facts already."""
        plain = {TRUE, *map(canonical, self.facts)}
        return conjoin(*(part for part in conjuncts(condition) if canonical(part) not in plain))

    def provided(self, condition: Term, conclusion: Term) -> "Goal":
        """The goal with the fact that the condition implies the conclusion."""
        return self.given(implies(self.unsettled(condition), conclusion))

    def unless_plain(self, condition: Term) -> list["Goal"]:
        """The subgoal that the condition follows from the facts, unless it is plain."""
        return [] if (rest := self.unsettled(condition)) is TRUE else [self.given(negate(rest))]

    def assume(self, formula: Term) -> "Goal":
        """The goal with one more fact, and the others simplified by it and by what then follows at once.

        Each round keeps the facts that it simplifies by, so that the goal's points stay the same.
        """
        facts, fresh = self.facts, _facts([formula])
        while fresh and FALSE not in fresh:
            known = {canonical(fact): True for fact in fresh} | {canonical(negate(fact)): False for fact in fresh}
            simpler = _facts(_simplify(fact, known) for fact in facts)
            old = set(facts)
            facts, fresh = (*(f for f in simpler if f in old), *fresh), tuple(f for f in simpler if f not in old)
        return self.with_facts(*facts, *fresh)

    def replacing(self, terms: Mapping[Term, Term], *, unrolling: bool = False) -> "Goal":
        """The goal with other terms in place of these, however its facts spell them.

        It keeps each point at which the new terms equal the old. Domains stay as they are, since the point does.
        With `unrolling`, the comprehensions whose size is then known are written out, and searched in turn.
        """
        table, ops = {canonical(old): new for old, new in terms.items()}, {old.op for old in terms}

        def step(term: Term) -> Term:
            return table.get(canonical(term), term) if term.op in ops else term

        formula = substitute(self.formula, {old.name: new for old, new in terms.items() if old.op == "var"})
        formula = rewrite(formula, step)
        return self.with_facts(rewrite(unroll(formula), step) if unrolling else formula)

    def fixing(self, values: Mapping[str, Term]) -> "Goal":
        """The goal at these values of some of its variables."""
        left = (each for each in self.variables if each.term.name not in values)
        return Goal(
            tuple(Variable(substitute(term, values), substitute(domain, values)) for term, domain in left),
            _facts(substitute(fact, values) for fact in self.facts),
            tuple((name, substitute(term, values)) for name, term in self.names),
        )


def _facts(formulas: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(conjuncts(conjoin(*formulas)))


def _simplify(formula: Term, known: Mapping[Term, bool]) -> Term:
    """Put in the truth values that are known, and resolve each abs, and min or max of two, whose branch is known."""

    def at_most(a: Term, b: Term) -> bool:
        return any(known.get(canonical(compare(op, a, b))) for op in ("<=", "<", "=="))

    def step(term: Term) -> Term:
        if term.op == "abs":
            (x,) = term.args
            return x if at_most(ZERO, x) else -x if at_most(x, ZERO) else term
        if term.op in ("min", "max") and len(term.args) == 2:
            ordered = (pair for pair in (term.args, term.args[::-1]) if at_most(*pair))
            return next((pair[term.op == "max"] for pair in ordered), term)
        if term.sort == Sort.BOOL and (truth := known.get(canonical(term))) is not None:
            return TRUE if truth else FALSE
        return term

    return rewrite(formula, step)
