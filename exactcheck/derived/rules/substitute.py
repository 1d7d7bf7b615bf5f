"""substitute: a `term` is written `as` an equal one, which may hold a `new` variable that `is` a term `in` a domain.

The subgoals are, less those that are plain: the new variable's value lies in the domain; the two terms are equal at
that value; the goal rewritten, in which no more is known of the new variable than its domain.
With `shows`, the inequality that is to be shown is first written in that form.
"""

from ...kernel import Theorem, bind, compare, member, obtain, require, substitute
from ..analysis.shows import restated
from ..facts.plain import SideGoal
from ..facts.simplifying import replacing
from ..goal import Goal
from ..logic.conversions import Reasons
from ..logic.rules import using, witnessed
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    rewritten, old = restated(goal, step), step.term("term")
    is_size = old.op == "var" and any(term.rank and old.name in term.free for term, _ in goal.variables)
    require(not is_size, "a vector depends on it")
    if "new" not in step:
        new = step.term("as")
        same, reasons = (
            SideGoal(goal, compare("==", old, new)),
            Reasons({*rewritten.hypotheses, compare("==", old, new)}),
        )
        step.justify = lambda *closed: using(reasons.grounded(closed[-1]), same.theorem(iter(closed)))
        return [*same.subgoals, replacing(rewritten, {old: new}, reasons)]
    span, value = step.span("in", step.scope, ("interval", "range")), step.term("is")
    variable = step.new_variable("new", span)
    step.scope = {**step.scope, variable.name: variable}
    equation = compare("==", old, new := step.term("as"))
    sides = [SideGoal(goal, member(value, span)), SideGoal(goal, substitute(equation, {variable.name: value}))]
    reasons = Reasons({*rewritten.declare(variable, span).hypotheses, equation})

    def justify(*closed: Theorem) -> Theorem:
        claim, remaining = bind("any", variable, span, equation), iter(closed)
        exists = using(witnessed(claim, value), *[side.theorem(remaining) for side in sides])
        return using(obtain(claim, variable.name, reasons.grounded(closed[-1])), exists)

    step.justify = justify
    return [*sides[0].subgoals, *sides[1].subgoals, replacing(rewritten, {old: new}, reasons).declare(variable, span)]
