"""A root or a logarithm as the new variable, where an antiderivative's limits are not found in the old one."""

from collections.abc import Iterator

from ....kernel import (
    HALF,
    INFINITY,
    MINUS_INFINITY,
    Term,
    body_at,
    compare,
    number,
    placeholder,
    reals,
    substitute,
    subterms,
)
from ...core.argument import Argument
from ..quantifiers.solving import solutions
from .pieces import Piece
from .setting import ENDLESS, Stuck, inner_points
from .steps import taken

_NEAR, _NEARER = number(2) ** 40, number(2) ** 400


def by_substitution(argument: Argument, binder: Term, piece: Piece) -> Argument:
    x, span = piece.x, piece.span
    for u in _inner_functions(body_at(binder, x), x):
        new = placeholder(u)
        if len(inverses := solutions(u, new, x)) == 1:
            left, right = (substitute(u, {x.name: point}) for point in [*inner_points(span)][1:3])
            is_falling = piece.setting.seen(compare(">", left, right)) >= {True}
            first, last = _image(piece, u, span.args[0], 1), _image(piece, u, span.args[1], -1)
            image = reals(last, first) if is_falling else reals(first, last)
            fields = {"by": substitute(inverses[0], {new.name: x}), "in": image}
            return taken(argument, "transform", binder, {**fields, **({"falling": True} if is_falling else {})})
    raise Stuck


def _inner_functions(body: Term, x: Term) -> Iterator[Term]:
    for part in (part for part in subterms(body) if x.name in part.free):
        if part.op == "log" or (part.op == "pow" and part.args[1] is HALF):
            yield part


def _image(piece: Piece, u: Term, end: Term, side: int) -> Term:
    """A guess at the limit of u, which the kernel will check."""
    points = (-side * far if end in ENDLESS else end + side / far for far in (_NEAR, _NEARER))
    near, nearer = (substitute(u, {piece.x.name: point}) for point in points)
    for infinity, change in ((INFINITY, nearer - near), (MINUS_INFINITY, near - nearer)):
        if True in piece.setting.seen(compare(">", change, 1)):
            return infinity
    if end in ENDLESS:
        raise Stuck
    return piece.setting.region.term(substitute(u, {piece.x.name: end}))
