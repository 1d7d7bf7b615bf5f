"""converges: `of`, a series or the limit of a sequence, converges by the comparison test, or as an alternating series.

A new variable `name` takes its place, with the fact that the sequence tends to it. That it converges becomes true.
"""

from functools import cache, partial

from ...kernel import Rejected, body_at, converges, tends
from ..goal import Goal
from ..series.convergence import Convergence
from ..series.occurrences import elementary_part, naming, occurrence
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    whole = occurrence(goal, step.binder("limit"))
    tails = Convergence(elementary_part(goal), whole)
    term = body_at(whole, tails.y)
    if (found := tails.convergence(term)) is None:
        raise Rejected("no test shows that it converges")
    proof = cache(lambda: tails.grounded(found()))
    return [naming(goal, step, whole, {converges(tails.y, term): proof}, partial(tends, tails.y, term), proof)]
