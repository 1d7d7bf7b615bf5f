"""define: a new vector or matrix variable `name`, which has the entries of the term `as` at each of its indices."""

from ...kernel import Goal, body_at, domains, obtain, tabulate
from ..logic.rules import using
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    exists = tabulate(step.term("as", "vector or matrix"))
    goal, array = step.introduce(*domains.shape(exists.term.args[1]))
    step.justify = lambda closed: using(obtain(exists.term, array.name, closed), exists)
    return [goal.given(body_at(exists.term, array))]
