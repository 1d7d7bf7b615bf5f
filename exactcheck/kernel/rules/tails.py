"""The laws of limits, as a real variable y grows and all others stay fixed. A limit stands for its definition."""

from collections.abc import Callable
from typing import NamedTuple

from ..algebra.calculus import differentiate
from ..errors import require
from ..terms.binders import bind, substitute
from ..terms.domains import INFINITY, MINUS_INFINITY, reals
from ..terms.formulas import compare
from ..terms.graph import ONE, PI, ZERO, Sort, Term, call, fresh
from ..terms.tails import converges, eventually, limit, tends
from .analysis import is_real_variable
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


def _continuous(t: _Terms) -> tuple[Term, ...]:
    """v, as a function of y, is smooth at a, and so continuous."""
    smooth, there = differentiate(t.v, t.y)[1], {t.y.name: t.a}
    return t.to(t.u, t.a), substitute(smooth, there), t.to(substitute(t.v, {t.y.name: t.u}), substitute(t.v, there))


def _cauchy(t: _Terms) -> tuple[Term, ...]:
    """The reals are complete: u converges if it stays in ever shorter intervals."""
    gap, centre = fresh(Sort.REAL), fresh(Sort.REAL)
    stays = bind("any", centre, reals(), t.late("<", call("abs", t.u - centre), gap))
    return bind("all", gap, reals(ZERO), stays), converges(t.y, t.u)


# Each law's premises, and last its conclusion.
LIMIT_LAWS: dict[str, Callable[[_Terms], tuple[Term, ...]]] = {
    "equal": lambda t: (t.to(t.u, t.c), t.late("==", t.u, t.v), t.to(t.v, t.c)),
    "sum": lambda t: (t.to(t.u, t.a), t.to(t.v, t.b), t.to(t.u + t.v, t.a + t.b)),
    "product": lambda t: (t.to(t.u, t.a), t.to(t.v, t.b), t.to(t.u * t.v, t.a * t.b)),
    "continuous": _continuous,
    "atan": lambda t: (t.to(call("atan", t.y), PI / 2),),
    "Phi": lambda t: (t.to(call("Phi", t.y), ONE),),
    "limit": lambda t: (t.to(t.u, t.a), compare("==", limit(t.y, t.u), t.a)),
    "composition": lambda t: (t.to(t.u, t.c), t.to(t.v, INFINITY), t.to(substitute(t.u, {t.y.name: t.v}), t.c)),
    "cauchy": _cauchy,
}


@rule
def limit_law(name: str, y: Term, u: Term, v: Term, a: Term, b: Term, infinite: int) -> Sequent:
    """A law of limits, with its premises assumed. The sign of `infinite`, unless it is 0, is that of an infinite c."""
    require(name in LIMIT_LAWS and is_number(u, v, a, b), "expected a law of limits, and numbers")
    require(is_real_variable(y, u, v) and y.name not in a.free | b.free, "a limit must not hold its variable")
    c = INFINITY if infinite > 0 else MINUS_INFINITY if infinite < 0 else a
    *premises, conclusion = LIMIT_LAWS[name](_Terms(y, u, v, a, b, c))
    return Sequent(given(*premises), conclusion)
