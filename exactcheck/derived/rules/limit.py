"""limit: the laws of limits settle `of`, a limit or a series.

If they find its value, that takes its place, and true that of the formula that it converges. If they show that it has
none, false takes the place of that formula.
"""

from ...kernel import Rejected
from ..goal import Goal
from ..series.occurrences import elementary_part, given_way, occurrence
from ..series.settling import settled_limit
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    whole = occurrence(goal, step.binder("limit"))
    known = settled_limit(elementary_part(goal), whole)
    if known is None:
        raise Rejected("the laws of limits neither find the limit nor show that there is none")
    return [given_way(goal, step.reasons, known.truths, {whole: known.value} if known.value else {})]
