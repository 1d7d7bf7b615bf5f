"""The elementary functions at infinity."""

from ....kernel import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    PI,
    ZERO,
    Term,
    Theorem,
    assume,
    call,
    compare,
    conjuncts,
    identity,
    limits,
    require,
    substitute,
)
from ...logic.general import general
from ...logic.linear import derive, granted
from ...logic.rules import (
    as_formula,
    local,
    part_of,
    using,
    with_args,
)
from ..exponential import below_exp, exp, exp_increases, exp_is_positive, exp_of_log, log, log_exceeds
from ..function_laws import law
from ..ordered import multiplied
from .epsilon import EPSILON, INFINITE, Terms, cited, closer, equal, is_near, tending


@general
def of_variable() -> Theorem:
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
    return cited(op, y)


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


def at_infinity(t: Terms) -> Theorem:
    """For u = s^k with a number k, s → inf gives its limit. For a function u of s, s → c does, if c is infinite."""
    op, y = t.u.op, t.y
    if op == "pow":
        s, k = t.u.args
        require(k.op == "number" and k is not ZERO, "the exponent must be a number other than 0")
        f, value, known = y**k, *((INFINITY, _of_power("<", k)) if k.data > 0 else (ZERO, _of_power(">", k)))
    else:
        require(t.c in AT_INFINITY.get(op, ()), "expected exp, log, atan or Phi, at an infinity")
        value, sign = AT_INFINITY[op][t.c], INFINITE[t.c]
        f, s, known = call(op, sign * y), sign * t.u.args[0], (_of_function if sign > 0 else _of_mirror_image)(op)
    if s is y and f is t.u:
        return known
    limit = using(cited("composition", y, f, s, value), known)
    if (found := substitute(f, {y.name: s})) is t.u:
        return limit
    return equal(y, value, limit, with_args(found, identity(-s, t.u.args[0], ())))  # -(-s) may group otherwise than s
