"""What the mean value theorem makes of a derivative."""

from collections.abc import Callable

from ...kernel import (
    ZERO,
    Term,
    Theorem,
    assume,
    body_at,
    compare,
    congruence,
    differentiate,
    is_within,
    mean_value,
    obtain,
    reals,
    substitute,
)
from ..logic.conversions import alike
from ..logic.linear import derive
from ..logic.rules import (
    absurd,
    as_equality,
    by_cases,
    by_contradiction,
    chain,
    generalised,
    local,
    put_in,
    using,
)
from .ordered import product_within, size


def by_mean_value(
    claim: Term, f: Term, t: Term, lo: Term, hi: Term, smooth: Theorem, at_t: Callable[[Term], Theorem]
) -> Theorem:
    """A claim that `at_t` proves from the equation f(hi) - f(lo) == f'(t)·(hi - lo). It assumes lo < hi.

    That proof may assume lo < t < hi, and the one that f is `smooth` at t may assume lo <= t <= hi.
    """
    somewhere = using(mean_value(f, t, lo, hi), generalised(t, reals(lo, hi, False, False), smooth))
    clash = obtain(somewhere.term, t.name, absurd(at_t(body_at(somewhere.term, t))))
    return by_contradiction(claim, using(clash, somewhere))


def from_zero(claim: Term, f: Term, t: Term, x: Term, smooth: Theorem, at_t: Callable[[Term], Theorem]) -> Theorem:
    """The same between 0 and a variable x of any sign. Of t, the proofs may assume |t| <= |x|."""

    def between(lo: Term, hi: Term) -> Theorem:
        def inside(theorem: Theorem, op: str) -> Theorem:
            near, ends = is_within(t, size(x)), (compare(op, lo, t), compare(op, t, hi))
            return using(theorem, derive(near, *ends)) if near in theorem.hypotheses else theorem

        return by_mean_value(claim, f, t, lo, hi, inside(smooth, "<="), lambda rise: inside(at_t(rise), "<"))

    at_zero = derive(compare("==", x, ZERO), compare("<=", x, ZERO), compare("<=", ZERO, x))
    trivial = congruence(claim, [as_equality(x, ZERO, at_zero)])
    trivial = chain(trivial, derive(trivial.value))
    return by_cases(compare("<", ZERO, x), between(ZERO, x), by_cases(compare("<", x, ZERO), between(x, ZERO), trivial))


def constant(f: Term, x: Term) -> Theorem:
    """f == f(0), for a function of x that is smooth everywhere, and whose derivative multiplies out to 0."""
    g = substitute(f, {x.name: (t := local())})
    claim, (slope, smooth) = compare("==", f, substitute(f, {x.name: ZERO})), differentiate(g, t)
    flat = alike(slope, ZERO)
    return from_zero(claim, g, t, x, derive(smooth), lambda rise: derive(claim, put_in(assume(rise), flat)))


def lipschitz(f: Term, t: Term, x: Term, most: Term, smooth: Theorem, steepness: Theorem) -> Theorem:
    """f(x) - f(0) is within most·|x|. Assuming |t| <= |x|, the theorems say that f is smooth and f' within `most`."""
    rise = substitute(f, {t.name: x}) - substitute(f, {t.name: ZERO})
    claim, slope = is_within(rise, most * size(x)), differentiate(f, t)[0]
    product = using(product_within(slope, most, x, size(x)), steepness)
    return from_zero(claim, f, t, x, smooth, lambda equation: derive(claim, equation, product))
