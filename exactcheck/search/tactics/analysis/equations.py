"""Equations that the normal form does not use: one of the `where`, or one between two functions' arguments."""

from itertools import combinations

from ....derived import Goal, region_of
from ....kernel import HALF, Json, Sort, Term, substitute, subterms, to_term
from ...core.context import Context
from ...core.evidence import above, written
from ...shared.polynomials import by_powers_of, solve_linear
from .inequality import TRANSCENDENTAL, Space, is_rational, is_scalar, variables_of

_MOST_ATOMS = 8


def solved(context: Context, goal: Goal) -> Json | None:
    """Beside a root or a transcendental function, for an equation such as s^2 == t or 1/p + 1/q == 1."""
    equations = [fact for fact in goal.facts[:-1] if fact.op == "==" and fact.free]
    is_curve = 1 < len(equations) == len(goal.formula.free) - 1  # analysis is at its best in the one variable left
    if not equations or not all(map(is_scalar, goal.facts)) or (is_rational(goal.facts[-1]) and not is_curve):
        return None
    for fact in equations:
        space = Space(goal.without(fact))
        gap = space.normal.polynomial(fact.args[0] - fact.args[1])
        for x in (x for x in reversed(variables_of(goal)) if x.sort == Sort.REAL and x.name in fact.free):
            parts = {key: to_term(part) for key, part in by_powers_of(space.normal.numerator(gap), x).items()}
            if (line := solve_linear(gap, x)) and line[0].op == "number":
                break
            if parts.keys() == {(), ((x, 1),)} and space.region.bounds(parts[((x, 1),)]).nonzero:
                return _put_in(context, goal, fact, x, -parts[()] / parts[((x, 1),)])
            if parts.keys() == {(), ((x, 2),)} and space.region.bounds(x).nonnegative:
                given = [b for a, b in (fact.args, fact.args[::-1]) if a is x**2 and x.name not in b.free]
                square = given[0] if given else space.normal.term(-parts[()] / parts[((x, 2),)])
                cited = {"rule": "lemma", "name": "root of a square", "at": {"x": x.name, "y": written(square, goal)}}
                return _put_in(context, goal, fact, x, square**HALF, cited)
    return None


def _put_in(
    context: Context, goal: Goal, equation: Term, x: Term, value: Term, cited: Json | None = None
) -> Json | None:
    """What the facts said of x is left aside, where the value plainly meets it."""
    step = {"rule": "substitute", "term": x.name, "as": written(value, goal)}
    *sides, rest = context.search.driver.apply(goal, step)
    known, unwatched = [fact for fact in goal.facts[:-1] if fact.free <= equation.free], context.testing(None)
    cases = (side.with_facts(*known, side.facts[-1]) for side in sides)
    proofs = [unwatched.by(case, cited) if cited else unwatched.attempt(case) for case in cases]
    if not all(proofs):
        return None
    met, *bounds = (substitute(fact, {x.name: value}) for fact in (equation, *known) if x.name in fact.free)
    region = region_of(rest.with_facts(*(fact for fact in rest.facts if fact is not met and fact not in bounds)))
    needed = [fact for fact in rest.facts if fact is not met and not (fact in bounds and region.truth(fact))]
    context.check(goal, proof := above(step, [*filter(None, proofs), context.prove_from(rest, needed)]))
    return proof


def equal_arguments(context: Context, goal: Goal) -> Json | None:
    """Write a function's two arguments alike, if they are equal only once their denominators are cleared."""
    parts = [part for part in subterms(goal.formula) if part.op in TRANSCENDENTAL and part.free]
    atoms = [part for part in parts if any(each.op == "pow" for each in subterms(part))]
    pairs = [(f.args[0], g.args[0]) for f, g in combinations(atoms[:_MOST_ATOMS], 2) if f.op == g.op]
    for a, b in (pair for pair in pairs if pair[0].free == pair[1].free):
        region = region_of(goal)
        if region.may_vanish(a - b) and region.polynomial(a - b) and region.is_zero(a - b):
            short, long = sorted((written(a, goal), written(b, goal)), key=len)
            return context.by(goal, {"rule": "substitute", "term": long, "as": short})
    return None
