"""The quantifiers in which a fact ends, opened one after another."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ....derived import QUANTIFIERS, Focus, Goal, quantifiers_in
from ....kernel import (
    TRUE,
    Elaborator,
    InputError,
    Node,
    Scope,
    Term,
    body_at,
    comprehensions,
    disjoin,
    domains,
    member,
    negate,
    new_variable,
    parse,
    subterms,
)
from ...core.context import Context
from ...core.evidence import unused_name


class Written(NamedTuple):
    """A binder of the claim's text."""

    name: str
    domain: Node
    is_exists: bool


class Level(NamedTuple):
    x: Term
    domain: Term
    is_unknown: bool  # the prover picks its value. Otherwise it stands for any
    before: Goal  # what is known there
    is_constant: bool = False  # the claim asks for it, so a good value is wanted


@dataclass
class Game:
    """The unknowns are free in the goals, and not declared. Values win if every one of the goals is then absurd."""

    goal: Goal
    levels: list[Level]
    goals: list[Goal]  # the side conditions, and last what is left when all is opened
    fact: Term | None = None  # unless it is the goal's last

    @cached_property
    def unknowns(self) -> list[Level]:
        return [level for level in self.levels if level.is_unknown]

    @cached_property
    def failure(self) -> Term:
        return disjoin(*(goal.formula for goal in self.testable))

    @cached_property
    def testable(self) -> list[Goal]:
        """The goals that samples can test, without any hypothesis that they cannot."""
        goals = (goal for goal in self.goals if all(map(is_testable, goal.facts[-1:])))
        return [goal.with_facts(*filter(is_testable, goal.facts)) for goal in goals]

    @property
    def is_closed(self) -> bool:
        """Whether it only asks for one point."""
        return not self.goals[-1].variables


def is_testable(formula: Term) -> bool:
    """Whether it has no quantifier over an infinite domain."""
    parts = subterms(formula, lambda part: part.height > 0) if formula.height else ()
    return all(domains.is_finite(part.args[1]) for part in parts if part.op in ("all", "any"))


def written_binders(context: Context) -> list[Written]:
    """Those of all the claim's quantifiers, in order."""

    def binders() -> Iterator[Written]:
        tree = context.search.claim.parsed.tree
        nodes = [node for node in tree.iter_subtrees_topdown() if node.data in QUANTIFIERS]
        taken = {*context.search.claim.scope, *map(str, tree.scan_values(lambda _: True))}
        for node in nodes:
            if node.data == "eventually":
                taken.add(start := unused_name("N", taken))
                yield Written(start, parse("(1..inf)", "term"), True)
                yield Written(str(node.children[0]), parse(f"({start}..inf)", "term"), False)
            else:
                pairs = (binder.children for binder in node.children[0].children)
                yield from (Written(str(name), domain, node.data.startswith("exists")) for name, domain in pairs)

    return context.cached(written_binders, lambda: list(binders()))


def is_nested(context: Context) -> bool:
    """Whether the claim has more quantifiers than a `forall` or an `eventually` in front."""
    statement = context.search.claim.parsed
    return len(written_binders(context)) > len(statement.binders) + (statement.kind == "eventually")


def game_of(context: Context, goal: Goal, fact: Term) -> Game | None:
    """For a fact that ends in a quantifier which the claim writes as one, or which cannot be written out."""
    game, scope = Game(goal, [], [], None if fact is goal.facts[-1] else fact), goal.scope
    while quantifiers_in(fact):
        focus = Focus(goal, fact)
        if (quantifier := focus.quantifier).op not in ("all", "any"):
            break
        written = _written_as(context, domain := quantifier.args[1], scope)
        if written is None and is_testable(quantifier):
            break
        name = written.name if written else unused_name("x", {*scope, *context.search.claim.scope})
        scope[name] = x = new_variable(name, domain)
        game.goals += focus.sides
        game.levels.append(Level(x, domain, quantifier.op == "all", focus.goal, bool(written and written.is_exists)))
        if quantifier.op == "all":
            game.goals.append(focus.goal.given(negate(member(x, domain))))
        goal = (focus.goal if quantifier.op == "all" else focus.goal.declare(x, domain)).given(body_at(quantifier, x))
        fact = goal.facts[-1] if goal.facts else TRUE
    game.goals.append(goal)
    return game if game.levels else None


def _written_as(context: Context, domain: Term, scope: Scope) -> Written | None:
    """Terms do not keep their bound names, so it is the first binder with this domain that is not yet open."""
    for written in (each for each in written_binders(context) if each.name not in scope):
        with suppress(InputError):
            names = {**context.search.claim.scope, **context.fixed, **scope}
            if comprehensions.domain(Elaborator(), written.domain, names).term is domain:
                return written
    return None
