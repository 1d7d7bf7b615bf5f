"""The names of the distributions and of the functions on them, and where each is defined."""

from collections.abc import Callable
from functools import partial

from ..distributions import correlations, densities, mixtures, moments
from ..terms.formulas import compare, conjoin, is_count
from ..terms.graph import ONE, TRUE, Sort, Term, call, node
from .functions import Function
from .values import Value


def _is_distribution(mixture: Term) -> Term:
    return conjoin(compare("==", mixtures.total_weight(mixture), ONE), mixtures.has_no_negative_weight(mixture))


def _law(op: str, parameters: tuple[str, ...], domain: Callable[..., Term]) -> Function:
    return Function(parameters, lambda *args: Value(node(op, args, Sort.DISTRIBUTION), domain(*args)))


def _of_mixture(lower: Callable[..., Term], domain: Callable[..., Term], *parameters: str) -> Function:
    def value(mixture: Term, *args: Term) -> Value:
        return Value(lower(mixture, *args), conjoin(_is_distribution(mixture), domain(mixture, *args)))

    return Function(("distribution", *parameters), value)


DISTRIBUTION_FUNCTIONS: dict[str, Function] = {
    "atom": _law("atom", ("number",), lambda x: TRUE),
    "normal": _law("normal", ("number", "var=number"), lambda mean, variance: compare(">=", variance, 0)),
    "uniform": _law("uniform", ("number", "number"), lambda a, b: compare("<", a, b)),
    "gauss_hermite": _law("gauss_hermite", ("number",), lambda m: is_count(m, 1)),
    "smooth": _law(
        "smooth",
        ("distribution", "number"),
        lambda mixture, d: conjoin(_is_distribution(mixture), compare(">=", d, 0), compare("<=", d, 1)),
    ),
    "moment": _of_mixture(moments.moment, lambda _, j: is_count(j), "number"),
    "matched_moments": _of_mixture(moments.matched_moments, moments.is_not_standard),
    "density": _of_mixture(densities.density, lambda mixture, _: densities.has_density(mixture), "number"),
    "mass": _of_mixture(densities.mass, lambda *_: TRUE, "lower end", "upper end"),
    "correlation": _of_mixture(correlations.correlation, correlations.is_finite, "number or matrix"),
    "chi2": _of_mixture(partial(correlations.correlation, rho=ONE), partial(correlations.is_finite, rho=ONE)),
    "mean_exp_2d": Function(("number",) * 5, lambda *args: Value(call("mean_exp_2d", *args))),
}
