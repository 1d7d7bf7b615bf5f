"""From values for a game's unknowns to the steps that open its quantifiers, and to a proof."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from decimal import Decimal

from ....derived import show
from ....kernel import (
    FALSE,
    MINUS_ONE,
    Binder,
    Goal,
    Json,
    Statement,
    Term,
    Value,
    at,
    conjoin,
    conjuncts,
    member,
    negate,
    number,
    substitute,
    subterms,
)
from ...core.context import Context, Counterexample, GaveUp
from ...core.evidence import above, written
from .prefix import Game, Level, is_testable

Values = Mapping[str, Term]
Finish = Callable[[Context, Goal], Json | None]


def as_statement(context: Context, goal: Goal) -> Statement:
    """The statement that the goal is absurd, for the sampler to test."""
    statement = copy(context.search.claim.parsed)
    statement.kind, statement.binders = "forall", [Binder(x, Value(domain), None) for x, domain in goal.variables]
    statement.where_tree = statement.body_tree = None
    inside = {part for x, domain in goal.variables if not x.rank for part in conjuncts(member(x, domain))}
    facts = [fact for fact in goal.facts if fact not in inside]
    statement.where, statement.body = Value(conjoin(*facts[:-1])), Value(negate(conjoin(*facts[-1:])))
    return statement


def afresh(context: Context, goal: Goal) -> Json:
    """A proof by the whole table, as if the goal were a claim. Raises GaveUp, or Counterexample with a point of it."""
    target = as_statement(context, goal) if is_testable(goal.formula) else None
    inner = Context(context.search, context.search.table, target, outer=(*context.outer, *context.path))
    return inner.prove_part(goal)


def proof_of(context: Context, goal: Goal) -> Json | None:
    with suppress(GaveUp, Counterexample):
        return afresh(context, goal)
    return None


def with_values(goal: Goal, values: Values) -> Goal:
    variables = tuple(x._replace(domain=substitute(x.domain, values)) for x in goal.variables)
    return Goal(variables, (), goal.names).given(substitute(goal.formula, values))


def resolved(values: Values) -> dict[str, Term]:
    """Without the earlier unknowns in the later ones' values."""
    found: dict[str, Term] = {}
    for name, value in values.items():
        found[name] = substitute(value, found)
    return found


def text_for(value: Term) -> str:
    """A number with a short decimal is written so: 2.17 reads better than 217/100."""
    if value.op == "number" and value.data.q > 4 and re.fullmatch(r"-?\d{1,9}/\d{1,9}", str(value.data)):
        decimal = Decimal(int(value.data.p)) / int(value.data.q)
        return f"{decimal:f}" if 10**9 % value.data.q == 0 else show(value)
    rounded_up = (x for x in subterms(value) if x.op == "mul" and x.args[0] is MINUS_ONE and (-x).op == "floor")
    return show(value, {f"ceil({show(-(-x).args[0])})": x for x in rounded_up if x.free <= value.free})


def opening(levels: Sequence[Level], values: Values) -> list[Json]:
    return [
        {"rule": "exhibit", "name": level.x.name, "value": text_for(values[level.x.name])}
        if level.is_unknown
        else {"rule": "fix", "name": level.x.name}
        for level in levels
    ]


def played(context: Context, game: Game, steps: Sequence[Json], finish: Finish = afresh) -> Json | None:
    """The steps, each below the one before, with proofs of what they leave. The last goal is taken first."""
    goal, taken = game.goal, []
    for step in steps:
        if FALSE in goal.facts:
            break
        step = {**step, "fact": written(game.fact, goal)} if game.fact and game.fact in goal.facts else step
        if (subgoals := context.subgoals(goal, step)) is None:
            return None
        taken.append((step, subgoals[:-1]))
        goal = subgoals[-1]
    proof = finish(context, goal)
    for step, sides in reversed(taken):
        proofs = [proof and proof_of(context, side) for side in sides]
        if proof is None or None in proofs:
            return None
        proof = above(step, [*filter(None, proofs), proof])
    return proof


def with_terms(context: Context, game: Game, values: Values) -> Json | None:
    """Raises GaveUp or Counterexample for the goal that is left."""
    entries = {
        show(entry): show(value)
        for level in game.unknowns
        for entry, value in _entries(level.x, values[level.x.name])
        if level.x.rank
    }

    def by_entries(context: Context, goal: Goal) -> Json | None:
        step = {"rule": "rewrite", "terms": entries}
        subgoals = context.subgoals(goal, step)
        return subgoals and above(step, [afresh(context, each) for each in subgoals]) or None

    return played(context, game, opening(game.levels, values), by_entries if entries else afresh)


def _entries(array: Term, value: Term) -> Iterator[tuple[Term, Term]]:
    if not value.rank:
        yield array, value
    elif value.op == "list":
        for index, entry in enumerate(value.args, 1):
            yield from _entries(at(array, number(index)), entry)
