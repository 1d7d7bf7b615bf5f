"""Periodic terms."""

from math import lcm

from ....kernel import Json, subterms
from ...core.context import Context
from ...shared.polynomials import solve_linear
from ..residues import by_period
from .view import View, new_name


def by_residues(context: Context, view: View) -> Json | None:
    return by_period(context, view.whole, view.slack, view.main)


def by_one_turn(context: Context, view: View) -> Json | None:
    """A slack that holds a variable only in sines and cosines need only be shown for one period."""
    for x in (x for x in view.main if not view.region.bounds(x).bounded):
        parts = list(subterms(view.slack, lambda part: part.op not in ("sin", "cos")))
        waves = [part for part in parts if part.op in ("sin", "cos") and x.name in part.free]
        lines = [solve_linear(view.normal.polynomial(wave.args[0]), x) for wave in waves]
        if waves and x not in parts and all(line and line[0].op == "number" for line in lines):
            q = lcm(*(int(line[0].data.q) for line in lines if line))
            u, period = new_name(context, view.whole, "u"), f"({2 * q}*pi)"
            step = {"rule": "substitute", "new": u, "is": f"{x.name} % {period}", "in": f"[0, {7 * q})", "term": x.name}
            step["as"] = f"{u} + {period}*floor({x.name}/{period})"
            return context.by(view.whole, step)
    return None
