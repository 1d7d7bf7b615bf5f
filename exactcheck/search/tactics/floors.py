"""Floors of a term and of its multiple, as two neighbouring scales of a grid have."""

from itertools import permutations

from ...derived import PLAIN, Goal
from ...kernel import BINDERS, Json, Term, compare, conjoin, fmpq, subterms
from ..core.argument import Argument
from ..core.context import Context, GaveUp
from ..core.evidence import above, written
from .arithmetic.combine import refutation

_RATIOS = range(2, 5)
_MOST_FLOORS = 6
_STEPS = 100_000


def by_digit(context: Context, goal: Goal) -> Json | None:
    """floor(k*u) is k*floor(u) plus a digit, which the fractional part of u decides."""
    parts = subterms(conjoin(*goal.facts[-1:]), lambda part: part.op not in BINDERS)
    floors = [part for part in parts if part.op == "floor" and part.free][:_MOST_FLOORS]
    for coarse, fine in permutations(floors, 2):
        if k := next((k for k in _RATIOS if not PLAIN.polynomial(fine.args[0] - k * coarse.args[0])), None):
            cuts = [compare("<", coarse.args[0], coarse + fmpq(digit, k)) for digit in range(1, k)]
            step = {"rule": "cases", "first": [written(cut, goal) for cut in cuts]}
            cases = enumerate(context.search.driver.apply(goal, step))
            return above(step, [_with_value(context, goal, case, fine, k * coarse + digit) for digit, case in cases])
    return None


def _with_value(context: Context, goal: Goal, case: Goal, floor: Term, value: Term) -> Json:
    known = [fact for fact in case.facts if fact not in goal.facts]

    def linearly(context: Context, side: Goal) -> Json:
        if (proof := refutation(context.testing(None), side.with_facts(*known, side.facts[-1]), _STEPS)) is None:
            raise GaveUp
        return proof

    def with_denial_last(context: Context, rest: Goal) -> Json:
        return context.prove_from(rest, [*known, *(fact for fact in rest.facts if fact not in known)])

    return Argument(context, case).then("rewrite", {"terms": {floor: value}}, linearly).closed_by(with_denial_last)
