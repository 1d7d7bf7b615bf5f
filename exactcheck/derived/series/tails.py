"""What terms do as y grows, wherever a goal's facts hold. `tendency` is the way in."""

from collections.abc import Sequence
from functools import cache

from ...kernel import (
    FALSE,
    INFINITY,
    MINUS_INFINITY,
    MINUS_ONE,
    TOP,
    TRUE,
    ZERO,
    End,
    Interval,
    Sort,
    Term,
    Theorem,
    assume,
    body_at,
    call,
    compare,
    floor,
    instance,
    instantiate,
    limit,
    negate,
    placeholder,
    reals,
    rewrite,
    substitute,
    subterms,
    symmetric,
    tends,
    transitive,
)
from ..analysis.limits import START, Laws, Limit, Tail
from ..analysis.multiseries import by_multiseries, with_remainders
from ..analysis.region import Region, region_of
from ..goal import Goal
from ..logic.conversions import alike, joined
from ..logic.enclosures import span_formulas
from ..logic.linear import derive, schema
from ..logic.rules import Proof, as_formula, by_contradiction, generalised, local, reflexive, using
from .elementary import Elementary

INFINITIES = (INFINITY, MINUS_INFINITY)
_HIGHEST_POWER = 6
_BRANCHING = ("abs", "min", "max", "if")


def tendency(goal: Goal, y: Term, term: Term) -> Limit | None:
    """The value, or the infinity, to which the term tends as the real variable y grows.

    Its proof is the theorem `tends(y, term, value)`, and assumes only the goal's facts and classical ones.
    """
    tails = Tails(goal, term)
    found = tails.limit(substitute(term, {y.name: tails.y}))
    return found and Limit(term, found.value, lambda: tails.grounded(found.proof()))


def converging(found: Limit, y: Term) -> tuple[Theorem, Theorem]:
    """For a finite limit: the theorems `converges(y, term)` and `limit(y, term) == value`."""
    laws, theorem, whole = Laws(Region({}, 64), y), found.proof(), limit(y, found.term)
    same = laws.law("limit", theorem, u=found.term, a=found.value)
    turned = using(
        schema("x - y == 0 implies y == x", whole, found.value), derive(compare("==", whole - found.value, 0), same)
    )
    return laws.law("value", theorem, as_formula(turned), u=found.term, a=found.value, b=whole), same


def fitted(theorem: Theorem, formula: Term) -> Theorem:
    """The formula, from a theorem that differs from it only in its arithmetic."""
    return theorem if theorem.term is formula else transitive(alike(formula, theorem.term), theorem)


