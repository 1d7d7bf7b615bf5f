"""evaluate: the facts that hold no variable are not all true. With `bits`, that one precision must show it."""

from ...kernel import FALSE, Goal, Term, Theorem, assume, conjoin, enclose, evaluate, negate, require
from ..kept import kept
from ..logic.rules import absurd, forwards
from ..normal.canonical import Zeros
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
    value = evaluate(formula, Zeros())
    require(value.value is FALSE, "the closed facts are true")
    return forwards(assume(formula), value)
