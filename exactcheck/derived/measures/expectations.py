"""The normal form of expectations: polynomials in those of single continuous draws, as far as the laws lead."""

from collections.abc import Callable
from contextlib import suppress
from math import inf, prod

from ...kernel import (
    BINDERS,
    COMPARISONS,
    LimitExceeded,
    Listing,
    NotListable,
    Sort,
    Term,
    Theorem,
    bind,
    body_at,
    congruence,
    conjuncts,
    domains,
    instantiate,
    limits,
    member,
    subterms,
)
from ..logic.rules import as_equality, as_formula, chain, local, reflexive, with_args
from ..normal.canonical import plain, unroll, unroll_proof
from ..normal.sums import is_range_sum
from .counting import as_power, by_monomials, by_one_term, truth_of
from .independence import by_counting, by_factors, by_law_of_sum, by_one_entry, entries_in
from .linearity import by_fixed_condition, by_linearity, by_swapping, of_constant
from .members import within
from .pointwise import members_of, pointwise

Method = Callable[[Term], Theorem | None]
_MOST_WRITTEN_OUT, _MOST_OUTCOMES = 4, 1 << 24


@limits.remembered
def has_expectation(term: Term) -> bool:
    parts = subterms(term, lambda part: part.height > 0)
    return any(part.op == "integral" and part.args[1].op != "interval" for part in parts)


def _draws(measure: Term) -> int | None:
    """How many numbers are drawn."""
    sizes = domains.shape(measure)[1]
    return prod(int(size.data.p) for size in sizes) if all(size.op == "number" for size in sizes) else None


def _by_few_entries(whole: Term) -> Theorem | None:
    """Comprehensions over a short vector are written out."""
    x, measure, body = whole.args
    if measure.op != "draws" or (_draws(measure) or inf) > _MOST_WRITTEN_OUT or not entries_in(unroll(body), x):
        return None
    return with_args(whole, unroll_proof(body))


def outcomes(values: Term) -> float:
    """At least as many as the domain has members."""
    listing = Listing()
    with suppress(NotListable, LimitExceeded):
        listing.add(values)
        return listing.count()
    return inf


def _by_few_outcomes(whole: Term) -> Theorem | None:
    """One draw, or not too many outcomes. A handful are written out."""
    count = outcomes(domains.support(whole.args[1]))
    if (whole.args[0].rank and count > _MOST_OUTCOMES) or (theorem := by_counting(whole)) is None:
        return None
    return chain(theorem, plain().equality(theorem.value)) if count <= _MOST_WRITTEN_OUT else theorem


EXACT: tuple[Method, ...] = (
    of_constant,
    by_fixed_condition,
    by_linearity,
    by_swapping,
    by_factors,
    by_one_entry,
    by_law_of_sum,
    _by_few_outcomes,
    _by_few_entries,
)


def _of_vectors(method: Method) -> Method:
    return lambda whole: method(whole) if whole.args[0].rank else None


METHODS = {
    "laws": EXACT,
    "independence": tuple(map(_of_vectors, (of_constant, by_linearity, by_factors, by_one_entry))),
    "linearity": (of_constant, by_linearity, by_swapping),
    "counting": (by_counting,),
}


class Expectations:
    """A conversion. Its theorems assume that laws are valid, that indices are in range, and some integrability."""

    def __init__(self, methods: tuple[Method, ...] = EXACT) -> None:
        self.methods, self._done = methods, dict[Term, Theorem]()
        self._known: list[Term] = []  # that the indices of the sums around a term are in their ranges

    def __call__(self, term: Term) -> Theorem:
        if not any(part.op == "integral" for part in subterms(term, lambda part: part.height > 0)):
            return reflexive(term)
        if term not in self._done:
            limits.spend(50)
            inner = self._in_body(term, self) if term.op in BINDERS else with_args(term, *map(self, term.args))
            outer = chain(inner, self._outermost(inner.value))
            self._done[term] = chain(outer, self._tidied(outer.value)) if term.op in BINDERS else outer
        return self._done[term]

    def _decided(self, term: Term) -> Theorem:
        """Without the conditions that the ranges of the indices settle."""
        parts = subterms(term, lambda part: part.op not in BINDERS and part.op not in COMPARISONS)
        tests = (
            part
            for part in parts
            if part.op in COMPARISONS and all(side.sort == Sort.INT and not side.height for side in part.args)
        )
        return congruence(term, [*filter(None, (truth_of(test, self._known) for test in tests))])

    def _tidied(self, term: Term) -> Theorem:
        """With the outermost sums over ranges simplified."""
        if not term.height or self.methods is not EXACT:
            return reflexive(term)
        if term.op == "prod" and term.args[1].op == "range":
            first = self._in_body(term, self._decided)
            return chain(first, as_power(first.value) or reflexive(first.value))
        if term.op in BINDERS and not is_range_sum(term):
            return with_args(term, self._tidied(term.args[1]))
        if not is_range_sum(term):
            return with_args(term, *map(self._tidied, term.args))
        first = self._in_body(term, self._decided)
        theorem = first if first.value is not term else by_one_term(term, self._known) or by_monomials(term)
        return chain(theorem, self._tidied(theorem.value)) if theorem else reflexive(term)

    def _outermost(self, term: Term) -> Theorem:
        is_taken = term.op == "integral" and (self.methods is not EXACT or term.args[1].op != "interval")
        for method in self.methods if is_taken else ():
            if (theorem := method(term)) is not None and theorem.value is not term:
                return chain(theorem, self(theorem.value))
        return reflexive(term)

    def _in_body(self, whole: Term, conversion: Callable[[Term], Theorem]) -> Theorem:
        bound, _, body, *_ = whole.args
        x = bound if bound.rank else local(bound.sort)
        before = self._known
        self._known = [*before, *conjuncts(member(x, whole.args[1]))] if is_range_sum(whole) else before
        theorem = conversion(body_at(whole, x))
        self._known = before
        if all(x.name not in each.free for each in theorem.hypotheses):
            return with_args(whole, theorem if bound.rank else instantiate(theorem, [x], [bound]))
        is_range = whole.op in ("sum", "prod") and whole.args[1].op == "range"
        if bound.rank or not (is_range or whole.op == "integral"):
            return reflexive(whole)
        fact = pointwise(whole, x, "==", theorem.term, theorem.value, within(x, members_of(whole), as_formula(theorem)))
        return as_equality(whole, bind(whole.op, x, whole.args[1], theorem.value), fact)
