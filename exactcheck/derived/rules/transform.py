"""transform: the integral `of` gives way to others, which have its value and converge just if it does.

`as`:  another body. First the two must be equal at each point of the measure's support.
`at`:  a point at which the interval is split. First it must lie between the ends.
`by`:  a function that maps the interval `in` onto the old one. First the new interval must not be empty; the function
       must be smooth and rise at each point of it, or with `falling` fall; and its finite limits must be the old ends.
With none of these, a draw from a distribution becomes integrals against its components' densities.
Before all these, a law must be shown valid.
"""

from collections.abc import Callable
from functools import partial

from ...kernel import (
    TRUE,
    ZERO,
    Sort,
    Term,
    assume,
    compare,
    conjoin,
    differentiate,
    domains,
    laws,
    mixtures,
    require,
    substitute,
    symmetric,
    transitive,
)
from ..analysis.region import region_of
from ..goal import Goal
from ..integrals.ends import ENDLESS, limits_at_ends
from ..integrals.integrand import Agreement, Integrand, Site
from ..logic.rules import chain, forwards, using
from ..normal.canonical import unroll, unroll_proof
from ..step import Step

Transformed = tuple[Term, Term, Callable[[], Agreement]]  # when it converges, and its value then


def check(goal: Goal, step: Step) -> list[Goal]:
    site = Site(goal, step)
    methods = {"as": _equal, "at": _split, "by": _substituted}
    return site.rewritten(*next((method for key, method in methods.items() if key in step), _drawn)(site, step))


def _equal(site: Site, step: Step) -> Transformed:
    old = site.integrand
    new = old.of(step.term("as"))
    is_same = site.throughout(domains.support(old.measure), same := compare("==", old.body, new.body))

    def agreement() -> Agreement:
        found = old.agreeing(old.almost("equality", same, is_same(), new.body), new.is_finite, new.integral)
        return found.using(new.law("zero")) if new.body is ZERO else found

    return TRUE if new.body is ZERO else new.is_finite, new.integral, agreement


def _split(site: Site, step: Step) -> Transformed:
    old, point = site.integrand, step.term("at")
    require(old.measure.op == "interval" and old.x.name not in point.free, "expected an interval, and a fixed point")
    lo, hi = old.measure.args
    between = [site.given(compare("<=", *pair)) for pair in ((lo, point), (point, hi)) if set(pair).isdisjoint(ENDLESS)]
    left, right = old.on(lo, point), old.on(point, hi)
    condition, value = conjoin(left.is_finite, right.is_finite), left.integral + right.integral
    return condition, value, lambda: old.agreeing(old.law("split", *(x() for x in between), a=point), condition, value)


def _substituted(site: Site, step: Step) -> Transformed:
    old, function, direction = site.integrand, step.term("by"), -1 if step.take("falling", bool, False) else 1
    x, span = old.x, domains.support(step.span("in", step.scope))
    require(old.measure.op == "interval" and x.name not in span.free, "expected two fixed intervals")
    ends, found = limits_at_ends(function, x, span, region_of(site.background))
    slope, smooth = differentiate(function, x)
    new = Integrand(x, span, substitute(old.body, {x.name: function}) * (direction * slope))
    conditions = [
        site.given(new.is_ordered),
        site.throughout(span, conjoin(smooth, compare(">", direction * slope, 0))),
    ]
    for end, limit, image in zip(ends, found, old.measure.args[::direction], strict=True):
        require(limit and (limit.value is image or {limit.value, image}.isdisjoint(ENDLESS)), "it misses an end")
        assert limit
        reaches = partial(end.reaching, limit, image, site.given(compare("==", limit.value, image)))
        conditions.append(limit.proof if limit.value is image else reaches)

    def agreement() -> Agreement:
        name = "rising substitution" if direction > 0 else "falling substitution"
        law = new.of(function).law(name, *(each() for each in conditions), v=old.integral)
        sufficient, necessary, equal = new.agreeing(law, old.is_finite, old.integral)
        return Agreement(necessary, sufficient, using(symmetric(equal), sufficient))

    return new.is_finite, new.integral, agreement


def _drawn(site: Site, step: Step) -> Transformed:
    x, law, body = old = site.integrand
    require(law.sort == Sort.DISTRIBUTION, "expected a distribution, or one of the fields `as`, `at` and `by`")
    condition = mixtures.each_present(law, lambda c: laws.mean_over(c, x, body)[1])
    value = mixtures.over_components("sum", law, lambda c: c.weight * laws.mean_over(c, x, body)[0])

    def agreement() -> Agreement:
        necessary, sufficient, equal = old.agreeing(old.law("draw"), condition, value)
        holds = transitive(written_out := unroll_proof(condition), assume(written_out.value))
        equal = chain(equal, unroll_proof(value))
        return Agreement(forwards(necessary, written_out), using(sufficient, holds), using(equal, holds))

    return unroll(condition), unroll(value), agreement
