"""instance: if `of`, a formula all(F(i) for i in D), is true and the term `at` is in D, then F holds there.

With several terms `at`, F is again such a formula. A term put for an integer is rounded down. Only a variable may be
put for a vector (see `define`), since it must be 0 outside its indices, as the members of D are.
"""

from ..errors import require
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import body_at
from ..terms.formulas import conjoin
from ..terms.graph import Sort, floor
from ..terms.members import member


def check(goal: Goal, step: Step) -> list[Goal]:
    formula = step.binder("all")
    conditions = [formula]
    for text in step.take("at", list):
        require(formula.op == "all", "`at` has more terms than `of` has variables")
        (bound, domain, _), value = formula.args, step.read(text, "number or vector or matrix")
        require(value.rank == bound.rank, f"`{text}` has the wrong shape")
        if bound.rank:
            require(value.op == "var" and value.sort <= bound.sort, f"`{text}` is not a variable of the right sort")
        elif bound.sort == Sort.INT:
            value = floor(value)
        conditions.append(member(value, domain))
        formula = body_at(formula, value)
    return [goal.provided(conjoin(*conditions), formula)]
