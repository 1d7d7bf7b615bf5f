"""define: a new variable `name`, which equals the term `as`; a vector or a matrix does so at each of its indices.

With `replacing`, the variable takes a number's place in the facts, and their equation comes first.
"""

from ...kernel import all_of, bind, body_at, compare, domains, obtain, require, symmetric, tabulate
from ..facts.simplifying import changed
from ..goal import Goal
from ..logic.conversions import Reasons
from ..logic.rules import as_equality, local, using, witnessed
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    value = step.term("as", "number or vector or matrix")
    x = local(value.sort)
    exists = (
        tabulate(value) if value.rank else witnessed(bind("any", x, all_of(x.sort), compare("==", x, value)), value)
    )
    goal, array = step.introduce(*domains.shape(exists.term.args[1]))
    equation, reasons = body_at(exists.term, array), Reasons({*goal.hypotheses, body_at(exists.term, array)})
    step.justify = lambda closed: using(obtain(exists.term, array.name, reasons.grounded(closed)), exists)
    if not step.take("replacing", bool, False):
        return [goal.given(equation)]
    require(not value.rank, "only a number is replaced")
    return [goal.with_facts(equation, *changed(goal.facts, [symmetric(as_equality(array, value))], reasons))]
