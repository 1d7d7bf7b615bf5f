"""Sums and products over a range."""

from collections.abc import Iterator

from ..numeric.numbers import fmpq
from ..terms import domains
from ..terms.binders import bind, rewrite
from ..terms.formulas import compare, conjoin
from ..terms.graph import ZERO, Term, add, call, subterms
from ..terms.polynomials import to_term
from .canonical import PLAIN


def over(binder: Term, lo: Term, hi: Term) -> Term:
    """The same binder over another range."""
    return bind(binder.op, binder.args[0], domains.integers(lo, hi), binder.args[2])


def span(indices: Term) -> Term:
    """b - a + 1. Unless it is negative, this is the number of members of a..b."""
    return indices.args[1] + (1 - indices.args[0])


def distributed(total: Term) -> tuple[Term, Term]:
    """A condition, and what the sum equals under it: each sum in it over a range, taken monomial by monomial.

    The condition is that a..b has b - a + 1 members, for each such range that depends on no index.
    """
    ranges = [part.args[1] for part in subterms(total) if is_range_sum(part) and part.args[1].free <= total.free]

    def spread(index: Term, indices: Term, body: Term) -> Iterator[Term]:
        size = span(indices) if indices in ranges else call("max", span(indices), ZERO)
        for monomial, coefficient in PLAIN.polynomial(body).items():
            inside = tuple(factor for factor in monomial if index.name in factor[0].free)
            outside = to_term({tuple(factor for factor in monomial if factor not in inside): coefficient})
            yield outside * (bind("sum", index, indices, to_term({inside: fmpq(1)})) if inside else size)

    condition = conjoin(*(compare(">=", span(indices), 0) for indices in ranges))
    return condition, rewrite(total, lambda part: add(*spread(*part.args)) if is_range_sum(part) else part)


def is_range_sum(term: Term) -> bool:
    return term.op == "sum" and term.args[1].op == "range"
