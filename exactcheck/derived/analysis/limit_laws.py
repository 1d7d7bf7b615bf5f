"""The laws of limits: the kernel's, and those that are derived from them. Each assumes its premises."""

from collections.abc import Callable
from typing import NamedTuple

from ... import kernel
from ...kernel import (
    FALSE,
    HALF,
    INFINITY,
    MINUS_INFINITY,
    ONE,
    PI,
    ZERO,
    Sort,
    Term,
    Theorem,
    assume,
    bind,
    body_at,
    call,
    compare,
    congruence,
    conjoin,
    conjuncts,
    differentiate,
    eventually,
    floor,
    identity,
    instance,
    instantiate,
    is_within,
    limits,
    negate,
    number,
    obtain,
    reals,
    require,
    substitute,
)
from ..logic.conversions import equal_by, identity_in, ring_identity
from ..logic.general import general, together
from ..logic.linear import derive, granted, lifted
from ..logic.rules import (
    absurd,
    as_equality,
    as_formula,
    by_cases,
    by_contradiction,
    chain,
    forwards,
    generalised,
    local,
    part_of,
    put_in,
    using,
    with_args,
    witnessed,
)
from ..normal.sums import by_induction
from .epsilon import EPSILON, IS_POSITIVE, closer, is_near, lately, tending
from .exponential import below_exp, exp, exp_increases, exp_is_positive, exp_of_log, log, log_exceeds
from .function_laws import law
from .mean_values import by_mean_value, lipschitz
from .ordered import by_intervals, multiplied, product_within, size

_INFINITE = {INFINITY: 1, MINUS_INFINITY: -1}


class _Terms(NamedTuple):
    """What a law speaks of. Only u and v may hold y. The limit c may be infinite."""

    y: Term
    u: Term
    v: Term
    c: Term
    b: Term

    def late(self, op: str, left: Term, right: Term) -> Theorem:
        return assume(eventually(self.y, compare(op, left, right)))


def limit_law(name: str, y: Term, u: Term = ZERO, v: Term = ZERO, c: Term = ZERO, b: Term = ZERO) -> Theorem:
    if name in _DERIVED:
        require(y.name not in c.free | b.free, "a limit must not hold its variable")
        return _DERIVED[name](_Terms(y, u, v, c, b))
    return kernel.limit_law(name, y, u, v, ZERO if c in _INFINITE else c, b, _INFINITE.get(c, 0))


def _equal(y: Term, c: Term, limit: Theorem, same: Theorem, *reasons: Theorem) -> Theorem:
    """From u → c and u ≡ v, which may assume what holds eventually, that v → c."""
    return using(limit_law("equal", y, same.term, same.value, c), limit, lately(y, as_formula(same), *reasons))


@limits.remembered
@general
def _constant(c: Term) -> Theorem:
    """c → c."""
    return tending(local(), c, c, derive(is_near(c, c), IS_POSITIVE))


@general
def _revalued(u: Term, c: Term, b: Term) -> Theorem:
    return put_in(assume(is_near(u, c)), as_equality(c, b))


def _value(t: _Terms) -> Theorem:
    """u → c and c == b give u → b."""
    return tending(t.y, t.u, t.b, _revalued(t.u, t.c, t.b), closer(t.y, t.u, t.c, EPSILON))


# Order


@general
def _exceeds(u: Term, c: Term, b: Term) -> Theorem:
    return derive(compare("<", b, u), is_near(u, c, c - b))


@general
def _gap(b: Term, c: Term) -> Theorem:
    return derive(compare("<", ZERO, c - b), compare("<", b, c))


@general
def _beyond(u: Term, b: Term) -> tuple[Theorem, Theorem]:
    return derive(compare("<", b, u), compare("<", size(b) + 1, u)), by_intervals(compare("<", ZERO, size(b) + 1))


