"""The identities of functions that normal forms use. Each gives an equal term, or None if it does not apply."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..numeric import hermite
from ..numeric.numbers import fmpq
from ..terms.graph import HALF, MINUS_ONE, ONE, PI, ZERO, Sort, Term, add, call, floor, in_order, mul, number
from ..terms.polynomials import leading, to_term

if TYPE_CHECKING:
    from .normal import Normaliser

_LONGEST_PRODUCT = 32
_SINES = {0: ZERO, 2: HALF, 3: number(2) ** HALF / 2, 4: number(3) ** HALF / 2, 6: ONE}  # at multiples of pi/12


def _whole_part(normal: Normaliser, term: Term) -> Term:
    """The sum of the monomials that are integers, with the floor of the constant."""
    parts = normal.polynomial(term).items()
    return to_term(
        {each: c if each else fmpq(c.floor()) for each, c in parts if not each or to_term({each: c}).sort == Sort.INT}
    )


def _leads_negative(normal: Normaliser, term: Term) -> bool:
    return bool(polynomial := normal.polynomial(term)) and leading(polynomial) < 0


def _abs(normal: Normaliser, x: Term) -> Term | None:
    bounds = normal.sharp_bounds(x)
    return x if bounds.nonnegative else -x if bounds.nonpositive else None


def _extremum(op: str, normal: Normaliser, *args: Term) -> Term:
    """A maximum or minimum with its arguments in order, less those that one of them is known to beat."""
    sign, kept = (ONE if op == "max" else MINUS_ONE), list[Term]()
    for arg in in_order(dict.fromkeys(args)):
        if kept and normal.sharp_bounds(sign * (arg - kept[-1])).nonnegative:
            kept.pop()
        if not (kept and normal.sharp_bounds(sign * (kept[-1] - arg)).nonnegative):
            kept.append(arg)
    return call(op, *kept)


def _hermite(_: Normaliser, m: Term, t: Term) -> Term | None:
    if not m.is_whole or m.data < 0:
        return None
    return add(*(c * t**j for j, c in enumerate(hermite.polynomial(int(m.data.p)).coeffs())))


def _floor(normal: Normaliser, x: Term) -> Term | None:
    if x.op == "pow" and x.args[0].sort == x.args[1].sort == Sort.INT and normal.bounds(x.args[1]).nonnegative:
        return x
    if (value := normal.sharp_bounds(x).floor().single) is not None:
        return number(value)
    whole = _whole_part(normal, x)
    return None if whole is ZERO else whole + floor(normal.term(x - whole))


def _factorial(normal: Normaliser, n: Term) -> Term | None:
    """(m + j)! = m!*(m + 1)*...*(m + j) for m >= 0. The shift j is the largest that leaves m's constant 0 or more."""
    shift = normal.polynomial(n).get((), fmpq(0))
    if shift == 0 or shift.q != 1 or abs(shift) > _LONGEST_PRODUCT:
        return None
    m, j = normal.term(n - shift), int(shift.p)
    if not normal.sharp_bounds(m if j > 0 else n).nonnegative:
        return None
    if j > 0:
        return mul(call("factorial", m), *(m + i for i in range(1, j + 1)))
    return mul(call("factorial", m), *(1 / (m - i) for i in range(-j)))


def _binomial(normal: Normaliser, n: Term, k: Term) -> Term | None:
    if not normal.sharp_bounds(n).nonnegative:
        return None
    for j in (normal.term(k), normal.term(n - k)):  # for whole n >= 0, the falling product is 0 where the binomial is
        if j.op == "number" and j.sort == n.sort == Sort.INT and 0 <= j.data <= _LONGEST_PRODUCT:
            return mul(*(n - i for i in range(int(j.data.p)))) / call("factorial", j)
    if normal.sharp_bounds(k).nonnegative and normal.sharp_bounds(n - k).nonnegative:
        return call("factorial", n) / call("factorial", k) / call("factorial", n - k)
    return None


def _normal_cdf(normal: Normaliser, t: Term) -> Term | None:
    """Phi(t) = 1 - Phi(-t), taken towards the small tail where the sign of t is known."""
    if t.op == "Phi_inv" and normal.sharp_bounds(t.args[0]).positive and normal.sharp_bounds(1 - t.args[0]).positive:
        return t.args[0]
    if t is not normal.term(t):
        return None
    here, opposite = normal.bounds(t), normal.bounds(normal.term(-t))
    if here.nonpositive or opposite.nonnegative:
        return None
    flips = here.nonnegative or opposite.nonpositive or not _leads_negative(normal, t)
    return 1 - call("Phi", normal.term(-t)) if flips and t.op != "Phi_inv" else None


def _quantile(normal: Normaliser, p: Term) -> Term | None:
    """Phi_inv(p) = -Phi_inv(1 - p), taken towards the small probability."""
    if p.op == "Phi":
        return p.args[0]
    excess = normal.bounds(p - HALF)
    return -call("Phi_inv", normal.term(1 - p)) if excess.nonnegative and not excess.nonpositive else None


def _wave(op: str, normal: Normaliser, x: Term) -> Term | None:
    """Sine, or cosine, which is a quarter turn ahead: shifts by multiples of pi/2, symmetry, and simple values."""
    with_pi = {each: c for each, c in normal.polynomial(x).items() if (PI, 1) in each}
    turns = to_term({tuple(pair for pair in each if pair[0] is not PI): c for each, c in with_pi.items()})
    if (whole := _whole_part(normal, turns)) is not ZERO:
        return MINUS_ONE**whole * call(op, normal.term(x - whole * PI))
    rest = normal.term(x - turns * PI)
    if turns.op == "number" and rest is ZERO and (12 * turns.data).q == 1:
        twelfths = int((12 * turns.data).p) + (6 if op == "cos" else 0)
        value = _SINES.get(min(twelfths % 12, -twelfths % 12))
        return value and (value if twelfths < 12 else -value)
    if turns is HALF:
        return -call("sin", rest) if op == "cos" else call("cos", rest)
    if turns is ZERO and _leads_negative(normal, x):
        return (ONE if op == "cos" else MINUS_ONE) * call(op, normal.term(-x))
    return None


def _arctangent(normal: Normaliser, x: Term) -> Term | None:
    if _leads_negative(normal, x):
        return -call("atan", normal.term(-x))
    return PI / 4 if x is ONE else None


IDENTITIES: dict[str, Callable[..., Term | None]] = {
    "abs": _abs,
    "max": partial(_extremum, "max"),
    "min": partial(_extremum, "min"),
    "He": _hermite,
    "floor": _floor,
    "factorial": _factorial,
    "binomial": _binomial,
    "Phi": _normal_cdf,
    "Phi_inv": _quantile,
    "sin": partial(_wave, "sin"),
    "cos": partial(_wave, "cos"),
    "atan": _arctangent,
}
