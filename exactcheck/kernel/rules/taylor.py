"""taylor: a `term` f(u) is its Taylor polynomial `about` c, of degree `order` - 1, plus r*(u - c)^order.

Here r is a `new` variable. By Lagrange it is f's derivative of that order over order!, somewhere between c and u. An
enclosure must show that f is smooth there, and that r lies `in` the interval given. A power is a function of its base.
With `shows`, the inequality that is to be shown is first written in that form.
"""

from math import factorial

from ..analysis.region import region_of
from ..analysis.shows import restated
from ..errors import Rejected, require
from ..evaluation.calculus import NotSmooth, differentiate
from ..evaluation.canonical import canonical
from ..evaluation.evaluator import Evaluator
from ..goals.goal import Goal
from ..goals.step import Step
from ..numeric.numbers import precision
from ..numeric.primitives import PRIMITIVES
from ..terms.binders import rebuild, substitute
from ..terms.graph import add, placeholder
from ..terms.members import member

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
        *known, last = [differentiate(function, t, j)[0] / factorial(j) for j in range(order + 1)]
    except NotSmooth:
        raise Rejected("the function has no derivative") from None
    with precision(region.bits):
        between = Evaluator({**region.box, t: region.sharp_bounds(argument) | region.sharp_bounds(centre)})
        require(between(smooth), "the function may not be smooth between the centre and its argument")
        require(between(member(canonical(last), span)), "the remainder may lie outside its interval")
    coefficients = [*(substitute(each, {t.name: centre}) for each in known), r]
    polynomial = add(*(each * (argument - centre) ** j for j, each in enumerate(coefficients)))
    return [goal.replacing({term: polynomial}).declare(r, span)]