def _above(t: _Terms) -> Theorem:
    """u → c and b < c give late u > b."""
    if t.c is MINUS_INFINITY:
        return by_contradiction(t.late(">", t.u, t.b).term, assume(FALSE))
    if t.c is not INFINITY:
        return lately(t.y, _exceeds(t.u, t.c, t.b), closer(t.y, t.u, t.c, t.c - t.b, _gap(t.b, t.c)))
    if t.b.op == "number" and t.b.data > 0:
        return closer(t.y, t.u, INFINITY, t.b)
    theorem, sign = _beyond(t.u, t.b)
    return lately(t.y, theorem, closer(t.y, t.u, INFINITY, size(t.b) + 1, sign))


@general
def _never() -> Theorem:
    """Nothing false holds eventually."""
    claim, s = eventually(local(), FALSE), local()
    return obtain(claim, s.name, using(instance(body_at(claim, s), s + 1), derive(compare("<", s, s + 1))))


def _at_most(t: _Terms) -> Theorem:
    """u → c and late u <= b give c <= b."""
    clash = using(absurd(assume(compare("<=", t.u, t.b))), _exceeds(t.u, t.c, t.b))
    reasons = t.late("<=", t.u, t.b), closer(t.y, t.u, t.c, t.c - t.b, _gap(t.b, t.c))
    return by_contradiction(compare("<=", t.c, t.b), using(_never(), lately(t.y, clash, *reasons)))


# Sums and products with a term that has no limit


@general
def _large_sum(u: Term, v: Term, b: Term) -> tuple[Term, Theorem, Theorem]:
    gap = EPSILON + size(b)
    large = derive(is_near(u + v, INFINITY), compare("<", gap, u), compare("<", b, v))
    return gap, derive(compare("<", ZERO, gap), IS_POSITIVE), large


def _share(b: Term) -> tuple[Term, Theorem, Theorem]:
    """ε/b, that it is positive, and that b times it is ε. They assume 0 < b."""
    gap, sign = EPSILON / b, compare("<", ZERO, b)
    return gap, by_intervals(compare("<", ZERO, gap), IS_POSITIVE, sign), as_formula(identity(gap * b, EPSILON, [sign]))


@general
def _large_product(u: Term, v: Term, b: Term) -> tuple[Term, Theorem, Theorem]:
    gap, sign, whole = _share(b)
    pairs = [(x, y) for x in (compare("<", gap, u), sign) for y in (compare("<", b, v), compare("<", ZERO, b))]
    return gap, sign, derive(is_near(u * v, INFINITY), whole, *(multiplied(*pair) for pair in pairs))


@general
def _small_product(u: Term, v: Term, b: Term) -> tuple[Term, Theorem, Theorem]:
    (gap, sign, whole), room = _share(size(b) + 1), by_intervals(compare("<", ZERO, size(b) + 1))
    product = granted(product_within(u, size(u), v, size(b) + 1), is_within(v, b))
    small = derive(is_near(u * v, ZERO), product, whole, multiplied(is_near(u, ZERO, gap), room))
    return gap, using(sign, room), using(small, room)


def _infinite_sum(t: _Terms) -> Theorem:
    """u → inf and late v > b give u + v → inf."""
    gap, sign, large = _large_sum(t.u, t.v, t.b)
    return tending(t.y, t.u + t.v, INFINITY, large, closer(t.y, t.u, INFINITY, gap, sign), t.late(">", t.v, t.b))


def _infinite_product(t: _Terms) -> Theorem:
    """u → inf, b > 0 and late v > b give u·v → inf."""
    gap, sign, large = _large_product(t.u, t.v, t.b)
    return tending(t.y, t.u * t.v, INFINITY, large, closer(t.y, t.u, INFINITY, gap, sign), t.late(">", t.v, t.b))


def _vanishing(t: _Terms) -> Theorem:
    """u → 0 and late |v| <= b give u·v → 0."""
    gap, sign, small = _small_product(t.u, t.v, t.b)
    return tending(t.y, t.u * t.v, ZERO, small, closer(t.y, t.u, ZERO, gap, sign), t.late("<=", size(t.v), t.b))


# Functions at infinity


@general
def _variable() -> Theorem:
    """y → inf."""
    y = local()
    return tending(y, y, INFINITY, assume(is_near(y, INFINITY)), EPSILON)


