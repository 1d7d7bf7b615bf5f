"""taylor: a `term` f(u) is its Taylor polynomial `about` c, of degree `order` - 1, plus r*(u - c)^order.

Here r is a `new` variable. By Lagrange it is f's derivative of that order over order!, somewhere between c and u. An
enclosure must show that f is smooth there, and that r lies `in` the interval given. A power is a function of its base.
With `shows`, the inequality that is to be shown is first written in that form.
"""

from math import factorial

from ...kernel import (
    PRIMITIVES,
    NotSmooth,
    Rejected,
    Theorem,
    compare,
    differentiate,
    instantiate,
    member,
    obtain,
    placeholder,
    precision,
    rebuild,
    require,
)
from ..analysis.lagrange import Lagrange
from ..analysis.region import region_of
from ..analysis.shows import restated
from ..analysis.slopes import derivatives
from ..facts.simplifying import replacing
from ..goal import Goal
from ..logic.conversions import Reasons
from ..logic.rules import (
    local,
    using,
)
from ..normal.canonical import canonical
from ..step import Step

HIGHEST_ORDER = 40


def check(goal: Goal, step: Step) -> list[Goal]:
    region, goal = region_of(goal), restated(goal, step)
    term, centre, order = step.term("term"), step.term("about"), step.take("order", int)
    span, t = step.span("in", {}), placeholder(term, centre)
    r = step.new_variable("new", span)
    require(term.op in PRIMITIVES and term.args, "the term must be a function of some argument")
    require(0 < order <= HIGHEST_ORDER, f"the order must be from 1 to {HIGHEST_ORDER}")
    argument, function = term.args[0], rebuild(term, [t, *term.args[1:]])
    try:
        _, smooth = differentiate(function, t)
        coefficients = [each / factorial(j) for j, each in enumerate(derivatives(function, t, order))]
    except NotSmooth:
        raise Rejected("the function has no derivative") from None
    with precision(region.bits):
        hull = region.sharp_bounds(argument) | region.sharp_bounds(centre)
    series = Lagrange(coefficients, t, span, {**region.box, t: hull}, region.bits)
    require(series.normal.bounds.truth(smooth), "the function may not be smooth between the centre and its argument")
    require(
        series.normal.bounds.truth(member(canonical(coefficients[-1]), span)),
        "the remainder may lie outside its interval",
    )
    polynomial = series.about(centre, argument, r)
    reasons = Reasons({*goal.declare(r, span).hypotheses, compare("==", term, polynomial)})

    def justify(closed: Theorem) -> Theorem:
        u, c = local(), local()
        exists = instantiate(series.theorem(u, c), [u, c], [argument, centre])
        exists = region.grounded(using(exists, *region.within(argument, hull), *region.within(centre, hull)))
        return using(obtain(exists.term, r.name, reasons.grounded(closed)), exists)

    step.justify = justify
    return [replacing(goal, {term: polynomial}, reasons).declare(r, span)]
