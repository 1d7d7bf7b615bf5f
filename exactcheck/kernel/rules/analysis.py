"""The mean value theorem and the intermediate value theorem."""

from collections.abc import Sequence

from .. import limits
from ..algebra.calculus import NotSmooth, continuous, differentiate
from ..errors import Rejected, require
from ..evaluation.bounded import Bounded
from ..evaluation.evaluator import Evaluator
from ..numeric.intervals import truth_of_sign
from ..numeric.numbers import precision
from ..terms.binders import bind, substitute
from ..terms.domains import reals
from ..terms.formulas import compare, conjoin
from ..terms.graph import COMPARISONS, Sort, Term, fresh
from ..terms.wellformed import is_only
from .arithmetic import bounded
from .theorem import Sequent, given, is_number, rule


@rule
def mean_value(function: Term, x: Term, lo: Term, hi: Term) -> Sequent:
    """If lo < hi and f is smooth on [lo, hi], then f(hi) - f(lo) is f'(x)·(hi - lo) for some x in (lo, hi)."""
    require(is_number(function, lo, hi) and is_real_variable(x, function), "expected a function of a real variable")
    require(x.name not in lo.free | hi.free, "the ends must not hold the variable")
    slope, smooth = derivative(function, x)
    rise = substitute(function, {x.name: hi}) - substitute(function, {x.name: lo})
    somewhere = bind("any", x, reals(lo, hi), compare("==", rise, slope * (hi - lo)))
    return Sequent(given(compare("<", lo, hi), bind("all", x, reals(lo, hi, False, False), smooth)), somewhere)


@rule
def intermediate_value(function: Term, x: Term, lo: Term, hi: Term) -> Sequent:
    """If f is continuous on [lo, hi], with f(lo) <= 0 <= f(hi), then it has a root there."""
    require(is_number(function, lo, hi) and is_real_variable(x, function), "expected a function of a real variable")
    (first, last), span = (substitute(function, {x.name: end}) for end in (lo, hi)), reals(lo, hi, False, False)
    unbroken = bind("all", x, span, continuity(function, x))
    signs = compare("<=", lo, hi), compare("<=", first, 0), compare("<=", 0, last)
    return Sequent(given(*signs, unbroken), bind("any", x, span, compare("==", function, 0)))


@rule
def centred_form(
    comparison: Term, variables: Sequence[Term], centres: Sequence[Term], bounds: Sequence[Term], bits: int
) -> Sequent:
    """The difference f of the sides lies in f(c) + Σ ∂f(box)·(x - c), if it is smooth on a box that holds x and c.

    That is the mean value theorem on the segment from c to x. The bounds on terms that move along it are not used.
    """
    require(comparison.op in COMPARISONS and is_number(*centres), "expected a comparison, and numbers as centres")
    twins, difference, slopes, smooth = _gradient(comparison, *variables)
    with precision(bits):
        if box := bounded(bits, *bounds):
            moved = {x.name for x in variables}
            fixed = {term: span for term, span in box.spans.items() if term.free.isdisjoint(moved)}
            spans, points = [box.bounds(x) for x in variables], [box.bounds(centre) for centre in centres]
            way = Bounded(fixed | {x: a | b for x, a, b in zip(twins, spans, points, strict=True)})
            require(way.of(smooth), "the difference may not be smooth on the box")
            total = Evaluator({**fixed, **{x: box.of(c) for x, c in zip(twins, centres, strict=True)}}).bounds(
                difference
            )
            for slope, span, point in zip(slopes, spans, points, strict=True):
                total += way.bounds(slope) * (span - point)
            require(truth_of_sign(comparison.op, total), "the centred form does not show it")
    return Sequent(given(*bounds), comparison)


@limits.remembered
def _gradient(comparison: Term, *variables: Term) -> tuple[list[Term], Term, list[Term], Term]:
    """With a real variable in the place of each, since an integer passes through the reals on its way."""
    require(all(x.op == "var" and is_number(x) and is_only(x, comparison) for x in variables), "expected variables")
    twins = {x.name: fresh(Sort.REAL) for x in variables}
    require(len(twins) == len(variables), "a variable stands twice")
    difference = substitute(comparison.args[0] - comparison.args[1], twins)
    derivatives = [derivative(difference, x) for x in twins.values()]
    return (
        [*twins.values()],
        difference,
        [slope for slope, _ in derivatives],
        conjoin(*(each for _, each in derivatives)),
    )


def is_real_variable(x: Term, *terms: Term) -> bool:
    return x.op == "var" and x.sort == Sort.REAL and not x.rank and is_only(x, *terms)


def continuity(function: Term, x: Term) -> Term:
    try:
        return continuous(function, x)
    except NotSmooth:
        raise Rejected("the term may have a jump") from None


def derivative(function: Term, x: Term) -> tuple[Term, Term]:
    try:
        return differentiate(function, x)
    except NotSmooth:
        raise Rejected("the term has no derivative") from None
