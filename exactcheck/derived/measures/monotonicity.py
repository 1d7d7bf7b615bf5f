"""Integrals compare as their bodies do."""

from ...kernel import MINUS_ONE, ZERO, Term, Theorem, compare, cut, integral, measure_law
from ..logic.general import general
from ..logic.linear import derive


@general
def _ordered(low: Term, high: Term, gap: Term) -> Theorem:
    return derive(compare("<=", low, high), compare("==", gap, -low + high), compare("<=", ZERO, gap))


def monotonicity(x: Term, measure: Term, u: Term, v: Term) -> Theorem:
    """I(u) <= I(v), if both are finite and u <= v almost everywhere."""
    facts = measure_law("linearity", x, measure, u, v, MINUS_ONE), measure_law("positivity", x, measure, u, v, ZERO)
    return cut(_ordered(*(integral(x, measure, body) for body in (u, v, -u + v))), facts)
