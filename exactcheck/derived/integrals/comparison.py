"""The limit comparison test, for an integral over (a, inf)."""

from ...kernel import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    TRUE,
    ZERO,
    Rejected,
    Term,
    Theorem,
    body_at,
    call,
    combine,
    compare,
    conjoin,
    domains,
    enclose,
    identity,
    instance,
    instantiate,
    obtain,
    require,
    substitute,
)
from ..analysis.limits import START, Approach, Limit
from ..analysis.multiseries import by_multiseries
from ..analysis.region import GoalRegion
from ..logic.linear import derive, granted, read, schema
from ..logic.rules import absurd, by_contradiction, generalised, local, part_of, put_in, using
from .ends import ENDLESS, End
from .fundamental import Primitive
from .integrand import Agreement, Integrand


class LimitComparison:
    """It compares the body with the slope h of a function. Its proofs work beyond a point that is far enough out."""

    def __init__(self, old: Integrand, like: Term, others: GoalRegion) -> None:
        self.others, self.tail = (
            others,
            Approach(conjoin(old.is_finite, compare("<", like, 0)), INFINITY, False, others).tail,
        )
        y, self.far, self.start = self.tail.y, local(), local()  # what holds eventually does so from the start
        self.whole = Integrand(y, old.measure, substitute(old.body, {old.x.name: y}))
        self.beyond = self.whole.on(self.far, INFINITY)
        function = self.beyond.of(substitute(like, {old.x.name: y}))
        ends = [End(function.body, y, end, side, others) for end, side in ((self.far, 1), (INFINITY, -1))]
        self.primitive = Primitive(function, ends)
        self.h = self.primitive.slope.body
        self.is_regular = conjoin(self.primitive.smooth, compare(">", self.h, ZERO))
        require(self.tail.region.term(self.is_regular) is TRUE, "the function must be smooth and rise far out")
        total, ratio = ends[1].found(), by_multiseries(self.tail, self.whole.body / self.h)
        if total is None or ratio is None:
            raise Rejected("no limit is found of the function, or of the body over its slope")
        self.total, self.ratio, self.converges = total, ratio, total.value not in ENDLESS
        is_far_from_zero = ratio.value in ENDLESS or others.sharp_bounds(ratio.value).nonzero
        require(ratio.value not in ENDLESS if self.converges else is_far_from_zero, "the test does not decide it")

    def convergence(self, is_continuous: Theorem) -> Theorem:
        """That the body is integrable: up to the far point by its continuity, and beyond by |body| <= (|c| + 1)·h."""
        (y, _, body), c, slope = self.whole, self.ratio.value, self.primitive.slope
        late = using(instance(self.ratio.proof().term, ONE), self.ratio.proof())
        near = self._at_y(late)
        end = self.primitive.ends[0]
        smooth_there = instantiate(part_of(self._regular(), self.primitive.smooth), [y], [self.far])
        first = Limit(end.along, (there := end.by_continuity()).value, lambda: using(there.proof(), smooth_there))
        rises = using(schema("0 < x implies 0 <= x", self.h), self._regular())
        is_finite = using(self.primitive.is_integrable([first, self.total]), self._throughout(rises), self._smooth())
        factor = call("abs", c) + 1
        multiple = slope.law("linearity", is_finite, slope.law("zero"), a=factor)
        within = schema("abs(x - y) < 1 implies abs(x) <= abs(y) + 1", self.ratio.term, c)
        below = using(scaled_bound(body, self.h, factor), within)
        bounded = self._throughout(using(below, near, self._regular()))
        outside = using(self.beyond.almost("domination", below.term, bounded, factor * self.h), multiple)
        lo = self.whole.measure.args[0]
        at_y = is_continuous if is_continuous.term is TRUE else instance(is_continuous.term, y)
        closed = domains.reals(lo, self.far, False, False)
        inside = self.whole.on(lo, self.far).law("compact", generalised(y, closed, using(at_y, is_continuous)))
        return self._settled(using(self._split().sufficient, inside, outside), late)

    def divergence(self) -> Theorem:
        """That it is absurd for the body to be integrable. Far out h <= ±body/b, so h would be."""
        value, slope = self.ratio.value, self.primitive.slope
        is_negative = value is MINUS_INFINITY or (value is not INFINITY and self.others.sharp_bounds(value).negative)
        sign = -1 if is_negative else 1
        b, is_positive, late = self.tail.positive(self.tail.signed(self.ratio, sign))
        near = self._at_y(late)
        body, factor = self.whole.body, sign / b
        above = schema(
            "z < u*(x/y) and 0 < y and 0 < z implies abs(y) <= u/z*x", body, self.h, b, ONE * sign, by=_at_least
        )
        bounded = self._throughout(using(above, near, self._regular(), self.others.grounded(is_positive)))
        is_finite = part_of(self._split().necessary, self.beyond.is_finite)
        multiple = self.beyond.law("linearity", is_finite, slope.law("zero"), a=factor)
        dominated = using(slope.almost("domination", above.term, bounded, factor * body), multiple)
        diverges = self.primitive.diverges(self.primitive.ends[1], self.total)
        return self._settled(using(diverges, dominated, self._smooth()), late)

    def _regular(self) -> Theorem:
        return self.others.grounded(self.tail.region.equality(self.is_regular))

    def _smooth(self) -> Theorem:
        return self._throughout(part_of(self._regular(), self.primitive.smooth))

    def _at_y(self, late: Theorem) -> Theorem:
        """A formula that holds eventually, at a y beyond the start."""
        return instance(body_at(late.term, self.start), self.tail.y)

    def _throughout(self, theorem: Theorem) -> Theorem:
        """At each y beyond the far point, from a theorem for each y beyond both START and the start."""
        y, far = self.tail.y, self.far
        orders = compare("<", far, y), compare("<", START, far), compare("<", self.start, far)
        return generalised(y, self.beyond.measure, granted(theorem, *orders, about=y))

    def _split(self) -> Agreement:
        left, right = self.whole.on(self.whole.measure.args[0], self.far), self.beyond
        law = self.whole.law("split", a=self.far)
        return self.whole.agreeing(law, conjoin(left.is_finite, right.is_finite), left.integral + right.integral)

    def _settled(self, theorem: Theorem, late: Theorem) -> Theorem:
        """The theorem without its hypotheses on the far point and the start."""
        lo, start = self.whole.measure.args[0], self.start
        orders = [compare("<", each, self.far) for each in (START, start, lo)]
        far = call("max", START, start, lo) + 1
        placed = instantiate(granted(theorem, *orders, about=self.far), [self.far], [far])
        placed = using(placed, *(derive(compare("<", each, far)) for each in (START, start, lo)))
        if placed.is_absurd:
            return self.others.grounded(using(obtain(late.term, start.name, placed), late))
        refuted = obtain(late.term, start.name, absurd(placed))
        return self.others.grounded(using(by_contradiction(placed.term, refuted), late))


def scaled_bound(body: Term, slope: Term, factor: Term) -> Theorem:
    return schema("abs(x/y) <= z and 0 < y implies abs(x) <= z*y", body, slope, factor, by=_at_most)


def _at_most() -> Theorem:
    sides = [_times_y(derive(read(f"0 <= z {op} x/y"), read("abs(x/y) <= z")), f"z*y {op} x") for op in "+-"]
    return derive(read("abs(x) <= z*y"), *sides)


def _at_least() -> Theorem:
    signs = read("0 < y"), read("0 < z")
    inverse = enclose(read("0 < 1/z"), [signs[1]], 64)
    product = using(combine([[read("z < u*(x/y)"), signs[0], inverse.term]]), inverse)
    scaled = put_in(product, identity(product.term.args[1], read("u/z*x - y"), signs))
    return derive(read("abs(y) <= u/z*x"), scaled, signs[0])


def _times_y(fact: Theorem, text: str) -> Theorem:
    sign = read("0 < y")
    product = using(combine([[fact.term, sign]]), fact)
    return put_in(product, identity(product.term.args[1], read(text), [sign]))
