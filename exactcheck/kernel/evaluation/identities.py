"""The identities of special functions that normal forms use. Each gives an equal term, or None if it does not apply."""

from collections.abc import Callable

from ..numeric.numbers import fmpq
from ..terms.graph import HALF, MINUS_ONE, ONE, PI, ZERO, Sort, Term, call, floor, mul, number
from ..terms.polynomials import leading, to_term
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


def _floor(normal: Normaliser, x: Term) -> Term | None:
    if x.op == "pow" and x.args[0].sort == x.args[1].sort == Sort.INT and normal.bounds(x.args[1]).nonnegative:
        return x
    bounds = normal.sharp_bounds(x).floor()
    if isinstance(bounds.lo.at, fmpq) and bounds.lo.at == bounds.hi.at:
        return number(bounds.lo.at)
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


def _wave(op: str, quarter_turns: int) -> Callable[[Normaliser, Term], Term | None]:
    """Sine, or cosine, which is a quarter turn ahead: shifts by multiples of pi/2, symmetry, and simple values."""

    def simplify(normal: Normaliser, x: Term) -> Term | None:
        turns = to_term(
            {tuple(p for p in each if p[0] is not PI): c for each, c in normal.polynomial(x).items() if (PI, 1) in each}
        )
        if (whole := _whole_part(normal, turns)) is not ZERO:
            return MINUS_ONE**whole * call(op, normal.term(x - whole * PI))
        rest = normal.term(x - turns * PI)
        if turns.op == "number" and rest is ZERO and (12 * turns.data).q == 1:
            twelfths = int((12 * turns.data).p) + 6 * quarter_turns
            value = _SINES.get(min(twelfths % 12, -twelfths % 12))
            return value and (value if twelfths < 12 else -value)
        if turns is HALF:
            return -call("sin", rest) if quarter_turns else call("cos", rest)
        if turns is ZERO and _leads_negative(normal, x):
            return (ONE if quarter_turns else MINUS_ONE) * call(op, normal.term(-x))
        return None

    return simplify


def _arctangent(normal: Normaliser, x: Term) -> Term | None:
    if _leads_negative(normal, x):
        return -call("atan", normal.term(-x))
    return PI / 4 if x is ONE else None


IDENTITIES: dict[str, Callable[..., Term | None]] = {
    "floor": _floor,
    "factorial": _factorial,
    "binomial": _binomial,
    "Phi": _normal_cdf,
    "Phi_inv": _quantile,
    "sin": _wave("sin", 0),
    "cos": _wave("cos", 1),
    "atan": _arctangent,
}
