"""swap: `of`, a sum of sums whose inner domain does not depend on the outer index, may be taken in the other order."""

from ..errors import require
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import bind, body_at
from ..terms.formulas import compare
from ..terms.graph import fresh


def check(goal: Goal, step: Step) -> list[Goal]:
    outer = step.binder("sum", over_range=True)
    inner = body_at(outer, i := fresh(outer.args[0].sort))
    require(inner.op == "sum" and i.name not in inner.args[1].free, "`of` must be a sum of sums over a rectangle")
    j, columns, body = inner.args
    return [goal.given(compare("==", outer, bind("sum", j, columns, bind("sum", i, outer.args[1], body))))]
