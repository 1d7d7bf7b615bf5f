"""When a law is a probability distribution, and what one draw from it comes to."""

from collections.abc import Callable

from ..algebra.calculus import normal_density
from ..terms.binders import at, over_indices, substitute
from ..terms.domains import reals
from ..terms.formulas import choose, compare, conjoin, is_count
from ..terms.graph import HALF, MINUS_ONE, ONE, TRUE, ZERO, Sort, Term, fresh
from ..terms.measures import integral, is_integrable, is_jointly_integrable
from ..terms.members import count
from .mixtures import Component, has_no_negative_weight, over_components, over_laws, total_weight


def is_distribution(mixture: Term) -> Term:
    """For a mixture whose terms meet their `CONDITIONS`."""
    return conjoin(compare("==", total_weight(mixture), ONE), has_no_negative_weight(mixture))


def _is_fraction(x: Term) -> Term:
    return conjoin(compare(">=", x, 0), compare("<=", x, 1))


CONDITIONS: dict[str, Callable[..., Term]] = {
    "atom": lambda x: TRUE,
    "normal": lambda mean, variance: compare(">=", variance, 0),
    "uniform": lambda a, b: compare("<", a, b),
    "gauss_hermite": lambda m: is_count(m, 1),
    "smooth": lambda mixture, d: conjoin(is_distribution(mixture), _is_fraction(d)),
    "bernoulli": _is_fraction,
    "uniform_on": lambda domain: compare(">", count(domain), 0),
    "draws": lambda law, n: compare(">=", n, 0),
}


def is_valid(measure: Term) -> Term:
    """That it is an interval, or a probability distribution."""
    if measure.op == "interval":
        return TRUE
    if measure.op in CONDITIONS:
        inner = is_valid(measure.args[0]) if measure.op in ("smooth", "draws") else TRUE
        return conjoin(inner, CONDITIONS[measure.op](*measure.args))
    return conjoin(over_laws("all", measure, lambda _, law: is_valid(law)), is_distribution(measure))


def probability(law: Term, value: Term) -> Term:
    """Of one member of a finite support."""
    match law.op:
        case "draws":
            return over_indices("prod", law.args[1], lambda i: probability(law.args[0], at(value, i)))
        case "uniform_on":
            return 1 / count(law.args[0])
        case "bernoulli":
            return choose(compare("==", value, ONE), law.args[0], 1 - law.args[0])
    return over_components("sum", law, lambda c: choose(compare("==", c.centre, value), c.weight, ZERO))


def mean_over(c: Component, x: Term, body: Term) -> tuple[Term, Term]:
    """The body's mean over a component, as an integral over its uniform and its normal part, and that it has one."""
    s, z = fresh(Sort.REAL), fresh(Sort.REAL)
    body, parts = substitute(body, {x.name: c.centre + c.radius * s + c.variance**HALF * z}), []
    if c.radius is not ZERO:
        body, parts = body / 2, [s, reals(MINUS_ONE, ONE)]
    if c.variance is not ZERO:
        body, parts = body * normal_density(z), [*parts, z, reals()]
    match parts:
        case [t, measure]:
            return integral(t, measure, body), is_integrable(t, measure, body)
        case [_, outer, _, inner]:
            return integral(s, outer, integral(z, inner, body)), is_jointly_integrable(s, outer, z, inner, body)
    return body, TRUE
