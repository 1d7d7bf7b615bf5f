"""From values for a game's unknowns to the steps that open its quantifiers, and to a proof."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from decimal import Decimal

from ....derived import Goal, canonical, show
from ....kernel import (
    FALSE,
    MINUS_ONE,
    Binder,
    Json,
    Statement,
    Term,
    Value,
    at,
    compare,
    conjoin,
    conjuncts,
    flattened,
    implies,
    member,
    negate,
    number,
    read_term,
    substitute,
    subterms,
)
from ...core import budget
from ...core.context import Context, Counterexample, GaveUp
from ...core.evidence import above, written
from ..arithmetic.combine import refutation
from ..sums.lemmas import is_transcendental
from .prefix import Game, Level, is_testable
from .solving import solutions

_PLAIN = ("<", "<=", "==", "add", "mul", "number", "var")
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


def by_way_of(context: Context, goal: Goal, steps: Sequence[Term]) -> Json | None:
    """Prove each formula from the plain facts about its own variables. The goal should then follow by algebra."""
    if not steps:
        return refutation(context.testing(None), goal, budget.left() // 3) or proof_of(context, goal)
    names, text = steps[0].free, written(negate(steps[0]), goal)
    _, holds = context.search.driver.apply(goal, split := {"rule": "cases", "first": [text]})
    plain = (fact for fact in goal.facts if fact.op == "all" or all(part.op in _PLAIN for part in subterms(fact)))
    facts = [*(fact for fact in plain if fact.free <= names), read_term(text, goal.scope, "formula").term]
    alone = Goal(tuple(each for each in goal.variables if each.term.name in names), (), goal.names).given(*facts)
    rest = (first := proof_of(context, alone)) and by_way_of(context, holds, steps[1:])
    return above(split, [first, rest]) if first and rest else None


def _at_least_tolerance(goal: Goal) -> list[Term]:
    """That |x - a| < min(1, eps/5) gives f(x) < eps comes to this: f(x) <= 5*|x - a| where |x - a| < 1."""
    failure = flattened("or", goal.facts[-1])[-1] if goal.facts else FALSE
    if failure.op == "<=" and (eps := failure.args[0]).op == "var" and is_transcendental(failure):
        for near, radius in (fact.args for fact in goal.facts[:-1] if fact.op == "<" and fact.args[0].op == "abs"):
            radii = radius.args if radius.op == "min" else (radius,)
            known = [*goal.facts[:-1], *(compare("<", near, each) for each in radii)]
            caps = conjoin(*(fact for fact in known if eps.name not in fact.free))
            for each in (each for each in radii if eps.name in each.free):
                for tolerance in solutions(each, near, eps):
                    inverse = implies(compare("<", near, each), compare("<", tolerance, eps))
                    bound = implies(caps, compare("<=", failure.args[1], tolerance))
                    return [bound, inverse] if is_transcendental(inverse) else [bound]
    return []


def _at_threshold(context: Context, goal: Goal) -> Json | None:
    """For n >= 2*k^2, the worst k may be sqrt(n/2). That leaves an inequality in n alone."""
    if len(goal.variables) != 2 or len(goal.facts) < 2 or not is_transcendental(goal.facts[-1]):
        return None
    (k, _), (n, _), guard, failure = *goal.variables, goal.facts[-2], flattened("or", goal.facts[-1])[-1]
    sides = [side for side in failure.args if k.name in side.free] if failure.op in ("<", "<=") else []
    if guard.op != "<=" or guard.args[1] is not n or len(sides) != 1 or sides[0].height:
        return None
    for worst in solutions(guard.args[0], n, k)[:1]:
        at_worst, is_greater = substitute(sides[0], {k.name: worst}), sides[0] is failure.args[1]
        between = implies(guard, compare("<=" if is_greater else ">=", sides[0], at_worst))
        alone = implies(compare(">=", n, 2), negate(substitute(failure, {k.name: worst})))
        with budget.share(budget.left() * 3 // 4):
            return by_way_of(context, goal, [alone, between])
    return None


def with_values(goal: Goal, values: Values) -> Goal:
    variables = tuple(x._replace(domain=substitute(x.domain, values)) for x in goal.variables)
    return Goal(variables, (), goal.names).given(substitute(goal.formula, values))


def resolved(values: Values) -> dict[str, Term]:
    """Without the earlier unknowns in the later ones' values."""
    found: dict[str, Term] = {}
    for name, value in values.items():
        term = substitute(value, found)
        found[name] = term if term is value or term.rank else min(term, canonical(term), key=lambda x: len(show(x)))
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


def played(context: Context, game: Game, steps: Sequence[Json], finish: Finish) -> Json | None:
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
    proof = _unguarded(context, goal, finish)
    for step, sides in reversed(taken):
        proofs = [proof and proof_of(context, side) for side in sides]
        if proof is None or None in proofs:
            return None
        proof = above(step, [*filter(None, proofs), proof])
    return proof


def _unguarded(context: Context, goal: Goal, finish: Finish) -> Json | None:
    """A `where` stands in each alternative of the last fact, if its body may be undefined. It becomes a fact."""
    cases = [conjuncts(each) for fact in goal.facts[-1:] for each in flattened("or", fact)]
    guard = next((x for x in cases[0] if all(x in each for each in cases)), None) if len(cases) > 1 else None
    step = guard and {"rule": "cases", "on": written(guard, goal)}
    if not step or not (subgoals := context.subgoals(goal, step)) or goal.facts[-1] in subgoals[0].facts:
        return finish(context, goal)
    met, unmet = subgoals
    proofs = [_unguarded(context, met, finish), proof_of(context, unmet)]
    return None if None in proofs else above(step, [*filter(None, proofs)])


def with_terms(context: Context, game: Game, values: Values) -> Json | None:
    """Raises GaveUp or Counterexample for the goal that is left."""
    entries = {
        show(entry): show(value)
        for level in game.unknowns
        for entry, value in _entries(level.x, values[level.x.name])
        if level.x.rank
    }

    def finish(context: Context, goal: Goal) -> Json | None:
        if not entries:
            if steps := _at_least_tolerance(goal):
                return by_way_of(context, goal, steps)
            return _at_threshold(context, goal) or afresh(context, goal)
        step = {"rule": "rewrite", "terms": entries}
        subgoals = context.subgoals(goal, step)
        return subgoals and above(step, [afresh(context, each) for each in subgoals]) or None

    return played(context, game, opening(game.levels, values), finish)


def _entries(array: Term, value: Term) -> Iterator[tuple[Term, Term]]:
    if not value.rank:
        yield array, value
    elif value.op == "list":
        for index, entry in enumerate(value.args, 1):
            yield from _entries(at(array, number(index)), entry)
