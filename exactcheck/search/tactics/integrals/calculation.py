"""Steps that take integrals out of a goal, one after another."""

from contextlib import suppress
from typing import Any

from ....derived import Goal, background
from ....kernel import ZERO, Rejected, Term, body_at, choose, compare, negate, reals
from ...core import budget
from ...core.argument import Argument
from ...core.context import Context, GaveUp
from .antiderivatives import antiderivative, slope_of
from .convergence import is_improper, towards_convergence, turning_points
from .moments import by_moments
from .pieces import Break, Piece
from .setting import ENDLESS, Depends, Setting, Stuck
from .steps import beside, held, holding, integrals_in, opened, pending, taken
from .substitution import by_substitution

_MOST_STEPS = 200  # for one integral
_FOR_SIGN = 600_000  # steps
_DEEPEST = 10  # cases within cases


def closed_form(context: Context, goal: Goal, term: Term, with_sympy: bool = True) -> Term | None:
    """A guess at the term without its integrals and its expectations of one draw, where the goal's facts hold.

    It is a conditional if it depends on the parameters' signs. An integral that diverges counts as 0.
    """
    with suppress(Stuck, Rejected):
        return _value(context, goal, term, with_sympy)
    return None


def _value(context: Context, goal: Goal, term: Term, with_sympy: bool = False, depth: int = _DEEPEST) -> Term:
    argument = holding(context, goal, term)
    try:
        while found := integrals_in(held(argument), goal):
            argument = without(argument, found[0], with_sympy)
    except Depends as open_:
        if not depth:
            raise Stuck from None
        cases = [Setting(context, goal.given(case), term) for case in (open_.formula, negate(open_.formula))]
        values = [_value(context, case.goal, term, with_sympy, depth - 1) for case in cases if not case.contradiction()]
        return choose(open_.formula, *values) if len(values) > 1 else next(iter(values), ZERO)
    return held(argument)


def without(argument: Argument, binder: Term, with_sympy: bool = False) -> Argument:
    """The argument goes on until neither this integral is left, nor any that comes of it. Raises Stuck or Depends."""
    others = beside(argument.goal, binder)
    for _ in range(_MOST_STEPS):
        if not (left := pending(argument.goal, others)):
            return argument
        if isinstance(piece := smooth_piece(argument, first := left[0]), Argument):
            argument = piece
        elif first.op == "integral":
            argument = _by_antiderivative(argument, first, piece, body_at(first, piece.x), with_sympy)
        else:
            argument = towards_convergence(argument, first, piece, body_at(first, piece.x))
    raise Stuck


def smooth_piece(argument: Argument, binder: Term) -> Piece | Argument:
    """Its interval, if its body is smooth there. If not, the argument with a step towards that."""
    context, goal = argument.context, argument.goal
    (x, span, body), setting = (old := opened(binder, goal)), Setting(context, goal, binder)
    if span.op != "interval":
        return taken(argument, "transform", binder, {})
    if body is ZERO or not (_may_be_a_point(setting, span) or setting.is_below(*span.args)):
        return taken(argument, "transform", binder, {"as": ZERO})
    piece = Piece(
        Setting(context, goal.given(old.is_ordered), binder) if _may_be_a_point(setting, span) else setting, x, span
    )
    if integrals_in(body, piece.inside.goal):
        return taken(argument, "transform", binder, {"as": _value(context, piece.inside.goal, body)})
    try:
        smooth = piece.smooth(body)
    except Break as found:
        return taken(argument, "transform", binder, {"at": found.point})
    return piece if smooth is body else taken(argument, "transform", binder, {"as": smooth})


def _may_be_a_point(setting: Setting, span: Term) -> bool:
    """Whether the ends are in order, but may be one."""
    lo, hi = span.args
    orders = [setting.at_sight(compare(op, lo, hi)) for op in ("<=", "<")] if {lo, hi}.isdisjoint(ENDLESS) else []
    return orders == [True, None]


def _by_antiderivative(argument: Argument, binder: Term, piece: Piece, body: Term, with_sympy: bool) -> Argument:
    if (function := antiderivative(piece, body, with_sympy)) is None:
        return by_moments(argument, binder, piece)
    if not piece.inside.region.is_zero(slope_of(function, piece.x) - body):  # its slope would be hard to show
        for method in (by_moments, by_substitution):
            with suppress(Stuck, Rejected):
                return method(argument, binder, piece)
    if (
        piece.span.args == ENDLESS
        and not _has_one_sign(piece, body, piece.span)
        and _has_one_sign(piece, body, reals(ZERO))
    ):
        return taken(argument, "transform", binder, {"at": ZERO})
    return by_function(argument, binder, piece, function)


def by_function(argument: Argument, binder: Term, piece: Piece, function: Term) -> Argument:
    """The step with this antiderivative."""
    body, fields = body_at(binder, piece.x), dict[str, Any]()
    if piece.setting.goal != background(argument.goal):
        if any(is_improper(piece, function, end) for end in piece.span.args):
            raise Depends(compare("<", *piece.span.args))
        fields["perhaps_empty"] = True
    bounds = piece.inside.region.sharp_bounds(body)
    sign = 1 if bounds.nonnegative else -1 if bounds.nonpositive else 0
    if sign:
        with suppress(Rejected, GaveUp), budget.share(_FOR_SIGN):  # multiplied out, the slope may hide it
            return taken(argument, "antiderivative", binder, {"is": function, "sign": sign, **fields}).checked(argument)
    with suppress(Rejected):
        return taken(argument, "antiderivative", binder, {"is": function, **fields})
    for formula in turning_points(function, piece):
        piece.setting.holds(formula)
    return by_substitution(argument, binder, piece)


def _has_one_sign(piece: Piece, body: Term, span: Term) -> bool:
    bounds = piece.setting.inside(piece.x, span).region.sharp_bounds(body)
    return bounds.nonnegative or bounds.nonpositive
