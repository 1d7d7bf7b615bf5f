"""taylor: a `term` f(u) is its Taylor polynomial `about` c, of degree `order` - 1, plus r*(u - c)^order.

Here r is a `new` variable. By Lagrange it is f's derivative of that order over order!, somewhere between c and u. An
enclosure must show that f is smooth there, and that r lies `in` the interval given. A power is a function of its base.
With `shows`, the inequality that is to be shown is first written in that form.
"""

from math import factorial

from ...kernel import (
    PRIMITIVES,
    ZERO,
    Goal,
    Interval,
    NotSmooth,
    Rejected,
    Term,
    Theorem,
    add,
    bind,
    compare,
    congruence,
    differentiate,
    identity,
    instantiate,
    member,
    obtain,
    placeholder,
    precision,
    reals,
    rebuild,
    require,
    substitute,
    symmetric,
    transitive,
)
from ..analysis.region import region_of
from ..analysis.shows import restated
from ..analysis.slopes import by_mean_value, derivatives
from ..facts.simplifying import replacing
from ..logic.conversions import Reasons, alike, equal_by, joined
from ..logic.enclosures import span_formulas
from ..logic.linear import derive, granted, lifted, schema
from ..logic.rules import (
    absurd,
    as_equality,
    as_formula,
    by_cases,
    by_contradiction,
    chain,
    local,
    reflexive,
    using,
    witnessed,
)
from ..normal.canonical import canonical, normaliser_at, plain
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
    series = _Series(coefficients, t, span, {**region.box, t: hull}, region.bits)
    require(series.normal.bounds.truth(smooth), "the function may not be smooth between the centre and its argument")
    require(
        series.normal.bounds.truth(member(canonical(coefficients[-1]), span)),
        "the remainder may lie outside its interval",
    )
    polynomial = series.about(centre, argument, r)
    reasons = Reasons({*goal.declare(r, span).hypotheses, compare("==", term, polynomial)})

    def justify(closed: Theorem) -> Theorem:
        u, c = local(), local()
        exists = instantiate(series.lagrange(u, c), [u, c], [argument, centre])
        exists = region.grounded(using(exists, *region.within(argument, hull), *region.within(centre, hull)))
        return using(obtain(exists.term, r.name, reasons.grounded(closed)), exists)

    step.justify = justify
    return [replacing(goal, {term: polynomial}, reasons).declare(r, span)]


class _Series:
    """Lagrange's remainder, by Rolle's theorem for the Taylor polynomial at u as a function g of its centre t."""

    def __init__(self, coefficients: list[Term], t: Term, span: Term, box: dict[Term, Interval], bits: int) -> None:
        *self.known, self.last = coefficients
        self.t, self.span, self.hull, self.normal = t, span, box[t], normaliser_at(bits, box)

    def about(self, centre: Term, u: Term, remainder: Term) -> Term:
        coefficients = [*(substitute(each, {self.t.name: centre}) for each in self.known), remainder]
        return add(*(each * (u - centre) ** j for j, each in enumerate(coefficients)))

    def lagrange(self, u: Term, c: Term) -> Theorem:
        """That f(u) is the polynomial for some remainder in the span, if u and c lie in the hull."""
        t, r, order = self.t, local(), len(self.known)
        value, polynomial = substitute(self.known[0], {t.name: u}), self.about(c, u, r)
        equation, inside = compare("==", value, polynomial), member(self.last, self.span)
        claim, form = bind("any", r, self.span, equation), plain().equality(self.last)
        bounded = transitive(congruence(inside, [form]), self.normal.bounds.prove(member(form.value, self.span)))
        # At u = c any remainder will do.
        there = instantiate(bounded, [t], [c])
        trivial = instantiate(
            as_formula(equal_by(value, polynomial, as_equality(u, c), alike(c - c, ZERO))),
            [r],
            [last := substitute(self.last, {t.name: c})],
        )
        at_centre = using(witnessed(claim, last), there, trivial)
        # Elsewhere the equation fixes it.
        fixed, apart = (value - self.about(c, u, ZERO)) * (u - c) ** -order, []
        for lo, hi in ((u, c), (c, u)):
            nonzero = derive(compare("!=", u - c, 0), compare("<", lo, hi))
            solved = using(
                as_formula(identity(value, substitute(polynomial, {r.name: fixed}), [nonzero.term])), nonzero
            )
            placed = using(instantiate(self._placed(u, c, r, lo, hi, bounded), [r], [fixed]), solved)
            apart.append(using(witnessed(claim, fixed), placed, solved))
        same = using(at_centre, as_formula(schema("x <= y <= x implies x == y", u, c)))
        return by_cases(compare("<", u, c), apart[0], by_cases(compare("<", c, u), apart[1], same))

    def _placed(self, u: Term, c: Term, r: Term, lo: Term, hi: Term, bounded: Theorem) -> Theorem:
        """That r lies in the span, if the equation holds with it. For g' = order·(u - t)^(order - 1)·(last - r)."""
        t, order, known = self.t, len(self.known), [*span_formulas(u, self.hull), *span_formulas(c, self.hull)]
        g, wanted, between = self.about(t, u, r), member(r, self.span), member(t, reals(lo, hi))
        if not wanted.args:
            return reflexive(wanted)
        slope, smooth = differentiate(g, t)
        ends = {end: substitute(g, {t.name: end}) for end in (u, c)}
        level = joined(reflexive(ends[u]), as_equality(substitute(self.known[0], {t.name: u}), ends[c]))
        flat = using(
            schema("y - x == z and x == y implies z == 0", ends[lo], ends[hi], slope * (hi - lo)),
            as_formula(level if lo is u else symmetric(level)),
        )
        short = order * (u - t) ** (order - 1) * (self.last - r)
        zero = chain(symmetric(lifted("x*y", self.normal.equal(slope, short), reflexive(hi - lo))), flat)
        signs = [derive(compare("!=", each, 0), between) for each in (u - t, hi - lo)]
        quotient = lifted("x*y", zero, reflexive((u - t) ** (1 - order) / order / (hi - lo)))
        equal = chain(using(identity(self.last - r, quotient.term, [each.term for each in signs]), *signs), quotient)
        same = using(schema("x - y == 0 implies y == x", self.last, r), as_formula(equal))
        clash = granted(
            absurd(transitive(congruence(wanted, [same]), bounded)),
            between,
            *known,
            compare("==", ends[hi] - ends[lo], slope * (hi - lo)),
            about=t,
        )
        is_smooth = granted(self.normal.bounds.prove(smooth), member(t, reals(lo, hi, False, False)), *known, about=t)
        return by_contradiction(wanted, by_mean_value(g, t, lo, hi, is_smooth, clash))
