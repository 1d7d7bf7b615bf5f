"""Densities, and the masses of intervals."""

from ..algebra.calculus import normal_density
from ..terms.domains import INFINITY, MINUS_INFINITY
from ..terms.formulas import choose, compare, conjoin, disjoin
from ..terms.graph import HALF, ONE, PI, ZERO, Term, call
from ..terms.measures import indicator
from .mixtures import Component, each_present, over_components, settled


def has_density(mixture: Term) -> Term:
    return each_present(mixture, lambda c: disjoin(settled(">", c.variance, ZERO), settled(">", c.radius, ZERO)))


def density(mixture: Term, t: Term) -> Term:
    return over_components("sum", mixture, lambda c: c.weight * _density(c, t - c.centre))


def _density(c: Component, x: Term) -> Term:
    """At the distance x from the centre."""
    deviation = c.variance**HALF
    bell = call("exp", -(x**2) / (2 * c.variance)) / (2 * PI) ** HALF / deviation
    flat = indicator(conjoin(compare("<=", -c.radius, x), compare("<=", x, c.radius)))
    blurred = call("Phi", (x + c.radius) / deviation) - call("Phi", (x - c.radius) / deviation)
    spread = choose(settled("==", c.variance, ZERO), flat, blurred) / (2 * c.radius)
    return choose(settled("==", c.radius, ZERO), bell, spread)


def mass(mixture: Term, a: Term, b: Term) -> Term:
    """Of the closed interval from a to b, which is empty if a > b. Only a can be -inf, and only b can be inf."""

    def share(c: Component) -> Term:
        if b is INFINITY:  # by symmetry, so that a far tail does not cancel against 1
            return ONE if a is MINUS_INFINITY else _below(c, c.centre - a, "<=")
        up_to_b = _below(c, b - c.centre, "<=")
        return up_to_b if a is MINUS_INFINITY else up_to_b - _below(c, a - c.centre, "<")

    total = over_components("sum", mixture, lambda c: c.weight * share(c))
    return total if a is MINUS_INFINITY or b is INFINITY else choose(settled("<=", a, b), total, ZERO)


def _below(c: Component, x: Term, relation: str) -> Term:
    """The probability that X - centre < x, or <= x."""
    deviation, is_sharp = c.variance**HALF, settled("==", c.variance, ZERO)

    def integral(y: Term) -> Term:
        """Of the noise's distribution function, up to y."""
        blurred = y * call("Phi", y / deviation) + deviation * normal_density(y / deviation)
        return choose(is_sharp, call("max", y, ZERO), blurred)

    point = choose(is_sharp, indicator(compare(relation, ZERO, x)), call("Phi", x / deviation))
    spread = (integral(x + c.radius) - integral(x - c.radius)) / (2 * c.radius)
    return choose(settled("==", c.radius, ZERO), point, spread)
