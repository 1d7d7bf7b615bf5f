"""From values that a tactic comes across to a counterexample, exact and simple."""

from collections.abc import Mapping
from contextlib import suppress

from ...derived import MOST_BITS, Goal, canonical, decide
from ...kernel import (
    TRUE,
    ZERO,
    LimitExceeded,
    Point,
    Statement,
    Term,
    at,
    conjoin,
    entries_of,
    limits,
    number,
    rewrite,
    substitute,
    vector,
)
from ..core.context import Context, Counterexample
from .numeric import Sample, truth_at
from .points import completed, simple_members
from .shrinking import shrunk

PROBE_BITS = 1024  # the most precision spent on a mere candidate
_TO_SHRINK = 400_000


def offer(context: Context, values: Point, bits: int = PROBE_BITS, shrink: bool = True) -> None:
    """Raise Counterexample if the target fails at these closed values. Missing ones get simple values."""
    if (target := context.target) is None or (point := completed(target, {**context.fixed, **values})) is None:
        return
    if decide(target.fails_at(point), most_bits=bits):
        raise Counterexample(_simplest(target, point, min(bits, 4096)) if shrink else point)


def _simplest(target: Statement, point: Point, bits: int) -> Point:
    """A point at which the statement is false does not shrink to one at which it is only undefined."""
    with suppress(LimitExceeded), limits.budget(_TO_SHRINK):
        kind = _defined(target) if is_defined_at(target, point) else TRUE
        return shrunk(point, lambda at: decide(conjoin(substitute(kind, at), target.fails_at(at)), most_bits=bits))
    return point


def _defined(statement: Statement) -> Term:
    return conjoin(statement.where.defined, statement.body.defined)


def is_defined_at(statement: Statement, point: Point) -> bool | None:
    return len(point) == len(statement.binders) and decide(substitute(_defined(statement), point), most_bits=4096)


def offer_sample(context: Context, goal: Goal, sample: Sample) -> bool:
    """Offer the sample if it meets the goal's facts, and say whether it does."""
    if meets := bool(truth_at(goal.formula, sample)):
        offer(context, {x.name: number(value) for x, value in sample.items()}, MOST_BITS)
    return meets


def offer_model(context: Context, goal: Goal, values: Mapping[Term, Term]) -> None:
    """Offer the point at which the goal's variables and their entries have these values."""
    if context.target is not None and (point := _point(goal, values)) is not None:
        offer(context, point)


def _point(goal: Goal, values: Mapping[Term, Term]) -> dict[str, Term] | None:
    """The variables' values. An entry that has none gets a simple member of its domain."""
    placed = {_placed(term, values): value for term, value in values.items() if term.op == "at"}
    point: dict[str, Term] = {}

    def value_of(term: Term, domain: Term) -> Term | None:
        if not term.rank:
            return placed.get(term) or values.get(term) or next(iter(simple_members(domain)), ZERO)
        size, entries = domain.args[1], entries_of(domain)
        if entries is None or size.op != "number" or not 0 <= size.data <= limits.MEMBERS.most // 10:
            return None
        found = [value_of(at(term, number(i)), entries) for i in range(1, int(size.data.p) + 1)]
        if domain.op == "hyperedges":
            spare = (number(i) for i in range(1, 2 * len(found) + 1) if number(i) not in placed.values())
            found = [placed.get(at(term, number(i))) or next(spare, ZERO) for i in range(1, len(found) + 1)]
        return vector(*filter(None, found)) if all(found) else None

    for term, domain in goal.variables:
        if (value := value_of(term, canonical(substitute(domain, point)))) is None:
            return None
        point[term.name] = value
    return point


def _placed(entry: Term, values: Mapping[Term, Term]) -> Term:
    """An entry with numbers for its indices."""
    if entry.op != "at":
        return entry
    index = entry.args[1]
    index = values.get(index) or rewrite(index, lambda term: values.get(term, term))
    return at(_placed(entry.args[0], values), index)
