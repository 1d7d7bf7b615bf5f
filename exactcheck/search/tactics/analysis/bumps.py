"""Sums of Gaussian bumps. Multiplied out they enclose badly, so each is written about its own centre."""

from ....kernel import ZERO, Json, Term, add, call, fmpq, mul, placeholder, rebuild, substitute, subterms, to_term
from ...core.context import Context
from ...shared.polynomials import by_powers_of, grouped
from .boxes import inspect_open_box
from .view import View, is_own

_BOXES = 5000


def centred_cover(context: Context, view: View) -> Json | None:
    x = view.line
    if x is None or len(view.variables) > 1 or not is_own(context, view):
        return None
    exponents = {part.args[0] for part in subterms(view.slack) if part.op == "exp" and part.args[0].op == "add"}
    if sum(_parabola(view, exponent, x) is not None for exponent in exponents) < 2:
        return None
    step = {"rule": "enclose", "shows": view.claim(_centred(view, view.slack, x), ZERO), "boxes": _BOXES}
    return context.at(0).by(view.whole, step) or inspect_open_box(context, view, step)


def _parabola(view: View, exponent: Term, x: Term) -> tuple[Term, Term, Term] | None:
    """(a, c, d) if the exponent is a*(x - c)^2 + d, with c not 0."""
    parts = {key: to_term(part) for key, part in by_powers_of(view.normal.polynomial(exponent), x).items()}
    if parts.keys() | {()} != {(), ((x, 1),), ((x, 2),)}:
        return None
    a, b = parts[((x, 2),)], parts[((x, 1),)]
    return a, view.normal.term(-b / (2 * a)), view.normal.term(parts.get((), ZERO) - b**2 / (4 * a))


def _centred(view: View, term: Term, x: Term) -> Term:
    groups = grouped(view.normal.polynomial(term), lambda base, _: base.op in ("exp", "abs"))
    return add(*(_bump(view, to_term({key: fmpq(1)}), to_term(factor), x) for key, factor in groups.items()))


def _bump(view: View, shape: Term, factor: Term, x: Term) -> Term:
    if shape.op == "abs":
        return factor * rebuild(shape, [_centred(view, shape.args[0], x)])
    if shape.op != "exp" or (parabola := _parabola(view, shape.args[0], x)) is None:
        return factor * shape
    (a, centre, height), s = parabola, placeholder()
    powers = by_powers_of(view.normal.polynomial(substitute(factor, {x.name: s + centre})), s)
    factor = add(*(mul(to_term(part), to_term({key: fmpq(1)})) for key, part in powers.items()))
    return substitute(factor * call("exp", a * s**2 + height), {s.name: x - centre})
