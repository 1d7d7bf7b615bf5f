"""Steps that settle whether a smooth body is integrable."""

from collections.abc import Iterator
from contextlib import suppress

from ....derived import background, tends_to
from ....kernel import (
    HALF,
    INFINITY,
    MINUS_INFINITY,
    ZERO,
    NotSmooth,
    Rejected,
    Term,
    call,
    compare,
    continuous,
    differentiate,
    reals,
    substitute,
    subterms,
    to_term,
)
from ...core.argument import Argument
from ...shared.polynomials import by_powers_of
from .pieces import Piece
from .setting import ENDLESS, Depends, Stuck
from .steps import taken
from .waves import by_waves


def towards_convergence(argument: Argument, binder: Term, piece: Piece, body: Term) -> Argument:
    """Each end that is infinite, or where the body may be unbounded, is moved to inf in its turn."""
    x, (lo, hi) = piece.x, piece.span.args
    open_lo, open_hi = (is_improper(piece, body, end) for end in (lo, hi))
    if (open_lo or open_hi) and piece.setting.goal != background(argument.goal):
        raise Depends(compare("<", lo, hi))
    if open_lo and open_hi:
        return taken(argument, "transform", binder, {"at": middle_of(piece.span)})
    if lo is MINUS_INFINITY:
        return taken(argument, "transform", binder, {"by": -x, "in": reals(-hi), "falling": True})
    if hi is INFINITY:
        for like in _comparisons(piece, body):
            with suppress(Rejected):
                return taken(argument, "convergence", binder, {"like": like})
        return by_waves(argument, binder, piece)
    if open_lo or open_hi:
        change = {"by": lo + 1 / x, "falling": True} if open_lo else {"by": hi - 1 / x}
        return taken(argument, "transform", binder, {**change, "in": reals(1 / (hi - lo))})
    return taken(argument, "convergence", binder, {})


def _comparisons(piece: Piece, body: Term) -> Iterator[Term]:
    """Functions whose slopes are the usual yardsticks. If the body is near a power of x, one goes by its exponent."""
    x, log = piece.x, call("log", piece.x)
    yield from (-1 / x, log)
    with suppress(NotSmooth):
        growth = piece.inside.region.term(x * differentiate(body, x)[0] / body)
        if (found := tends_to(growth, x, INFINITY, False, piece.setting.region)) and found[1].value not in ENDLESS:
            if piece.setting.holds(compare("<", excess := found[1].value + 1, 0)):
                yield -(x ** (excess / 2))
            piece.setting.holds(compare(">", excess, 0))
    yield from (-(x ** (-HALF / 2)), -(log ** (-HALF / 2)), call("log", log))
    for formula in turning_points(body, piece):
        piece.setting.holds(formula)


def turning_points(function: Term, piece: Piece) -> Iterator[Term]:
    """The signs on which the limits of an antiderivative may turn: those of its exponents' coefficients."""
    for part in subterms(piece.inside.region.term(function)):
        if part.op in ("exp", "pow") and piece.x.name in part.free and part.args[-1].free:
            for coefficient in by_powers_of(piece.inside.region.polynomial(part.args[-1]), piece.x).values():
                yield from (compare(op, to_term(coefficient), 0) for op in "<>")


def is_improper(piece: Piece, body: Term, end: Term) -> bool:
    try:
        return end in ENDLESS or piece.setting.seen(substitute(continuous(body, piece.x), {piece.x.name: end})) != {
            True
        }
    except NotSmooth:
        raise Stuck from None


def middle_of(span: Term) -> Term:
    lo, hi = span.args
    if lo is MINUS_INFINITY:
        return ZERO if hi is INFINITY else hi - 1
    return lo + 1 if hi is INFINITY else (lo + hi) / 2