@limits.remembered
@general
def _of_power(op: str, k: Term) -> Theorem:
    """y^k tends to inf if 0 < k, and to 0 if 0 > k, since it passes ε where log(y) passes log(ε)/k."""
    y, sign, start = local(), compare(op, ZERO, k), log(EPSILON) / k
    past, value = log_exceeds(start, y), INFINITY if op == "<" else ZERO
    scaled = (
        multiplied(part_of(past, conjuncts(past.term)[0]), sign),
        as_formula(identity(start * k, log(EPSILON), [sign])),
    )
    order = compare(op, log(EPSILON), k * log(y))
    passed = using(exp_increases("<", *order.args), derive(order, *scaled))
    facts = using(as_formula(law("power by exp", [y, k])), past), exp_of_log(EPSILON), exp_is_positive(k * log(y))
    return tending(y, y**k, value, derive(is_near(y**k, value), passed, *facts), exp(start))


@general
def _of_function(op: str) -> Theorem:
    """exp(y) and log(y) tend to inf, and atan(y) and Phi(y) to the kernel's limits."""
    y = local()
    if op == "exp":
        return tending(
            y, exp(y), INFINITY, derive(is_near(exp(y), INFINITY), is_near(y, INFINITY), below_exp(y)), EPSILON
        )
    if op == "log":
        return tending(y, log(y), INFINITY, part_of(log_exceeds(EPSILON, y), is_near(log(y), INFINITY)), exp(EPSILON))
    return limit_law(op, y)


_MIRRORED = {"atan": (PI / 2, -PI / 2, "atan is odd"), "Phi": (ONE, ZERO, "Phi is symmetric")}


@general
def _of_mirror_image(op: str) -> Theorem:
    """The limit of exp(-y), atan(-y) or Phi(-y)."""
    image = call(op, -(y := local()))
    if op == "exp":
        small = granted(exp_increases("<", -y, log(EPSILON)), compare("<", -log(EPSILON), y))
        return tending(
            y, image, ZERO, derive(is_near(image, ZERO), small, exp_of_log(EPSILON), exp_is_positive(-y)), -log(EPSILON)
        )
    top, bottom, name = _MIRRORED[op]
    near = derive(is_near(image, bottom), is_near(call(op, y), top), as_formula(law(name, [y])))
    return tending(y, image, bottom, near, using(closer(y, call(op, y), top, EPSILON), _of_function(op)))


AT_INFINITY: dict[str, dict[Term, Term]] = {
    "exp": {INFINITY: INFINITY, MINUS_INFINITY: ZERO},
    "log": {INFINITY: INFINITY},
    "atan": {INFINITY: PI / 2, MINUS_INFINITY: -PI / 2},
    "Phi": {INFINITY: ONE, MINUS_INFINITY: ZERO},
}


def _at_infinity(t: _Terms) -> Theorem:
    """For u = s^k with a number k, s → inf gives its limit. For a function u of s, s → c does, if c is infinite."""
    op, y = t.u.op, t.y
    if op == "pow":
        s, k = t.u.args
        require(k.op == "number" and k is not ZERO, "the exponent must be a number other than 0")
        f, value, known = y**k, *((INFINITY, _of_power("<", k)) if k.data > 0 else (ZERO, _of_power(">", k)))
    else:
        require(t.c in AT_INFINITY.get(op, ()), "expected exp, log, atan or Phi, at an infinity")
        value, sign = AT_INFINITY[op][t.c], _INFINITE[t.c]
        f, s, known = call(op, sign * y), sign * t.u.args[0], (_of_function if sign > 0 else _of_mirror_image)(op)
    if s is y and f is t.u:
        return known
    limit = using(limit_law("composition", y, f, s, value), known)
    if (found := substitute(f, {y.name: s})) is t.u:
        return limit
    return _equal(y, value, limit, with_args(found, identity(-s, t.u.args[0], ())))  # -(-s) may group otherwise than s


# Rates of growth


