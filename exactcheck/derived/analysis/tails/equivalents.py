"""Near 0, each of log(1 + s), sin(s) and atan(s) may stand for s in a product."""

from ....kernel import (
    HALF,
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Term,
    Theorem,
    assume,
    call,
    compare,
    congruence,
    differentiate,
    identity,
    instantiate,
    is_within,
    negate,
    number,
    require,
)
from ...logic.conversions import equal_by, identity_in, ring_identity
from ...logic.general import general
from ...logic.linear import derive, granted, lifted
from ...logic.rules import (
    as_equality,
    as_formula,
    by_cases,
    chain,
    local,
    using,
    with_args,
)
from ..function_laws import law
from ..mean_values import lipschitz
from ..ordered import by_intervals, product_within, size
from .algebra import above, infinite_product
from .epsilon import EPSILON, IS_POSITIVE, Terms, cited, closer, equal, is_near, tending


def _function(op: str, s: Term) -> Term:
    return call(op, 1 + s if op == "log" else s)


def _ratio(op: str, s: Term) -> Term:
    """f(s)/s, and 1 at s = 0."""
    return 1 + (_function(op, s) - s) / s


@general
def _nearly_linear(op: str, s: Term) -> Theorem:
    """f(s) - s is within 5·s² if s is within 1/2, since f'' is within 5 there."""
    t, x, most = local(), local(), number(5)
    slope, smooth = differentiate(_function(op, t), t)

    def nearby(formula: Term, end: Term) -> Theorem:
        ends = compare("<=", -HALF, t), compare("<=", t, HALF)
        return granted(by_intervals(formula, *ends), is_within(t, size(end)), is_within(end, HALF))

    bend, is_smooth = differentiate(slope, t)
    steep = lipschitz(slope, t, x, most, nearby(is_smooth, x), nearby(is_within(bend, most), x))
    steep = granted(instantiate(steep, [x], [t]), is_within(t, size(s)), is_within(s, HALF))
    rest = _function(op, t) - t
    flat = derive(is_within(differentiate(rest, t)[0], most * size(s)), steep, is_within(t, size(s)))
    return lipschitz(rest, t, s, most * size(s), nearby(smooth, s), flat)


@general
def _near_one(op: str, s: Term) -> tuple[Term, Theorem, Theorem, Theorem]:
    """A gap, that it is positive, that the ratio is near 1 if s is that near 0, and that f(s) ≡ ratio·s."""
    gap, ratio, is_zero = call("min", HALF, EPSILON / 5), _ratio(op, s), compare("==", s, ZERO)
    claim, small, rest = is_near(ratio, ONE), is_near(s, ZERO, gap), _function(op, s) - s
    close = derive(is_within(rest, 5 * size(s) ** 2), granted(_nearly_linear(op, s), small))

    def with_sign(sign: int) -> Theorem:
        side = compare("<", ZERO, sign * s)
        inverse = by_intervals(
            compare("<", ZERO, sign / s), compare("<", ZERO, s) if sign > 0 else compare("<", s, ZERO)
        )
        product = using(
            product_within(rest, 5 * size(s) ** 2, 1 / s, sign / s), close, derive(is_within(1 / s, sign / s), inverse)
        )
        plain = congruence(
            5 * size(s) ** 2 * (sign / s),
            [as_equality(size(s), sign * s, derive(compare("==", size(s), sign * s), side))],
        )
        bound = as_formula(chain(plain, identity(plain.value, 5 * sign * s, [negate(is_zero)])))
        return granted(derive(claim, product, bound, small), small, IS_POSITIVE, side)

    at_zero = as_equality(s, ZERO)
    near = by_cases(
        compare("<", ZERO, s),
        with_sign(1),
        granted(with_sign(-1), small, IS_POSITIVE, negate(is_zero), compare("<=", s, ZERO)),
    )
    near = by_cases(is_zero, chain(congruence(claim, [at_zero]), assume(IS_POSITIVE)), near)
    same = by_cases(
        is_zero,
        equal_by(_function(op, s), ratio * s, at_zero),
        identity(_function(op, s), ratio * s, [negate(is_zero)]),
    )
    return gap, derive(compare("<", ZERO, gap), IS_POSITIVE), near, same


def equivalent(t: Terms) -> Theorem:
    """For u = log(1 + s), sin(s) or atan(s) and a number b: s → 0 and s^b·v → c give u^b·v → c, since u/s → 1."""
    require(t.u.op in ("log", "sin", "atan") and t.b.op == "number", "expected log, sin or atan, and a fixed power")
    y, op, b, s = t.y, t.u.op, t.b, t.u.args[0] - (1 if t.u.op == "log" else 0)
    (gap, sign, near, same), r = _near_one(op, s), _ratio(op, s)
    ratio = tending(y, r, ONE, near, closer(y, s, ZERO, gap, sign))
    factor = using(cited("continuous", y, r, y**b, ONE), ratio)
    turn, c = (-1, INFINITY) if t.c is MINUS_INFINITY else (1, t.c)
    plain = -(s**b * t.v) if turn < 0 else s**b * t.v
    if c is INFINITY:
        large = using(above(Terms(y, r**b, c=ONE, b=HALF)), factor)
        limit = using(infinite_product(Terms(y, plain, r**b, b=HALF)), large)
    else:
        limit = using(cited("product", y, plain, r**b, c, ONE), factor)
    base = chain(with_args(t.u, ring_identity(t.u.args[0], same.term.args[0])), same)
    power = using(_apart(t.u, r, s, b, t.v), as_formula(base))
    power = lifted("-x", power) if turn < 0 else power
    positive = using(above(Terms(y, r, c=ONE)), ratio)
    return equal(y, c, limit, chain(identity_in([s**b, t.v, r**b], plain * r**b, power.term), power), positive)


@general
def _apart(u: Term, r: Term, s: Term, b: Term, v: Term) -> Theorem:
    """s^b·v·r^b ≡ u^b·v, if u == r·s and 0 < r."""
    power = chain(
        with_args(u**b, as_equality(u, r * s)), granted(law("power of a product", [r, b, s]), compare("<", ZERO, r))
    )
    return equal_by(s**b * v * r**b, u**b * v, power)
