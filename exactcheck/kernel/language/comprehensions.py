"""The part of elaboration that binds variables: domains, and the comprehensions over them."""

from collections.abc import Sequence
from typing import Protocol

from ..terms import domains
from ..terms.binders import at, bind, length, some
from ..terms.domains import INFINITY, MINUS_INFINITY
from ..terms.formulas import compare, conjoin, implies, is_count
from ..terms.graph import ONE, TRUE, ZERO, Sort, Term, add, call, fresh, variable
from ..terms.members import fold
from ..terms.tails import converges, limit
from .names import Scope, extended, new_name
from .syntax import Node, fail, operands
from .values import Value, conjunction, kind_of, strict

_OPEN_ENDS = {"list": (False, False), "open": (True, True), "left_open": (True, False), "right_open": (False, True)}
_BODIES = {"all": "formula", "any": "formula", "sum": "number or distribution"}


class Reader(Protocol):
    """What reads the parts of a comprehension."""

    domains: dict[Term, Term]

    def value(self, node: Node, scope: Scope, kinds: str = ...) -> Value: ...


def domain(reader: Reader, node: Node, scope: Scope) -> Value:
    def numbers(nodes: Sequence[Node]) -> list[Value]:
        return [reader.value(each, scope, "number") for each in nodes]

    node = _unbracketed(node)
    kind, parts = str(node.data), operands(node)
    if kind == "name" and node.children[0] == "reals":
        return Value(domains.reals())
    if (kind == "range" or kind in _OPEN_ENDS) and len(parts) == 2:
        lo, hi = end(reader, parts[0], scope, "lower end"), end(reader, parts[1], scope, "upper end")
        if kind == "range":
            return strict(domains.integers(lo.term, hi.term), [lo, hi])
        return strict(domains.reals(lo.term, hi.term, *_OPEN_ENDS[kind]), [lo, hi])
    if kind == "set":
        members = numbers(parts)
        return strict(domains.finite_set(*(member.term for member in members)), members)
    if kind == "power":
        entries = domain(reader, parts[0], scope)
        sizes = numbers(operands(parts[1]) if parts[1].data == "open" else parts[1:])
        whole = domains.vectors(entries.term, *(size.term for size in sizes))
        return strict(whole, [entries, *sizes], *(is_count(size.term) for size in sizes))
    if kind == "call" and (node.children[0], len(parts)) in (("hyperedges", 2), ("predicates", 1)):
        sizes, make = numbers(parts), getattr(domains, str(node.children[0]))
        return strict(make(*(size.term for size in sizes)), sizes, *(is_count(size.term) for size in sizes))
    kinds = "reals, [a, b], a..b, {a, b}, one of these ^n, hyperedges(n, k) or predicates(k)"
    return fail(node, f"expected a domain: {kinds}")


def _unbracketed(node: Node) -> Node:
    return _unbracketed(node.children[0]) if node.data == "group" else node


def end(reader: Reader, node: Node, scope: Scope, which: str) -> Value:
    """The "lower end" or the "upper end" of an interval, which may be infinite."""
    if (far := infinity(node)) not in (None, MINUS_INFINITY if which == "lower end" else INFINITY):
        fail(node, "the lower end comes first, and only it can be -inf")
    return Value(far) if far else reader.value(node, scope, "number")


def infinity(node: Node) -> Term | None:
    """For inf, +inf or -inf."""
    sign, rest = node.children if node.data == "signed" else ("+", node)
    return None if rest != Node("name", ["inf"]) else INFINITY if sign == "+" else MINUS_INFINITY


def declare(reader: Reader, binder: Node, scope: Scope, *, named: bool = False) -> tuple[str, Term, Value]:
    """A binder's name, its variable and its domain. Only a variable of the whole statement keeps its name."""
    name, where = new_name(binder.children[0]), domain(reader, binder.children[1], scope)
    bound = variable(name, *domains.shape(where.term)) if named else fresh(*domains.shape(where.term))
    reader.domains[bound] = where.term
    return name, bound, where


