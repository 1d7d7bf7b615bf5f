"""Integrals with respect to a measure, which is a law, or an interval with Lebesgue's measure.

"integrable" is 1 if its body is absolutely integrable, and "integral" is then the integral. Else both are 0, as they
are if the law is no probability distribution.
"""

from .binders import bind
from .domains import support
from .formulas import choose, compare, conjoin, disjoin, negate
from .graph import ONE, TRUE, ZERO, Term, call


def integral(x: Term, measure: Term, body: Term) -> Term:
    return bind("integral", x, measure, body)


def is_integrable(x: Term, measure: Term, body: Term) -> Term:
    return compare("<", ZERO, bind("integrable", x, measure, body))


def indicator(formula: Term) -> Term:
    return choose(formula, ONE, ZERO)


def everywhere(x: Term, measure: Term, formula: Term) -> Term:
    return bind("all", x, support(measure), formula)


def is_null(x: Term, measure: Term, formula: Term) -> Term:
    """That the formula holds only on a set of measure 0."""
    where = indicator(formula)
    return conjoin(is_integrable(x, measure, where), compare("==", integral(x, measure, where), ZERO))


def almost_everywhere(x: Term, measure: Term, formula: Term) -> Term:
    return TRUE if formula is TRUE else disjoin(everywhere(x, measure, formula), is_null(x, measure, negate(formula)))


def is_jointly_integrable(x: Term, outer: Term, t: Term, inner: Term, body: Term) -> Term:
    """With respect to the product of two measures, by Tonelli's theorem."""
    size = integral(t, inner, call("abs", body))
    return conjoin(almost_everywhere(x, outer, is_integrable(t, inner, body)), is_integrable(x, outer, size))
