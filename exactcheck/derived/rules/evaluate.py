"""evaluate: the facts that hold no variable are not all true. With `bits`, that one precision must show it."""

from ...kernel import Rejected, Term, Theorem, assume, conjoin, enclose, negate
from ..goal import Goal
from ..kept import kept
from ..logic.rules import absurd
from ..normal.evaluating import EvaluatesToFalse, evaluated
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    formula = conjoin(*(fact for fact in goal.facts if not fact.free))
    if "bits" in step:
        theorem = absurd(assume(formula), enclose(negate(formula), (), step.take("bits", int)))
    else:
        theorem = _false(formula)
    step.justify = lambda: theorem
    return []


@kept
def _false(formula: Term) -> Theorem:
    try:
        return absurd(assume(formula), evaluated(negate(formula)))
    except EvaluatesToFalse:
        raise Rejected("the closed facts are true") from None
