"""What it means to be a member of a domain, how a finite one is listed, and how a binder over it is written out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from math import prod

from .. import limits
from ..errors import Rejected
from .binders import at, bind, length, make, nested, over_indices, rebuild, substitute, vector
from .domains import INFINITY, MINUS_INFINITY, entries_of, shape
from .formulas import choose, compare, conjoin, disjoin, implies, is_integer
from .graph import BINDERS, OF_TABLES, ONE, TRUE, ZERO, Sort, Term, bundle, call, fresh, number


def member(value: Term, domain: Term) -> Term:
    """The formula that the value, which has the right rank, lies in the domain."""
    if domain.op == "set":
        return disjoin(*(compare("==", value, other) for other in domain.args))
    if entries := entries_of(domain):
        size = domain.args[1]
        inside = over_indices("all", size, lambda i: member(at(value, i), entries))
        return conjoin(compare("==", length(value), size), inside, _distinct(value) if domain.op != "power" else TRUE)
    (lo, hi), (lo_open, hi_open) = domain.args, domain.data or (False, False)
    return conjoin(
        is_integer(value) if domain.op == "range" else TRUE,
        TRUE if lo is MINUS_INFINITY else compare("<" if lo_open else "<=", lo, value),
        TRUE if hi is INFINITY else compare("<" if hi_open else "<=", value, hi),
    )


@limits.remembered
def membership(variable: Term, domain: Term) -> Term:
    """That a variable is a member. No vector has a negative size, though a variable may be written with one."""
    return conjoin(member(variable, domain), *(compare("<=", ZERO, size) for size in variable.args))


def _distinct(edge: Term) -> Term:
    n = length(edge)
    return nested("all", [n, n], lambda i, j: disjoin(compare("==", i, j), compare("!=", at(edge, i), at(edge, j))))


def count(domain: Term) -> Term:
    """The number of members of a finite domain, unless it is an empty range."""
    if domain.op == "range":
        return domain.args[1] + (1 - domain.args[0])
    if domain.op == "hyperedges":
        return call("binomial", call("max", domain.args[0], ZERO), domain.args[1]) * call("factorial", domain.args[1])
    if domain.op == "set" and all(member.op == "number" for member in domain.args):
        return number(len(domain.args))
    return bind("sum", fresh(*shape(domain)), domain, ONE)


class NotListable(Rejected):
    """The domain is infinite, or an end or a size of it is not a number."""


@dataclass
class Listing:
    """Finite domains as independent integer counters: each member arises from one setting that passes `valid`."""

    counters: dict[Term, range] = field(default_factory=dict)
    valid: list[Term] = field(default_factory=list)

    def count(self) -> int:
        return prod(max(values.stop - values.start, 0) for values in self.counters.values())

    def add(self, domain: Term) -> Term:
        """Add counters for the domain, and return its member as a term in them."""
        match domain.op:
            case "range":
                return self._counter(*map(_literal, domain.args))
            case "set":
                return self._choice(domain.args)
            case "power":
                entries = (self.add(domain.args[0]) for _ in self._positions(domain.args[1]))
                return vector(*entries, rank=len(shape(domain)[1]))
            case "hyperedges":
                return self._hyperedge(_literal(domain.args[0]), domain.args[1])
        raise NotListable("an interval does not have finitely many values")

    def _counter(self, lo: int, hi: int) -> Term:
        limits.ENTRIES.check(len(self.counters))
        limits.spend(((hi - lo).bit_length() >> 4) * (len(self.counters) >> 6))  # for their product in `count`
        counter = fresh(Sort.INT)
        self.counters[counter] = range(lo, hi + 1)
        return counter

    def _positions(self, size: Term) -> range:
        limits.ENTRIES.check(_literal(size))
        limits.spend(max(_literal(size), 0))
        if _literal(size) < 0:
            self._counter(1, 0)  # no vector has this length
        return range(_literal(size))

    def _choice(self, members: tuple[Term, ...]) -> Term:
        which = self._counter(1, len(members))
        if any(member.op != "number" for member in members):  # two of them may be equal: take only the first
            for position, member in enumerate(members):
                new = conjoin(*(compare("!=", member, earlier) for earlier in members[:position]))
                self.valid.append(implies(compare("==", which, position + 1), new))
        return at(vector(*members), which)

    def _hyperedge(self, n: int, k: Term) -> Term:
        """The Lehmer code: each counter picks among the elements that those before it have left."""
        edge: list[Term] = []
        for pick in reversed([self._counter(1, n - position) for position in self._positions(k)]):
            edge = [pick, *(later + choose(compare(">=", later, pick), ONE, ZERO) for later in edge)]
        return vector(*edge)


def _literal(term: Term) -> int:
    if term.op != "number":
        raise NotListable("a domain is not known to have finitely many values")
    return int(term.data.p)


def members(domain: Term) -> Iterator[tuple[Term, Term]]:
    """The members of a finite domain, each with the condition that it is not a repeat."""
    listing = Listing()
    generic = listing.add(domain)
    limits.MEMBERS.check(listing.count())
    names, valid = [counter.name for counter in listing.counters], conjoin(*listing.valid)
    for setting in product(*listing.counters.values()) if listing.count() else ():
        values = dict(zip(names, map(number, setting), strict=True))
        yield substitute(generic, values), substitute(valid, values)


@limits.remembered
def expand(binder: Term, domain: Term) -> Term:
    """The binder written out, one level deep. `domain` is its own, with ends and sizes as numbers."""
    bound, _, *parts = binder.args
    both = bundle(*parts)
    rows = []
    for value, valid in members(domain):
        body, *condition = substitute(both, {bound.name: value}).args
        rows.append((conjoin(valid, *condition), body))
    return vector(*(body for _, body in rows), rank=binder.rank) if binder.op == "build" else fold(binder.op, rows)


def unrolled(term: Term, written_out: Callable[[Term], Term]) -> Term:
    """The term with each binder written out that `written_out` changes, from the outside in."""
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if not term.height or term.op in ("var", *OF_TABLES):
            return term
        if term not in done:
            written = written_out(term) if term.op in BINDERS else term
            done[term] = rebuild(term, [visit(arg) for arg in term.args]) if written is term else visit(written)
        return done[term]

    return visit(term)


def fold(op: str, rows: list[tuple[Term, Term]]) -> Term:
    """What a binder makes of its members, each given as (whether it counts, its body)."""
    match op:
        case "all":
            return conjoin(*(implies(counts, body) for counts, body in rows))
        case "any":
            return disjoin(*(conjoin(counts, body) for counts, body in rows))
        case "sum" | "prod":
            joined, neutral = ("add", ZERO) if op == "sum" else ("mul", ONE)
            return make(joined, [choose(counts, body, neutral) for counts, body in rows])
    first = ZERO  # the first body that counts stands in for those that do not
    for counts, body in reversed(rows):
        first = choose(counts, body, first)
    bodies = dict.fromkeys(choose(counts, body, first) for counts, body in rows)
    return call("min" if op == "least" else "max", *bodies or [ZERO])
