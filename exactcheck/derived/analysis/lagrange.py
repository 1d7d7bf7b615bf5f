"""Taylor's theorem, from the mean value theorem."""

from ...kernel import (
    ZERO,
    Interval,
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
    reals,
    substitute,
    symmetric,
    transitive,
)
from ..logic.conversions import alike, equal_by, joined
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
from ..normal.canonical import normaliser_at, plain
from .slopes import by_mean_value


class Lagrange:
    """Lagrange's remainder, by Rolle's theorem for the Taylor polynomial at u as a function g of its centre t."""

    def __init__(self, coefficients: list[Term], t: Term, span: Term, box: dict[Term, Interval], bits: int) -> None:
        *self.known, self.last = coefficients
        self.t, self.span, self.hull, self.normal = t, span, box[t], normaliser_at(bits, box)

    def about(self, centre: Term, u: Term, remainder: Term) -> Term:
        coefficients = [*(substitute(each, {self.t.name: centre}) for each in self.known), remainder]
        return add(*(each * (u - centre) ** j for j, each in enumerate(coefficients)))

    def theorem(self, u: Term, c: Term) -> Theorem:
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
