"""The laws of the primitive functions: the kernel's, and those that are derived from them."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from ... import kernel
from ...kernel import (
    FALSE,
    MINUS_ONE,
    ONE,
    PI,
    TRUE,
    ZERO,
    Sort,
    Term,
    Theorem,
    assume,
    bind,
    call,
    compare,
    congruence,
    conjoin,
    conjuncts,
    differentiate,
    equation,
    floor,
    identity,
    instance,
    instantiate,
    integers,
    is_integer,
    limits,
    negate,
    symmetric,
    variable,
)
from ..logic.conversions import alike, joined
from ..logic.general import together
from ..logic.linear import derive, granted, lifted, read
from ..logic.rules import (
    absurd,
    as_equality,
    as_formula,
    by_contradiction,
    chain,
    inductively,
    local,
    put_in,
    reflexive,
    rewritten,
    using,
    with_args,
)
from .exponential import exp, exp_is_positive, exp_of_log, exponents_compare, log
from .mean_values import by_mean_value, constant
from .ordered import by_intervals, multiplied

X, Y, Z = (variable(name, Sort.REAL) for name in "xyz")


def law(name: str, values: Sequence[Term]) -> Theorem:
    """A law with these values for x, y and z. What stands before `implies` is assumed, and an equation is read as ≡."""
    if name not in _DERIVED:
        return kernel.law(name, values)
    return instantiate(_proved(name), [X, Y, Z][: len(values)], values)


@cache
def _proved(name: str) -> Theorem:
    text, proof = _DERIVED[name]

    def as_stated() -> Theorem:
        stated = read(text.rpartition(" implies ")[2])
        theorem = proof()
        if stated.op != "==":
            return theorem
        return chain(alike(stated.args[0], theorem.term), theorem, alike(theorem.value, stated.args[1]))

    return limits.measured(as_stated)[0]


def _solved(left: Term, right: Term, *facts: Theorem) -> Theorem:
    """left ≡ right, by linear arithmetic from formulas and equalities."""
    formulas = (each if each.value is TRUE else as_formula(each) for each in facts)
    return as_equality(left, right, derive(compare("==", left, right), *formulas))


def _times(factor: Term, equality: Theorem) -> Theorem:
    return lifted("x*y", reflexive(factor), equality)


# Logarithms and signs


def _log_of_exp() -> Theorem:
    same, inner = using(exp_of_log(exp(X)), exp_is_positive(X)), log(exp(X))
    return _solved(inner, X, *(granted(exponents_compare("<=", *pair), same) for pair in ((X, inner), (inner, X))))


def _log_increases() -> Theorem:
    given = conjuncts(read("0 < x < y"))
    return granted(exponents_compare("<", log(X), log(Y)), *given, *(granted(exp_of_log(t), *given) for t in (X, Y)))


def _whole_power() -> Theorem:
    """By induction, since a product of integers is one."""
    m, n, factor = local(Sort.INT), floor(Y), local()
    claim = bind("all", m, integers(ZERO, n), is_integer(X**m))
    product = congruence(is_integer(X * factor), [symmetric(as_equality(floor(t), t)) for t in (X, factor)])
    step = chain(
        congruence(is_integer(X ** (m + 1)), [law("next power", [X, m])]), instantiate(product, [factor], [X**m])
    )
    theorem = using(instance(claim, n), inductively(claim, m, reflexive(TRUE), step))
    theorem = using(theorem, derive(compare("<=", ZERO, n), compare("<=", ZERO, Y)))
    return equation(put_in(theorem, as_equality(n, Y)))


def _square_of_sign() -> Theorem:
    """(-1)^y·(-1)^y ≡ 1, for a whole y."""
    product = granted(law("power of a product", [MINUS_ONE, Y, MINUS_ONE]), is_integer(Y))
    return chain(symmetric(product), law("power by exp", [ONE, Y]))


def _even_power() -> Theorem:
    return chain(alike(MINUS_ONE ** (2 * Y), MINUS_ONE ** (Y + Y)), law("sign of a sum", [Y, Y]), _square_of_sign())


def _sign_of_a_sum() -> Theorem:
    """Each side is a cosine."""
    is_whole = congruence(is_integer(X + Y), [symmetric(as_equality(floor(t), t)) for t in (X, Y)])
    turns = (law(f"half turns of {op}", [ZERO, t]) for op in ("sin", "cos") for t in (X, Y))
    whole = symmetric(using(law("half turns of cos", [ZERO, X + Y]), is_whole))
    return joined(whole, rewritten(law("cos of a sum", [X * PI, Y * PI]), *turns))


# Waves


def _sin(term: Term) -> Term:
    return call("sin", term)


def _cos(term: Term) -> Term:
    return call("cos", term)


def _of_a_sum(op: str) -> Theorem:
    """With x + y = z fixed, the right side is constant in x."""
    right = {"sin": _sin(X) * _cos(Z - X) + _cos(X) * _sin(Z - X), "cos": _cos(X) * _cos(Z - X) - _sin(X) * _sin(Z - X)}
    theorem = instantiate(symmetric(equation(constant(right[op], X))), [Z], [X + Y])
    return rewritten(theorem, identity(X + Y - X, Y, ()))


@cache
def _pythagoras() -> Theorem:
    return equation(constant(_sin(X) ** 2 + _cos(X) ** 2, X))


def _on_circle(t: Term) -> Theorem:
    return instantiate(_pythagoras(), [X], [t])


def _parity(op: str) -> Theorem:
    """The addition formulas for x - x are two linear equations in sin(-x) and cos(-x)."""
    sums = (
        joined(symmetric(law(f"{f} of a sum", [X, -X])), with_args(call(f, X - X), identity(X - X, ZERO, ())))
        for f in ("sin", "cos")
    )
    products = [_times(factor, each) for each in sums for factor in (_sin(X), _cos(X))]
    image = call(op, -X)
    return _solved(call(op, X), -image if op == "sin" else image, _times(image, _on_circle(X)), *products)


def _root(x: Term, r: Term, *facts: Theorem) -> Theorem:
    """x ≡ r, if the facts give x² == r² by linear arithmetic, and r is 0 or intervals show both positive."""
    sides = compare("<", x, r), compare("<", r, x)
    total = None if r is ZERO else by_intervals(compare("<", ZERO, x + r))
    squares = _solved(x**2, r**2, *facts)
    denials = (
        by_contradiction(
            negate(side),
            absurd(assume(side), derive(negate(side), as_formula(squares), multiplied(side, total or side))),
        )
        for side in sides
    )
    return _solved(x, r, *denials)


def _half_turns_of_sin() -> Theorem:
    cosine = lifted("x*x", law("half turns of cos", [ZERO, Y]))
    return _root(_sin(Y * PI), ZERO, _on_circle(Y * PI), cosine, _square_of_sign())


def _added(op: str, a: Term, b: Term, *known: Theorem) -> Theorem:
    """The addition formula at a·pi and b·pi, with what is known put in."""
    return rewritten(joined(reflexive(call(op, (a + b) * PI)), law(f"{op} of a sum", [a * PI, b * PI])), *known)


@cache
def _values() -> dict[Term, Theorem]:
    """At pi/2 and pi/4 by doubling, and at pi/6 since three of them have the cosine 0."""
    half, third, quarter, sixth = (ONE / n for n in (2, 3, 4, 6))
    known = list[Theorem]()

    def find(turns: Term, cosine: str, sine: str, *facts: Theorem) -> None:
        for wave, value in ((_cos, cosine), (_sin, sine)):
            known.append(_root(wave(turns * PI), read(value), _on_circle(turns * PI), *facts))

    find(half, "0", "1", _added("cos", half, half), law("half turns of cos", [ZERO, ONE]))
    find(quarter, "sqrt(2)/2", "sqrt(2)/2", _added("cos", quarter, quarter), *known)
    doubled, c = [_added(op, sixth, sixth) for op in ("sin", "cos")], _cos(sixth * PI)
    tripled, sign = (
        chain(symmetric(known[0]), _added("cos", third, sixth, *doubled)),
        by_intervals(compare("<", ZERO, c)),
    )
    divided = _times(1 / c, tripled)
    reduced = chain(divided, using(identity(divided.value, c**2 - 3 * _sin(sixth * PI) ** 2, [sign.term]), sign))
    find(sixth, "sqrt(3)/2", "1/2", reduced)
    known += [rewritten(each, *known) for each in doubled]
    return {each.term: each for each in known}


def _table(text: str) -> Theorem:
    entries = (each.args for each in conjuncts(read(text)))
    return together(*(as_formula(joined(_values()[term], reflexive(value))) for term, value in entries))


# Other symmetries, and the quantile


def _odd_about(op: str) -> Theorem:
    """f(x) + f(-x) is constant."""
    total = constant(call(op, X) + call(op, -X), X)
    return _solved(call(op, X), total.term.args[1] - call(op, -X), total)


def _atan_of_one() -> Theorem:
    """atan(tan(t)) - t is constant from 0 to pi/4."""
    t, quarter = local(), PI / 4
    f, sign = call("atan", _sin(t) / _cos(t)) - t, compare("<", ZERO, _cos(t))
    (slope, smooth), closed = differentiate(f, t), (compare("<=", ZERO, t), compare("<=", t, quarter))
    signs = [by_intervals(each, *closed) for each in (sign, compare("<", ZERO, 1 + (_sin(t) / _cos(t)) ** 2))]
    flat = using(identity(slope, ZERO, [each.term for each in signs]), *signs)
    flat = granted(flat, compare("<", ZERO, t), compare("<", t, quarter))
    tangent = rewritten(reflexive(_sin(quarter) / _cos(quarter)), *_values().values())
    tangent = chain(tangent, identity(tangent.value, ONE, ()))
    claim = compare("==", call("atan", ONE), quarter)
    theorem = by_mean_value(
        claim,
        f,
        t,
        ZERO,
        quarter,
        by_intervals(smooth, *closed),
        lambda rise: derive(claim, put_in(assume(rise), flat, tangent)),
    )
    return equation(using(theorem, by_intervals(compare("<", ZERO, quarter))))


def _quantile_of_phi() -> Theorem:
    """Both sides have the same Phi, which increases."""
    p, t = call("Phi", X), local()
    inverse, slope = law("Phi of Phi_inv", [p]), differentiate(call("Phi", t), t)[0]
    same = as_formula(using(inverse, by_intervals(conjoin(compare("<", ZERO, p), compare("<", p, ONE)))))

    def at_most(hi: Term, lo: Term) -> Theorem:
        claim, product = (
            compare("<=", hi, lo),
            multiplied(by_intervals(compare("<", ZERO, slope)), compare("<", lo, hi)),
        )
        clash = by_mean_value(
            FALSE, call("Phi", t), t, lo, hi, reflexive(TRUE), lambda rise: derive(FALSE, rise, same, product)
        )
        return by_contradiction(claim, clash)

    q = call("Phi_inv", p)
    return _solved(q, X, at_most(q, X), at_most(X, q))


_SINES = "sin(pi/6) == 1/2 and sin(pi/4) == sqrt(2)/2 and sin(pi/3) == sqrt(3)/2 and sin(pi/2) == 1"
_COSINES = "cos(pi/6) == sqrt(3)/2 and cos(pi/4) == sqrt(2)/2 and cos(pi/3) == 1/2 and cos(pi/2) == 0"
_DERIVED: dict[str, tuple[str, Callable[[], Theorem]]] = {
    "whole power": ("floor(y) == y and y >= 0 and floor(x) == x implies floor(x^y) == x^y", _whole_power),
    "sign of a sum": ("floor(y) == y and floor(x) == x implies (-1)^(x + y) == (-1)^x*(-1)^y", _sign_of_a_sum),
    "even power": ("floor(y) == y implies (-1)^(2*y) == 1", _even_power),
    "log of exp": ("log(exp(x)) == x", _log_of_exp),
    "log increases": ("0 < x < y implies log(x) < log(y)", _log_increases),
    "Phi is symmetric": ("Phi(x) == 1 - Phi(-x)", partial(_odd_about, "Phi")),
    "Phi_inv of Phi": ("Phi_inv(Phi(x)) == x", _quantile_of_phi),
    "sin is odd": ("sin(x) == -sin(-x)", partial(_parity, "sin")),
    "cos is even": ("cos(x) == cos(-x)", partial(_parity, "cos")),
    "sin of a sum": ("sin(x + y) == sin(x)*cos(y) + cos(x)*sin(y)", partial(_of_a_sum, "sin")),
    "cos of a sum": ("cos(x + y) == cos(x)*cos(y) - sin(x)*sin(y)", partial(_of_a_sum, "cos")),
    "half turns of sin": ("floor(y) == y implies sin(y*pi) == 0", _half_turns_of_sin),
    "sines": (_SINES, partial(_table, _SINES)),
    "cosines": (_COSINES, partial(_table, _COSINES)),
    "atan is odd": ("atan(x) == -atan(-x)", partial(_odd_about, "atan")),
    "atan of 1": ("atan(1) == pi/4", _atan_of_one),
}
LAWS = kernel.LAWS | {name: text for name, (text, _) in _DERIVED.items()}
