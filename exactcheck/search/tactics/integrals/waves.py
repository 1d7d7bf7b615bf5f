"""That a wave which falls no faster than 1/x is not absolutely integrable, though its integrals may converge."""

from ....derived import Goal
from ....kernel import ONE, ZERO, Json, Term, bind, body_at, call, compare, negate, number, substitute, subterms
from ...core.argument import Argument
from ...core.context import Context
from .antiderivatives import slope_of
from .pieces import Piece
from .setting import Stuck, inner_points, side
from .steps import alone, taken

_MOST_DOUBLINGS = 12


def by_waves(argument: Argument, binder: Term, piece: Piece) -> Argument:
    """Over (a, inf). If the body were integrable, so would be wave²/x, and with it a slope that rises as log(x)/2."""
    x, span, body = piece.x, piece.span, body_at(binder, piece.x)
    waves = (part for part in subterms(body) if part.op in ("sin", "cos") and x.name in part.free)
    if (wave := next(waves, None)) is None or (rate := piece.setting.region.term(slope_of(wave.args[0], x))).free:
        raise Stuck
    if not piece.setting.holds(compare(">=", span.args[0], 1)):
        return taken(argument, "transform", binder, {"at": number(1)})
    square, factor = wave**2 / x, _factor(piece, wave / x / body)
    swing = wave * slope_of(wave, x) / (2 * rate**2)
    function, is_finite = call("log", x) / 2 - swing / x, compare("<", ZERO, binder)

    def law(argument: Argument, name: str, **terms: Term) -> Argument:
        return argument.then("measure", {"law": name, "name": x.name, "in": span, **terms}, _evident)

    def absurd(context: Context, goal: Goal) -> Json:
        size = call("abs", body)
        proof = law(law(Argument(context, goal), "absolute value", u=body), "linearity", u=size, a=factor)
        proof = law(law(proof, "domination", u=square, v=factor * size), "linearity", u=square, v=swing / x**2, a=ONE)
        slope = bind("integrable", x, span, square + swing / x**2)
        return taken(proof, "antiderivative", slope, {"is": function}).closed_by(side)

    return argument.then("discharge", {"that": negate(is_finite)}, absurd)


def _evident(context: Context, goal: Goal) -> Json:
    return context.by(goal, {"rule": "combine"}) or alone(context, goal)


def _factor(piece: Piece, ratio: Term) -> Term:
    """A guess at a bound on the ratio's size."""
    points = [*inner_points(piece.span), piece.span.args[0], piece.span.args[0] + 2**40]
    sizes = [call("abs", substitute(ratio, {piece.x.name: point})) for point in points]
    for factor in (number(2) ** k for k in range(1, _MOST_DOUBLINGS)):
        if all(piece.setting.seen(compare("<", size, factor)) == {True} for size in sizes):
            return factor
    raise Stuck
