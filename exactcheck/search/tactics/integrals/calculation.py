"""Steps that take integrals out of a goal, one after another."""

from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any

from ....derived import Integrand, normal_integrand, tends_to
from ....kernel import (
    HALF,
    INFINITY,
    MINUS_INFINITY,
    ZERO,
    Goal,
    NotSmooth,
    Rejected,
    Sort,
    Term,
    body_at,
    call,
    choose,
    compare,
    continuous,
    differentiate,
    negate,
    reals,
    substitute,
    subterms,
    to_term,
    variable,
)
from ...core.argument import Argument
from ...core.context import Context
from ...core.evidence import unused_name
from ...shared.polynomials import by_powers_of
from .antiderivatives import antiderivative
from .pieces import Break, Piece
from .setting import Depends, Setting, Stuck, side

Key = tuple[str, Term, Term]  # what the spellings of one integral share
ENDLESS = (MINUS_INFINITY, INFINITY)
_MOST_STEPS = 200  # for one integral
_DEEPEST = 10  # cases within cases
_CONTINUOUS = ("interval", "normal", "uniform", "smooth")


def is_ours(binder: Term) -> bool:
    """An integral, or its being integrable, over an interval or for one draw from a law that is not discrete."""
    if binder.op not in ("integral", "integrable") or binder.args[1].sort == Sort.LAW or binder.args[0].rank:
        return False
    parts = subterms(binder.args[1], lambda part: part.sort == Sort.DISTRIBUTION)
    return any(part.op in _CONTINUOUS for part in parts)


def integrals_in(term: Term, goal: Goal) -> list[Term]:
    """The outermost of ours that hold no variable but the goal's."""

    def is_found(part: Term) -> bool:
        return is_ours(part) and part.free <= goal.scope.keys()

    return [part for part in subterms(term, lambda part: bool(part.height) and not is_found(part)) if is_found(part)]


def opened(binder: Term, goal: Goal) -> Integrand:
    x = variable(unused_name("t", goal.scope), Sort.REAL)
    return Integrand(x, binder.args[1], body_at(binder, x))


def closed_form(context: Context, goal: Goal, term: Term) -> Term | None:
    """A guess at the term without its integrals and its expectations of one draw, where the goal's facts hold.

    It is a conditional if it depends on the parameters' signs. An integral that diverges counts as 0.
    """
    with suppress(Stuck, Rejected):
        return _value(context, goal, term, _DEEPEST)
    return None


def _value(context: Context, goal: Goal, term: Term, depth: int) -> Term:
    setting = Setting(context, goal, term)
    unknown = variable(unused_name("value", goal.scope), Sort.REAL)
    argument = Argument(context, setting.goal.declare(unknown, reals()).given(compare("==", unknown, term)))
    try:
        while found := integrals_in(argument.goal.facts[-1], goal):
            argument = without(argument, found[0], with_sympy=True)
    except Depends as open_:
        if not depth:
            raise Stuck from None
        cases = [Setting(context, goal.given(case), term) for case in (open_.formula, negate(open_.formula))]
        values = [_value(context, case.goal, term, depth - 1) for case in cases if not case.contradiction()]
        return choose(open_.formula, *values) if len(values) > 1 else next(iter(values), ZERO)
    return argument.goal.facts[-1].args[1]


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
            argument = _by_comparison(argument, first, piece, body_at(first, piece.x))
    raise Stuck


def beside(goal: Goal, binder: Term) -> set[Key]:
    """What the goal holds but for this integral and its convergence."""
    return {_key(each) for each in pending(goal)} - {_key(binder), ("integrable", *normal_integrand(binder))}


def pending(goal: Goal, but: Container[Key] = ()) -> list[Term]:
    """Its integrals, and then the questions of convergence."""
    found = (each for each in integrals_in(goal.formula, goal) if _key(each) not in but)
    return sorted(found, key=lambda each: each.op != "integral")


