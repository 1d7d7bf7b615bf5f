"""evaluate: the facts that hold no variable are not all true."""

from ...kernel import FALSE, Goal, Term, Theorem, assume, conjoin, evaluate, require
from ..kept import kept
from ..logic.rules import forwards
from ..normal.canonical import Zeros
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    theorem = _false(conjoin(*(fact for fact in goal.facts if not fact.free)))
    step.justify = lambda: theorem
    return []


@kept
def _false(formula: Term) -> Theorem:
    value = evaluate(formula, Zeros())
    require(value.value is FALSE, "the closed facts are true")
    return forwards(assume(formula), value)