@general
def _steeper(y: Term, u: Term, slope: Term, v: Term, b: Term) -> Theorem:
    """0 < u'/u - b/y, if y·u' == v·u and b < v, and y and u are positive."""
    signs, gap = [compare("<", ZERO, each) for each in (y, u)], slope / u - b / y
    excess = derive(
        compare("<", ZERO, y * slope - b * u), compare("==", y * slope, v * u), multiplied(compare("<", b, v), signs[1])
    )
    product = multiplied(excess, by_intervals(compare("<", ZERO, 1 / y / u), *signs))
    return forwards(product, with_args(product.term, identity(product.term.args[1], gap, signs)))


@general
def _rises(first: Term, last: Term, slope: Term, lo: Term, hi: Term) -> Theorem:
    product = multiplied(compare("<", ZERO, slope), compare("<", lo, hi))
    return derive(compare("<", first, last), compare("==", last - first, slope * (hi - lo)), product)


@general
def _outgrows(z: Term, u: Term, b: Term, least: Term) -> tuple[Term, Theorem]:
    """A start, and that ε < u if z is past it and least < log(u) - b·log(z)."""
    start, sign = (log(EPSILON) - least) / b, compare("<", ZERO, b)
    past = part_of(log_exceeds(start, z), compare("<", start, log(z)))
    facts = multiplied(past, sign), as_formula(identity(start * b, log(EPSILON) - least, [sign]))
    logs = derive(compare("<", log(EPSILON), log(u)), compare("<", least, log(u) - b * log(z)), *facts)
    order = using(exp_increases("<", log(EPSILON), log(u)), logs)
    return exp(start), derive(is_near(u, INFINITY), order, exp_of_log(EPSILON), exp_of_log(u))


@general
def _past(op: str, s: Term, y: Term) -> Theorem:
    return derive(compare("<", s, y), compare(op, s + 1, y))


def _growth(t: _Terms) -> Theorem:
    """b > 0, late v > b and late (u is smooth, u > 0 and y·u' == v·u) give u → inf, since log(u) - b·log(y) rises."""
    y, u, s, z = t.y, t.u, local(), local()
    (slope, smooth), f, positive = differentiate(u, y), log(u) - t.b * log(y), compare("<", ZERO, u)
    rate = assume(eventually(y, conjoin(smooth, positive, compare("==", y * slope, t.v * u))))
    rise, is_smooth = differentiate(f, y)
    steep = _steeper(y, u, slope, t.v, t.b)
    steep = forwards(steep, with_args(steep.term, identity_in([u, slope, t.b], steep.term.args[1], rise)))
    late = lately(y, together(assume(is_smooth), assume(positive), steep), rate, t.late(">", t.v, t.b), ZERO)

    def known(theorem: Theorem, op: str, at: Term = y) -> Theorem:
        return using(theorem, using(instance(body_at(late.term, s), at), _past(op, s, at)))

    first, last = (substitute(f, {y.name: end}) for end in (s + 1, z))
    rising = known(_rises(first, last, rise, s + 1, z), "<")
    rising = by_mean_value(rising.term, f, y, s + 1, z, known(assume(is_smooth), "<="), lambda _: rising)
    start, large = _outgrows(z, far := substitute(u, {y.name: z}), t.b, first)
    limit = tending(z, far, INFINITY, using(known(large, "<", z), rising), s + 1, start)
    return by_contradiction(limit.term, using(obtain(late.term, s.name, absurd(limit)), late))


# Equivalents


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


def _equivalent(t: _Terms) -> Theorem:
    """For u = log(1 + s), sin(s) or atan(s) and a number b: s → 0 and s^b·v → c give u^b·v → c, since u/s → 1."""
    require(t.u.op in ("log", "sin", "atan") and t.b.op == "number", "expected log, sin or atan, and a fixed power")
    y, op, b, s = t.y, t.u.op, t.b, t.u.args[0] - (1 if t.u.op == "log" else 0)
    (gap, sign, near, same), r = _near_one(op, s), _ratio(op, s)
    ratio = tending(y, r, ONE, near, closer(y, s, ZERO, gap, sign))
    factor = using(limit_law("continuous", y, r, y**b, ONE), ratio)
    turn, c = (-1, INFINITY) if t.c is MINUS_INFINITY else (1, t.c)
    plain = -(s**b * t.v) if turn < 0 else s**b * t.v
    if c is INFINITY:
        large = using(limit_law("above", y, r**b, c=ONE, b=HALF), factor)
        limit = using(limit_law("infinite product", y, plain, r**b, b=HALF), large)
    else:
        limit = using(limit_law("product", y, plain, r**b, c, ONE), factor)
    base = chain(with_args(t.u, ring_identity(t.u.args[0], same.term.args[0])), same)
    power = using(_apart(t.u, r, s, b, t.v), as_formula(base))
    power = lifted("-x", power) if turn < 0 else power
    positive = using(limit_law("above", y, r, c=ONE), ratio)
    return _equal(y, c, limit, chain(identity_in([s**b, t.v, r**b], plain * r**b, power.term), power), positive)


