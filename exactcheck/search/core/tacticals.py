"""Tactics that are made from other tactics."""

from dataclasses import replace
from functools import wraps

from ...derived import Goal
from ...kernel import Json
from . import budget
from .context import Context, Tactic, name_of


def within(fraction: float, tactic: Tactic) -> Tactic:
    """It may spend only so much of what is left."""

    @wraps(tactic)
    def limited(context: Context, goal: Goal) -> Json | None:
        with budget.share(steps := fraction * budget.left()):
            try:
                return tactic(context, goal)
            finally:
                context.search.is_cut_short |= steps > budget.STEPS / 4 and budget.left() < steps / 50
        return None

    return limited


def once(tactic: Tactic) -> Tactic:
    """It is not asked about its own subgoals and lemmas."""

    @wraps(tactic)
    def guarded(context: Context, goal: Goal) -> Json | None:
        return None if name_of(tactic) in context.outer + context.path[:-1] else tactic(context, goal)

    return guarded


def section(entry: Tactic, *tactics: Tactic) -> Tactic:
    """The entry hands its goal, as the root, to these tactics in place of the whole table."""

    @wraps(entry)
    def entered(context: Context, goal: Goal) -> Json | None:
        return entry(replace(context.whole(), tactics=tactics, root=goal), goal)

    return entered


def thorough(tactic: Tactic) -> Tactic:
    """It tries its unlikely steps too."""
    return wraps(tactic)(lambda context, goal: tactic(replace(context, round=1), goal))
