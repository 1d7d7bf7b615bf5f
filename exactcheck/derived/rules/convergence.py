"""convergence: whether the body of the integral `of` is integrable.

Over a bounded interval it is. First it must be continuous at each point of the closed interval.
Over (a, inf), the limit comparison test decides, with the slope h of the function `like`. Far out h > 0.
- If the function and body/h have finite limits, the body is integrable. First it must be continuous on [a, inf).
- If the function tends to inf, and body/h has a limit other than 0, the body is not integrable.
"""

from ...kernel import FALSE, INFINITY, MINUS_INFINITY, TRUE, ZERO, assume, continuous, domains, require
from ..analysis.region import region_of
from ..goal import Goal
from ..integrals.comparison import LimitComparison
from ..integrals.integrand import Agreement, Site
from ..logic.rules import reflexive
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    site = Site(goal, step)
    old = site.integrand
    require(old.measure.op == "interval" and old.measure.args[0] is not MINUS_INFINITY, "the lower end must be finite")
    lo, hi = old.measure.args
    test = LimitComparison(old, step.term("like"), region_of(site.background)) if hi is INFINITY else None
    if test and not test.converges:
        return site.rewritten(FALSE, ZERO, lambda: Agreement(test.divergence(), assume(FALSE), assume(FALSE)))
    is_continuous = site.throughout(domains.reals(lo, hi, False, hi is INFINITY), continuous(old.body, old.x))

    def agreement() -> Agreement:
        is_finite = test.convergence(is_continuous()) if test else old.law("compact", is_continuous())
        return Agreement(reflexive(TRUE), is_finite, reflexive(old.integral))

    return site.rewritten(TRUE, old.integral, agreement)
