"""From values of a goal's atoms to a simple point of its variables, which is offered as a counterexample."""

from collections.abc import Iterator, Mapping
from itertools import islice

from ...derived import Goal, canonical, decide
from ...kernel import (
    ZERO,
    Term,
    at,
    conjoin,
    entries_of,
    fmpq,
    limits,
    member,
    number,
    rewrite,
    substitute,
    subterms,
    vector,
)
from ..points import simple_members
from ..prover import Prover

_MOST_TRIES = 300  # at simpler values


def offer(prover: Prover, goal: Goal, values: Mapping[Term, Term]) -> None:
    """Raises Counterexample if the statement fails where the variables and their entries have these values."""
    point = _point(goal, values)
    if point is None or not _meets(goal, point):
        return
    values, tries = dict(values), _MOST_TRIES * 200 // (200 + sum(1 for _ in subterms(goal.formula)) + 10 * len(values))
    for unknown, value in values.items():
        for simpler in islice(_simpler(value), min(tries, 12) if unknown.op in ("var", "at") else 0):
            tries -= 1
            if (other := _point(goal, {**values, unknown: simpler})) is not None and _meets(goal, other):
                point, values[unknown] = other, simpler
                break
    prover.offer(point)


def _meets(goal: Goal, point: Mapping[str, Term]) -> bool:
    domains = [member(term, domain) for term, domain in goal.variables if term.rank]
    return bool(decide(substitute(conjoin(goal.formula, *domains), point), most_bits=1024))


def _simpler(value: Term) -> Iterator[Term]:
    """Numbers that are shorter to write, the shortest first: 0, 1 or -1, and the convergents with their neighbours."""
    if value.op != "number":
        return
    rest, seen = value.data, [value]
    candidates = [fmpq(0), fmpq(1 if rest > 0 else -1)]
    (p, q), (r, s) = (1, 0), (0, 1)
    while len(candidates) < 24:
        whole = rest.floor()
        (p, q), (r, s) = (whole * p + r, whole * q + s), (p, q)
        candidates += [fmpq(p, q), fmpq(p + r, q + s)]
        if rest == whole:
            break
        rest = 1 / (rest - whole)
    for candidate in candidates:
        if candidate == value.data:
            return
        if number(candidate) not in seen and candidate.height_bits() <= value.data.height_bits():
            seen.append(number(candidate))
            yield seen[-1]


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
