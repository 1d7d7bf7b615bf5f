"""define: a new variable `name`, which equals the term `as`; a vector or a matrix does so at each of its indices."""

from ...kernel import Goal, all_of, bind, body_at, compare, domains, obtain, tabulate
from ..logic.rules import local, using, witnessed
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    value = step.term("as", "number or vector or matrix")
    x = local(value.sort)
    exists = (
        tabulate(value) if value.rank else witnessed(bind("any", x, all_of(x.sort), compare("==", x, value)), value)
    )
    goal, array = step.introduce(*domains.shape(exists.term.args[1]))
    step.justify = lambda closed: using(obtain(exists.term, array.name, closed), exists)
    return [goal.given(body_at(exists.term, array))]
