"""enclose: on the box that the facts give, enclosures show one of them to be false.

With `boxes`, the box may be halved into at most that many, and each needs a false fact of its own.
With `order`, a fact in one variable may be shown false by its Taylor form of that order.
With `shows`, the inequality that is to be shown is first written in that form.
"""

from ...kernel import Rejected, require
from ..analysis.cover import cover
from ..analysis.shows import restated
from ..goal import Goal
from ..step import Step
from ..wording.printer import show


def check(goal: Goal, step: Step) -> list[Goal]:
    require((order := step.take("order", int, 0)) in (0, 2, 4, 6, 8), "the order must be 2, 4, 6 or 8")
    found = cover(restated(goal, step), step.take("boxes", int, 1), step.reasons, order)
    if isinstance(found, dict):
        where = ", ".join(f"{show(term)} in {span}" for term, span in found.items())
        raise Rejected(f"no fact is shown to be false where {where or 'the variables are free'}"[:400])
    step.justify = found
    return []
