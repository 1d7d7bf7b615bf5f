"""integrable: a fact denies that terms are integrable, which is evident from their form.

So it is for a finite law, for a body that grows no faster than an exponential, and for one that is continuous
everywhere, on a bounded interval. A subgoal is left only if it is not plain that the laws are valid.
"""

from ...kernel import Goal, Rejected, negate
from ..logic.rules import absurd, using
from ..measures.evident import evident
from ..measures.subgoals import side_goal
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    theorem = next(filter(None, (evident(negate(fact)) for fact in reversed(goal.facts) if fact.height)), None)
    if theorem is None:
        raise Rejected("no fact denies an evident integrability")
    side = side_goal(goal, theorem)
    step.justify = lambda *closed: using(absurd(theorem), side.theorem(iter(closed)))
    return side.subgoals
