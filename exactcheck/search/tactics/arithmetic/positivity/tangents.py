"""The tangent-line method: each term of a separable sum lies above its tangent at the centre, along the constraint."""

import operator
from contextlib import suppress
from functools import reduce

from .....derived import PLAIN, Goal, box, canonical
from .....kernel import (
    ZERO,
    Evaluator,
    Json,
    NotSmooth,
    Sort,
    Term,
    add,
    call,
    compare,
    conjoin,
    precision,
    to_term,
    variable,
)
from ....core.context import Context, GaveUp
from ....core.evidence import written
from ....shared.numeric import short_bound
from ...analysis.changes import span_text
from ..combine import refutation
from .centre import Centre
from .inequality import Inequality, citing, inequality_in, moved, unknowns_of

_X = variable("x", Sort.REAL)
_STEPS = 150_000


def by_tangent_lines(context: Context, goal: Goal) -> Json | None:
    if (inequality := inequality_in(goal)) is None or inequality.is_quadratic:
        return None
    if not (terms := _separated(to_term(inequality.gap))):
        return None
    centre = Centre(inequality)
    if centre.constraint is None or centre.sign(to_term(inequality.gap)) < 0:
        return None
    constraint = _additive(centre.constraint)
    if not (measures := _separated(constraint.args[1] - constraint.args[0])) or measures.keys() != terms.keys():
        return None
    with suppress(NotSmooth, GaveUp):
        if proof := _by_lemmas(context, inequality, centre, constraint, terms, measures):
            context.check(goal, proof)
            return proof
    return None


def _separated(term: Term) -> dict[Term, Term]:
    """Each unknown's part of a sum, or nothing if some part has two."""
    parts: dict[Term, Term] = {}
    for monomial, c in PLAIN.polynomial(term).items():
        if len(xs := unknowns_of(part := to_term({monomial: c}))) > 1:
            return {}
        parts.update({x: parts.get(x, ZERO) + part for x in xs})
    return parts


def _additive(constraint: Term) -> Term:
    """A comparison of a product with a number, in logarithms."""

    def logarithm(side: Term) -> Term:
        return add(*(call("log", each) for each in (side.args if side.op == "mul" else [side])))

    if {side.op for side in constraint.args} == {"mul", "number"}:
        return compare(constraint.op, *map(logarithm, constraint.args))
    return constraint


def _by_lemmas(
    context: Context,
    inequality: Inequality,
    centre: Centre,
    constraint: Term,
    terms: dict[Term, Term],
    measures: dict[Term, Term],
) -> Json | None:
    goal, first = inequality.goal, next(iter(terms))
    if not centre.sign(run := centre.slope(measures[first], first)):
        return None
    rate = canonical(centre.slope(terms[first], first) / run)
    with precision(128):
        bounds = Evaluator(box(goal)).bounds
        spans = {x: (span_text(bounds(x)), bounds(measure)) for x, measure in measures.items()}
    constant = canonical(constraint.args[1] - constraint.args[0] - add(*measures.values()))
    instances, tangents = [], []
    for x, term in terms.items():
        tangents.append(compare(">=", term, centre.at(term) + rate * (measures[x] - centre.at(measures[x]))))
        others = reduce(operator.add, (span for y, (_, span) in spans.items() if y is not x))
        room = [compare(op, end - constant, measures[x]) for op, end in short_bound(-others.hi)]
        if constraint.op == "==":
            room += [compare(op, measures[x], -end - constant) for op, end in short_bound(others.lo)]
        where, body = (written(moved(each, {x: _X}), Goal()) for each in (conjoin(*room), tangents[-1]))
        instances.append((f"forall x in {spans[x][0]}{f' where {where}' * bool(room)}: {body}", x))
    proof = refutation(context.testing(None), goal.with_facts(constraint, inequality.denial, *tangents), _STEPS)
    if proof is None:
        return None
    for text, x in instances:
        proof = citing(context, goal, text, {"x": x}, proof)
    return inequality.given(context, [constraint], lambda _: proof)
