"""Proofs that algebraic numbers are 0: terms made of rationals, roots, and the nodes of rules with their weights.

Sums and products over the nodes of a rule are worked out first, since their degree is far below that of their parts.
What is left is reduced in a tower of its roots and nodes.
"""

from collections.abc import Callable
from typing import TypeVar

from ....kernel import LimitExceeded, OutOfWork, Polynomial, Rejected, Term, Theorem, limits, to_term
from ...logic.rules import Proof, chain, reflexive
from . import orbits
from .field import Field
from .lemmas import reciprocal
from .places import RULE_ENTRIES, is_algebraic
from .signs import Undecided, discharged, enclosures

__all__ = ["RULE_ENTRIES", "condensed", "is_algebraic", "reciprocal", "vanishes", "zero"]

T = TypeVar("T")

_MOST_WORK = 15_000_000  # for one attempt
_BITS = 2048  # a number that is told from 0 at this precision is not worked out


def vanishes(polynomial: Polynomial) -> Proof | None:
    return zero(to_term(polynomial))


@limits.remembered
def zero(term: Term) -> Proof | None:
    """The proof that the term, as it is written, is algebraic and 0."""
    if not is_algebraic(term) or not _attempt(lambda: not enclosures(_BITS)(term).nonzero):
        return None
    first = condensed(term)
    if last := _attempt(lambda: (theorem := Field({}).zero(first.value)) and discharged(theorem)):
        return lambda: chain(first, last)
    return None


@limits.remembered
def condensed(term: Term) -> Theorem:
    """term ≡ the term with its sums and products over the nodes of a rule worked out."""
    return _attempt(lambda: orbits.condensed(term)) or reflexive(term)


def _attempt(prove: Callable[[], T]) -> T | None:
    """It gives up at its own limit on work, unless the caller's is lower."""
    left = limits.remaining()
    is_last = left is not None and left <= _MOST_WORK
    try:
        if is_last:
            return prove()
        with limits.budget(_MOST_WORK):
            return prove()
    except (Undecided, LimitExceeded, Rejected) as error:  # the kernel leaves a power of an immense number as an atom
        if is_last and isinstance(error, OutOfWork):
            raise
        return None
