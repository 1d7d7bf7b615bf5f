"""The ways into the sections for sums. That the claim is defined is shown apart, since it would hinder an induction."""

from contextlib import suppress

from ....derived import Goal
from ....kernel import Json, Rejected, Term, disjoin, negate, subterms
from ...core import budget
from ...core.context import Context, GaveUp
from .direct import by_parts, by_skolemising
from .numbers import by_numbers
from .occurrences import exponent_variables, is_polynomial, symbolic_domains

_FOR_DEFINEDNESS = 1_000_000


def over_vectors(context: Context, goal: Goal) -> Json | None:
    """For a goal with a comprehension of symbolic size, in which induction is an unlikely way."""
    return _settle(context, goal) if symbolic_domains(goal) and not _is_recursive(context, goal) else None


def over_functions(context: Context, goal: Goal) -> Json | None:
    """`over_vectors`, where some term of a sum is more than a polynomial."""
    totals = (part for fact in goal.facts[-1:] for part in subterms(fact) if part.op == "sum")
    return None if all(is_polynomial(total.args[2], total.args[0]) for total in totals) else over_vectors(context, goal)


def over_recursions(context: Context, goal: Goal) -> Json | None:
    return _settle(context, goal) if symbolic_domains(goal) and _is_recursive(context, goal) else None


def over_exponents(context: Context, goal: Goal) -> Json | None:
    """For a goal with no such comprehension, but with an integer variable in an exponent or a factorial."""
    return _settle(context, goal) if exponent_variables(goal) and not symbolic_domains(goal) else None


def _settle(context: Context, goal: Goal) -> Json | None:
    if any(name.startswith("sums.") for name in context.path[:-1]):
        return None
    undefined = _undefined(context)
    if undefined in goal.facts:
        return _defined(context, goal)
    for fact in goal.facts:
        if fact.op == "or" and fact.args[0] is undefined:
            return by_parts(context, goal, fact, {undefined: _defined, disjoin(*fact.args[1:]): Context.prove})
    return context.prove(goal)


def _undefined(context: Context) -> Term:
    return negate((context.target or context.search.claim.parsed).body.defined)


def _defined(context: Context, goal: Goal) -> Json:
    with budget.share(_FOR_DEFINEDNESS), suppress(GaveUp, Rejected):
        return by_skolemising(context, goal)
    with budget.share(_FOR_DEFINEDNESS), suppress(GaveUp, Rejected):
        if goal.facts[-1] is _undefined(context):
            return by_numbers(context, goal)
    return context.prove(goal)


def _is_recursive(context: Context, goal: Goal) -> bool:
    """Whether there is a product, no vector, or a vector's entry at a shifted index."""
    undefined = _undefined(context)
    parts = list(subterms(goal.formula, lambda part: part is not undefined))
    indices = [part.args[1] for part in parts if part.op == "at" and not part.args[1].height]
    return not indices or any(part.op == "prod" for part in parts) or any(index.op == "add" for index in indices)
