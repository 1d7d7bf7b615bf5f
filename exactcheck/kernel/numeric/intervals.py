"""Intervals whose ends may be open or infinite. Every operation returns a superset of the exact image.

FLINT's comparisons are false when they are undecided, as they can be between a rational and a ball of radius 0. So
every branch here rests on a comparison that is true, and the last one holds in any case.
"""

from collections.abc import Callable
from functools import partial, reduce
from typing import NamedTuple, TypeAlias

from .numbers import arb, exact_bits, fmpq, size

Point: TypeAlias = fmpq | arb  # an exact rational, or a ball around one real number
INF, NAN, ZERO, ONE = arb.pos_inf(), arb.nan(), fmpq(0), fmpq(1)


class End(NamedTuple):
    at: Point  # a rational, a ball of radius 0, or an infinity
    open: bool = False

    @property
    def finite(self) -> bool:
        return isinstance(self.at, fmpq) or self.at.is_finite()

    def __neg__(self) -> "End":
        return End(-self.at if isinstance(self.at, fmpq) else self.at.neg(exact=True), self.open)


TOP = End(INF, True)
BOTTOM = -TOP
_end = partial(tuple.__new__, End)  # a named tuple's own constructor is written in Python


def _rounded(outwards: Callable[[arb], arb], far: End, value: Point, is_open: bool = False) -> End:
    if isinstance(value, fmpq) and size(value) <= exact_bits():
        return _end((value, is_open))
    ball = value if type(value) is arb else arb(value)
    return _end((outwards(ball), is_open)) if ball.is_finite() else far


# A lower end at or below a value, and an upper end at or above it
below, above = partial(_rounded, arb.lower, BOTTOM), partial(_rounded, arb.upper, TOP)


def _lowest(a: End, b: End) -> End:
    """A lower end that is valid for both. Of two at the same place, a closed one is."""
    if b.at <= a.at if a.open else b.at < a.at:
        return b
    if a.at < b.at if a.open else a.at <= b.at:
        return a
    return below(arb(a.at).min(arb(b.at)))


def _highest(a: End, b: End) -> End:
    return -_lowest(-a, -b)


