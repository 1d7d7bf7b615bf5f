"""Tactics that prove nothing: they look for a counterexample."""

from itertools import islice

from ...derived import Goal
from ..core import budget
from ..core.context import Context
from ..shared.counterexamples import offer
from ..shared.hints import offered_terms
from ..shared.points import simple_points

_MOST_POINTS = 40
_STEPS = 300_000


def offered_point(context: Context, goal: Goal) -> None:
    """Witnesses that give values to the claim's variables are tried as a point."""
    if context.target is context.search.claim.parsed and len(context.path) == 1:
        values = {name: x for name, x in offered_terms(context, goal).items() if name in goal.scope and not x.free}
        if values:
            offer(context, values, shrink=False)


def probe(context: Context, goal: Goal) -> None:
    if context.target is not None and len(context.path) == 1:
        with budget.share(_STEPS):
            for point in islice(simple_points(context.target), _MOST_POINTS):
                offer(context, point, bits=256)
