"""The names of the distributions and of the functions on them, and where each is defined."""

from collections.abc import Callable
from functools import partial

from ..distributions import correlations, densities, moments
from ..distributions.laws import CONDITIONS, is_distribution
from ..terms.binders import make
from ..terms.formulas import conjoin, is_count
from ..terms.graph import ONE, TRUE, Term, call
from .functions import Function
from .values import Value


def _law(op: str, *parameters: str) -> Function:
    return Function(parameters, lambda *args: Value(make(op, args), CONDITIONS[op](*args)))


def _of_mixture(lower: Callable[..., Term], domain: Callable[..., Term], *parameters: str) -> Function:
    def value(mixture: Term, *args: Term) -> Value:
        return Value(lower(mixture, *args), conjoin(is_distribution(mixture), domain(mixture, *args)))

    return Function(("distribution", *parameters), value)


BERNOULLI = _law("bernoulli", "number")
DISTRIBUTION_FUNCTIONS: dict[str, Function] = {
    "atom": _law("atom", "number"),
    "normal": _law("normal", "number", "var=number"),
    "uniform": _law("uniform", "number", "number"),
    "gauss_hermite": _law("gauss_hermite", "number"),
    "smooth": _law("smooth", "distribution", "number"),
    "moment": _of_mixture(moments.moment, lambda _, j: is_count(j), "number"),
    "matched_moments": _of_mixture(moments.matched_moments, moments.is_not_standard),
    "density": _of_mixture(densities.density, lambda mixture, _: densities.has_density(mixture), "number"),
    "mass": _of_mixture(densities.mass, lambda *_: TRUE, "lower end", "upper end"),
    "correlation": _of_mixture(correlations.correlation, correlations.is_finite, "number or matrix"),
    "chi2": _of_mixture(partial(correlations.correlation, rho=ONE), partial(correlations.is_finite, rho=ONE)),
    "mean_exp_2d": Function(("number",) * 5, lambda *args: Value(call("mean_exp_2d", *args))),
}
