"""The integrals of a goal, and steps that name one."""

from collections.abc import Container
from typing import Any

from ....derived import Goal, Integrand, background, normal_integrand
from ....kernel import ZERO, Json, Sort, Term, body_at, compare, reals, subterms, variable
from ...core.argument import Argument, Prover
from ...core.context import Context
from ...core.evidence import unused_name
from .setting import Stuck, side

Key = tuple[str, Term, Term]  # what the spellings of one integral share
_MEASURES = ("interval", "normal", "uniform", "smooth", "gauss_hermite")


def is_ours(binder: Term) -> bool:
    """An integral, or its being integrable, over an interval or for one draw from a continuous law or a Gauss rule."""
    if binder.op not in ("integral", "integrable") or binder.args[1].sort == Sort.LAW or binder.args[0].rank:
        return False
    parts = subterms(binder.args[1], lambda part: part.sort == Sort.DISTRIBUTION)
    return any(part.op in _MEASURES for part in parts)


def integrals_in(term: Term, goal: Goal) -> list[Term]:
    """The outermost of ours that hold no variable but the goal's."""

    def is_found(part: Term) -> bool:
        return is_ours(part) and part.free <= goal.scope.keys()

    return [part for part in subterms(term, lambda part: bool(part.height) and not is_found(part)) if is_found(part)]


def pending(goal: Goal, but: Container[Key] = ()) -> list[Term]:
    """Its integrals, and then the questions of convergence."""
    found = (each for each in integrals_in(goal.formula, goal) if key_of(each) not in but)
    return sorted(found, key=lambda each: each.op != "integral")


def beside(goal: Goal, binder: Term) -> set[Key]:
    """What the goal holds but for this integral and its convergence."""
    return {key_of(each) for each in pending(goal)} - {key_of(binder), ("integrable", *normal_integrand(binder))}


def key_of(binder: Term) -> Key:
    return binder.op, *normal_integrand(binder)


def opened(binder: Term, goal: Goal) -> Integrand:
    x = variable(unused_name("t", goal.scope), Sort.REAL)
    return Integrand(x, binder.args[1], body_at(binder, x))


def taken(argument: Argument, rule: str, binder: Term, fields: dict[str, Any]) -> Argument:
    subject = binder if binder.op == "integral" else compare("<", ZERO, binder)
    longer = argument.then(rule, {"of": subject, "name": unused_name("t", argument.goal.scope), **fields}, side)
    if longer.goal == argument.goal:
        raise Stuck
    return longer


def holding(context: Context, goal: Goal, term: Term) -> Argument:
    """An argument that only shows what steps make of the term."""
    unknown = variable(unused_name("unknown", goal.scope), Sort.REAL)
    return Argument(context, background(goal).declare(unknown, reals()).given(compare("==", unknown, term)))


def held(argument: Argument) -> Term:
    unknown = next(x for x, _ in reversed(argument.goal.variables) if x.name.startswith("unknown"))
    return next(fact.args[1] for fact in argument.goal.facts if fact.args[:1] == (unknown,))


def alone(context: Context, goal: Goal) -> Json:
    """For a side goal that its last fact states, and that needs no other fact about an integral."""
    kept = {*background(goal).facts, *goal.facts[-1:]}
    if len(kept) == len(goal.facts):
        return side(context, goal)
    return only(Argument(context, goal), kept).closed_by(side)


def only(argument: Argument, facts: Container[Term]) -> Argument:
    places = [place for place, fact in enumerate(argument.goal.facts, 1) if fact in facts]
    return argument.then("keep", {"facts": places})


def named(argument: Argument, integral: Term, span: Term, prover: Prover = alone) -> Argument:
    """With a new variable in the integral's place, of which no more is known than that it lies in the span."""
    name = unused_name("value", argument.goal.scope)
    return argument.then("substitute", {"term": integral, "new": name, "is": integral, "in": span, "as": name}, prover)


def as_numbers(context: Context, goal: Goal) -> Json:
    """The goal's integrals are only unknown numbers here."""
    if proof := context.by(goal, {"rule": "combine"}):
        return proof
    argument = Argument(context, goal)
    for fact in (fact for fact in goal.facts if fact.op == "==" and is_ours(fact.args[0]) and not fact.args[1].height):
        argument = argument.then("rewrite", {"terms": {fact.args[0]: fact.args[1]}}, side)
    while integrals := [each for each in pending(argument.goal) if each.op == "integral"]:
        argument = named(argument, integrals[0], reals())
    return argument.closed_by(side)