def over_clauses(reader: Reader, op: str, comprehension: Node, scope: Scope) -> Value:
    """op(BODY for ... if ...). Every member that passes the filters is evaluated."""
    body, *clauses = comprehension.children
    levels: list[tuple[Term, Value, list[Value]]] = []
    for clause in clauses:
        if clause.data == "for":
            name, bound, where = declare(reader, clause.children[0], scope)
            if not (domains.is_finite(where.term) or op in ("all", "any") or (op, where.term.op) == ("sum", "range")):
                fail(clause.children[0], "a comprehension needs a finite domain")
            scope = extended(scope, {name: bound})
            levels.append((bound, where, []))
        elif clause.data == "filter":
            levels[-1][2].append(reader.value(clause.children[0], scope, "formula"))
        else:
            fail(clause, "write `for x in DOMAIN`; only E and Pr take `~`, and only limit takes `to`")
    term, defined = reader.value(body, scope, _BODIES.get(op, "number"))
    inhabited = TRUE
    for bound, where, filters in reversed(levels):
        passes = conjunction(filters)
        at_each = conjoin(passes.defined, implies(passes.term, defined))
        defined = conjoin(where.defined, bind("all", bound, where.term, at_each))
        if op in ("least", "greatest"):
            counts = conjoin(passes.term, inhabited)
            term, inhabited = bind(op, bound, where.term, term, counts), some(bound, where.term, counts)
        elif op == "sum" and not domains.is_finite(where.term):
            if term.sort == Sort.DISTRIBUTION:
                fail(comprehension, "a mixture has finitely many terms")
            term, convergence = _series(bound, where.term, fold(op, [(passes.term, term)]))
            defined = conjoin(defined, convergence)
        else:
            term = bind(op, bound, where.term, fold(op, [(passes.term, term)]))
    return Value(term, conjoin(defined, inhabited))


def _series(i: Term, indices: Term, body: Term) -> Value:
    """The limit of the partial sums. Over all the integers, each half converges by itself."""
    (lo, hi), y = indices.args, fresh(Sort.REAL)
    halves = [(-y, hi if hi is not INFINITY else -ONE)] * (lo is MINUS_INFINITY)
    halves += [(lo if lo is not MINUS_INFINITY else ZERO, y)] * (hi is INFINITY)
    sums = [bind("sum", i, domains.integers(*ends), body) for ends in halves]
    return Value(add(*(limit(y, each) for each in sums)), conjoin(*(converges(y, each) for each in sums)))


def over_items(node: Node, op: str, items: Sequence[Value]) -> Value:
    """sum(x) and the like for a vector x, and min(a, b, ...) and max(a, b, ...)."""
    extremum, kinds = op in ("least", "greatest"), [kind_of(item.term) for item in items]
    if extremum and len(items) > 1 and set(kinds) == {"number"}:
        return strict(call(str(node.children[0]), *(item.term for item in items)), items)
    if op in ("all", "any") or kinds != ["vector"]:
        others = "one vector, several numbers or " if extremum else "one vector or " if op in ("sum", "prod") else ""
        fail(node, f"`{node.children[0]}` takes {others}a comprehension (BODY for i in DOMAIN)")
    array, index = items[0].term, fresh(Sort.INT)
    total = bind(op, index, domains.integers(ONE, length(array)), at(array, index), *[TRUE] * extremum)
    return strict(total, items, compare(">=", length(array), 1) if extremum else TRUE)


def build(reader: Reader, node: Node, scope: Scope) -> Value:
    """[BODY for i in a..b]. Its indices start at 1, whatever a is."""
    body, *clauses = node.children[0].children
    binder = clauses[0].children[0]
    if [clause.data for clause in clauses] != ["for"] or _unbracketed(binder.children[1]).data != "range":
        fail(node, "a vector is built as [BODY for i in a..b], with one range and no filter")  # {3, 2} has no order
    name, _, where = declare(reader, binder, scope)
    if not domains.is_finite(where.term):
        fail(binder, "a comprehension needs a finite domain")
    (lo, hi), position = where.term.args, fresh(Sort.INT)
    positions = domains.integers(ONE, call("max", hi + (1 - lo), ZERO))
    reader.domains[position] = positions
    entry = reader.value(body, extended(scope, {name: position + (lo - 1)}), "number or vector or matrix")
    defined = conjoin(where.defined, bind("all", position, positions, entry.defined))
    return Value(bind("build", position, positions, entry.term), defined)
