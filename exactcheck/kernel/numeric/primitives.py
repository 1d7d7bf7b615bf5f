"""The table of primitive functions: their exact values and their enclosures.

Every function is total here. Outside the domain that the language gives it, its value is 0, except that
x % 0 is x, that x! is 1 on [0, 1) and x·(x - 1)! from there on, and that binomial(n, k) is n!/(k!·(n - k)!) for reals
with 0 <= k <= n. FLINT's gamma function only ever sees exact integers: on a ball it is no enclosure.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from math import isqrt
from typing import TypeAlias

from .. import limits
from . import hermite
from .integrals import mean_exp, rule_correlation_ball, rule_correlation_exact, rule_correlation_interval
from .intervals import (
    BOTTOM,
    NAN,
    NONNEGATIVE,
    ONE,
    POSITIVE,
    REALS,
    TOP,
    ZERO,
    End,
    Interval,
    Point,
    above,
    below,
    interval,
)
from .numbers import arb, arb_poly, exact_bits, fmpq, fmpz, size, spend_on, working_bits

Real: TypeAlias = Point | Interval
UNIT = Interval(End(ZERO, True), End(ONE, True))


@dataclass(frozen=True)
class Primitive:
    exact: Callable[..., fmpq | None]  # (room, *rationals): the value, if it is a rational of about `room` bits or less
    ball: Callable[..., arb]  # (*points): a ball around the value, or NaN
    enclose: Callable[..., Interval]  # (*intervals)
    integral: bool = False  # maps integers to integers
    cost: int = 0  # of one ball, as so many exponentials


def apply(op: str, args: Sequence[Real]) -> Real:
    """The sharpest value of a primitive that the working precision gives."""
    if Interval not in map(type, args):
        value = _at_point(op, *args)
        if isinstance(value, fmpq) or value.is_finite():
            return value
    return PRIMITIVES[op].enclose(*map(interval, args))


def _at_point(op: str, *args: Point) -> Point:
    """The exact value, or else a ball, which need not be finite."""
    primitive = PRIMITIVES[op]
    if set(map(type, args)) <= {fmpq} and (value := primitive.exact(exact_bits(), *args)) is not None:
        return value
    if primitive.cost:
        _spend_exponentials(primitive.cost)
    return primitive.ball(*args)


def _spend_exponentials(count: int) -> None:
    limits.spend(count * isqrt(working_bits() ** 3) // 5000)


def _rising(op: str, x: Interval, values: Interval) -> Interval:
    """The image under a primitive that increases strictly on the closure of x, and has its values in `values`."""
    return x.increasing(partial(_at_point, op), values)


def _at_zero(value: fmpq) -> Callable[[int, fmpq], fmpq | None]:
    return lambda _, x: value if x == 0 else None


def _is_count(x: Point, least: int = 0) -> bool:
    return isinstance(x, fmpq) and x.q == 1 and x.p >= least


# Powers


def _power(room: int, base: fmpq, exponent: fmpq) -> fmpq | None:
    if exponent == 0 or base == 1:
        return ONE
    if base == 0 or (base < 0 and exponent.q != 1):
        return ZERO
    if base == -1:
        return -ONE if exponent.p % 2 else ONE
    # With base = p/q in lowest terms, a root of degree n is rational only if p and q are n-th powers.
    if exponent.q > size(base) or (abs(exponent) > 1 and size(base) * abs(exponent) > room):
        return None
    degree = int(exponent.q)
    root = base if degree == 1 else fmpq(base.p.root(degree), base.q.root(degree))
    return root ** int(exponent.p) if degree == 1 or root**degree == base else None


def _power_ball(base: Point, exponent: Point) -> arb:
    if isinstance(exponent, fmpq) and exponent.q == 1 and base < 0:
        return (-1 if exponent.p % 2 else 1) * _power_ball(-base, exponent)
    if not (isinstance(exponent, fmpq) and exponent.q <= 2 and size(exponent) < 8):  # else a few products and a root
        _spend_exponentials(2)
    return arb(base) ** arb(exponent) if base > 0 else NAN


def _power_interval(base: Interval, exponent: Interval) -> Interval:
    k = exponent.single
    if k is not None and k <= 0:
        return _power_interval(base, -exponent).reciprocal() if k < 0 else interval(ONE)
    if k is not None and k.q == 1 and k.p % 2:
        return base.increasing(lambda x: _at_point("pow", x, k), REALS)
    if k is not None:
        base = abs(base) if k.q == 1 else base.maximum(interval(ZERO))
        return base.increasing(lambda x: _at_point("pow", x, k), POSITIVE if base.positive else NONNEGATIVE)
    if base.positive:
        return _rising("exp", exponent * _log_interval("log", base), POSITIVE)
    # Any power is ±|base|^exponent, or 0, or 0^0.
    away_from_zero = _power_interval(Interval(End(ZERO, True), abs(base).hi), exponent)
    hull = away_from_zero | interval(ZERO) | interval(ZERO if exponent.nonzero else ONE)
    return hull if base.nonnegative else hull | -hull


# Logarithms


def _log(_: int, x: fmpq) -> fmpq | None:
    return ZERO if x <= 0 or x == 1 else None


def _log2(room: int, x: fmpq) -> fmpq | None:
    exponent = x.p.bit_length() - x.q.bit_length()
    return fmpq(exponent) if x == fmpq(2) ** exponent else _log(room, x)


def _log_interval(op: str, x: Interval) -> Interval:
    image = x.increasing(lambda at: _at_point(op, at) if at > 0 else NAN, REALS)
    return image if x.positive else image | interval(ZERO)


# The normal distribution


def _normal_cdf(x: Point) -> arb:
    return (-arb(x) / arb(2).sqrt()).erfc() / 2


def _quantile(_: int, p: fmpq) -> fmpq | None:
    return None if 0 < p < 1 and 2 * p != 1 else ZERO


def _quantile_ball(p: Point) -> arb:
    return -arb(2).sqrt() * arb(2 * p).erfcinv() if 0 < p < 1 else NAN


def _quantile_interval(p: Interval) -> Interval:
    image = p.increasing(lambda at: _at_point("Phi_inv", at) if 0 < at < 1 else NAN, REALS)
    return image if p.positive and (p - interval(ONE)).negative else image | interval(ZERO)


# Integers


def _remainder(_: int, x: fmpq, divisor: fmpq) -> fmpq:
    spend_on(x, divisor)
    return x - divisor * (x / divisor).floor() if divisor != 0 else x


def _remainder_interval(x: Interval, divisor: Interval) -> Interval:
    if not divisor.nonzero:
        return x | divisor | interval(ZERO)
    return (x - divisor * (x * divisor.reciprocal()).floor()) & (divisor * Interval(End(ZERO), End(ONE, True)))


def _factorial(room: int, n: fmpq) -> fmpq | None:
    if n < 0:
        return ZERO
    return fmpq(fmpz.fac_ui(int(n.p))) if n.q == 1 and n * size(n) <= room else None


def _factorial_ball(n: Point) -> arb:
    if not _is_count(n):
        return NAN
    rounded = arb(n + 1)  # an integer, or a ball whose ends are integers
    return rounded.gamma() if rounded.is_exact() else rounded.lower().gamma().union(rounded.upper().gamma())


def _factorial_interval(n: Interval) -> Interval:
    """It never decreases, so it lies between its values at the integers on either side."""
    lo, hi = n.floor().lo, -(-n).floor().lo
    least = below(_at_point("factorial", lo.at)) if lo.at >= 2 and isinstance(lo.at, fmpq) else BOTTOM
    most = above(_at_point("factorial", hi.at)) if isinstance(hi.at, fmpq) else TOP
    return Interval(least, most) & Interval(End(ONE if n.nonnegative else ZERO), TOP)


def _binomial(room: int, n: fmpq, k: fmpq) -> fmpq | None:
    if not 0 <= k <= n:
        return ZERO
    k = min(k, n - k)
    if n.q != 1 or k.q != 1 or min(n, k * size(n)) > room:
        return None
    if n < 8 * k:  # the quotient below would pass through numbers much longer than the answer
        return fmpq(fmpz.bin_uiui(int(n.p), int(k.p)))
    return fmpq((n - k + 1).p.rising(int(k.p)) // fmpz.fac_ui(int(k.p)))


def _binomial_ball(n: Point, k: Point) -> arb:
    return _factorial_ball(n) / (_factorial_ball(k) * _factorial_ball(n - k))


def _binomial_interval(n: Interval, k: Interval) -> Interval:
    return POSITIVE if k.nonnegative and (n - k).nonnegative else NONNEGATIVE


# Hermite polynomials and rules


def _hermite(room: int, m: fmpq, t: fmpq) -> fmpq | None:
    if not _is_count(m):
        return ZERO
    return fmpq(hermite.polynomial(int(m.p))(t)) if m * (size(t) + size(m)) <= room else None


def _hermite_ball(m: Point, t: Point) -> arb:
    if not _is_count(m):
        return NAN
    polynomial = hermite.polynomial(int(m.p))
    _spend_exponentials(polynomial.degree() // 40)
    return arb_poly(polynomial)(arb(t))


_rule = limits.remembered(hermite.rule)


def _rule_entry(column: int, exact: Callable[[int, int], fmpq | None], values: Interval) -> Primitive:
    def value(_: int, m: fmpq, i: fmpq) -> fmpq | None:
        return exact(*place) if (place := _place(m, i)) else ZERO

    def ball(m: Point, i: Point) -> arb:
        return _rule(place[0], working_bits())[column][place[1] - 1] if (place := _place(m, i)) else NAN

    return Primitive(value, ball, lambda m, i: values)


def _place(m: Point, i: Point) -> tuple[int, int] | None:
    """The two as integers, if they are those of a node of a rule."""
    if type(m) is type(i) is fmpq and m.q == i.q == 1 and 1 <= (index := int(i.p)) <= (points := int(m.p)):
        limits.HERMITE_POINTS.check(points)
        return points, index
    return None


def _rule_moment(room: int, m: fmpq, j: fmpq) -> fmpq | None:
    if not (_is_count(m, 1) and _is_count(j / 2)):
        return ZERO
    return hermite.moment(int(m.p), int(j.p)) if j * (size(m) + 2) <= 2 * room else None


# Waves, extremes and the table


def _wave(op: str, function: Callable[[arb], arb], at_zero: fmpq, peak: fmpq) -> Primitive:
    """Sine or cosine. It falls from 1 at peak*pi to -1 a half turn later, and rises again in the next."""
    values = Interval(End(-ONE), End(ONE))

    def enclose(x: Interval) -> Interval:
        half_turns = (x * interval(1 / arb.pi()) - interval(peak)).floor()
        first, last = half_turns.lo.at, half_turns.hi.at
        if not (isinstance(first, fmpq) and isinstance(last, fmpq) and last - first <= 1):
            return values
        if first == last and first.p % 2:
            return _rising(op, x, values)
        if first == last:
            return -x.increasing(lambda at: -_at_point(op, at), values)
        ends = interval(_at_point(op, x.lo.at)) | interval(_at_point(op, x.hi.at))
        return (ends | interval(-ONE if last.p % 2 else ONE)) & values

    return Primitive(_at_zero(at_zero), lambda x: function(arb(x)), enclose, cost=1)


def _extremum(exact: Callable[..., fmpq], ball: Callable[..., arb], enclose: Callable[..., Interval]) -> Primitive:
    return Primitive(
        lambda _, *xs: exact(xs), lambda *xs: reduce(ball, map(arb, xs)), lambda *xs: reduce(enclose, xs), integral=True
    )


def _atan_interval(x: Interval) -> Interval:
    right_angle = End((arb.pi() / 2).upper(), True)
    return _rising("atan", x, Interval(-right_angle, right_angle))


PRIMITIVES: dict[str, Primitive] = {
    "pi": Primitive(lambda _: None, arb.pi, lambda: REALS),
    "pow": Primitive(_power, _power_ball, _power_interval),
    "abs": Primitive(lambda _, x: abs(x), lambda x: abs(arb(x)), abs, integral=True),
    "max": _extremum(max, arb.max, Interval.maximum),
    "min": _extremum(min, arb.min, Interval.minimum),
    "floor": Primitive(lambda _, x: fmpq(x.floor()), lambda x: NAN, Interval.floor),
    "mod": Primitive(_remainder, lambda x, y: NAN, _remainder_interval, integral=True),
    "exp": Primitive(_at_zero(ONE), lambda x: arb(x).exp(), partial(_rising, "exp", values=POSITIVE), cost=1),
    "log": Primitive(_log, lambda x: arb(x).log(), partial(_log_interval, "log"), cost=1),
    "log2": Primitive(_log2, lambda x: arb(x).log() / arb.const_log2(), partial(_log_interval, "log2"), cost=1),
    "sin": _wave("sin", arb.sin, ZERO, ONE / 2),
    "cos": _wave("cos", arb.cos, ONE, ZERO),
    "atan": Primitive(_at_zero(ZERO), lambda x: arb(x).atan(), _atan_interval, cost=1),
    "Phi": Primitive(_at_zero(ONE / 2), _normal_cdf, partial(_rising, "Phi", values=UNIT), cost=40),
    "Phi_inv": Primitive(_quantile, _quantile_ball, _quantile_interval, cost=50),
    "factorial": Primitive(_factorial, _factorial_ball, _factorial_interval, integral=True, cost=100),
    "binomial": Primitive(_binomial, _binomial_ball, _binomial_interval, integral=True, cost=300),
    "He": Primitive(_hermite, _hermite_ball, lambda m, t: interval(_hermite_ball(m.single, t.ball())), integral=True),
    "node": _rule_entry(0, hermite.exact_node, REALS),
    "weight": _rule_entry(1, hermite.exact_weight, Interval(End(ZERO), End(ONE))),
    "rule_moment": Primitive(_rule_moment, lambda m, j: NAN, lambda m, j: REALS, integral=True),
    "rule_correlation": Primitive(rule_correlation_exact, rule_correlation_ball, rule_correlation_interval),
    "mean_exp_2d": Primitive(
        lambda _, *xs: ONE if all(x == 0 for x in xs) else None,
        mean_exp,
        lambda *xs: POSITIVE & interval(mean_exp(*(x.ball() for x in xs))),
    ),
}
