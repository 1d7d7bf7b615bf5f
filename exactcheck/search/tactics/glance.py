"""A short try at a polynomial claim, which takes less time than sampling it would."""

from ...derived import Goal
from ...kernel import Json, Sort
from ..core import budget
from ..core.context import Context
from .analysis.boxes import enclosed_if_small
from .arithmetic.combine import at_a_glance, is_algebraic

_STEPS = 40_000


def before_sampling(context: Context, goal: Goal) -> Json | None:
    """For a claim in real numbers alone. It leaves counterexamples to the samples, which are simpler."""
    least = 2 if context.search.hints.given else 1  # in one variable, what may be cited comes first
    is_plain = len(goal.variables) >= least and all(x.sort == Sort.REAL and not x.rank for x, _ in goal.variables)
    if len(context.path) > 1 or context.search.hints.lemmas or not is_plain or not is_algebraic(goal):
        return None
    with budget.share(_STEPS):
        return enclosed_if_small(context, goal) or at_a_glance(context, goal)
    return None
