"""cases: a split that is exhaustive by its form.

`on`:     a formula is true, or it is false. Each case simplifies the other facts.
`first`:  which formula of a list is the first to be true, if any is. The other facts stay as they are.
`value`:  which value an integer term has, within its interval bounds. The value takes the term's place.
"""

from .. import limits
from ..errors import Rejected
from ..goals.box import possible_values
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.formulas import compare, negate
from ..terms.graph import FALSE, number


def check(goal: Goal, step: Step) -> list[Goal]:
    if "value" in step:
        return _by_value(goal, step)
    if "first" not in step:
        formula = step.term("on", "formula")
        return [goal.assume(formula), goal.assume(negate(formula))]
    subgoals = []
    for text in step.take("first", list):
        formula = step.read(text, "formula")
        subgoals.append(goal.given(formula))
        goal = goal.given(negate(formula))
    return [*subgoals, goal]


def _by_value(goal: Goal, step: Step) -> list[Goal]:
    """The cases in which no fact becomes plainly false."""
    term = step.term("value")
    values = possible_values(goal, term)
    if values is None:
        raise Rejected("the term is not known to be an integer between two bounds")
    limits.MEMBERS.check(values.stop - values.start)
    step.cases = len(values)
    cases = (goal.replacing({term: at}, unrolling=True).given(compare("==", term, at)) for at in map(number, values))
    return [case for case in cases if FALSE not in case.facts]
