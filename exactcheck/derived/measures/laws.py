"""The laws of measures: the kernel's, and those that are derived from them."""

from ... import kernel
from ...kernel import Term, Theorem
from .growth import moderate_growth
from .monotonicity import monotonicity

MEASURE_LAWS = (*kernel.MEASURE_LAWS, "moderate growth", "monotonicity")


def measure_law(name: str, x: Term, measure: Term, u: Term, v: Term, a: Term) -> Theorem:
    if name == "moderate growth":
        return moderate_growth(x, measure, u)
    if name == "monotonicity":
        return monotonicity(x, measure, u, v)
    return kernel.measure_law(name, x, measure, u, v, a)
