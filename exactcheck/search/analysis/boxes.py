"""Search for `enclose` with several boxes."""

from typing import TYPE_CHECKING

from ...derived import Goal, Step, classical_fact, middle, open_box, restated
from ...kernel import Json, precision, subterms
from .contacts import cut_at_contact
from .inequality import variables_of
from .samples import rational
from .view import View
from .witnesses import offer_if_met

if TYPE_CHECKING:
    from .solver import Solver


def cover(solver: "Solver", goal: Goal, boxes: int) -> Json | None:
    return solver.by(goal, {"rule": "enclose", "boxes": boxes}, 0)


def _boxes(view: View, count: int) -> Json:
    return {"rule": "enclose", **({"shows": view.tidy(view.polynomial)} if view.reduced else {}), "boxes": count}


def few_boxes(solver: "Solver", view: View, depth: int) -> Json | None:
    return solver.by(view.whole, _boxes(view, 30), 0) if view.suits_boxes else None


def over_kinks(solver: "Solver", view: View, depth: int) -> Json | None:
    """Boxes are simpler than cases where a kink lies at no simple point."""
    kinks = (part for part in subterms(view.slack) if part.op in ("abs", "min", "max") and part.depth > 2)
    return solver.by(view.whole, _boxes(view, 500), 0) if any(kinks) and view.line and view.suits_boxes else None


def many_boxes(solver: "Solver", view: View, depth: int) -> Json | None:
    """The last resort."""
    if not solver.round and not (depth and view.suits_boxes):
        return None
    step = _boxes(view, (250, 2000, 40_000)[solver.round] if view.suits_boxes else 100)
    return solver.by(view.whole, step, 0) or inspect_open_box(solver, view, step, depth)


def inspect_open_box(solver: "Solver", view: View, step: Json, depth: int) -> Json | None:
    """A box that an enclosure left open may hold a counterexample, or a point of contact."""
    if not solver.owns(view):
        return None
    fields = Step({"shows": step["shows"]} if "shows" in step else {}, view.whole, classical_fact)
    if (box := open_box(restated(view.whole, fields), min(step["boxes"], 5000))) is None:
        return None
    with precision(view.region.bits):
        centre = {x: rational(middle(x, box[x])) for x in variables_of(view.whole) if x in box}
    offer_if_met(solver.prover, solver.root, centre)
    x = view.line
    return cut_at_contact(solver, view, x, centre[x], depth) if x is not None and x in centre else None
