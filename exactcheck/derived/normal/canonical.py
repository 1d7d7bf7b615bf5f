"""Canonical forms, which are the normal forms that assume nothing."""

from collections.abc import Mapping
from typing import Any, cast

from ...kernel import Real, Term, Theorem, limits, subterms, unfold, unrolled
from ..logic.conversions import Conversion
from ..logic.enclosures import Enclosures
from ..logic.rules import chain, reflexive
from .normaliser import is_small_determinant
from .ties import Normaliser
from .unrolling import unrolling


def normaliser_at(bits: int, values: Mapping[Term, Real] | None = None) -> Normaliser:
    """A normaliser whose identities hold wherever the terms have these values."""
    return Normaliser(Enclosures(bits, values or {}))


@limits.remembered
def plain() -> Normaliser:
    return normaliser_at(128)


class _Plain:
    def __getattr__(self, name: str) -> Any:
        return getattr(plain(), name)


PLAIN = cast(Normaliser, _Plain())  # that of the running check, which remembers nothing from earlier ones


def canonical(term: Term) -> Term:
    return plain().term(term)


def unroll(term: Term) -> Term:
    """The term with every binder over a domain of known size written out, and each small determinant."""
    return unrolled(_laplace()(term) if _has_determinant(term) else term, plain().written_out)


def unroll_proof(term: Term) -> Theorem:
    expanded = _laplace().proof(term) if _has_determinant(term) else reflexive(term)
    return chain(expanded, unrolling(expanded.value, plain()))


@limits.remembered
def _has_determinant(term: Term) -> bool:
    return term.height > 1 and any(map(is_small_determinant, subterms(term, lambda part: part.height > 1)))


@limits.remembered
def _laplace() -> Conversion:
    return Conversion(lambda term: (unfold(term).value, lambda: unfold(term)) if is_small_determinant(term) else None)
