"""The part of elaboration that binds variables: domains, and the comprehensions over them."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from ..terms import domains
from ..terms.binders import bind, some
from ..terms.domains import INFINITY, MINUS_INFINITY
from ..terms.formulas import conjoin, implies, is_count
from ..terms.graph import ONE, TRUE, ZERO, Sort, Term, add, call, fresh, variable
from ..terms.members import fold
from ..terms.tails import converges, limit
from .functions import NUMBERS
from .names import Scope, extended, new_name
from .syntax import Node, fail, operands
from .values import Value, conjunction, kind_of, strict

_OPEN_ENDS = {"list": (False, False), "open": (True, True), "left_open": (True, False), "right_open": (False, True)}
_BODIES = {"all": "formula", "any": "formula", "sum": "number or distribution"}


class Reader(Protocol):
    """What reads the parts of a comprehension."""

    domains: dict[Term, Term]

    def value(self, node: Node, scope: Scope, kinds: str = ...) -> Value: ...


class Level(NamedTuple):
    """A bound variable, its domain or its law, and the filters that follow it."""

    x: Term
    over: Value
    filters: list[Value]


def domain(reader: Reader, node: Node, scope: Scope) -> Value:
    node = _unbracketed(node)
    kind, parts = str(node.data), operands(node)
    if kind == "name" and node.children[0] == "reals":
        return Value(domains.reals())
    if (kind == "range" or kind in _OPEN_ENDS) and len(parts) == 2:
        lo, hi = end(reader, parts[0], scope, MINUS_INFINITY), end(reader, parts[1], scope, INFINITY)
        if kind == "range":
            return strict(domains.integers(lo.term, hi.term), [lo, hi])
        return strict(domains.reals(lo.term, hi.term, *_OPEN_ENDS[kind]), [lo, hi])
    if kind == "set":
        members = [reader.value(part, scope, "number") for part in parts]
        return strict(domains.finite_set(*(member.term for member in members)), members)
    if kind == "power":
        return sized(reader, parts[1], scope, domains.vectors, domain(reader, parts[0], scope))
    if kind == "call" and (node.children[0], len(parts)) in (("hyperedges", 2), ("predicates", 1)):
        return sized(reader, node.children[1], scope, getattr(domains, str(node.children[0])))
    return fail(node, "expected a domain")


def sized(reader: Reader, node: Node, scope: Scope, make: Callable[..., Term], *base: Value) -> Value:
    """A domain or a law of arrays, made of its base, if it has one, and the size or the sizes that the node gives."""
    items = operands(node) if node.data in ("open", "items") else [node]
    sizes = [reader.value(item, scope, "number") for item in items]
    return strict(make(*(x.term for x in (*base, *sizes))), [*base, *sizes], *(is_count(n.term) for n in sizes))


def _unbracketed(node: Node) -> Node:
    return _unbracketed(node.children[0]) if node.data == "group" else node


def end(reader: Reader, node: Node, scope: Scope, far: Term) -> Value:
    """An end of an interval: a number, or `far`, the infinity on its side."""
    return Value(far) if infinity(node) is far else reader.value(node, scope, "number")


def infinity(node: Node) -> Term | None:
    """For inf, +inf or -inf."""
    sign, rest = node.children if node.data == "signed" else ("+", node)
    return None if rest != Node("name", ["inf"]) else INFINITY if sign == "+" else MINUS_INFINITY


def declare(reader: Reader, binder: Node, scope: Scope, *, named: bool = False) -> tuple[str, Term, Value]:
    """A binder's name, its variable and its domain or law. Only a variable of the whole statement keeps its name."""
    name, source, is_drawn = new_name(binder.children[0]), binder.children[1], binder.data == "draw"
    over = reader.value(source, scope, "distribution or law of vectors") if is_drawn else domain(reader, source, scope)
    bound = variable(name, *domains.shape(over.term)) if named else fresh(*domains.shape(over.term))
    reader.domains[bound] = domains.support(over.term) if is_drawn else over.term
    return name, bound, over


def read_clauses(reader: Reader, node: Node, scope: Scope, form: str, kinds: str) -> tuple[list[Level], Value]:
    """A comprehension's clauses, each a filter or of this form, and its body, of one of these kinds."""
    levels: list[Level] = []
    for clause in node.children[1:]:
        if clause.data == "filter":
            levels[-1].filters.append(reader.value(clause.children[0], scope, "formula"))
        elif clause.data == form:
            name, bound, over = declare(reader, clause.children[0] if form == "for" else clause, scope)
            scope = extended(scope, {name: bound})
            levels.append(Level(bound, over, []))
        else:
            fail(clause, f"expected a {form} clause")
    return levels, reader.value(node.children[0], scope, kinds)


def over_clauses(reader: Reader, node: Node, scope: Scope, op: str) -> Value:
    """op(BODY for ... if ...). Every member that passes the filters is evaluated."""
    levels, (term, defined) = read_clauses(reader, node, scope, "for", _BODIES.get(op, "number"))
    inhabited = TRUE
    for bound, where, filters in reversed(levels):
        passes = conjunction(filters)
        at_each = conjoin(passes.defined, implies(passes.term, defined))
        defined = conjoin(where.defined, bind("all", bound, where.term, at_each))
        if not domains.is_finite(where.term) and op not in ("all", "any"):
            if (op, where.term.op, kind_of(term)) != ("sum", "range", "number"):
                fail(node, f"a comprehension of {kind_of(term)}s needs a finite domain")
            term, convergence = _series(bound, where.term, fold(op, [(passes.term, term)]))
            defined = conjoin(defined, convergence)
        elif op in ("least", "greatest"):
            counts = conjoin(passes.term, inhabited)
            term, inhabited = bind(op, bound, where.term, term, counts), some(bound, where.term, counts)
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
    entry = reader.value(body, extended(scope, {name: position + (lo - 1)}), NUMBERS)
    defined = conjoin(where.defined, bind("all", position, positions, entry.defined))
    return Value(bind("build", position, positions, entry.term), defined)
