"""extremum: `of`, a max or min over a domain, bounds the members that pass its filter, and equals one if any does."""

from ...kernel import bind, compare, conjoin, extremum, implies, some
from ..goal import Goal
from ..logic.rules import detach, part_of
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    best = step.binder("greatest", "least")
    bound, domain, body, counts = best.args
    bounds = bind("all", bound, domain, implies(counts, compare("<=" if best.op == "greatest" else ">=", body, best)))
    inhabited, attained = (
        some(bound, domain, counts),
        bind("any", bound, domain, conjoin(counts, compare("==", body, best))),
    )
    goal = step.adding(goal, bounds, lambda: part_of(extremum(best), bounds))
    return [
        step.provided(
            goal,
            inhabited,
            attained,
            lambda: detach(part_of(extremum(best), implies(inhabited, attained)), inhabited, attained),
        )
    ]
