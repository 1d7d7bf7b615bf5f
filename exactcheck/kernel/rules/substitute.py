"""substitute: a `term` is written `as` an equal one, which may hold a `new` variable that `is` a term `in` a domain.

The subgoals are, less those that are plain: the new variable's value lies in the domain; the two terms are equal at
that value; the goal rewritten, in which no more is known of the new variable than its domain.
With `shows`, the inequality that is to be shown is first written in that form.
"""

from ..analysis.steps import new_variable, read_span, replacing, restated, unless_plain
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import substitute
from ..terms.domains import shape
from ..terms.formulas import compare
from ..terms.members import member


def check(goal: Goal, step: Step) -> list[Goal]:
    rewritten, old = restated(goal, step), step.term("term")
    if "new" not in step:
        new = step.term("as")
        return [*unless_plain(goal, compare("==", old, new)), replacing(rewritten, old, new)]
    span, value = read_span(step.take("in", str), step.scope, ("interval", "range")), step.term("is")
    variable = new_variable(step, shape(span)[0])
    step.scope = {**step.scope, variable.name: variable}
    new = step.term("as")
    return [
        *unless_plain(goal, member(value, span)),
        *unless_plain(goal, compare("==", old, substitute(new, {variable.name: value}))),
        replacing(rewritten, old, new).declare(variable, span),
    ]
