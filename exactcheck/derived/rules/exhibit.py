"""exhibit: a fact all(F(i) for i in D) gives way to F at the term `value`, which must be defined and lie in D.

That is how an `exists` is proved: the fact says that it has no witness. Since the fact is gone, the rest of the proof
shows that this very term is one. A vector becomes a new variable `name`; for a number, `name` is a label.
"""

from ...kernel import (
    FALSE,
    Theorem,
    body_at,
    conjoin,
    domains,
    instance,
    member,
    membership,
    obtain,
    read_term,
    require,
    tabulate,
)
from ..facts.plain import SideGoal
from ..facts.quantified import focus
from ..goal import Goal
from ..logic.rules import using
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    found = focus(goal, step, "all")
    claim, (bound, domain, _), goal = found.quantifier, found.quantifier.args, found.goal
    value, defined = read_term(step.take("value", str), step.scope, "number or vector or matrix")
    require(value.rank == bound.rank and value.sort <= bound.sort, "the value has the wrong sort or shape")
    require(defined is not FALSE, "the value is undefined")
    if table := tabulate(value) if value.rank else None:
        goal, value = step.introduce(*domains.shape(table.term.args[1]), goal)
        goal = goal.given(body_at(table.term, value))
    else:
        step.take("name", str)
    inside = SideGoal(goal, conjoin(defined, (membership if value.rank else member)(value, domain)))

    def justify(*closed: Theorem) -> Theorem:
        sides, rest = closed[: len(found.sides)], closed[len(found.sides) :]
        theorem = using(rest[-1], using(instance(claim, value), inside.theorem(iter(rest))))
        if table:
            theorem = using(obtain(table.term, value.name, step.reasons.grounded(theorem)), table)
        return found.theorem([*sides, theorem])

    step.justify = justify
    return [*found.sides, *inside.subgoals, goal.given(body_at(claim, value))]
