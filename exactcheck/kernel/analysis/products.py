"""Bounds on a product such as log(x)/x, in which interval arithmetic sees 0 times infinity.

Fix all variables but x. If each factor f is smooth and not 0 on the box, then log|product| has the derivative
sum(f'/f). If that has one sign, the product's size is monotone in x, and lies between its sizes at the two ends.
An end may be open, so its value counts only if every factor is smooth, and therefore continuous, there too.
"""

from contextlib import suppress
from functools import cache, reduce
from typing import TYPE_CHECKING, NamedTuple

from ..evaluation.calculus import NotSmooth, differentiate, real_twin
from ..evaluation.evaluator import Evaluator
from ..numeric.intervals import POSITIVE, REALS, End, Interval
from ..terms.binders import substitute
from ..terms.graph import ONE, Term, add, call, mul

if TYPE_CHECKING:
    from .region import Region

_DEEPEST = 2  # products that are being bounded at once, each for the sake of the one before


class _Trend(NamedTuple):
    """Of a factor f in a variable x: bounds on f'/f, times abs(x) if that is not 0, and f at each end of the box."""

    rate: Interval
    first: Interval | None
    last: Interval | None

    def times(self, other: "_Trend") -> "_Trend":
        """A factor with no known value at an end may grow there faster than another falls to 0."""
        ends = (a * b if a and b else None for a, b in ((self.first, other.first), (self.last, other.last)))
        return _Trend(self.rate + other.rate, *ends)


class Products:
    """On the whole of a box, since the way from a point to an end may leave a smaller region."""

    def __init__(self, whole_box: "Region") -> None:
        self.region, self.depth = whole_box, 0
        self.trend = cache(self._trend)

    def bounds(self, product: Term, variable: Term) -> Interval:
        """The `wild` factors, which may near 0 or infinity, are bounded together. Any choice of them is sound."""
        bounds = self.region.bounds
        wild = [f for f in product.args if variable.name in f.free and bounds(f).nonzero and not bounds(f).tame]
        if len(wild) < 2 or all(map(_is_algebraic, wild)) or self.depth >= _DEEPEST:
            return REALS
        exponential = call("exp", add(*(factor.args[0] for factor in wild if factor.op == "exp")))
        self.depth += 1
        trends = [self.trend(f, variable) for f in (exponential, *(f for f in wild if f.op != "exp"))]
        self.depth -= 1
        if None in trends:
            return REALS
        rate, first, last = reduce(_Trend.times, filter(None, trends))
        if not (rate.nonnegative or rate.nonpositive):
            return REALS
        least, most = (first, last) if rate.nonnegative else (last, first)
        size = Interval(abs(least or REALS).lo, abs(most or REALS).hi) & POSITIVE
        signed = -size if sum(bounds(factor).negative for factor in wild) % 2 else size
        return signed * bounds(mul(*(factor for factor in product.args if factor not in wild)))

    def growth(self, factor: Term, x: Term) -> Term | None:
        """f'/f in a real variable, if the factor f is smooth and not 0 throughout."""
        with suppress(NotSmooth):
            slope, smooth = differentiate(factor, x)
            if self.region.truth(smooth) and self.region.bounds(factor).nonzero:
                return differentiate(factor.args[0], x)[0] if factor.op == "exp" else slope / factor
        return None

    def _trend(self, factor: Term, variable: Term) -> _Trend | None:
        x, span = real_twin(variable), self.region.box[variable]
        factor = substitute(factor, {x.name: x})
        if (growth := self.growth(factor, x)) is None:
            return None
        _, smooth = differentiate(factor, x)

        def value_at(end: End) -> Interval | None:
            there = Evaluator({**self.region.box, x: end.at})
            return there.bounds(factor) if end.finite and there(smooth) else None

        scale = x if span.positive else -x if span.negative else ONE  # positive, and the same for every factor
        return _Trend(self.region.sharp_bounds(scale * growth), value_at(span.lo), value_at(span.hi))


def _is_algebraic(factor: Term) -> bool:
    return (factor.args[0] if factor.op == "pow" else factor).op in ("var", "add")