class Interval:
    __slots__ = ("hi", "lo")

    def __init__(self, lo: End, hi: End) -> None:
        self.lo, self.hi = lo, hi

    def __repr__(self) -> str:
        return f"{'[('[self.lo.open]}{self.lo.at}, {self.hi.at}{'])'[self.hi.open]}"

    # Each of these is true only if it holds for every member.
    @property
    def positive(self) -> bool:
        return self.lo.at >= 0 if self.lo.open else self.lo.at > 0

    @property
    def nonnegative(self) -> bool:
        return self.lo.at >= 0

    @property
    def negative(self) -> bool:
        return self.hi.at <= 0 if self.hi.open else self.hi.at < 0

    @property
    def nonpositive(self) -> bool:
        return self.hi.at <= 0

    @property
    def nonzero(self) -> bool:
        return self.positive or self.negative

    @property
    def bounded(self) -> bool:
        return self.lo.finite and self.hi.finite

    @property
    def empty(self) -> bool:
        return self.lo.at >= self.hi.at if self.lo.open or self.hi.open else self.lo.at > self.hi.at

    @property
    def single(self) -> fmpq | None:
        """The rational at which both ends stand, if there is one."""
        return self.lo.at if isinstance(self.lo.at, fmpq) and self.lo.at == self.hi.at else None

    def ball(self) -> arb:
        return arb(self.lo.at).union(arb(self.hi.at)) if self.bounded else NAN

    def __or__(self, other: "Interval") -> "Interval":
        return Interval(_lowest(self.lo, other.lo), _highest(self.hi, other.hi))

    def __and__(self, other: "Interval") -> "Interval":
        """Either interval's end is valid for the intersection, so an undecided comparison does no harm."""
        lo = other.lo if other.lo.at > self.lo.at or (other.lo.open and other.lo.at >= self.lo.at) else self.lo
        hi = other.hi if other.hi.at < self.hi.at or (other.hi.open and other.hi.at <= self.hi.at) else self.hi
        return Interval(lo, hi)

    def __neg__(self) -> "Interval":
        return Interval(-self.hi, -self.lo)

    def __abs__(self) -> "Interval":
        if self.nonnegative or self.nonpositive:
            return self if self.nonnegative else -self
        return Interval(End(ZERO), _highest(self.hi, -self.lo))

    def __add__(self, value: "Point | Interval") -> "Interval":
        other = interval(value)
        lo = below(self.lo.at + other.lo.at, self.lo.open or other.lo.open)
        return Interval(lo, above(self.hi.at + other.hi.at, self.hi.open or other.hi.open))

    def __sub__(self, other: "Interval") -> "Interval":
        return self + -other

    def __mul__(self, value: "Point | Interval") -> "Interval":
        """The hull of the four corners. Where a factor lies on one side of 0, two of them are enough.

        A factor with a closed end at 0 puts 0 in it, even if the other is empty: a sum of no members needs that.
        """
        other = interval(value)
        if self.lo.at >= 0 and self.hi.at > 0:
            lo = _corner(below, self.lo if other.lo.at >= 0 else self.hi, other.lo)
            return Interval(lo, _corner(above, self.lo if other.hi.at <= 0 else self.hi, other.hi))
        if other.hi.at <= 0 and other.lo.at < 0:
            return -other * -self
        if other.nonnegative and not self.nonnegative:
            return other * self
        corners = [(a, b) for a in (self.lo, self.hi) for b in (other.lo, other.hi)]
        lows, highs = ([_corner(rounded, a, b) for a, b in corners] for rounded in (below, above))
        return Interval(reduce(_lowest, lows), reduce(_highest, highs))

    def reciprocal(self) -> "Interval":
        """The image under 1/x, where 1/0 is 0."""
        if self.empty:
            return self
        if self.positive:
            lo = below(1 / self.hi.at, self.hi.open) if self.hi.finite else End(ZERO, True)
            return Interval(lo, above(1 / self.lo.at, self.lo.open) if self.lo.at > 0 else TOP)
        if self.nonnegative:
            return NONNEGATIVE
        return -(-self).reciprocal() if self.nonpositive else REALS

    def maximum(self, other: "Interval") -> "Interval":
        return Interval((self & other).lo, (self | other).hi)

    def minimum(self, other: "Interval") -> "Interval":
        return Interval((self | other).lo, (self & other).hi)

    def increasing(self, function: Callable[[Point], Point], values: "Interval") -> "Interval":
        """The image under a strictly increasing function, all of whose values lie in `values`."""
        lo = below(function(self.lo.at), self.lo.open) if self.lo.finite else BOTTOM
        hi = above(function(self.hi.at), self.hi.open) if self.hi.finite else TOP
        return Interval(lo, hi) & values

    def floor(self) -> "Interval":
        lo, hi = (_whole_part(end) for end in (self.lo, self.hi))
        return Interval(lo, above(hi.at - 1) if self.hi.open and hi.at == self.hi.at else hi)

    def integers(self) -> "Interval":
        """The least interval around the integers in this one."""
        return Interval(-(-self).floor().hi, self.floor().hi)


def truth_of_sign(op: str, difference: Interval) -> bool | None:
    """Whether `difference op 0` holds throughout, fails throughout, or neither is known."""
    if op == "<":
        return True if difference.negative else False if difference.nonnegative else None
    if op == "<=":
        return True if difference.nonpositive else False if difference.positive else None
    if difference.nonzero or (difference.nonnegative and difference.nonpositive):
        return difference.nonzero == (op == "!=")
    return None


def _corner(rounded: Callable[[Point, bool], End], a: End, b: End) -> End:
    """The product of two ends. 0 times infinity is 0: the other corners give the rest.

    A product of 0 is attained if a factor that is 0 is, and any other product if both factors are.
    """
    if a.at == ZERO or b.at == ZERO:
        return End(ZERO, all(end.open for end in (a, b) if end.at == ZERO))
    if not (a.finite and b.finite):
        return TOP if (a.at > 0) == (b.at > 0) else BOTTOM
    return rounded(a.at * b.at, a.open or b.open)


def _whole_part(end: End) -> End:
    if isinstance(end.at, fmpq):
        return End(fmpq(end.at.floor()))
    if not end.finite:
        return end
    mantissa, exponent = end.at.man_exp()
    if exponent > exact_bits():  # an integer already, and too long to write out
        return End(end.at)
    return End(fmpq(mantissa << int(exponent) if exponent >= 0 else mantissa >> min(-exponent, mantissa.bit_length())))


def interval(value: "Point | Interval") -> Interval:
    return value if isinstance(value, Interval) else Interval(below(value), above(value))


REALS = Interval(BOTTOM, TOP)
NONNEGATIVE = Interval(End(ZERO), TOP)
POSITIVE = Interval(End(ZERO, True), TOP)
