"""An integral with parameters is bounded by another that has a closed form."""

from collections.abc import Iterator
from contextlib import suppress

from ....derived import Goal, abstracted, canonical
from ....kernel import (
    BINDERS,
    ONE,
    ZERO,
    Json,
    Rejected,
    Term,
    bind,
    compare,
    mul,
    negate,
    number,
    placeholder,
    rebuild,
    substitute,
    subterms,
)
from ...core import budget
from ...core.argument import Argument
from ...core.context import Context, GaveUp
from ...shared.numeric import rational, simplest_near
from .antiderivatives import slope_of
from .calculation import closed_form
from .moments import factors_in
from .pieces import Piece
from .relations import coefficients, flattened
from .setting import ENDLESS, Depends, Setting, Stuck, inner_points
from .steps import alone, as_numbers, opened, pending

_CURVED = ("exp", "log", "pow", "atan", "sin", "cos")


def by_comparison(context: Context, goal: Goal) -> Json | None:
    """The last fact denies a bound. One of its integrals is compared with each candidate in turn."""
    for part in subterms(goal.facts[-1], lambda part: part.op not in BINDERS):
        if part.op == "abs" and part.height:
            return context.whole().testing(None).split(goal, compare(">=", part.args[0], 0))
    argument = flattened(Argument(context, goal))
    if not argument.goal.facts or (fact := argument.goal.facts[-1]).op not in ("<", "<="):
        return None
    gap = canonical(fact.args[1] - fact.args[0])
    for integral, coefficient in coefficients(fact).items():
        setting = Setting(context, argument.goal, gap)
        if integral not in map(canonical, pending(argument.goal)) or not setting.samples:
            continue
        sign = -1 if True in setting.seen(compare("<", coefficient, 0)) else 1
        x, span, body = opened(integral, goal)
        piece, claimed = Piece(setting, x, span), canonical(integral - gap / coefficient)
        for bound in dict.fromkeys(_candidates(piece, body, claimed)):
            with suppress(GaveUp, Rejected, Stuck, Depends), budget.share(budget.left() / 2):
                if _lies_beyond(piece, sign * (bound - body)):
                    return _compared(argument, piece, integral, bound, sign, gap)
    return None


def _lies_beyond(piece: Piece, excess: Term) -> bool:
    at_points = (substitute(excess, {piece.x.name: point}) for point in inner_points(piece.span))
    return not any(False in piece.setting.seen(compare(">=", each, 0)) for each in at_points)


def _compared(argument: Argument, piece: Piece, integral: Term, bound: Term, sign: int, gap: Term) -> Json:
    context, other = argument.context, bind("integral", piece.x, piece.span, bound)
    if (value := closed_form(context, piece.setting.goal, other, with_sympy=False)) is None:
        raise Stuck
    op = argument.goal.facts[-1].op
    if False in piece.setting.seen(negate(compare(op, ZERO, abstracted(gap, {integral: value})))):
        raise Stuck
    argument = argument.show(negate(compare(op, ZERO, abstracted(gap, {integral: other}))), alone)
    fields = {"of": integral, "name": piece.x.name, "below" if sign > 0 else "above": bound}
    return argument.then("pointwise", fields, alone).closed_by(as_numbers)


def _candidates(piece: Piece, body: Term, claimed: Term) -> Iterator[Term]:
    yield ZERO
    yield from _slopes_of_claim(piece, body, claimed)
    factors = [each for each in factors_in(body) if piece.x.name in each.free]
    constant = mul(*(each for each in factors_in(body) if each not in factors))
    for frozen in [factors, *([each] for each in factors), *([x for x in factors if x is not f] for f in factors)]:
        rest = constant * mul(*(each for each in factors if each not in frozen))
        yield from (extreme * rest for extreme in _extremes(piece, mul(*frozen)))
    for part in subterms(body):
        if part.op in _CURVED and piece.x.name in part.args[0].free and part.args[-1] not in map(number, range(2, 9)):
            yield from (abstracted(body, {part: line}) for line in _tangents(piece, part, factors))


def _slopes_of_claim(piece: Piece, body: Term, claimed: Term) -> Iterator[Term]:
    """Where an end is a variable, the claimed bound may be an antiderivative."""
    lo, hi = piece.span.args
    for turn, end, other in ((-1, lo, hi), (1, hi, lo)):
        if end.op == "var" and end.name not in body.free | other.free and not claimed.height:
            with suppress(Stuck):
                yield turn * slope_of(substitute(claimed, {end.name: piece.x}), piece.x)


def _extremes(piece: Piece, term: Term) -> Iterator[Term]:
    """Its values at the ends, and its evident bounds."""
    yield from (substitute(term, {piece.x.name: end}) for end in piece.span.args if end not in ENDLESS)
    bounds = piece.inside.region.bounds(term)
    for end in (bounds.lo, bounds.hi):
        if end.finite:
            yield number(simplest_near(rational(end.at), 1000))


def _tangents(piece: Piece, part: Term, factors: list[Term]) -> Iterator[Term]:
    """To a function of w: at 0, at 1, and as in Jensen's inequality at the mean of w under the other factors."""
    w, inner = placeholder(part, piece.x), part.args[0]
    if piece.x.name in (function := rebuild(part, [w, *part.args[1:]])).free:
        return
    points = [ONE if part.op in ("log", "pow") else ZERO]
    if part in factors:
        weight = mul(*(each for each in factors if each is not part))
        total, moment = (bind("integral", piece.x, piece.span, weight * each) for each in (ONE, inner))
        points += filter(None, [closed_form(piece.setting.context, piece.setting.goal, moment / total, False)])
    for point in map(piece.setting.region.term, points):
        yield substitute(function + slope_of(function, w) * (inner - w), {w.name: point})
