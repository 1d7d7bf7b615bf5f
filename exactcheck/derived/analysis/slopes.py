"""What the mean value theorem gives."""

from ...kernel import (
    TRUE,
    Term,
    Theorem,
    compare,
    congruence,
    differentiate,
    instantiate,
    mean_value,
    member,
    obtain,
    reals,
    substitute,
    transitive,
)
from ..logic.conversions import identity_in
from ..logic.linear import granted, schema
from ..logic.rules import (
    absurd,
    as_equality,
    as_formula,
    by_cases,
    by_contradiction,
    generalised,
    local,
    reflexive,
    using,
    with_args,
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
    derivative = differentiate(function, x)[0]
    step = using(product_sign("<", op, hi - lo, sign * derivative), schema("x < y implies 0 < y - x", lo, hi), slope)
    signed = "-" * (sign < 0)
    order = f"x {op} y" if sign > 0 else f"y {op} x"
    last = schema(f"y - x == z and 0 {op} {signed}z implies {order}", *ends, derivative * (hi - lo))
    turned = identity_in([derivative, lo, hi], sign * (derivative * (hi - lo)), (hi - lo) * (sign * derivative))
    last = using(last, transitive(with_args(compare(op, 0, turned.term), turned), step))
    apart = by_contradiction(wanted, by_mean_value(function, x, lo, hi, smooth, absurd(last)))
    if strictly or compare("<", lo, hi) is TRUE:
        return apart
    same = at_equal_points(function, x, schema("x <= y <= x implies x == y", lo, hi))
    return by_cases(compare("<", lo, hi), apart, using(schema(f"x == y implies {order}", *ends), as_formula(same)))


def at_equal_points(function: Term, x: Term, same: Theorem) -> Theorem:
    """a ≡ b gives f(a) ≡ f(b)."""
    a, b = local(x.sort), local(x.sort)
    general = congruence(substitute(function, {x.name: a}), [as_equality(a, b)])
    return using(instantiate(general, [a, b], [same.term, same.value]), as_formula(same))


def product_sign(first: str, second: str, x: Term, y: Term) -> Theorem:
    """0 first x and 0 second y give the sign of x·y. Each relation is < or <=."""
    return schema(f"0 {first} x and 0 {second} y implies 0 {'<' if first == second == '<' else '<='} x*y", x, y)
