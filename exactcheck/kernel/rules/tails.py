"""The laws of limits, as a real variable y grows and all others stay fixed. A limit stands for its definition."""

from collections.abc import Callable
from typing import NamedTuple

from ..errors import require
from ..terms.binders import substitute
from ..terms.domains import INFINITY, MINUS_INFINITY
from ..terms.formulas import compare, conjoin
from ..terms.graph import FALSE, ONE, PI, TRUE, ZERO, Term, call, floor
from ..terms.tails import converges, eventually, limit, tends
from .analysis import derivative, is_real_variable
from .theorem import Sequent, given, is_number, rule


class _Terms(NamedTuple):
    """What a law speaks of. Only u and v may hold y. The limit c is a, or else infinite."""

    y: Term
    u: Term
    v: Term
    a: Term
    b: Term
    c: Term

    def to(self, term: Term, value: Term) -> Term:
        return tends(self.y, term, value)

    def late(self, op: str, left: Term, right: Term) -> Term:
        return eventually(self.y, compare(op, left, right))

    def sequence(self, term: Term, shift: int = 0) -> Term:
        """The term at the integers."""
        return substitute(term, {self.y.name: floor(self.y) + shift})

    def step(self, term: Term) -> Term:
        return self.sequence(term, 1) - self.sequence(term)


def _continuous(t: _Terms) -> tuple[Term, ...]:
    """v, as a function of y, is smooth at a, and so continuous."""
    smooth, there = derivative(t.v, t.y)[1], {t.y.name: t.a}
    return t.to(t.u, t.a), substitute(smooth, there), t.to(substitute(t.v, {t.y.name: t.u}), substitute(t.v, there))


_AT_INFINITY = {"exp": (ZERO, INFINITY), "log": (ZERO, INFINITY), "atan": (-PI / 2, PI / 2), "Phi": (ZERO, ONE)}


def _at_infinity(t: _Terms) -> tuple[Term, ...]:
    """u is a function of an argument that tends to an infinity. The log of a negative number is 0."""
    if t.u.op == "pow":
        base, k = t.u.args
        require(k.op == "number" and k is not ZERO, "the exponent must be a number other than 0")
        return t.to(base, INFINITY), t.to(t.u, INFINITY if k.data > 0 else ZERO)
    require(t.u.op in _AT_INFINITY and t.c is not t.a, "expected exp, log, atan or Phi, at an infinity")
    return t.to(t.u.args[0], t.c), t.to(t.u, _AT_INFINITY[t.u.op][t.c is INFINITY])


def _equivalent(t: _Terms) -> tuple[Term, ...]:
    """As s tends to 0, each of log(1 + s), sin(s) and atan(s) is s times something that tends to 1. u is one."""
    require(t.u.op in ("log", "sin", "atan") and t.b.op == "number", "expected log, sin or atan, and a fixed power")
    small = t.u.args[0] - (1 if t.u.op == "log" else 0)
    return t.to(small, ZERO), t.to(small**t.b * t.v, t.c), t.to(t.u**t.b * t.v, t.c)


def _growth(t: _Terms) -> tuple[Term, ...]:
    """If u > 0 and v = y·u'/u stays above some b > 0, then u/y^b increases, so u outgrows a multiple of y^b."""
    slope, smooth = derivative(t.u, t.y)
    rate = conjoin(smooth, compare(">", t.u, 0), compare("==", t.y * slope, t.v * t.u))
    return eventually(t.y, rate), compare(">", t.b, 0), t.late(">", t.v, t.b), t.to(t.u, INFINITY)


def _is_below(t: _Terms) -> Term:
    return {INFINITY: TRUE, MINUS_INFINITY: FALSE}.get(t.c) or compare("<", t.b, t.c)


# Each law's premises, and last its conclusion.
LIMIT_LAWS: dict[str, Callable[[_Terms], tuple[Term, ...]]] = {
    "constant": lambda t: (t.to(t.a, t.a),),
    "variable": lambda t: (t.to(t.y, INFINITY),),
    "equal": lambda t: (t.to(t.u, t.c), t.late("==", t.u, t.v), t.to(t.v, t.c)),
    "value": lambda t: (t.to(t.u, t.a), compare("==", t.a, t.b), t.to(t.u, t.b)),
    "sum": lambda t: (t.to(t.u, t.a), t.to(t.v, t.b), t.to(t.u + t.v, t.a + t.b)),
    "product": lambda t: (t.to(t.u, t.a), t.to(t.v, t.b), t.to(t.u * t.v, t.a * t.b)),
    "continuous": _continuous,
    "at infinity": _at_infinity,
    "equivalent": _equivalent,
    "growth": _growth,
    "vanishing": lambda t: (t.to(t.u, ZERO), t.late("<=", call("abs", t.v), t.b), t.to(t.u * t.v, ZERO)),
    "infinite sum": lambda t: (t.to(t.u, INFINITY), t.late(">", t.v, t.b), t.to(t.u + t.v, INFINITY)),
    "infinite product": lambda t: (
        t.to(t.u, INFINITY),
        compare(">", t.b, 0),
        t.late(">", t.v, t.b),
        t.to(t.u * t.v, INFINITY),
    ),
    "above": lambda t: (t.to(t.u, t.c), _is_below(t), t.late(">", t.u, t.b)),
    "at most": lambda t: (t.to(t.u, t.a), t.late("<=", t.u, t.b), compare("<=", t.a, t.b)),
    "limit": lambda t: (t.to(t.u, t.a), compare("==", limit(t.y, t.u), t.a)),
    "composition": lambda t: (t.to(t.u, t.c), t.to(t.v, INFINITY), t.to(substitute(t.u, {t.y.name: t.v}), t.c)),
    "monotone": lambda t: (
        t.late(">=", t.step(t.u), ZERO),
        t.late("<=", t.sequence(t.u), t.b),
        converges(t.y, t.sequence(t.u)),
    ),
    "comparison": lambda t: (
        t.to(t.sequence(t.v), t.a),
        t.late("<=", call("abs", t.step(t.u)), t.step(t.v)),
        converges(t.y, t.sequence(t.u)),
    ),
}


@rule
def limit_law(name: str, y: Term, u: Term, v: Term, a: Term, b: Term, infinite: int) -> Sequent:
    """A law of limits, with its premises assumed. The sign of `infinite`, unless it is 0, is that of an infinite c."""
    require(name in LIMIT_LAWS and is_number(u, v, a, b), "expected a law of limits, and numbers")
    require(is_real_variable(y, u, v) and y.name not in a.free | b.free, "a limit must not hold its variable")
    c = INFINITY if infinite > 0 else MINUS_INFINITY if infinite < 0 else a
    *premises, conclusion = LIMIT_LAWS[name](_Terms(y, u, v, a, b, c))
    return Sequent(given(*premises), conclusion)
