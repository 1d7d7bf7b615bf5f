"""Moments, and how many of them are those of N(0,1)."""

from collections.abc import Callable

from ..terms.binders import bind
from ..terms.domains import integers
from ..terms.formulas import choose, compare, negate
from ..terms.graph import ONE, TRUE, ZERO, Sort, Term, call, floor, fresh, number
from .mixtures import Component, each_present, holds_a_uniform, over_laws

_STANDARD = Component(ONE, ZERO, variance=ONE)


def moment(mixture: Term, j: Term) -> Term:
    return over_laws("sum", mixture, lambda weight, law: weight * _moment_of_law(law, j))


def _moment_of_law(law: Term, j: Term) -> Term:
    first, last = law.args[0], law.args[-1]
    match law.op:
        case "atom":
            return first**j
        case "gauss_hermite":
            return call("rule_moment", first, j)
        case "uniform" if j.op == "number" and (first.free or last.free):  # a polynomial, with nothing to cancel
            return _sum_to(j, lambda i: first**i * last ** (j - i)) / (j + 1)
        case "uniform":
            return (last ** (j + 1) - first ** (j + 1)) / ((j + 1) * (last - first))
        case "normal" if first is ZERO:
            return noise_moment(last, j)
        case "normal":
            return _with_noise(lambda i: first**i, last, j)
    return _with_noise(lambda i: (1 - last) ** (i / 2) * moment(first, i), last, j)


def noise_moment(variance: Term, j: Term) -> Term:
    """Of N(0, variance)."""
    return choose(compare("==", call("mod", j, number(2)), ZERO), _even_moment(variance, j / 2), ZERO)


def _even_moment(variance: Term, k: Term) -> Term:
    return call("factorial", 2 * k) / call("factorial", k) * (variance / 2) ** k


def _with_noise(moments: Callable[[Term], Term], variance: Term, j: Term) -> Term:
    """Moment j of X + N(0, variance) from those of X, by the binomial theorem."""
    return _sum_to(floor(j / 2), lambda k: call("binomial", j, 2 * k) * _even_moment(variance, k) * moments(j - 2 * k))


def _sum_to(last: Term, body: Callable[[Term], Term]) -> Term:
    index = fresh(Sort.INT)
    return bind("sum", index, integers(ZERO, last), body(index))


def matched_moments(mixture: Term) -> Term:
    """One less than the first moment that differs, for a mixture that is not N(0,1).

    Smoothing by d < 1 multiplies each E He_j by (1 - d)^(j/2), so it leaves the answer as it is.

    With n components, moment 2n differs at the latest, or 4n if some are uniform. docs/distributions.md has the proof.
    """
    if mixture.op == "smooth":
        return matched_moments(mixture.args[0])
    j, n = fresh(Sort.INT), _count(mixture)
    latest = 4 * n if holds_a_uniform(mixture) else 2 * n
    differs = compare("!=", moment(mixture, j), noise_moment(ONE, j))
    return bind("least", j, integers(ONE, latest), choose(differs, j, latest), TRUE) - 1


def _count(mixture: Term) -> Term:
    def components(_: Term, law: Term) -> Term:
        return _count(law.args[0]) if law.op == "smooth" else law.args[0] if law.op == "gauss_hermite" else ONE

    return over_laws("sum", mixture, components)


def is_not_standard(mixture: Term) -> Term:
    """Without negative weights, no other components add up to N(0,1)."""
    return negate(each_present(mixture, _STANDARD.has_law_of))