class Tails(Laws):
    """A sequence is a term that holds y only as floor(y). With `n` in place of that, it is `at_index`.

    Theorems assume the formulas of the goal's region until they are `grounded`.
    """

    def __init__(self, goal: Goal, *terms: Term) -> None:
        self.others, y = region_of(goal), placeholder(goal.formula, *terms)
        self.n = placeholder(goal.formula, *terms, y, sort=Sort.INT)
        super().__init__(self.beyond(y), y)

    def beyond(self, x: Term, start: Term = START, others: dict[Term, Interval] | None = None) -> Region:
        box = {**self.others.box, x: Interval(End(start.data), TOP), **(others or {})}
        return Region(box, self.others.bits, self.others.signs)

    def grounded(self, theorem: Theorem) -> Theorem:
        return self.others.grounded(theorem)

    def at_index(self, term: Term) -> Term | None:
        whole = floor(self.y)
        indexed = rewrite(term, lambda part: self.n if part is whole else part)
        return None if self.y.name in indexed.free else indexed

    def sequence(self, term: Term) -> Term:
        return substitute(term, {self.n.name: floor(self.y)})

    def from_index(self, theorem: Theorem) -> Theorem:
        return instantiate(theorem, [self.n], [floor(self.y)])

    def assumed(self, term: Term, value: Term | None = None) -> Limit:
        """The hypothesis that the term has this limit, or that it converges."""
        value = value or limit(self.y, term)
        return Limit(term, value, lambda: assume(tends(self.y, term, value)))

    # Finding limits

    def limit(self, term: Term) -> Limit | None:
        y, parts = self.y, [part for part in subterms(term) if self.y.name in part.free]
        if any(part.height for part in parts):
            return None
        indexed = self.at_index(term) if parts else None
        if indexed is None and (found := self._of_smooth(term)):
            return found
        x, region = (y, self.region) if indexed is None else (self.n, self.beyond(self.n))
        for coarse in (False, True)[: 1 + any(part.op in _BRANCHING for part in parts)]:
            if found := self._by_elementary(Elementary(indexed or term, x, region, coarse), x, term):
                return found
        return None

    def _of_smooth(self, term: Term) -> Limit | None:
        """A function of log(y) alone has no rate of growth in y, and is taken as a function of its own."""
        y, tail, logarithm = self.y, Tail(self.region, self.y), call("log", self.y)
        if found := by_multiseries(tail, term):
            return found
        inner = rewrite(self.region.term(term), lambda part: self.n if part is logarithm else part)
        found = None if y.name in inner.free else self._of_smooth(substitute(inner, {self.n.name: y}))
        path = found and tail.limit(logarithm)
        return found and path and self.equal(self.along(found, path), term, lambda: self.region.equality(term))

    def _by_elementary(self, elementary: Elementary, x: Term, term: Term) -> Limit | None:
        """A sequence is its form at floor(y)."""
        y = self.y
        if x is y and elementary.form is self.region.term(term):
            return None
        remainders = {r: self.sequence(elementary.value_of(r)) for r in elementary.remainders}
        bounds: dict[Term, Proof] = {
            self.sequence(elementary.value_of(bound)): cache(
                lambda bound=bound: self.late(self.from_index(elementary.filled(assume(bound))))
            )
            for r, span in elementary.spans.items()
            for bound in span_formulas(r, span)
        }
        form, tail = substitute(elementary.form, {x.name: y}), Tail(self.beyond(y, others=elementary.spans), y)
        found = with_remainders(tail, form, remainders, bounds) if remainders else self._of_smooth(form)
        if found is None:
            return None
        whole = Limit(substitute(form, {r.name: value for r, value in remainders.items()}), found.value, found.proof)
        whole = whole if x is y else self.along(whole, self._floor())
        return self.equal(whole, term, lambda: self.from_index(elementary.equality()))

    def _floor(self) -> Limit:
        y, part = self.y, floor(self.y) - self.y

        def proof() -> Theorem:
            above = self.late(derive(compare(">", part, -1)))
            return self.law("infinite sum", self.law("variable"), above, u=y, v=part, b=MINUS_ONE)

        return self.equal(Limit(y + part, INFINITY, proof), floor(y))

    # Laws

    def equal(self, found: Limit, term: Term, equality: Proof | None = None, start: Term = START) -> Limit:
        """The limit of a term that is eventually equal, by arithmetic after the `equality`, whose left side it is."""

        def proof() -> Theorem:
            same = joined(equality() if equality else reflexive(term), reflexive(found.term))
            late = self.late(as_formula(symmetric(same)), start)
            return self.law("equal", found.proof(), late, u=found.term, v=term, a=found.value)

        return found if term is found.term else Limit(term, found.value, proof)

    def along(self, found: Limit, path: Limit) -> Limit:
        """The limit with a term that tends to infinity in place of y."""
        return Limit(
            substitute(found.term, {self.y.name: path.term}),
            found.value,
            lambda: self.law("composition", found.proof(), path.proof(), u=found.term, v=path.term, a=found.value),
        )

    def at_most(self, found: Limit, late: Theorem, bound: Term) -> Theorem:
        """That a finite limit is at most a bound that the term keeps eventually."""
        return self.law("at most", found.proof(), late, u=found.term, a=found.value, b=bound)

    def clash(self, finite: Limit, other: Limit) -> Theorem:
        """For two limits of one term: that they are equal, or false if the other is infinite."""
        if other.value not in INFINITIES:
            same = (self.law("limit", each.proof(), u=each.term, a=each.value) for each in (finite, other))
            return derive(compare("==", finite.value, other.value), *same)
        sign = 1 if other.value is INFINITY else -1
        bound, turned = sign * finite.value + 1, self.signed(finite, -sign)
        above = self.above(self.signed(other, sign), bound)
        below = derive(compare("<=", turned.term, -bound), compare(">", self.signed(other, sign).term, bound))
        return derive(FALSE, self.at_most(turned, self.whenever(below, [above]), -bound))

    def squeezed(self, term: Term, bounds: Sequence[Limit], order: Theorem, start: Term) -> Limit:
        """From `start` on, the term lies between two with one finite limit, or beyond one with an infinite limit."""
        value, t = bounds[0].value, local()

        def proof() -> Theorem:
            claim = tends(self.y, term, value)
            late = [using(instance(tends(self.y, each.term, value), t), each.proof()) for each in bounds]
            near = [self.body(each.term) for each in late]
            wanted = derive(self.body(body_at(claim, t)), order, *near)
            return generalised(t, reals(ZERO), self.whenever(wanted, late, start))

        return Limit(term, value, proof)

    def body(self, late: Term) -> Term:
        """The formula at y, of which `late` says that it holds eventually."""
        return body_at(body_at(late, ZERO), self.y)

    # Formulas that hold eventually

    def holds(self, formula: Term) -> Proof | None:
        """That it holds eventually: by its normal form, or since each part compares terms with different limits."""
        indexed = self.at_index(formula)
        region = self.region if indexed is None else self.beyond(self.n)
        if region.term(indexed or formula) is TRUE:
            return lambda: self.late(self.from_index(region.equality(indexed or formula)))
        if formula.op in ("and", "or"):
            parts = {part: proof for part in formula.args if (proof := self.holds(part))}
            if len(parts) < (len(formula.args) if formula.op == "and" else 1):
                return None
            return lambda: self.whenever(derive(formula, *parts), [proof() for proof in parts.values()])
        if formula.op not in ("<", "<=", "!="):
            return None
        gap = formula.args[1] - formula.args[0]
        for power in range(_HIGHEST_POWER):  # a gap that tends to 0 may do so as a power of y does
            scaled = self.limit(gap * self.y**power)
            if scaled is None or scaled.value is not ZERO:
                break
        return scaled and self._by_sign(formula, gap, scaled, power)

    def _by_sign(self, formula: Term, gap: Term, scaled: Limit, power: int) -> Proof | None:
        span = None if scaled.value in INFINITIES else self.region.sharp_bounds(scaled.value)
        sign = (1 if scaled.value is INFINITY else -1) if span is None else span.positive - span.negative
        if not sign or (sign < 0 and formula.op != "!="):
            return None

        def proof() -> Theorem:
            turned = self.signed(scaled, sign)
            below = (
                derive(compare("<", 0, turned.value), self.region.sharply(scaled.value, "<>"[sign > 0]))
                if span
                else None
            )
            unit = self.region.bounds.prove(compare("<", 0, self.y**power))
            opposite = using(schema("x <= 0 and 0 < y implies x*y <= 0", sign * gap, self.y**power), unit)
            clash = derive(
                FALSE,
                using(opposite, derive(compare("<=", sign * gap, 0), negate(formula))),
                compare("<", 0, turned.term),
            )
            return self.whenever(by_contradiction(formula, clash), [self.above(turned, ZERO, below)])

        return proof
