"""Points at which a guess may fail."""

from dataclasses import replace
from itertools import islice

from ....derived import Goal, Variable, pruned
from ....kernel import BINDERS, Point, Sort, Term, call, flattened, fmpq, number, reals, subterms
from ...core import budget
from ...core.context import Context
from ...shared.falsifier import Falsifier
from ...shared.sampling import ladder
from ...shared.slices import span_of
from .playing import as_statement
from .prefix import Game
from .solving import solutions

PER_SAMPLING = 150_000  # steps
_DRAWS, _MOST_VARIABLES = 80, 3


def corners(game: Game) -> list[Point]:
    """The first tests: each variable very near an end of its domain, or in between. Sizes stay within reach."""
    variables, unknowns = game.goals[-1].variables, {level.x.name for level in game.unknowns}
    if len(variables) > _MOST_VARIABLES or any(x.rank for x, _ in variables):
        return []
    sums = [part for part in subterms(game.failure) if part.op in BINDERS]
    largest = 3000 if len(variables) == 1 and all(part.free.isdisjoint(unknowns) for part in sums) else 10

    def values(x: Term, domain: Term, corner: dict[Term, Term]) -> list[Term]:
        if ends := [end for end in domain.args if end.free & unknowns]:
            return ends
        span = span_of(domain, {y: at.data for y, at in corner.items() if at.op == "number"})
        points = [at for at in ladder(span, x.sort == Sort.INT) if not sums or abs(at) <= largest]
        points[:1] = [at**15 if 0 < at < fmpq(1, 10**8) and span.lo.at == 0 else at for at in points[:1]]
        return [number(points[place]) for place in dict.fromkeys((0, len(points) // 2, -1)) if points]

    found: list[dict[Term, Term]] = [{}]
    for x, domain in variables:
        found = [{**corner, x: value} for corner in found for value in values(x, domain, corner)]
    return [{x.name: value for x, value in corner.items()} for corner in found]


def sampled(context: Context, goal: Goal) -> list[Point]:
    """Each alternative apart, so that the sampler sees the conditions that it must meet."""
    points, goal = list[Point](), pruned(goal)
    for case in reversed(flattened("or", last := goal.facts[-1])) if goal.facts else ():
        with budget.share(PER_SAMPLING):
            falsifier = Falsifier(as_statement(context, _narrowed(goal.without(last).given(case))))
            points.extend(islice(falsifier.failures(_DRAWS if case.depth > 3 else _DRAWS // 3), 4))
        if points:
            break
    return points


def _narrowed(goal: Goal) -> Goal:
    """A fact such as |x - a| < d becomes the domain of x. A random point would hardly ever meet it."""
    variables = list(goal.variables)
    for place, (x, domain) in enumerate(variables):
        earlier = {each.term.name for each in variables[:place]}
        for fact in goal.facts[:-1] if domain.op == "interval" else ():
            is_window = fact.op in ("<", "<=") and fact.args[0].op == "abs" and fact.free - earlier == {x.name}
            if is_window and len(ends := solutions(fact.args[0], fact.args[1], x)) == 2:
                is_open = fact.op == "<"
                variables[place] = Variable(x, reals(call("min", *ends), call("max", *ends), is_open, is_open))
    return replace(goal, variables=tuple(variables))
