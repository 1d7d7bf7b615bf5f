"""instance: if `of`, a formula all(F(i) for i in D), is true and the term `at` is in D, then F holds there.

With several terms `at`, F is again such a formula. A term put for an integer is rounded down. Only a variable may be
put for a vector (see `define`), since it must be 0 outside its indices, as the members of D are.
"""

from ...kernel import TRUE, Sort, Theorem, assume, body_at, conjoin, floor, instance, member, require
from ..goal import Goal
from ..logic.rules import using
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    formula = step.binder("all")
    conditions, instances = [formula], []
    for text in step.take("at", list):
        if formula is TRUE:  # the terms so far have made it plain
            break
        require(formula.op == "all", "`at` has more terms than `of` has variables")
        (bound, domain, _), value = formula.args, step.read(text, "number or vector or matrix")
        require(value.rank == bound.rank, f"`{text}` has the wrong shape")
        if bound.rank:
            require(value.op == "var" and value.sort <= bound.sort, f"`{text}` is not a variable of the right sort")
        elif bound.sort == Sort.INT:
            value = floor(value)
        conditions.append(member(value, domain))
        instances.append((formula, value))
        formula = body_at(formula, value)

    def proof() -> Theorem:
        theorem = assume(conditions[0])
        for claim, value in instances:
            theorem = using(instance(claim, value), theorem)
        return theorem

    return [step.provided(goal, conjoin(*conditions), formula, proof)]
