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
from ..logic.linear import granted, schema, times_zero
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
from .slopes import by_mean_value, level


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
        fixed, nonzero = (value - self.about(c, u, ZERO)) * (u - c) ** -order, compare("!=", u - c, 0)
        solved = as_formula(identity(value, substitute(polynomial, {r.name: fixed}), [nonzero]))
        placed = using(instantiate(self._placed(u, c, r, bounded), [r], [fixed]), solved)
        same = using(at_centre, as_formula(schema("x - y == 0 implies x == y", u, c)))
        return by_cases(nonzero, using(witnessed(claim, fixed), placed, solved), same)

    def _placed(self, u: Term, c: Term, r: Term, bounded: Theorem) -> Theorem:
        """That r lies in the span, if u != c and the equation holds. For g' = order·(u - t)^(order - 1)·(last - r)."""
        t, order, known = self.t, len(self.known), [*span_formulas(u, self.hull), *span_formulas(c, self.hull)]
        g, wanted = self.about(t, u, r), member(r, self.span)
        if not wanted.args:
            return reflexive(wanted)
        slope, smooth = differentiate(g, t)
        ends = {end: substitute(g, {t.name: end}) for end in (u, c)}
        agree = joined(reflexive(ends[u]), as_equality(substitute(self.known[0], {t.name: u}), ends[c]))
        short = order * (u - t) ** (order - 1) * (self.last - r)
        zero = chain(symmetric(self.normal.equal(slope, short)), as_equality(slope, ZERO))
        quotient = times_zero((u - t) ** (1 - order) / order, zero)
        equal = chain(identity(self.last - r, quotient.term, [compare("!=", u - t, 0)]), quotient)
        same = using(schema("x - y == 0 implies y == x", self.last, r), as_formula(equal))
        stationary = absurd(transitive(congruence(wanted, [same]), bounded))
        is_smooth = self.normal.bounds.prove(smooth)

        def by_rolle(lo: Term, hi: Term) -> Theorem:
            flat = using(level(lo, hi, slope, ends[lo], ends[hi]), as_formula(agree if lo is u else symmetric(agree)))
            apart = schema(f"x < z < y implies {'x' if lo is u else 'y'} - z != 0", lo, hi, t)
            between, rise = member(t, reals(lo, hi)), compare("==", ends[hi] - ends[lo], slope * (hi - lo))
            clash = granted(using(stationary, as_formula(flat), apart), between, *known, rise, about=t)
            inside = granted(is_smooth, member(t, reals(lo, hi, False, False)), *known, about=t)
            return by_mean_value(g, t, lo, hi, inside, clash)

        above = using(by_rolle(c, u), schema("x - y != 0 and y <= x implies y < x", u, c))
        return by_contradiction(wanted, by_cases(compare("<", u, c), by_rolle(u, c), above))
