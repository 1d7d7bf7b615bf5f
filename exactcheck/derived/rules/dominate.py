"""dominate: the body of the integral `of` is at most `times` the slope in `name` of the function `like`, in size.

So it is integrable if the function has finite limits at the ends, and `times` their difference bounds the integral.
The subgoals are, less those that are plain: the interval is not empty; at each point of it the function is smooth and
its slope positive; there the body over that slope is within `times`; the goal with the two bounds as facts.
"""

from functools import cache, partial

from ...kernel import ONE, TRUE, ZERO, Term, Theorem, call, compare, instance, require
from ..analysis.region import region_of
from ..goal import Goal
from ..integrals.comparison import scaled_bound
from ..integrals.ends import ENDLESS, limits_at_ends
from ..integrals.fundamental import Primitive
from ..integrals.integrand import Agreement, Site
from ..logic.linear import derive, lifted, schema
from ..logic.rules import as_formula, generalised, reflexive, using
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    site = Site(goal, step)
    x, span, body = old = site.integrand
    function, factor = step.term("like"), step.term("times")
    require(span.op == "interval" and x.name not in factor.free, "expected an interval, and a fixed factor")
    ends, found = limits_at_ends(function, x, span, region_of(site.background))
    finite = [each for each in found if each and each.value not in ENDLESS]
    require(len(finite) == 2, "the function must have finite limits")
    primitive = Primitive(old.of(function), ends)
    slope, most = primitive.slope, factor * (finite[1].value - finite[0].value)
    conditions = [site.given(old.is_ordered), site.throughout(span, primitive.smooth)]
    pointwise = [compare("<", ZERO, slope.body), compare("<=", call("abs", body / slope.body), factor)]
    proofs = [site.throughout(span, each) for each in pointwise]

    def everywhere(theorem: Theorem) -> Theorem:
        known = [using(instance(each.term, x), each) for each in (proof() for proof in proofs) if each.term is not TRUE]
        return generalised(x, span, using(theorem, *known))

    def multiple(by: Term) -> Theorem:
        """That this multiple of the slope is integrable, and its integral."""
        is_finite = using(primitive.is_integrable(finite), everywhere(schema("0 < x implies 0 <= x", slope.body)))
        law = slope.law("linearity", slope.law("zero"), a=by)
        return using(using(law, is_finite), *(each() for each in conditions))

    @cache
    def is_integrable() -> Theorem:
        below = scaled_bound(body, slope.body, factor)
        return using(old.almost("domination", below.term, everywhere(below), factor * slope.body), multiple(factor))

    def bounded(sign: int) -> Theorem:
        """From above if the sign is 1, and from below if it is -1."""
        lower, upper = (old, slope.of(sign * factor * slope.body))[::sign]
        order = derive(compare("<=", lower.body, upper.body), scaled_bound(body, slope.body, factor))
        monotone = lower.almost("monotonicity", order.term, everywhere(order), upper.body)
        rise = using(using(primitive.rise(finite), multiple(ONE)), *(each() for each in conditions))
        scaled = as_formula(lifted("x*y", reflexive(sign * factor), rise))
        law = multiple(sign * factor)
        return derive(bounds[sign > 0], using(monotone, is_integrable(), law), law, scaled)

    bounds = compare("<=", -most, old.integral), compare("<=", old.integral, most)
    *sides, rest = site.rewritten(
        TRUE, old.integral, lambda: Agreement(reflexive(TRUE), is_integrable(), reflexive(old.integral))
    )
    for sign, bound in zip((-1, 1), bounds, strict=True):
        step.reasons.add(bound, partial(bounded, sign))
    site.show(old.integral, most * call("sin", old.integral))  # some number within the bounds
    return [*sides, rest.with_facts(*bounds, *rest.facts)]
