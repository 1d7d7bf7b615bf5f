"""extremum: `of`, a max or min over a domain, bounds the members that pass its filter, and equals one if any does."""

from ..goals.binders import provided, read_binder
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import bind
from ..terms.formulas import compare, conjoin, implies
from ..terms.graph import TRUE


def check(goal: Goal, step: Step) -> list[Goal]:
    best = read_binder(step, "greatest", "least")
    bound, domain, body, counts = best.args
    beaten = compare("<=" if best.op == "greatest" else ">=", body, best)
    plain = domain.op == "range" and counts is TRUE
    inhabited = compare("<=", *domain.args) if plain else bind("any", bound, domain, counts)
    attained = bind("any", bound, domain, conjoin(counts, compare("==", body, best)))
    return [provided(goal.given(bind("all", bound, domain, implies(counts, beaten))), inhabited, attained)]
