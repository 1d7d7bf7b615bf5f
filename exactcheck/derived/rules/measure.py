"""measure: one of the laws of measures, by its name `law`.

The variable `name` is drawn `from` a law, or lies `in` an interval. The terms `u` and `v` may hold it, and `a` may
not. The first subgoal is that the premises hold, less those that are evident. In the last the conclusion is a fact.
"""

from ...kernel import domains, read_term
from ..goal import Goal
from ..measures.evident import cited
from ..measures.subgoals import concluding
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    is_interval = "in" in step
    measure = (
        domains.support(step.span("in", step.scope))
        if is_interval
        else step.term("from", "distribution or law of vectors")
    )
    x = step.new_variable("name", measure)
    u, v, a = (read_term(step.take(key, str, "0"), {**step.scope, x.name: x}, "number").term for key in "uva")
    return concluding(goal, step, cited(step.take("law", str), x, measure, u, v, a))
