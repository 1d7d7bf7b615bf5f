"""Centred forms. If f is smooth on a box that holds x and c, then f(x) lies in f(c) + Σ ∂f(box)·(x - c).

The variables go from c to x one after the other, with one step of the mean value theorem for each.
"""

from collections.abc import Sequence

from ...kernel import (
    COMPARISONS,
    TRUE,
    ZERO,
    Evaluator,
    Term,
    Theorem,
    arb,
    bind,
    call,
    compare,
    congruence,
    conjoin,
    cut,
    differentiate,
    in_order,
    instance,
    instantiate,
    interval,
    limits,
    negate,
    reals,
    require,
    substitute,
    truth_of_sign,
    variables,
)
from ..facts.box import Box, middle, real_twin
from ..logic.conversions import equal_by
from ..logic.enclosures import Enclosures, exactly
from ..logic.linear import read, schema
from ..logic.rules import (
    Proof,
    absurd,
    as_equality,
    as_formula,
    at_values,
    by_cases,
    by_contradiction,
    local,
    reflexive,
    using,
)
from .slopes import by_mean_value

_BETWEEN = "min(x, y) <= z <= max(x, y)"


class CentredForm:
    """For a fact L < R, L <= R or L == R, with f = L - R. It raises NotSmooth."""

    def __init__(self, fact: Term, scalars: list[Term]) -> None:
        self.fact, self.twins = fact, {term: real_twin(term) for term in scalars if term.name in fact.free}
        self.difference = substitute(fact.args[0] - fact.args[1], {x.name: x for x in self.twins.values()})
        derivatives = {term: differentiate(self.difference, x) for term, x in self.twins.items()}
        self.slopes = {term: slope for term, (slope, _) in derivatives.items()}
        self.condition = conjoin(*(smooth for _, smooth in derivatives.values()))

    def refuted(self, box: Box, throughout: Evaluator, blame: dict[Term, arb], bits: int) -> Proof | None:
        """Any c in the closed box will do. Where a derivative has one sign, an end makes the lower bound sharp."""
        if not all(box[term].bounded for term in self.twins) or not throughout(self.condition):
            return None
        centre, spread = {}, interval(ZERO.data)
        for term, x in self.twins.items():
            slope, span = throughout.bounds(self.slopes[term]), box[term]
            centre[x] = span.lo.at if slope.nonnegative else span.hi.at if slope.nonpositive else middle(x, span)
            spread += (part := slope * (span - interval(centre[x])))
            blame[term] = blame.get(term, 0) + arb(part.hi.at - part.lo.at).abs_upper() / (1 + 7 * slope.nonzero)
        at_centre = Evaluator({**throughout.given, **centre}).bounds(self.difference)
        if truth_of_sign(self.fact.op, at_centre + spread) is not False:
            return None

        def proof() -> Theorem:
            bounds, centres = Enclosures(bits, box).bearing_on(self.fact), [*map(exactly, centre.values())]
            return absurd(centred_form(negate(self.fact), [*self.twins], centres, bounds, bits))

        return proof


def centred_form(
    comparison: Term, moved: Sequence[Term], centres: Sequence[Term], bounds: Sequence[Term], bits: int
) -> Theorem:
    """The bounds give the comparison, if the centred form in the variables that are `moved` shows it."""
    require(comparison.op in COMPARISONS, "expected a comparison")
    general, letters = _about_any_centre(comparison, *moved)
    theorem, enclosures = at_values(general, letters, centres), Enclosures(bits, {})
    return cut(theorem, [enclosures.prove(conjoin(*in_order(theorem.hypotheses)), *bounds)])


@limits.remembered
def _about_any_centre(comparison: Term, *moved: Term) -> tuple[Theorem, list[Term]]:
    """The comparison, and the centre's letters. It assumes only what holds at all points between, for `enclose`."""
    names = {x.name for x in moved}
    require(len(names) == len(moved), "a variable stands twice")
    require({x for x in variables(comparison) if x.name in names} <= set(moved), "expected variables with own names")
    gap, centres = comparison.args[0] - comparison.args[1], [local() for _ in moved]
    at_centre = {x.name: c for x, c in zip(moved, centres, strict=True)}
    value = total = substitute(gap, at_centre)
    steps, same = [], reflexive(TRUE)
    for x in moved:
        c, t = at_centre.pop(x.name), local()
        steps.append(step := _Step(substitute(gap, {**at_centre, x.name: t}), t, x, c))
        added = schema("x == y and z - x == u implies z == y + u", value, total, step.end, step.rise)
        same, value, total = using(as_formula(added), same), step.end, added.value
    op, claims = comparison.op, [compare(comparison.op, total, 0)]
    for step in reversed(steps):
        claims.append(bind("all", step.t, step.span, claims[-1]))
    theorem = using(schema(f"x - y == z and z {op} 0 implies x {op} y", *comparison.args, total), same)
    theorem = absurd(as_formula(theorem) if op == "==" else theorem)
    for step, claim in zip(reversed(steps), claims[1:], strict=True):
        theorem = theorem if claim is TRUE else using(theorem, instance(claim, step.t))
    for step in steps:
        theorem = step.taken(theorem)
    return by_contradiction(comparison, theorem), centres


class _Step:
    """The way of one variable from c to x, for a function of t. At some t in the `span` it gains the `rise`."""

    def __init__(self, function: Term, t: Term, x: Term, c: Term) -> None:
        self.function, self.t, self.x, self.c = function, t, x, c
        self.slope, self.smooth = differentiate(function, t)
        self.start, self.end = (substitute(function, {t.name: each}) for each in (c, x))
        self.span, self.rise = reals(call("min", x, c), call("max", x, c), False, False), self.slope * (x - c)

    def taken(self, absurdity: Theorem) -> Theorem:
        """The absurdity without its hypotheses on t. It assumes instead that the function is smooth on the span."""
        t, x, c, ends = self.t, self.x, self.c, (self.end, self.start)
        smooth = reflexive(TRUE) if self.smooth is TRUE else instance(bind("all", t, self.span, self.smooth), t)
        turned = schema("y - x == z*(v - u) implies x - y == z*(u - v)", *ends, self.slope, x, c)

        def apart(lo: Term, hi: Term, way: str, clash: Theorem) -> Theorem:
            inside, within = (schema(f"{way.format(op)} implies {_BETWEEN}", x, c, t) for op in ("<", "<="))
            return by_mean_value(self.function, t, lo, hi, using(smooth, within), using(clash, inside))

        above = apart(c, x, "y {0} z {0} x", absurdity)
        below = apart(x, c, "x {0} z {0} y", using(absurdity, as_formula(turned)))
        level = schema("x == y and u == v implies x - y == z*(u - v)", *ends, self.slope, x, c, by=_no_rise)
        level = using(as_formula(level), as_formula(congruence(self.end, [as_equality(x, c)])))
        there = using(using(absurdity, level), schema(f"y == z implies {_BETWEEN}", x, c, t))
        there = using(instantiate(there, [t], [c]), as_formula(schema("x <= y <= x implies x == y", x, c)))
        return by_cases(compare("<", c, x), above, by_cases(compare("<", x, c), below, there))


def _no_rise() -> Theorem:
    equalities = [as_equality(read(a), read(b)) for a, b in ("xy", "uv")]
    return equal_by(read("x - y"), read("z*(u - v)"), *equalities)
