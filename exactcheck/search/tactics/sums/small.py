"""Counterexamples: the goal at small sizes, the least first."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ....derived import Goal, bounds_form, fixing
from ....kernel import BINDERS, Term, add, call, compare, disjoin, number, subterms
from ...core.context import Context
from ..arithmetic.combine import refutation
from ..enumerate import few_cases
from ..evaluate import closed_facts
from .direct import oracle_of
from .occurrences import exponent_variables, size_variables
from .oracle import Model, Oracle

_FEW_SETTINGS, _MOST_SETTINGS = 3, 24
_STEPS = 500_000
_LARGEST = 10_000


def in_turn(context: Context, goal: Goal) -> None:
    _try(context, goal, goal.facts, _MOST_SETTINGS)


def where_stuck(context: Context, goal: Goal) -> None:
    """At the least sizes that are left by what the search for a proof has shown."""
    _try(context, goal, oracle_of(context).satisfiable or goal.facts, _FEW_SETTINGS)


def _try(context: Context, goal: Goal, known: Sequence[Term], most: int) -> None:
    """It stops at a setting that is undecided or costly, since larger ones would be worse."""
    for values in islice(_settings(oracle_of(context), goal, known), most if context.target else 0):
        inner, case = context.whole().fixing(values), fixing(goal, values)
        if not (inner.using(closed_facts, few_cases).attempt(case) or refutation(inner, case, _STEPS)):
            return


def _settings(oracle: Oracle, goal: Goal, known: Sequence[Term]) -> Iterator[dict[str, Term]]:
    """Values of the sizes that the known facts allow, the least first."""
    sizes, facts = list(dict.fromkeys([*size_variables(goal), *exponent_variables(goal)])), [*filter(_is_linear, known)]
    while (values := _least(oracle, facts, sizes)) is not None:
        yield {size.name: value for size, value in zip(sizes, values, strict=True)}
        facts.append(disjoin(*(compare("!=", *pair) for pair in zip(sizes, values, strict=True))))


def _is_linear(fact: Term) -> bool:
    parts = subterms(bounds_form(fact), lambda part: part.op not in BINDERS)
    return not any(
        part.op == "pow" or (part.op == "mul" and sum(bool(a.free) for a in part.args) > 1) for part in parts
    )


def _least(oracle: Oracle, facts: Sequence[Term], sizes: Sequence[Term]) -> list[Term] | None:
    """Values that meet the facts, with the least total of absolute values that a bisection finds."""
    total = add(*(call("abs", size) for size in sizes))
    facts, best, low, high = [*facts, compare("<=", total, _LARGEST)], None, 0, _LARGEST
    while low <= high:
        middle = min(2 * low + 1, (low + high) // 2)
        if isinstance(model := oracle.check([*facts, compare("<=", total, middle)]), Model):
            best, high = model, middle - 1
        else:
            low = middle + 1
    return None if best is None else [number(best.value(size) or 0) for size in sizes]
