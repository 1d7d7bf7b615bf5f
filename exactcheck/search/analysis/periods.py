"""Periodic terms: (-1)^n, n % q, floor(n/q), sines and cosines."""

from collections.abc import Iterator
from math import lcm
from typing import TYPE_CHECKING

from ...derived import Goal
from ...kernel import MINUS_ONE, PI, Json, Sort, Term, subterms
from .inequality import solve_linear
from .view import View

if TYPE_CHECKING:
    from .solver import Solver

_LONGEST = 60


def by_residues(solver: "Solver", view: View, depth: int) -> Json | None:
    """Write an integer as q*m + j, and take each j in turn."""
    for n in (x for x in view.main if x.sort == Sort.INT):
        if 1 < (q := lcm(*_periods(view, n))) <= _LONGEST:
            return _with_period(solver, view.whole, n.name, q, depth)
    return None


def _periods(view: View, n: Term) -> Iterator[int]:
    for part in (part for part in subterms(view.slack) if n.name in part.free):
        if part.op == "pow" and part.args[0] is MINUS_ONE:
            turns = view.normal.polynomial(part.args[1] / 2)
        elif part.op in ("floor", "sin", "cos"):
            turns = view.normal.polynomial(part.args[0] if part.op == "floor" else part.args[0] / (2 * PI))
        else:
            continue
        powers = [pair for monomial in turns for pair in monomial]
        if all(base.op == "var" and base.sort == Sort.INT and isinstance(k, int) and k > 0 for base, k in powers):
            yield from (int(c.q) for monomial, c in turns.items() if monomial)


def _with_period(solver: "Solver", goal: Goal, n: str, q: int, depth: int) -> Json | None:
    m, j, residue = solver.new_name(goal, "m"), solver.new_name(goal, "j"), f"{n} % {q}"
    steps: list[Json] = [
        {
            "rule": "substitute",
            "new": m,
            "is": f"floor({n}/{q})",
            "in": "-inf..inf",
            "term": n,
            "as": f"{q}*{m} + {residue}",
        },
        {"rule": "substitute", "new": j, "is": residue, "in": f"0..{q - 1}", "term": residue, "as": j},
        {"rule": "enumerate", "over": [j]},
    ]

    def take(goal: Goal, first: Json, *rest: Json) -> Json | None:
        return solver.by(goal, first, depth, (lambda inner: take(inner, *rest)) if rest else None)

    return take(goal, *steps)


def by_one_turn(solver: "Solver", view: View, depth: int) -> Json | None:
    """A slack that holds a variable only in sines and cosines need only be shown for one period."""
    for x in (x for x in view.main if not view.region.bounds(x).bounded):
        parts = list(subterms(view.slack, lambda part: part.op not in ("sin", "cos")))
        waves = [part for part in parts if part.op in ("sin", "cos") and x.name in part.free]
        lines = [solve_linear(view.normal.polynomial(wave.args[0]), x) for wave in waves]
        if waves and x not in parts and all(line and line[0].op == "number" for line in lines):
            q = lcm(*(int(line[0].data.q) for line in lines if line))
            u, period = solver.new_name(view.whole, "u"), f"({2 * q}*pi)"
            step = {"rule": "substitute", "new": u, "is": f"{x.name} % {period}", "in": f"[0, {7 * q})", "term": x.name}
            step["as"] = f"{u} + {period}*floor({x.name}/{period})"
            return solver.by(view.whole, step, depth)
    return None