@general
def _apart(u: Term, r: Term, s: Term, b: Term, v: Term) -> Theorem:
    """s^b·v·r^b ≡ u^b·v, if u == r·s and 0 < r."""
    power = chain(
        with_args(u**b, as_equality(u, r * s)), granted(law("power of a product", [r, b, s]), compare("<", ZERO, r))
    )
    return equal_by(s**b * v * r**b, u**b * v, power)


# Sequences


@general
def _telescoping(u0: Term, v0: Term, u: Term, v: Term, u1: Term, v1: Term) -> tuple[Theorem, Theorem]:
    """The base and the step of the induction, from a first pair of values, and two that are adjacent."""
    step = derive(is_within(u1 - u0, v1 - v0), is_within(u - u0, v - v0), is_within(u1 - u, v1 - v))
    return derive(is_within(u0 - u0, v0 - v0)), step


@general
def _trapped(u0: Term, v0: Term, u: Term, v: Term, c: Term) -> Theorem:
    return derive(is_near(u, u0), is_within(u - u0, v - v0), *(is_near(each, c, EPSILON / 2) for each in (v0, v)))


def _comparison(t: _Terms) -> Theorem:
    """With n = floor(y): if v(n) → c and late |Δu| <= Δv, then u(n) converges, since |u(n) - u(m)| <= v(n) - v(m)."""
    y, n, s, j, centre = t.y, floor(t.y), local(), local(Sort.INT), local()
    m = floor(s) + 1
    first, moving, following, (u, v), (u1, v1) = (
        [substitute(each, {y.name: index}) for each in (t.u, t.v)] for index in (m, j, j + 1, n, n + 1)
    )
    parts, half = (is_within(u1 - u, v1 - v), is_near(v, t.c, EPSILON / 2)), compare("<", ZERO, EPSILON / 2)
    reasons = assume(eventually(y, parts[0])), closer(y, v, t.c, EPSILON / 2, derive(half, IS_POSITIVE))
    late = lately(y, assume(conjoin(*parts)), *reasons)

    def known(at: Term, *facts: Term) -> Theorem:
        return using(instance(body_at(late.term, s), at), derive(compare("<", s, at), *facts))

    base, step = _telescoping(*first, *moving, *following)
    claim, past = is_within(moving[0] - first[0], moving[1] - first[1]), compare("<", m, y)
    close = by_induction(j, m, n, claim, base, using(step, known(j, compare("<=", m, j))))
    close = using(close, derive(compare("<=", m, n), past))
    near = using(_trapped(*first, u, v, t.c), close, known(m), known(y, past))
    stays = bind("any", centre, reals(), eventually(y, is_near(u, centre)))
    clash = obtain(late.term, s.name, absurd(using(witnessed(stays, first[0]), lately(y, near, m))))
    return using(
        limit_law("cauchy", y, u), generalised(EPSILON, reals(ZERO), by_contradiction(stays, using(clash, late)))
    )


_DERIVED: dict[str, Callable[[_Terms], Theorem]] = {
    "constant": lambda t: _constant(t.c),
    "variable": lambda _: _variable(),
    "value": _value,
    "above": _above,
    "at most": _at_most,
    "infinite sum": _infinite_sum,
    "infinite product": _infinite_product,
    "vanishing": _vanishing,
    "at infinity": _at_infinity,
    "growth": _growth,
    "equivalent": _equivalent,
    "comparison": _comparison,
}
LIMIT_LAWS = (*kernel.LIMIT_LAWS, *_DERIVED)
