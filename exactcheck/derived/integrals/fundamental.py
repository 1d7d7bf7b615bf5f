"""The fundamental theorem of calculus, with the limits at the ends put in."""

from collections.abc import Sequence

from ...kernel import (
    ZERO,
    Theorem,
    compare,
    conjoin,
    converges,
    differentiate,
    everywhere,
    limit,
)
from ..analysis.limits import Limit
from ..logic.rules import as_equality, part_of, rewritten, using
from .ends import End
from .integrand import Integrand, consequence


class Primitive:
    """A function on an interval, with its slope. The theorems assume it `smooth` there, and the interval not empty."""

    def __init__(self, function: Integrand, ends: Sequence[End]) -> None:
        self.function, self.ends = function, ends
        slope, self.smooth = differentiate(function.body, function.x)
        self.slope = function.of(slope)
        self._has_ends = conjoin(*(converges(end.y, end.along) for end in ends))
        first, last = (limit(end.y, end.along) for end in ends)
        self._sides = self.slope.integral, last - first

    def rise(self, found: Sequence[Limit]) -> Theorem:
        """The slope's integral ≡ the difference of these finite limits. It assumes the slope integrable."""
        values = [end.converging(each)[1] for end, each in zip(self.ends, found, strict=True)]
        return rewritten(
            as_equality(*self._sides, part_of(self._if_integrable(), compare("==", *self._sides))), *values
        )

    def is_integrable(self, found: Sequence[Limit]) -> Theorem:
        """That the slope is integrable, from finite limits. It assumes that the slope is nowhere negative."""
        x, span, slope = self.slope
        premise = conjoin(everywhere(x, span, compare(">=", slope, ZERO)), self._has_ends)
        converse = consequence(self.function.law("antiderivative"), premise, self.slope.is_finite)
        return using(converse, *(end.converging(each)[0] for end, each in zip(self.ends, found, strict=True)))

    def diverges(self, end: End, found: Limit) -> Theorem:
        """That it is absurd for the slope to be integrable, from an infinite limit at one end."""
        return using(end.diverging(found), self._if_integrable())

    def _if_integrable(self) -> Theorem:
        conclusion = conjoin(self._has_ends, compare("==", *self._sides))
        return consequence(self.function.law("antiderivative"), self.slope.is_finite, conclusion)
