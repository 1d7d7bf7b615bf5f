"""CEGIS for the coefficients of comparisons: each model that beats one guess narrows the choice of the next."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

from ....derived import span
from ....kernel import Term, add, compare, fmpq
from .generic import GenericIndex
from .oracle import Model

Sample = list[fmpq]
_GUESSES = 8
_MOST_TERMS = 4
_SHORT_FRACTIONS = [fmpq(sign * p, q) for p, q in sorted(product(range(1, 17), repeat=2), key=prod) for sign in (1, -1)]


def fit_multiple(generic: GenericIndex, first: Term, second: Term) -> None:
    """Look for a short fraction c with first <= c*second."""
    for _ in range(_GUESSES):
        samples = list(_samples(generic.models, [first, second]))
        c = next((c for c in _SHORT_FRACTIONS if all(a <= c * b for a, b in samples)), None)
        if c is None or not generic.monomials(first - c * second):
            return
        if generic.holds(guess := compare("<=", first, c * second)):
            generic.add(guess)
            return


def fit_cuts(generic: GenericIndex, summands: Mapping[Term, Term]) -> None:
    """Look for bounds on small combinations of the terms that their means, in a model of the facts, do not keep."""
    totals, terms = list(summands)[:_MOST_TERMS], list(summands.values())[:_MOST_TERMS]
    options = sorted(product(range(-2, 3), repeat=len(terms)), key=lambda weights: sum(map(abs, weights)))[1:]
    sums = None
    for _ in range(2 * _GUESSES):
        if sums is None:
            model = generic.oracle.check(generic.outer.facts)
            sums = next(_samples([model] if isinstance(model, Model) else [], [*totals, span(generic.indices)]), None)
        samples = list(_samples(generic.models, terms))
        if sums is None or not samples:
            return
        bounds = ((weights, max(_dot(weights, sample) for sample in samples)) for weights in options)
        weights, bound = next(((w, b) for w, b in bounds if _dot(w, sums) > b * sums[-1]), (None, None))
        if weights is None:
            return
        if generic.holds(
            guess := compare("<=", add(*(w * term for w, term in zip(weights, terms, strict=True))), bound)
        ):
            options.remove(weights)
            sums = None if generic.add(guess) else sums


def _samples(models: Sequence[Model], terms: Sequence[Term]) -> Iterator[Sample]:
    """The terms' values in each model that gives them all."""
    for model in models:
        values = [value for term in terms if (value := model.value(term)) is not None]
        if len(values) == len(terms):
            yield values


def _dot(weights: Sequence[int], values: Sample) -> fmpq:
    return sum((weight * value for weight, value in zip(weights, values, strict=False)), fmpq(0))
