"""Quantifiers inside a formula.

`forall` holds if its body holds, and so is defined, at every member. It is false if the body is defined and false at
some member. `exists` is its mirror image. Otherwise, as when the domain is undefined, the formula is undefined.
"""

from ..terms import domains
from ..terms.binders import bind
from ..terms.formulas import conjoin, disjoin
from ..terms.graph import ONE, TRUE, Sort, Term, fresh
from .comprehensions import Reader, read_clauses
from .names import Scope, extended, new_name
from .syntax import Node, fail
from .values import CONNECTIVES, Value, negation


def quantified(reader: Reader, node: Node, scope: Scope) -> Value:
    """forall or exists, with or without a `where`."""
    op, (binders, *where, body) = "all" if node.data.startswith("forall") else "any", node.children
    if len({binder.children[0] for binder in binders.children}) < len(binders.children):
        fail(binders, "a name is introduced twice")
    clauses = [*binders.children, *(Node("filter", [each]) for each in where)]
    levels, value = read_clauses(reader, Node("comprehension", [body, *clauses]), scope, "binder", "formula")
    value = CONNECTIVES["implies" if op == "all" else "conjunction"]([*levels[-1].filters, value])
    for bound, domain, _ in reversed(levels):
        value = _over(op, bound, domain, value)
    return value


def eventually(reader: Reader, node: Node, scope: Scope) -> Value:
    """There is a positive integer from which on the body holds."""
    start, n = fresh(Sort.INT), fresh(Sort.INT)
    body = reader.value(node.children[1], extended(scope, {new_name(node.children[0]): n}), "formula")
    tail = _over("all", n, Value(domains.integers(start, domains.INFINITY)), body)
    return _over("any", start, Value(domains.integers(ONE, domains.INFINITY)), tail)


def _over(op: str, bound: Term, domain: Value, body: Value) -> Value:
    holds = bind(op, bound, domain.term, body.holds)
    fails = bind("any" if op == "all" else "all", bound, domain.term, negation(body).holds)
    return Value(holds, conjoin(domain.defined, TRUE if body.defined is TRUE else disjoin(holds, fails)))
