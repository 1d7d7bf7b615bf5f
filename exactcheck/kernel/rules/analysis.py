"""The mean value theorem and the intermediate value theorem."""

from ..algebra.calculus import continuous, differentiate
from ..errors import require
from ..terms.binders import bind, substitute
from ..terms.domains import reals
from ..terms.formulas import compare
from ..terms.graph import Sort, Term
from ..terms.wellformed import is_only
from .theorem import Sequent, given, is_number, rule


@rule
def mean_value(function: Term, x: Term, lo: Term, hi: Term) -> Sequent:
    """If lo < hi and f is smooth on [lo, hi], then f(hi) - f(lo) is f'(x)·(hi - lo) for some x in (lo, hi)."""
    require(is_number(function, lo, hi) and is_real_variable(x, function), "expected a function of a real variable")
    require(x.name not in lo.free | hi.free, "the ends must not hold the variable")
    slope, smooth = differentiate(function, x)
    rise = substitute(function, {x.name: hi}) - substitute(function, {x.name: lo})
    somewhere = bind("any", x, reals(lo, hi), compare("==", rise, slope * (hi - lo)))
    return Sequent(given(compare("<", lo, hi), bind("all", x, reals(lo, hi, False, False), smooth)), somewhere)


@rule
def intermediate_value(function: Term, x: Term, lo: Term, hi: Term) -> Sequent:
    """If f is continuous on [lo, hi], with f(lo) <= 0 <= f(hi), then it has a root there."""
    require(is_number(function, lo, hi) and is_real_variable(x, function), "expected a function of a real variable")
    (first, last), span = (substitute(function, {x.name: end}) for end in (lo, hi)), reals(lo, hi, False, False)
    unbroken = bind("all", x, span, continuous(function, x))
    signs = compare("<=", lo, hi), compare("<=", first, 0), compare("<=", 0, last)
    return Sequent(given(*signs, unbroken), bind("any", x, span, compare("==", function, 0)))


def is_real_variable(x: Term, *terms: Term) -> bool:
    return x.op == "var" and x.sort == Sort.REAL and not x.rank and is_only(x, *terms)