def smooth_piece(argument: Argument, binder: Term) -> Piece | Argument:
    """Its interval, if its body is smooth there. If not, the argument with a step towards that."""
    context, goal = argument.context, argument.goal
    (x, span, body), setting = opened(binder, goal), Setting(context, goal, binder)
    if span.op != "interval":
        return taken(argument, "transform", binder, {})
    if body is ZERO or not setting.is_below(*span.args):
        return taken(argument, "transform", binder, {"as": ZERO})
    piece = Piece(setting, x, span)
    if integrals_in(body, piece.inside.goal):
        return taken(argument, "transform", binder, {"as": _value(context, piece.inside.goal, body, _DEEPEST)})
    try:
        smooth = piece.smooth(body)
    except Break as found:
        return taken(argument, "transform", binder, {"at": found.point})
    return piece if smooth is body else taken(argument, "transform", binder, {"as": smooth})


def taken(argument: Argument, rule: str, binder: Term, fields: dict[str, Any]) -> Argument:
    named = binder if binder.op == "integral" else compare("<", ZERO, binder)
    longer = argument.then(rule, {"of": named, "name": unused_name("t", argument.goal.scope), **fields}, side)
    if longer.goal == argument.goal:
        raise Stuck
    return longer


def _by_antiderivative(argument: Argument, binder: Term, piece: Piece, body: Term, with_sympy: bool) -> Argument:
    if (function := antiderivative(piece, body, with_sympy)) is None:
        raise Stuck
    bounds = piece.inside.region.sharp_bounds(body)
    sign = 1 if bounds.nonnegative else -1 if bounds.nonpositive else 0
    if not sign and piece.span.args == ENDLESS and _has_one_sign(piece, body, reals(ZERO)):
        return taken(argument, "transform", binder, {"at": ZERO})
    for fields in ({"sign": sign}, {}) if sign else ({},):
        with suppress(Rejected):
            return taken(argument, "antiderivative", binder, {"is": function, **fields})
    for formula in _turning_points(function, piece):
        piece.setting.holds(formula)
    raise Stuck


def _by_comparison(argument: Argument, binder: Term, piece: Piece, body: Term) -> Argument:
    """Each end that is infinite, or where the body may be unbounded, is moved to inf in its turn."""
    x, (lo, hi) = piece.x, piece.span.args
    open_lo, open_hi = (is_improper(piece, body, end) for end in (lo, hi))
    if open_lo and open_hi:
        return taken(argument, "transform", binder, {"at": middle_of(piece.span)})
    if lo is MINUS_INFINITY:
        return taken(argument, "transform", binder, {"by": -x, "in": reals(-hi), "falling": True})
    if hi is INFINITY:
        for like in _comparisons(piece, body):
            with suppress(Rejected):
                return taken(argument, "convergence", binder, {"like": like})
        raise Stuck
    if open_lo or open_hi:
        change = {"by": lo + 1 / x, "falling": True} if open_lo else {"by": hi - 1 / x}
        return taken(argument, "transform", binder, {**change, "in": reals(1 / (hi - lo))})
    return taken(argument, "convergence", binder, {})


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


def _has_one_sign(piece: Piece, body: Term, span: Term) -> bool:
    bounds = piece.setting.inside(piece.x, span).region.sharp_bounds(body)
    return bounds.nonnegative or bounds.nonpositive


def _turning_points(function: Term, piece: Piece) -> Iterator[Term]:
    """The signs on which the limits of an antiderivative may turn: those of its exponents' coefficients."""
    for part in subterms(piece.inside.region.term(function)):
        if part.op in ("exp", "pow") and piece.x.name in part.free and part.args[-1].free:
            for coefficient in by_powers_of(piece.inside.region.polynomial(part.args[-1]), piece.x).values():
                yield from (compare(op, to_term(coefficient), 0) for op in "<>")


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
    for formula in _turning_points(body, piece):
        piece.setting.holds(formula)


def _key(binder: Term) -> Key:
    return binder.op, *normal_integrand(binder)
