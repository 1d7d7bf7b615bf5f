"""fix: a fact any(F(i) for i in D) gives way to F at a new variable `name` in D.

That is how a `forall` is proved: the fact says that it fails somewhere, and the variable is that place.
"""

from ...kernel import ZERO, Theorem, body_at, compare, enclose, new_variable, obtain
from ..facts.quantified import focus
from ..goal import Goal
from ..logic.rules import using
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    found = focus(goal, step, "any")
    claim, domain = found.quantifier, found.quantifier.args[1]
    x = new_variable(step.new_variable("name", domain).name, domain)

    def justify(*closed: Theorem) -> Theorem:
        sizes = (enclose(compare("<=", ZERO, size), (), 64) for size in x.args)
        return found.theorem([*closed[:-1], obtain(claim, x.name, using(closed[-1], *sizes))])

    step.justify = justify
    return [*found.sides, found.goal.declare(x, domain).given(body_at(claim, x))]
