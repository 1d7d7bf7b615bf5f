"""antiderivative: the integral `of` is the rise of the function `is` between the limits at its interval's ends.

The subgoals are, less those that are plain: the interval is not empty; the function is smooth at each point of it; its
slope there is the body; with `sign`, 1 or -1, the body never has the other sign; the goal rewritten.
If a limit is infinite, the body is not integrable. If both are finite and it has a `sign`, it is. Else that is open.
With `perhaps_empty`, the first subgoal is that the interval is not empty or the rise is 0.
"""

from ...kernel import FALSE, TRUE, ZERO, assume, compare, disjoin, member, negate, number, require, symmetric
from ..analysis.region import region_of
from ..goal import Goal
from ..integrals.ends import ENDLESS, limits_at_ends
from ..integrals.fundamental import Primitive
from ..integrals.integrand import Agreement, Site
from ..logic.linear import derive
from ..logic.rules import as_equality, by_cases, chain, generalised, part_of, reflexive, rewritten, using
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
    wild = next(((end, each) for end, each in zip(ends, found, strict=True) if each and each.value in ENDLESS), None)
    finite = [each for each in found if each]
    require(wild or len(finite) == 2, f"no limit of `{show(function)[:200]}` is found at an end")
    require(not wild or not sign, "a body that is not integrable needs no sign")
    value = ZERO if wild else region.term(rise := turn * (finite[1].value - finite[0].value))
    may_be_empty = step.take("perhaps_empty", bool, False)
    require(not may_be_empty or (old.is_ordered.args and not wild), "expected ends that may meet")
    is_usual = site.given(disjoin(old.is_ordered, compare("==", value, ZERO)) if may_be_empty else old.is_ordered)
    conditions, is_same = [is_usual, site.throughout(span, primitive.smooth)], site.throughout(span, same)
    if sign:
        conditions.append(site.throughout(span, compare(">=", slope.body, ZERO)))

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
            return found.using(primitive.is_integrable(finite)).using(*shown)._replace(necessary=reflexive(TRUE))
        is_finite = assume(old.is_finite)
        return Agreement(is_finite, is_finite, using(found.equal, found.necessary)).using(*shown)

    def in_any_case() -> Agreement:
        usual, is_empty = agreement(), negate(old.is_ordered)
        vanishes = derive(compare("==", body, ZERO), member(x, span), is_empty)
        law = old.almost("equality", vanishes.term, generalised(x, span, vanishes), ZERO)
        empty = old.agreeing(law, old.of(ZERO).is_finite, ZERO).using(old.law("zero"))
        is_zero = derive(compare("==", value, ZERO), is_usual(), is_empty)
        otherwise = is_zero if is_zero.is_absurd else chain(empty.equal, symmetric(as_equality(value, ZERO, is_zero)))
        equal = by_cases(old.is_ordered, usual.equal, otherwise)
        return Agreement(usual.necessary, by_cases(old.is_ordered, usual.sufficient, empty.sufficient), equal)

    condition = FALSE if wild else TRUE if sign else old.is_finite
    return site.rewritten(condition, value, in_any_case if may_be_empty else agreement)
