"""Tactics that prove nothing: they look for a counterexample."""

from itertools import islice

from ...derived import Goal
from ...kernel import Json, LimitExceeded, Statement, limits
from ..core import budget
from ..core.context import Context, GaveUp
from ..shared.counterexamples import offer
from ..shared.falsifier import falsifier_of
from ..shared.hints import offered_terms
from ..shared.points import simple_points

_MOST_POINTS, _DRAWS = 40, 32
_STEPS = 300_000
_STEPS_AT_LAST, _ROUNDS_AT_LAST = 700_000, 25


def offered_point(context: Context, goal: Goal) -> None:
    """Witnesses that give values to the claim's variables are tried as a point."""
    if context.target is context.search.claim.parsed and len(context.path) == 1:
        values = {name: x for name, x in offered_terms(context, goal).items() if name in goal.scope and not x.free}
        if values:
            offer(context, values, shrink=False)


def by_sampling(context: Context, goal: Goal) -> None:
    """Before any long search: the simplest points, and a few random ones."""
    if (target := context.target) is None or not target.binders or (by_sampling, target) in context.search.memo:
        return
    context.search.memo[by_sampling, target] = True
    context = context.testing(target)
    with budget.share(_STEPS):
        for point in islice(simple_points(target), _MOST_POINTS):
            offer(context, point, bits=256)
    sample(context, target, _STEPS // 3, rounds=1)


def sample(context: Context, statement: Statement, steps: float, rounds: int) -> None:
    """Raises Counterexample. Each call goes on to new points, and to larger sizes."""
    with budget.share(steps):
        for _ in range(rounds if statement.binders else 0):
            for point in falsifier_of(context, statement).failures(_DRAWS):
                offer(context.testing(statement), point)


def established(context: Context, statement: Statement) -> Json:
    """`establish`, with a longer look for a counterexample before it gives up."""
    try:
        return context.refunded(lambda: context.establish(statement))
    except (GaveUp, LimitExceeded):
        with limits.budget(int(_STEPS_AT_LAST * context.search.effort)):
            sample(context, statement, budget.left(), rounds=int(_ROUNDS_AT_LAST * context.search.effort))
        raise
