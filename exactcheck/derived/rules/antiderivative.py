"""antiderivative: the integral `of` is the rise of the function `is` between the limits at its interval's ends.

The subgoals are, less those that are plain: the interval is not empty; the function is smooth at each point of it; its
slope there is the body; with `sign`, 1 or -1, the body never has the other sign; the goal rewritten.
If a limit is infinite, the body is not integrable. If both are finite and it has a `sign`, it is. Else that is open.
"""

from ...kernel import FALSE, TRUE, ZERO, Goal, assume, compare, number, require
from ..analysis.region import region_of
from ..integrals.ends import ENDLESS, limits_at_ends
from ..integrals.fundamental import Primitive
from ..integrals.integrand import Agreement, Site
from ..logic.rules import as_equality, chain, part_of, rewritten, using
from ..step import Step
from ..wording.printer import show


def check(goal: Goal, step: Step) -> list[Goal]:
    site = Site(goal, step)
    (x, span, body), sign = (old := site.integrand), step.take("sign", int, 0)
    require(span.op == "interval" and sign in (-1, 0, 1), "expected an integral over an interval, and a sign")
    turn, region = number(sign or 1), region_of(site.background)
    function = turn * step.term("is")
    ends, found = limits_at_ends(function, x, span, region)
    primitive = Primitive(old.of(function), ends)
    slope, signed = primitive.slope, old.of(turn * primitive.slope.body)
    same = compare("==", body, signed.body)
    conditions = [site.given(old.is_ordered), site.throughout(span, primitive.smooth)]
    is_same = site.throughout(span, same)
    wild = next(((end, each) for end, each in zip(ends, found, strict=True) if each and each.value in ENDLESS), None)
    finite = [each for each in found if each]
    require(wild or len(finite) == 2, f"no limit of `{show(function)[:200]}` is found at an end")
    require(not wild or not sign, "a body that is not integrable needs no sign")
    if sign:
        conditions.append(site.throughout(span, compare(">=", slope.body, ZERO)))
    value = ZERO if wild else region.term(rise := turn * (finite[1].value - finite[0].value))

    def agreement() -> Agreement:
        law = old.almost("equality", same, is_same(), signed.body)
        found, shown = old.agreeing(law, signed.is_finite, signed.integral), [each() for each in conditions]
        if wild:
            return found._replace(necessary=using(primitive.diverges(*wild), found.necessary)).using(*shown)
        total = primitive.rise(finite)
        if sign < 0:
            scaled = slope.law("linearity", old.law("zero"), a=turn)
            opposite = part_of(scaled, compare("==", signed.integral, -slope.integral))
            found, total = (
                found.using(scaled),
                rewritten(as_equality(signed.integral, -slope.integral, opposite), total),
            )
        found = found._replace(equal=chain(found.equal, total, region.grounded(region.equality(rise))))
        if sign:
            return found.using(primitive.is_integrable(finite)).using(*shown)
        is_finite = assume(old.is_finite)
        return Agreement(is_finite, is_finite, using(found.equal, found.necessary)).using(*shown)

    return site.rewritten(FALSE if wild else TRUE if sign else old.is_finite, value, agreement)
