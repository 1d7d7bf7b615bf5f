"""Bounds on any term with expectations, from those on its parts."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from ....derived import Goal, abstracted, has_expectation
from ....kernel import Evaluator, Term, body_at, fmpq, indicator, negate, number, precision, subterms
from ...core.context import Context
from .estimates import Estimate, at_member, by_laws, direction, exactly, in_place, outermost, pointwise
from .events import event_of
from .generating import STYLES, of_exponential
from .jensen import by_jensen
from .provers import at_a_point
from .tails import by_chernoff, by_moments, by_union

EXPONENTIAL = (*STYLES[:2], "exact", *STYLES[2:], "moments", "range")  # the methods, where the bound is of that kind
POLYNOMIAL = ("exact", "moments", *STYLES, "range")


def bounds(context: Context, goal: Goal, term: Term, side: int, method: str) -> Iterator[Estimate]:
    """Above the term if `side` is 1, and below it if -1. The parts take their first bounds together, and so on."""
    if not (parts := outermost(term)):
        yield Estimate(term)
        return
    sides = [side * direction(term, part) for part in parts]
    chosen: list[Estimate | None] = [None] * len(parts)
    for found in zip_longest(*(_of_part(context, goal, *pair, method) for pair in zip(parts, sides, strict=True))):
        chosen = [new or old for new, old in zip(found, chosen, strict=True)]
        if len(known := [*filter(None, chosen)]) < len(parts):
            return
        estimate = Estimate(term)
        for each, part, way in zip(known, parts, sides, strict=True):
            estimate = estimate.then(in_place(term, part, way, each))
        yield estimate._replace(
            value=abstracted(term, {part: each.value for part, each in zip(parts, known, strict=True)})
        )


def _of_part(context: Context, goal: Goal, whole: Term, side: int, method: str) -> Iterator[Estimate]:
    inner, x = at_member(goal, whole)
    body, event = body_at(whole, x), event_of(whole, x) if whole.op == "integral" else None

    def through(other: Term, way: int = side) -> Iterator[Estimate]:
        first = pointwise(goal, whole, way, x, other, at_a_point)
        first = first.then(by_laws(first.value, "linearity"))
        return (first.then(rest) for rest in bounds(context, goal, first.value, side, method))

    if method == "exact" and has_expectation(body) and (exact := exactly(context, goal, whole)):
        yield exact
    is_tail = side > 0 and whole.op == "integral" and (event or (body.op == "integral" and method in STYLES))
    if is_tail and (method != "moments" or not _is_two_sided(event)) and method != "range":
        if union := by_union(goal, whole):
            yield from (union.then(rest) for rest in bounds(context, goal, union.value, side, method))
        elif method in STYLES:
            yield from by_chernoff(context, goal, whole, method)
        if event and (union or method in STYLES):
            return
    if has_expectation(body):
        for found in bounds(context, inner, body, side, method) if whole.op != "prod" else ():
            first = pointwise(goal, whole, side, x, found.value, found.prove)
            yield from (first.then(rest) for rest in bounds(context, goal, first.value, side, method))
        return
    if method == "range":
        with precision(64):
            span = Evaluator().bounds(body)
        if isinstance(end := (span.hi if side > 0 else span.lo).at, fmpq):
            yield from through(number(end))
        return
    if event and side < 0:
        yield from through(1 - indicator(negate(event)), 0)
    elif event and method == "moments":
        yield from by_moments(context, goal, whole)
    elif not event and (apart := by_laws(whole, "linearity")).value is not whole:
        yield from (apart.then(rest) for rest in bounds(context, goal, apart.value, side, method))
    elif not event and side > 0 and method in STYLES and body.op in ("exp", "mul", "pow") and _is_exponential(body):
        yield from filter(None, [of_exponential(context, goal, whole, method)])
    elif (
        (method == "exact" or not event)
        and (exact := exactly(context, goal, whole))
        and not runs_through_outcomes(exact.value)
    ):
        yield exact
    elif not event:
        yield from by_jensen(context, goal, whole, side, method, partial(bounds, context, side=1, method=method))


def runs_through_outcomes(term: Term) -> bool:
    return any(part.op == "sum" and part.args[1].free and holds(part, "binomial") for part in subterms(term))


def holds(term: Term, op: str) -> bool:
    return any(part.op == op for part in subterms(term))


def _is_two_sided(event: Term | None) -> bool:
    return event is not None and any(side.op == "abs" for side in event.args)


def _is_exponential(term: Term) -> bool:
    return (
        term.op == "exp"
        or (term.op == "mul" and all(map(_is_exponential, term.args)))
        or (term.op == "pow" and _is_exponential(term.args[0]))
    )
