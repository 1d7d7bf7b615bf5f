"""Canonical forms that take their signs from the evaluator."""

from collections.abc import Mapping

from ..numeric.intervals import Interval
from ..numeric.numbers import precision
from ..numeric.primitives import Real
from ..terms.binders import rebuild
from ..terms.graph import BINDERS, Term
from .evaluator import Evaluator
from .normal import Normaliser

_MOST_REMEMBERED = 1 << 16


def normaliser_at(bits: int, values: Mapping[Term, Real] | None = None) -> Normaliser:
    """A normaliser whose identities hold wherever the terms have these values."""
    with precision(bits):
        evaluator = Evaluator(values)

    def bounds(term: Term) -> Interval:
        with precision(bits):
            if len(evaluator.known) > _MOST_REMEMBERED:
                evaluator.known = dict(evaluator.given)
            return evaluator.bounds(term)

    return Normaliser(bounds)


PLAIN = normaliser_at(128)  # assumes nothing
canonical = PLAIN.term


def unroll(term: Term) -> Term:
    """The term with every binder over a domain of known size written out, and nothing else changed."""
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if not term.height or term.op == "var":
            return term
        if term not in done:
            written = PLAIN.written_out(term) if term.op in BINDERS else term
            done[term] = rebuild(term, [visit(arg) for arg in term.args]) if written is term else visit(written)
        return done[term]

    return visit(term)
