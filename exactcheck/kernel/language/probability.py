"""Expectations and probabilities. The clauses draw in turn, and the filters condition all the draws together."""

from collections.abc import Sequence
from typing import NamedTuple

from ..distributions.laws import is_valid
from ..terms import domains
from ..terms.formulas import choose, compare, conjoin, implies, is_count
from ..terms.graph import ONE, TRUE, ZERO, Term, call, fresh
from ..terms.measures import almost_everywhere, indicator, integral, is_integrable
from .comprehensions import Reader, domain
from .infinite import integrand
from .matrices import entrywise
from .names import Scope, extended, new_name
from .syntax import Node, fail, operands
from .values import Value, conjunction, strict


class _Draw(NamedTuple):
    x: Term
    law: Value
    filters: list[Value]


def uniform_on(reader: Reader, node: Node, scope: Scope) -> Value:
    where = domain(reader, node, scope)
    if not domains.is_finite(where.term):
        fail(node, "uniform takes a finite domain, or the two ends of an interval as in uniform(0, 1)")
    return strict(law := _uniform(where.term), [where], is_valid(law))


def _uniform(whole: Term) -> Term:
    """uniform(D^n) is uniform(D)^n."""
    return domains.draws(_uniform(whole.args[0]), whole.args[1]) if whole.op == "power" else domains.uniform_on(whole)


def draws(reader: Reader, law: Value, node: Node, scope: Scope) -> Value:
    """LAW^n and LAW^(k, n)."""
    sizes = [reader.value(each, scope, "number") for each in (operands(node) if node.data == "open" else [node])]
    term = domains.draws(law.term, *(size.term for size in sizes))
    return strict(term, [law, *sizes], *(is_count(size.term) for size in sizes))


def probability(reader: Reader, node: Node, scope: Scope) -> Value:
    levels, event = _read(reader, node, scope, "formula")
    return _conditioned(levels, Value(_mean(levels, indicator(event.term))), event.defined)


def expectation(reader: Reader, node: Node, scope: Scope) -> Value:
    """Of an array, it is that of each entry."""
    levels, body = _read(reader, node, scope, "number or vector or matrix")
    means = entrywise(lambda entry: Value(_mean(levels, entry), _is_finite(levels, entry)), body.term)
    if any(level.x.name in part.free for level in levels for part in means):
        fail(node, "the size of the body must not depend on what is drawn")
    return _conditioned(levels, means, body.defined)


def integrability(reader: Reader, node: Node, scope: Scope) -> Value:
    """The formula that a body has an integral, or an expectation."""
    if node.children[1].data == "for":
        t, span, body = integrand(reader, node, scope)
        return Value(is_integrable(t, span, body.term), body.defined)
    levels, body = _read(reader, node, scope, "number")
    return Value(_is_finite(levels, body.term), _conditioned(levels, Value(ONE), body.defined).defined)


def _read(reader: Reader, node: Node, scope: Scope, kinds: str) -> tuple[list[_Draw], Value]:
    levels: list[_Draw] = []
    for clause in node.children[1:]:
        if clause.data == "draw":
            law = reader.value(clause.children[1], scope, "distribution or law of vectors")
            levels.append(_Draw(x := fresh(*domains.shape(law.term)), law, []))
            scope, reader.domains[x] = extended(scope, {new_name(clause.children[0]): x}), domains.support(law.term)
        elif clause.data == "filter":
            levels[-1].filters.append(reader.value(clause.children[0], scope, "formula"))
        else:
            fail(clause, "E and Pr draw each variable from a law, as in `for x ~ uniform(1..n)`")
    return levels, reader.value(node.children[0], scope, kinds)


def _passing(level: _Draw, term: Term) -> Term:
    return choose(conjunction(level.filters).term, term, ZERO)


def _mean(levels: Sequence[_Draw], body: Term) -> Term:
    """Of the body where the filters pass, and of 0 elsewhere."""
    for level in reversed(levels):
        body = integral(level.x, level.law.term, _passing(level, body))
    return body


def _is_finite(levels: Sequence[_Draw], body: Term) -> Term:
    """That the body is absolutely integrable in all the draws together, by Tonelli's theorem."""
    (x, law, filters), later = levels[0], levels[1:]
    if not later:
        return is_integrable(x, law.term, _passing(levels[0], body))
    each = almost_everywhere(x, law.term, implies(conjunction(filters).term, _is_finite(later, body)))
    return conjoin(each, is_integrable(x, law.term, _passing(levels[0], _mean(later, call("abs", body)))))


def _conditioned(levels: Sequence[_Draw], mean: Value, defined: Term) -> Value:
    """Each law, each filter and the body are defined almost surely where they are reached."""
    for x, law, filters in reversed(levels):
        passes = conjunction(filters)
        reached = almost_everywhere(x, law.term, conjoin(passes.defined, implies(passes.term, defined)))
        defined = conjoin(law.defined, is_valid(law.term), reached)
    while levels and not levels[-1].filters:
        levels = levels[:-1]
    chance = _mean(levels, ONE)
    value = entrywise(lambda entry: Value(entry / chance), mean.term).term
    return Value(value, conjoin(defined, compare(">", chance, 0) if levels else TRUE, mean.defined))
