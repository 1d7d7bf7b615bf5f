"""Domains: what it means to be a member and, for a finite one, the list of its members."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...kernel import Node, comprehensions, operands
from .code import Code, Declined, Sort, apply, fun, listed
from .formulas import TRUE, Formula, conjoin, disjoin
from .numbers import Number, alike, count, relate

_SIGNS = {"range": "<= <=", "list": "<= <=", "open": "< <", "left_open": "< <=", "right_open": "<= <"}


@dataclass(frozen=True)
class Domain:
    sort: Sort
    rank: int
    defined: Formula
    has: Callable[[Number], Formula]
    members: Code | None = None
    may_repeat: bool = False  # in that list

    def variable(self, name: str) -> Number:
        return Number(Code(name), self.sort, self.rank)


def domain(node: Node, read: Callable[[Node], Number]) -> Domain:
    parts = operands(node)
    match node.data:
        case "group":
            return domain(parts[0], read)
        case "name":
            return Domain("R", 0, TRUE, lambda _: TRUE)
        case "set":
            return _set(alike(*map(read, parts)))
        case "power":
            found = domain(parts[0], read)
            for size in reversed(operands(parts[1]) if parts[1].data == "open" else parts[1:]):
                found = _vectors(found, count(read(size)))
            return found
        case "call":
            sizes = [count(read(part)) for part in parts]
            members = apply(str(node.children[0]), *(size.code for size in sizes))
            return Domain("Z", 1, _defined(sizes), lambda x: Formula(apply("In", x.code, members), None), members)
        case kind if kind in _SIGNS:
            return _between(kind, *(None if comprehensions.infinity(end) else read(end) for end in parts))
    raise Declined(f"a domain of the kind `{node.data}`")


def _defined(parts: list[Number]) -> Formula:
    return conjoin(*(part.defined for part in parts))


def _between(kind: str, lo: Number | None, hi: Number | None) -> Domain:
    below, above = _SIGNS[kind].split()

    def has(x: Number) -> Formula:
        return conjoin(relate(lo, below, x) if lo else TRUE, relate(x, above, hi) if hi else TRUE)

    found = Domain("Z" if kind == "range" else "R", 0, _defined([end for end in (lo, hi) if end]), has)
    if kind != "range" or not lo or not hi:
        return found
    ends = (end.code if end.sort == "Z" else apply(inward, end.code) for end, inward in ((lo, "Zceil"), (hi, "Zfloor")))
    return replace(found, members=apply("range", *ends))


def _set(items: list[Number]) -> Domain:
    sort, members = items[0].sort, listed([item.code for item in items]).scoped(items[0].sort)
    may_repeat = len({item.value for item in items} - {None}) < len(items)
    if may_repeat and sort == "Z":
        members, may_repeat = apply("nodup", Code("Z.eq_dec"), members), False
    return Domain(sort, 0, _defined(items), lambda x: disjoin(*(relate(x, "=", y) for y in items)), members, may_repeat)


def _vectors(inner: Domain, size: Number) -> Domain:
    each = fun("_t", inner.has(inner.variable("_t")).prop)
    return Domain(
        inner.sort,
        inner.rank + 1,
        conjoin(inner.defined, size.defined),
        lambda x: Formula(apply("entries", size.code, each, x.code), None),
        inner.members and apply("vectors", inner.members, size.code),
        inner.may_repeat,
    )
