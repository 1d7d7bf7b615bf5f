"""substitute: a `term` is written `as` an equal one, which may hold a `new` variable that `is` a term `in` a domain.

The subgoals are, less those that are plain: the new variable's value lies in the domain; the two terms are equal at
that value; the goal rewritten, in which no more is known of the new variable than its domain.
With `shows`, the inequality that is to be shown is first written in that form.
"""

from ..analysis.shows import restated
from ..errors import require
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import substitute
from ..terms.formulas import compare
from ..terms.members import member


def check(goal: Goal, step: Step) -> list[Goal]:
    rewritten, old = restated(goal, step), step.term("term")
    is_size = old.op == "var" and any(term.rank and old.name in term.free for term, _ in goal.variables)
    require(not is_size, "a vector depends on it")
    if "new" not in step:
        new = step.term("as")
        return [*goal.unless_plain(compare("==", old, new)), rewritten.replacing({old: new})]
    span, value = step.span("in", step.scope, ("interval", "range")), step.term("is")
    variable = step.new_variable("new", span)
    step.scope = {**step.scope, variable.name: variable}
    new = step.term("as")
    return [
        *goal.unless_plain(member(value, span)),
        *goal.unless_plain(compare("==", old, substitute(new, {variable.name: value}))),
        rewritten.replacing({old: new}).declare(variable, span),
    ]
