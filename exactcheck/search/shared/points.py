"""Simple points of a statement's domains: examples, and the first candidates for a counterexample."""

from collections.abc import Iterator, Mapping
from itertools import islice

from ...derived import canonical, decide
from ...kernel import HALF, Point, Statement, Term, compare, domains, limits, member, number, substitute, vector

_SMALL = [number(value) for value in (0, 1, -1, 2, -2, 3)]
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

    def extend(point: dict[str, Term], effort: int) -> Iterator[Point]:
        """The points whose remaining values' places in their lists add up to `effort`."""
        binder = statement.binders[len(point)] if len(point) < len(statement.binders) else None
        if binder is None or decide(substitute(binder.domain.defined, point), most_bits=256) is False:
            yield from [point] if effort == 0 else []
            return
        name = binder.term.name
        options = [values[name]] if values and name in values else simple_members(substitute(binder.domain.term, point))
        for place, value in enumerate(options[: effort + 1]):
            yield from extend({**point, name: value}, effort - place)

    for effort in range(8):
        yield from extend({}, effort)


def simple_members(domain: Term) -> list[Term]:
    """A few members of a closed domain, simplest first."""
    domain = canonical(domain)
    if domain.op == "set":
        return list(domain.args)
    if entries := domains.entries_of(domain):
        if domain.args[1].op != "number" or domain.args[1].data > limits.MEMBERS.most:
            return []
        size = int(domain.args[1].data.p)
        if domain.op == "hyperedges":
            return [vector(*map(number, range(1, size + 1)))] if decide(compare("<=", size, domain.args[0])) else []
        return (
            [vector(*[entry] * size) for entry in simple_members(entries)[:3]]
            if size
            else [vector(rank=len(domains.shape(domain)[1]))]
        )
    ends = [end for end in domain.args if end.op not in ("inf", "-inf")]
    near = [end + step for step in (0, 1, -1, 2, -2) for end in ends]
    inside = [] if domain.op == "range" else [HALF, *([(ends[0] + ends[1]) / 2] if len(ends) == 2 else [])]
    candidates = dict.fromkeys(map(canonical, [*_SMALL, *inside, *near]))
    return [value for value in candidates if decide(member(value, domain), most_bits=256)]
