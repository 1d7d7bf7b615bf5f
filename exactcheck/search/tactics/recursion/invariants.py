"""Guesses at what stays true along a recursion. Samples choose them, and the induction has to prove them."""

from collections.abc import Iterator, Sequence
from random import Random

from ....derived import PLAIN, Goal, box, canonical
from ....kernel import (
    ONE,
    REALS,
    ZERO,
    Sort,
    Term,
    add,
    body_at,
    bundle,
    compare,
    conjoin,
    fmpq,
    fmpq_mat,
    fresh,
    precision,
    rewrite,
    substitute,
    subterms,
)
from ...shared.numeric import truth_at, value_at
from ...shared.polynomials import solve_linear
from ...shared.sampling import plain_point
from .calls import calls_in, has_call

_POINTS, _DEPTHS, _DEGREE = 8, 7, 3

Sample = dict[Term, fmpq]


def invariants(goal: Goal, n: Term, start: Term, calls: Sequence[Term], sums: Sequence[Term]) -> Iterator[list[Term]]:
    """Sets of formulas in n, the likeliest first."""
    samples = _samples(goal, n, start)
    bounds = [each for call in calls if not call.data.sizes for each in _bounds(call, goal, samples)]
    telescoped = [each for whole in sums if (each := _telescoped(whole, n, samples))]
    if telescoped:
        yield [*telescoped, *bounds]
    if solved := [each for call in calls[:1] if (each := _solved(call, n, start))]:
        yield solved
    if bounds:
        yield bounds
    if len(bounds) > 1:
        yield from ([each] for each in bounds)


def _samples(goal: Goal, n: Term, start: Term) -> list[Sample]:
    """At the first few depths, for some values of the other numbers that meet the facts without a call."""
    rng, found = Random(0), []
    scalars = [x for x, _ in goal.variables if not x.rank and x is not n]
    premise = conjoin(*(fact for fact in goal.facts if not has_call(fact)))
    with precision(128):
        spans = box(goal)
    for _ in range(_POINTS if scalars else 1):
        point = {x: plain_point(spans.get(x, REALS), x.sort == Sort.INT, rng) for x in scalars}
        if None not in point.values() and (first := value_at(start, point).single) is not None:
            found += [x for j in range(_DEPTHS) if truth_at(premise, x := {**point, n: first + j}) is not False]
    return found


def _bounds(call: Term, goal: Goal, samples: Sequence[Sample]) -> Iterator[Term]:
    """The tightest bound on each side, among 0, 1, and the constants and variables in the definition and the claim."""
    parts = list(subterms(bundle(call.data.unfolded(call.args)[2], *goal.facts)))
    numbers = sorted({ZERO, ONE, *(x for x in parts if x.op == "number")}, key=lambda x: x.data)
    others = [x for x in call.args if x.op == "var" and x.sort == Sort.REAL]

    def always(formula: Term) -> bool:
        return all(truth_at(formula, sample) is not False for sample in samples)

    for op, ordered in ((">", numbers[::-1]), ("<", numbers)):
        weak = (compare(op + "=", call, each) for each in ordered)
        tightest = next(filter(always, weak), None) if samples else compare(">=", call, 0) if op == ">" else None
        if tightest and ZERO in tightest.args and samples and always(strict := compare(op, call, 0)):
            tightest = strict
        yield from [tightest] if tightest else []
        yield from filter(always, (compare(op + "=", call, each) for each in others if samples))


def _solved(call: Term, n: Term, start: Term) -> Term | None:
    """The closed form of a recurrence y(n) = a·y(n - 1) + b whose coefficients do not change with n."""
    earlier, y, body = substitute(call, {n.name: n - 1}), fresh(Sort.REAL), call.data.unfolded(call.args)[2]
    while body.op == "if" and len(branches := list(filter(has_call, body.args[1:]))) == 1:
        (body,) = branches
    step = rewrite(body, lambda part: y if canonical(part) is canonical(earlier) else part)
    if has_call(step) or n.name in step.free or not (line := solve_linear(PLAIN.polynomial(step), y)):
        return None
    (a, b), first = line, substitute(call, {n.name: start})
    if a is ONE:
        return compare("==", call, first + b * (n - start))
    return compare("==", call, b / (1 - a) + a ** (n - start) * (first - b / (1 - a)))


def _telescoped(whole: Term, n: Term, samples: Sequence[Sample]) -> Term | None:
    """A closed form for a sum of w(i)·q(y(i)) over calls y, if the terms are differences of w(i)·P(y(i)).

    The weight w is the factor without a call, and the polynomial P is fitted to the samples.
    """
    summand, calls = body_at(whole, n), calls_in([body_at(whole, n)])
    if whole.op != "sum" or len(calls) != 1 or whole.args[1].args[1] is not n:
        return None
    weight = rewrite(summand, lambda part: ONE if part.op == "call" else part)
    basis = [weight * calls[0] ** j for j in range(_DEGREE + 1)]
    steps = [each - substitute(each, {n.name: n - 1}) for each in basis]
    rows = [
        [value_at(term, sample).single for term in (*steps, summand)]
        for sample in samples
        if truth_at(compare("<=", whole.args[1].args[0], n), sample)
    ]
    if not (exact := [row for row in rows if None not in row]):
        return None
    reduced, rank = fmpq_mat(exact).rref()
    pivots = [next(j for j in range(len(basis) + 1) if reduced[i, j] != 0) for i in range(rank)]
    if len(basis) in pivots:
        return None
    potential = add(*(reduced[i, len(basis)] * basis[j] for i, j in enumerate(pivots)))
    return compare("==", whole, potential - substitute(potential, {n.name: whole.args[1].args[0] - 1}))
