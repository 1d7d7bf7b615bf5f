"""scale: an inequality is as true after both sides are multiplied `by` a positive term, or with `logs` of both.

The step `shows` the inequality. The first subgoal is that the factor is positive, or that the greater side is.
"""

from ..analysis.shows import denied
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.formulas import compare
from ..terms.graph import call


def check(goal: Goal, step: Step) -> list[Goal]:
    rest, denial = denied(goal, step)
    left, right = denial.args
    if step.take("logs", bool, False):
        positive, scaled = left, compare(denial.op, call("log", left), call("log", right))
    else:
        positive = step.term("by")
        scaled = compare(denial.op, positive * (left - right), 0)
    return [*rest.unless_plain(compare(">", positive, 0)), rest.given(scaled)]
