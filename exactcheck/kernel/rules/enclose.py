"""enclose: on the box that the facts give, enclosures show one of them to be false.

With `boxes`, the box may be halved into at most that many, and each needs a false fact of its own.
With `shows`, the inequality that is to be shown is first written in that form.
"""

from ..analysis.cover import open_box
from ..analysis.shows import restated
from ..errors import Rejected
from ..goals.goal import Goal
from ..goals.step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    if (box := open_box(restated(goal, step), step.take("boxes", int, 1))) is not None:
        where = ", ".join(f"{term} in {span}" for term, span in box.items())
        raise Rejected(f"no fact is shown to be false where {where or 'the variables are free'}"[:400])
    return []
