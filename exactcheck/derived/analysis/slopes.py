"""What the mean value theorem gives."""

from functools import partial

from ...kernel import (
    TRUE,
    Term,
    Theorem,
    compare,
    congruence,
    differentiate,
    equation,
    instantiate,
    mean_value,
    member,
    obtain,
    reals,
    substitute,
    symmetric,
)
from ..logic.linear import derive, granted, read, schema
from ..logic.rules import (
    absurd,
    as_equality,
    as_formula,
    by_cases,
    by_contradiction,
    generalised,
    implication,
    local,
    reflexive,
    using,
)
from ..normal.canonical import canonical


def derivatives(term: Term, x: Term, order: int) -> list[Term]:
    """From the term itself to that of this order, each taken from the canonical form of the one before."""
    found = [term]
    for done in range(order):
        found.append(differentiate(canonical(found[-1]) if done else term, x)[0])
    return found


def by_mean_value(function: Term, x: Term, lo: Term, hi: Term, smooth: Theorem, absurdity: Theorem) -> Theorem:
    """lo < hi is absurd, if the function is smooth on [lo, hi] and `absurdity` refutes the mean value's equation."""
    theorem = mean_value(function, x, lo, hi)
    clash = obtain(theorem.term, x.name, absurdity)
    return using(clash, using(theorem, generalised(x, reals(lo, hi, False, False), smooth)))


def rises(
    function: Term,
    x: Term,
    lo: Term,
    hi: Term,
    smooth: Theorem,
    slope: Theorem,
    *known: Term,
    sign: int = 1,
    strictly: bool = False,
) -> Theorem:
    """lo <= hi gives that sign·f(lo) <= sign·f(hi), if f is smooth and sign·f' is not negative; or all with <.

    What the two theorems assume of x must follow from what is known, with x in [lo, hi] and in (lo, hi) respectively.
    """
    ends = [substitute(function, {x.name: end}) for end in (lo, hi)]
    op, (less, more) = "<" if strictly else "<=", ends[::sign]
    if (wanted := compare(op, less, more)) is TRUE:
        return reflexive(TRUE)
    slope = granted(slope, member(x, reals(lo, hi)), *known, about=x)
    smooth = granted(smooth, member(x, reals(lo, hi, False, False)), *known, about=x)
    order = f"u {op} v" if sign > 0 else f"v {op} u"
    step = f"x < y and 0 {op} {'-' * (sign < 0)}z and v - u == z*(y - x) implies {order}"
    last = using(schema(step, lo, hi, differentiate(function, x)[0], *ends, by=_RISING[op, sign]), slope)
    apart = by_contradiction(wanted, by_mean_value(function, x, lo, hi, smooth, absurd(last)))
    if strictly or compare("<", lo, hi) is TRUE:
        return apart
    same = at_equal_points(function, x, schema("x <= y <= x implies x == y", lo, hi))
    return by_cases(compare("<", lo, hi), apart, using(schema(f"u == v implies {order}", *ends), as_formula(same)))


def _rising(op: str, sign: int) -> Theorem:
    order = compare(op, *[read("u"), read("v")][::sign])
    return derive(order, read("v - u == z*(y - x)"), _times_width(op, sign))


def _times_width(op: str, sign: int) -> Theorem:
    width = schema("x < y implies 0 < y - x", read("x"), read("y"))
    return using(product_sign("<", op, read("y - x"), sign * read("z")), width)


_RISING = {(op, sign): partial(_rising, op, sign) for op in ("<", "<=") for sign in (1, -1)}


def level(lo: Term, hi: Term, slope: Term, start: Term, end: Term) -> Theorem:
    """The mean value's equation gives slope ≡ 0, if lo < hi and the values at the ends are equal."""
    return schema("x < y and u == v and v - u == z*(y - x) implies z == 0", lo, hi, slope, start, end, by=_level)


def _level() -> Theorem:
    signs = (implication(compare("<", 0, sign * read("z")), _times_width("<", sign)) for sign in (1, -1))
    return equation(derive(read("z == 0"), read("u == v"), read("v - u == z*(y - x)"), *signs))


def at_equal_points(function: Term, x: Term, same: Theorem) -> Theorem:
    """a ≡ b gives f(a) ≡ f(b)."""
    for turned in (False, True):
        point, other = (same.term, same.value)[:: -1 if turned else 1]
        if point.op == "var" and point.name not in function.free and not other.height:  # it stands only for x
            theorem = congruence(substitute(function, {x.name: point}), [symmetric(same) if turned else same])
            return symmetric(theorem) if turned else theorem
    a, b = local(x.sort), local(x.sort)
    general = congruence(substitute(function, {x.name: a}), [as_equality(a, b)])
    return using(instantiate(general, [a, b], [same.term, same.value]), as_formula(same))


def product_sign(first: str, second: str, x: Term, y: Term) -> Theorem:
    """0 first x and 0 second y give the sign of x·y. Each relation is < or <=."""
    return schema(f"0 {first} x and 0 {second} y implies 0 {'<' if first == second == '<' else '<='} x*y", x, y)
