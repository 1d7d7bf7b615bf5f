"""Signs of algebraic numbers, by enclosures of rising precision."""

from collections.abc import Iterator

from ....kernel import Ring, Term, Theorem, congruence, cut, identity, in_order, limits, subterms, to_term, transitive
from ...logic.enclosures import Enclosures

_PRECISIONS = (128, 512, 2048, 8192, 32768, 131072)


class Undecided(Exception):
    """The numbers are past what this method takes on."""


@limits.remembered
def enclosures(bits: int) -> Enclosures:
    return Enclosures(bits, {})


def _sharper() -> Iterator[Enclosures]:
    yield from map(enclosures, _PRECISIONS)
    raise Undecided


def holds(formula: Term) -> bool:
    """Whether a closed formula is true. It must be no tie."""
    return next(truth for bounds in _sharper() if (truth := bounds.truth(formula)) is not None)


def is_nonzero_first(first: Term, second: Term) -> bool:
    """Which of two closed terms is not 0, if just one is."""
    bounds = next(each for each in _sharper() if each(first).nonzero or each(second).nonzero)
    return bounds(first).nonzero


def discharged(theorem: Theorem) -> Theorem:
    """The theorem without its hypotheses, which compare products whose factors multiply out to closed terms."""
    return cut(theorem, [*map(shown, in_order(theorem.hypotheses))]) if theorem.hypotheses else theorem


@limits.remembered
def shown(formula: Term) -> Theorem:
    if formula.free:
        ring, sums = Ring(), (x for x in subterms(formula, lambda x: x.op != "add") if x.op == "add")
        closed = congruence(formula, [identity(x, to_term(ring.polynomial(x)), ()) for x in sums])
        if closed.value.free:
            raise Undecided
        return transitive(closed, shown(closed.value))
    bounds = next(each for each in _sharper() if each.truth(formula) is not None)
    if not bounds.truth(formula):
        raise Undecided
    return bounds.prove(formula)
