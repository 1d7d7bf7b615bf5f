"""Simple points of a statement's domains: examples, and the first candidates for a counterexample."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice

from ...derived import decide, simple_members
from ...kernel import Point, Statement, Term, substitute

_MOST_POINTS = 40


def example(statement: Statement) -> Point | None:
    candidates = islice(simple_points(statement), 5 * _MOST_POINTS)
    whole = (point for point in candidates if len(point) == len(statement.binders))
    return next((point for point in whole if decide(statement.admits(point), most_bits=1024)), None)


def completed(statement: Statement, values: Mapping[str, Term]) -> Point | None:
    """The simplest point with these values."""
    return next(simple_points(statement, values), None)


def simple_points(statement: Statement, values: Mapping[str, Term] | None = None) -> Iterator[Point]:
    """Points in rough order of simplicity. One stops early where the next domain is undefined."""
    members = cache(simple_members)

    def extend(point: dict[str, Term], effort: int) -> Iterator[Point]:
        """The points whose remaining values' places in their lists add up to `effort`."""
        binder = statement.binders[len(point)] if len(point) < len(statement.binders) else None
        if binder is None or decide(substitute(binder.domain.defined, point), most_bits=256) is False:
            yield from [point] if effort == 0 else []
            return
        name = binder.term.name
        options = [values[name]] if values and name in values else members(substitute(binder.domain.term, point))
        for place, value in enumerate(options[: effort + 1]):
            yield from extend({**point, name: value}, effort - place)

    for effort in range(8):
        yield from extend({}, effort)
