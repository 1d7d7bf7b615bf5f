"""Integrals and limits. That they converge is part of their being defined."""

from ..terms import domains
from ..terms.binders import at, bind, over_indices, substitute
from ..terms.domains import INFINITY
from ..terms.formulas import choose, compare, conjoin, disjoin, implies, negate
from ..terms.graph import TRUE, ZERO, Sort, Term, floor, fresh
from ..terms.measures import everywhere, integral, is_integrable, is_null
from ..terms.members import member
from ..terms.tails import approach, converges, eventually, limit
from .comprehensions import Reader, declare, infinity
from .names import Scope, extended
from .syntax import Node, fail
from .values import Value, strict


def _one_clause(reader: Reader, node: Node, scope: Scope, kind: str, form: str) -> tuple[Term, Value, Value]:
    """The variable, its domain and the body."""
    body, clause, *others = node.children
    if others or clause.data != kind or (kind == "toward" and clause.children[1] != "to"):
        fail(node, f"write {form}, with one `for` and no filter")
    name, bound, where = declare(reader, clause.children[0], scope)
    if where.term.op != "interval" and (kind, where.term.op) != ("toward", "range"):
        fail(node, f"write {form}; an interval is reals, [a, b] or the like")
    return bound, where, reader.value(body, extended(scope, {name: bound}), "number")


def over_interval(reader: Reader, node: Node, scope: Scope) -> Value:
    t, span, body = integrand(reader, node, scope)
    return strict(integral(t, span, body.term), [body], is_integrable(t, span, body.term))


def integrand(reader: Reader, node: Node, scope: Scope) -> tuple[Term, Term, Value]:
    """The variable, its open interval, and the body, which must be defined but for finitely many points."""
    t, where, (body, defined) = _one_clause(reader, node, scope, "for", "integral(BODY for t in INTERVAL)")
    span, count = domains.support(where.term), fresh(Sort.INT)
    points = fresh(Sort.REAL, [count])
    is_listed = over_indices("any", count, lambda i: compare("==", t, at(points, i)))
    few = bind("any", points, domains.vectors(domains.reals(), count), everywhere(t, span, disjoin(defined, is_listed)))
    few = conjoin(is_null(t, span, negate(defined)), bind("any", count, domains.integers(ZERO, INFINITY), few))
    return t, span, strict(body, [where], disjoin(everywhere(t, span, defined), few))


def toward(reader: Reader, node: Node, scope: Scope) -> Value:
    """From each side on which the domain comes up to the point, the body is defined near it and has this limit."""
    t, where, (body, defined) = _one_clause(reader, node, scope, "toward", "limit(BODY for t in DOMAIN to a)")
    place, (lo, hi), y = node.children[1].children[2], where.term.args, fresh(Sort.REAL)
    point = Value(far) if (far := infinity(place)) else reader.value(place, scope, "number")
    if far in (lo, hi):
        sides = [(TRUE, approach(floor(y) if t.sort == Sort.INT else y, point.term, 1))]
    elif not far and t.sort == Sort.REAL:
        reached = {side: member(point.term, domains.reals(lo, hi, side < 0, side > 0)) for side in (1, -1)}
        sides = [(applies, approach(y, point.term, side)) for side, applies in reached.items()]
    else:
        fail(node, "the domain does not come up to that point")
    bodies = [substitute(body, {t.name: near}) for _, near in sides]
    value, conditions = choose(sides[0][0], limit(y, bodies[0]), limit(y, bodies[-1])), []
    for (applies, near), each in zip(sides, bodies, strict=True):
        is_near = TRUE if defined is TRUE else eventually(y, substitute(defined, {t.name: near}))
        conditions.append(implies(applies, conjoin(is_near, converges(y, each), compare("==", limit(y, each), value))))
    return strict(value, [where, point], disjoin(*(applies for applies, _ in sides)), *conditions)
