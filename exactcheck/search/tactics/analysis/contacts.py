"""Cutting a region at the inner points, or along the curves, where the slack vanishes."""

from collections.abc import Iterator
from itertools import islice

from ....kernel import ONE, ZERO, Json, Sort, Term, compare, fmpq, substitute
from ...core.context import Context
from ...shared.counterexamples import offer, offer_sample
from ...shared.numeric import roundest_between, sign_at, sign_on, value_at
from ...shared.polynomials import factorised
from .changes import roots
from .constants import closed_forms
from .inequality import size_of, slope_of
from .view import View, is_own


def at_contact(context: Context, view: View) -> Json | None:
    """Cut the line at an inner point where the slack is exactly 0."""
    x = view.line
    if x is None or len(view.variables) > 1 or not context.depth:
        return None
    if not any(view.signs) and len(view.samples) > 2 and all(end.open for end in view.ends(x)):  # an identity
        at = roundest_between(view.samples[len(view.samples) // 3][x], view.samples[-len(view.samples) // 3][x])
        return context.at(context.depth - 1).split(view.whole, compare("<=", x, at))
    for dip in view.dips:
        for at in (dip, dip - 1) if x.sort == Sort.INT else (dip,):
            if is_own(context, view):
                offer_sample(context, context.root, {x: at})
            if sign_at(view.written, {x: at}) < 0 and x.sort == Sort.REAL:
                view.plausible = False
                return None
        if x.sort == Sort.REAL and (proof := cut_at_contact(context, view, x, dip)):
            return proof
    return None


def cut_at_contact(context: Context, view: View, x: Term, near: fmpq) -> Json | None:
    if abs(value_at(view.written, {x: near}, 0)).lo.at > fmpq(1, 10**20):
        return None
    for at in closed_forms(near, view.slack):
        inside = all(end.infinite or sign_at(at - end.at, {}) for end in view.ends(x))
        if inside and not value_at(substitute(view.written, {x.name: at}), {}, 1).nonzero:
            if is_own(context, view):
                offer(context, {x.name: at})
            view.plausible = not view.strict
            return context.split(view.whole, compare("<=", x, at)) if view.plausible else None
    return None


def at_seam(context: Context, view: View) -> Json | None:
    """With several variables: cut along a diagonal, or at 0 or 1, if the slack vanishes there."""
    return at_ridge(context, view, is_tight=True)


def at_ridge(context: Context, view: View, is_tight: bool = False) -> Json | None:
    """Cut along any curve on which the slack, or a slope, vanishes."""
    slopes_in = {
        x: slope for x in view.main if view.line is None and context.depth and (slope := slope_of(view.slack, x))
    }
    most = len(view.main) + 1 if is_tight else None  # the other variables, 0 and 1
    ridges = dict.fromkeys((x, at) for x, slope in slopes_in.items() for at in islice(_ridges(view, x, slope), most))
    for x, at in sorted(ridges, key=lambda ridge: size_of(ridge[1])):
        there = (
            substitute(term, {x.name: at}) for term in ([view.slack] if is_tight else [view.slack, *slopes_in.values()])
        )
        crosses = sign_on(x - at, view.samples) is None and any(sign_on(f, view.samples[:9]) == 0 for f in there)
        if crosses and (proof := context.split(view.whole, compare("<=", x, at))):
            return proof
    return None


def _ridges(view: View, x: Term, slope: Term) -> Iterator[Term]:
    yield from (y for y in view.main if y is not x)
    yield from (ZERO, ONE)
    slope = view.normal.term(slope)
    yield from roots(view, slope, x)
    factors = factorised(view.normal.numerator(view.normal.polynomial(slope)))
    yield from (root for factor, _ in factors if len(factors) > 2 for root in roots(view, factor, x))
