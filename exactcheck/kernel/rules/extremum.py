"""extremum: `of`, a max or min over a domain, bounds the members that pass its filter, and equals one if any does."""

from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import bind, some
from ..terms.formulas import compare, conjoin, implies


def check(goal: Goal, step: Step) -> list[Goal]:
    best = step.binder("greatest", "least")
    bound, domain, body, counts = best.args
    beaten = compare("<=" if best.op == "greatest" else ">=", body, best)
    attained = bind("any", bound, domain, conjoin(counts, compare("==", body, best)))
    goal = goal.given(bind("all", bound, domain, implies(counts, beaten)))
    return [goal.provided(some(bound, domain, counts), attained)]
