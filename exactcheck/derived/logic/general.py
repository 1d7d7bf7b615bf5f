"""Proofs that are made once, for letters, and then used at any terms."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

from ...kernel import Sort, Term, Theorem, assume, conjoin, cut, limits, substitute, variable
from .rules import at_values

F = TypeVar("F", bound=Callable[..., Any])


def general(proof: F) -> F:
    """For a function from texts and numbers to a theorem, or to a tuple of terms and theorems.

    It is run once for each choice of the texts, with a real variable for each number.
    """

    @cache
    def proved(*texts: str | None) -> tuple[list[Term], Any]:
        args = [variable(f"_g{place}", Sort.REAL) if text is None else text for place, text in enumerate(texts)]
        return [arg for arg in args if isinstance(arg, Term)], limits.measured(lambda: proof(*args))[0]

    @wraps(proof)
    def instantiated(*args: Term | str) -> Any:
        limits.spend(len(args) ** 2 // 8)  # towards the first run, which is not charged
        letters, result = proved(*(arg if isinstance(arg, str) else None for arg in args))
        values = [arg for arg in args if isinstance(arg, Term)]
        if isinstance(result, Theorem):
            return at_values(result, letters, values)
        point = {letter.name: value for letter, value in zip(letters, values, strict=True)}
        return tuple(substitute(x, point) if isinstance(x, Term) else at_values(x, letters, values) for x in result)

    return cast(F, instantiated)


def together(*facts: Theorem) -> Theorem:
    return cut(assume(conjoin(*(fact.term for fact in facts))), facts)
