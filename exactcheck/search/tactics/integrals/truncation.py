"""Closed integrals as proper ones over smooth pieces, with each improper end bounded by a comparison."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ....kernel import (
    HALF,
    ONE,
    Evaluator,
    Term,
    arb,
    bind,
    body_at,
    fmpq,
    interval,
    number,
    precision,
    reals,
    substitute,
)
from ...core import budget
from ...core.argument import Argument
from ...core.context import GaveUp
from ...shared.numeric import rational
from .antiderivatives import slope_of
from .calculation import smooth_piece
from .convergence import is_improper, middle_of
from .pieces import Piece
from .setting import ENDLESS, Stuck
from .steps import Key, key_of, named, pending, taken

_MOST_STEPS = 300
_MARGINS = (ONE, HALF, number(fmpq(1, 8)))  # by which a yardstick's exponent keeps clear of divergence
_PROBES = (0, 1, 2, 4, 8, 24, 64)  # doublings beyond a cut


class Truncated(NamedTuple):
    argument: Argument
    tails: dict[Term, Term]  # a variable for each integral over an end, with a bound on its size


def truncated(argument: Argument, bits: int) -> Truncated:
    """Each closed integral as one over smooth pieces, with ends of about 2^-bits cut off. Raises Stuck."""
    done, tails = set[Key](), dict[Term, Term]()
    for _ in range(_MOST_STEPS):
        if not (left := [each for each in pending(argument.goal, done) if each.op == "integral" and not each.free]):
            return Truncated(argument, tails)
        if isinstance(piece := smooth_piece(argument, binder := left[0]), Argument):
            argument = piece
            continue
        body = body_at(binder, piece.x)
        wild = [place for place, end in enumerate(piece.span.args) if _is_wild(piece, body, end)]
        if len(wild) == 2:
            argument = taken(argument, "transform", binder, {"at": middle_of(piece.span)})
        elif wild:
            argument = _cut(argument, binder, piece, wild[0], bits)
            tail, most = argument.goal.facts[1].args
            argument = named(argument, tail, reals(-most, most, False, False))
            tails[argument.goal.variables[-1].term] = most
        else:
            done.add(key_of(binder))
            with suppress(Stuck):  # that spares a quadrature, which would show the same
                if not any(is_improper(piece, body, end) for end in piece.span.args):
                    argument = taken(argument, "convergence", bind("integrable", *binder.args), {})
    raise Stuck


def _is_wild(piece: Piece, body: Term, end: Term) -> bool:
    """Whether it is infinite, or the body has no evident bound near it."""
    if end in ENDLESS or not is_improper(piece, body, end):
        return end in ENDLESS
    with precision(64):
        near = Evaluator().bounds(end).ball() + arb(0, 2.0**-40)
        return not Evaluator({piece.x: interval(near)}).bounds(body).bounded


def _cut(argument: Argument, binder: Term, piece: Piece, place: int, bits: int) -> Argument:
    """The end at this place is split off, where a multiple of a yardstick has so small an integral."""
    x, body, (lo, hi), turn = piece.x, body_at(binder, piece.x), piece.span.args, 1 if place else -1
    end, other = (lo, hi)[place], (hi, lo)[place]

    def point(doublings: int) -> Term:
        far = number(2) ** doublings
        return turn * far if end in ENDLESS else end - turn / far

    for margin in _MARGINS:
        like = -turn * (turn * x) ** -margin if end in ENDLESS else -turn * (turn * (end - x)) ** margin
        ratio = body / slope_of(like, x)
        for k in _doublings(bits * 8):
            if not piece.setting.is_below(*(other, point(k))[::turn]):
                continue
            sizes = [_size(substitute(ratio, {x.name: point(k + more)}), k + more) for more in _PROBES]
            if not sizes[-1] <= 2 * max(sizes[:-2]):
                break
            factor = exponent_above(2 * max(sizes), -bits)
            if factor - k * margin.data <= -bits:
                split = taken(argument, "transform", binder, {"at": point(k)})
                tail = bind("integral", x, reals(point(k), end) if place else reals(end, point(k)), body)
                with budget.share(budget.left() / 4), suppress(GaveUp):
                    return taken(split, "dominate", tail, {"like": like, "times": number(2) ** factor}).checked(split)
                break  # with more margin, the bound may be easier to show
    raise Stuck


def _doublings(most: int) -> Iterator[int]:
    k = 1
    while k < 2 * most:
        yield k
        k += 1 + k // 4


def _size(term: Term, doublings: int) -> arb:
    """An upper bound. Cancellation may cost some bits for each doubling."""
    with precision(64 + 4 * doublings):
        return abs(Evaluator().bounds(term).ball()).upper()


def exponent_above(bound: arb, least: int) -> int:
    """Of a power of 2."""
    if not bound.is_finite():
        raise Stuck
    return max(int(rational(bound.log_base(2)).ceil()), least) if bound > 0 else least
