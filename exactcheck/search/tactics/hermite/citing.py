"""The tactics. Instances of the lemmas become facts, and arithmetic does the rest."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from ....derived import Goal
from ....kernel import ZERO, Json, Term, call, subterms
from ...core import budget
from ...core.argument import Argument
from ...core.context import Context, GaveUp
from ...core.evidence import unused_name
from ..arithmetic.combine import refutation
from ..logic import by_alternatives
from . import instances
from .instances import Instance, arguments, is_symbolic, uses

QUICKLY = 600_000  # steps
_DEEPEST = 5


def is_its_kind(context: Context, goal: Goal) -> bool:
    """A goal that is left once the lemmas have been cited is not."""
    if _with_whole_table.__name__ in context.path or context.path.count(context.path[-1]) > _DEEPEST:
        return False
    return any(map(is_symbolic, subterms(goal.formula)))


def by_lemmas(context: Context, goal: Goal) -> Json | None:
    if not is_its_kind(context, goal):
        return None
    if (last := goal.facts[-1]).op == "or":
        return by_alternatives(context, goal, last, last.args)
    argument = _opened(Argument(context.testing(None), goal))
    formula = argument.goal.formula
    wide = instances.widened(formula)
    plain = [*instances.identities(formula), *instances.moments(formula)]
    near, far = [*plain, *instances.order(formula)], [*plain, *instances.order(wide)]
    selections = (
        near,
        [*near, *instances.gaps(formula)],
        [*near, *instances.bounds(formula)],
        far,
        [*far, *instances.gaps(wide)],
        [*far, *instances.bounds(wide)],
    )
    attempts = [citing(argument, each) for each in dict.fromkeys(tuple(dict.fromkeys(x)) for x in selections) if each]
    for attempt in attempts:
        with suppress(GaveUp), budget.share(QUICKLY):
            return attempt.closed_by(arithmetic)
    for attempt in attempts:
        with suppress(GaveUp), budget.share(budget.left() // 3):
            return attempt.closed_by(lambda context, rest: _with_whole_table(context, rest, last))
    return None


def _opened(argument: Argument) -> Argument:
    """With a name for each index that is said to exist, that of a zero among them, and weighted sums split.

    What is said of every weight is said of the first.
    """
    goal = argument.goal
    for n, t in arguments("He", goal.formula) if any(part.op == "node" for part in subterms(goal.formula)) else ():
        if t.op != "node" and any(fact.op == "==" and {*fact.args} == {call("He", n, t), ZERO} for fact in goal.facts):
            argument = argument.then("lemma", {"name": "hermite zeros are nodes", "at": {"n": n, "t": t}}, arithmetic)
    opened = set[Term]()
    while fact := next((each for each in argument.goal.facts if each.op == "any" and each not in opened), None):
        opened.add(fact)
        if fact.args[1].op == "range":
            argument = argument.then("witness", {"of": fact, "name": unused_name("i", argument.goal.scope)}, arithmetic)
    for claim in uses("all", argument.goal.formula):
        if claim.args[1].op == "range" and any(part.op == "weight" for part in subterms(claim)):
            argument = argument.then("instance", {"of": claim, "at": [claim.args[1].args[0]]})
    for total in uses("sum", argument.goal.formula):
        if total.args[1].op == "range" and any(part.op == "node" for part in subterms(total)):
            argument = argument.then("linear", {"of": total}, arithmetic)
    return argument


def citing(argument: Argument, chosen: Iterable[Instance]) -> Argument:
    points: dict[str, list[dict[str, Term]]] = {}
    for name, *values in chosen:
        if lemma := argument.context.search.driver.citable_lemma(name):
            points.setdefault(name, []).append(dict(zip(lemma.names, values, strict=True)))
    for name, each in points.items():
        argument = argument.then("lemma", {"name": name, "instances": each})
    return argument


def arithmetic(context: Context, goal: Goal) -> Json:
    if (proof := refutation(context, goal, budget.left())) is None:
        raise GaveUp
    return proof


def _with_whole_table(context: Context, goal: Goal, denial: Term) -> Json:
    inner = replace(context.whole(), path=(*context.path, _with_whole_table.__name__))
    return inner.prove_from(goal, sorted(goal.facts, key=lambda fact: fact is denial))
