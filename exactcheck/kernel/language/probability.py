"""Expectations and probabilities. The clauses draw in turn, and the filters condition all the draws together."""

from collections.abc import Sequence

from ..distributions.laws import is_valid
from ..terms import domains
from ..terms.formulas import choose, compare, conjoin, implies
from ..terms.graph import ONE, TRUE, ZERO, Term, call
from ..terms.measures import almost_everywhere, indicator, integral, is_integrable
from .comprehensions import Level, Reader, domain, read_clauses
from .functions import NUMBERS, entrywise
from .infinite import integrand
from .names import Scope
from .syntax import Node, fail
from .values import Value, conjunction, strict


def uniform_on(reader: Reader, node: Node, scope: Scope) -> Value:
    where = domain(reader, node, scope)
    if not domains.is_finite(where.term):
        fail(node, "uniform takes a finite domain, or the two ends of an interval as in uniform(0, 1)")
    return strict(law := _uniform(where.term), [where], is_valid(law))


def _uniform(whole: Term) -> Term:
    """uniform(D^n) is uniform(D)^n."""
    return domains.draws(_uniform(whole.args[0]), whole.args[1]) if whole.op == "power" else domains.uniform_on(whole)


def probability(reader: Reader, node: Node, scope: Scope) -> Value:
    levels, event = read_clauses(reader, node, scope, "draw", "formula")
    return _conditioned(levels, Value(_mean(levels, indicator(event.term))), event.defined)


def expectation(reader: Reader, node: Node, scope: Scope) -> Value:
    """Of an array, it is that of each entry."""
    levels, body = read_clauses(reader, node, scope, "draw", NUMBERS)
    means = entrywise(lambda entry: Value(_mean(levels, entry), _is_finite(levels, entry)), body.term)
    if any(level.x.name in part.free for level in levels for part in means):
        fail(node, "the size of the body must not depend on what is drawn")
    return _conditioned(levels, means, body.defined)


def integrability(reader: Reader, node: Node, scope: Scope) -> Value:
    """The formula that a body has an integral, or an expectation."""
    if node.children[1].data == "for":
        t, span, body = integrand(reader, node, scope)
        return Value(is_integrable(t, span, body.term), body.defined)
    levels, body = read_clauses(reader, node, scope, "draw", "number")
    return Value(_is_finite(levels, body.term), _conditioned(levels, Value(ONE), body.defined).defined)


def _mean(levels: Sequence[Level], body: Term) -> Term:
    """Of the body where the filters pass, and of 0 elsewhere."""
    for x, law, filters in reversed(levels):
        body = integral(x, law.term, choose(conjunction(filters).term, body, ZERO))
    return body


def _is_finite(levels: Sequence[Level], body: Term) -> Term:
    """That the body is absolutely integrable in all the draws together, by Tonelli's theorem."""
    (x, law, _), passes, later = levels[0], conjunction(levels[0].filters).term, levels[1:]
    if not later:
        return is_integrable(x, law.term, choose(passes, body, ZERO))
    each = almost_everywhere(x, law.term, implies(passes, _is_finite(later, body)))
    return conjoin(each, is_integrable(x, law.term, choose(passes, _mean(later, call("abs", body)), ZERO)))


def _conditioned(levels: Sequence[Level], mean: Value, defined: Term) -> Value:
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
