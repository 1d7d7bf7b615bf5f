"""integrable: a fact denies that terms are integrable, which is evident from their form.

So it is for a finite law, for a body that grows no faster than an exponential, and for one that is continuous
everywhere, on a bounded interval. Otherwise the last fact's body is taken monomial by monomial, and a product over
independent entries factor by factor. The subgoal, unless it is plain, is that the laws are valid and these parts
integrable.
"""

from ...kernel import Rejected, negate
from ..goal import Goal
from ..logic.rules import absurd, using
from ..measures.evident import evident, is_about_integrability
from ..measures.independence import finite_by_factors
from ..measures.subgoals import side_goal
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    theorem = next(filter(None, (evident(negate(fact)) for fact in reversed(goal.facts) if fact.height)), None)
    if theorem is None and goal.facts and is_about_integrability(denied := negate(goal.facts[-1])):
        theorem = finite_by_factors(denied)
    if theorem is None or negate(goal.facts[-1]) in theorem.hypotheses:
        raise Rejected("no fact denies an evident integrability")
    side = side_goal(goal, theorem)
    step.justify = lambda *closed: using(absurd(theorem), side.theorem(iter(closed)))
    return side.subgoals
