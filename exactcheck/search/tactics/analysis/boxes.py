"""Search for `enclose`: on one box, or by branch and bound."""

from ....derived import Goal, Step, middle, open_box, restated
from ....kernel import Json, precision, subterms
from ...core.context import Context
from ...shared.counterexamples import offer_sample
from ...shared.numeric import rational
from .contacts import cut_at_contact
from .inequality import size_of, variables_of
from .view import View, is_own

_MOST_AT_ONCE = 300  # subterms


def enclosed(context: Context, goal: Goal) -> Json | None:
    """One enclosure on the goal's box."""
    step = {"rule": "enclose" if goal.formula.free else "evaluate"}
    return context.cached((enclosed, goal), lambda: context.by(goal, step))


def enclosed_if_small(context: Context, goal: Goal) -> Json | None:
    formula = goal.formula
    return (
        enclosed(context, goal) if formula.free and not formula.height and size_of(formula) <= _MOST_AT_ONCE else None
    )


def cover(context: Context, goal: Goal, boxes: int) -> Json | None:
    return context.by(goal, {"rule": "enclose", "boxes": boxes})


def boxes_step(view: View, count: int) -> Json:
    return {"rule": "enclose", **({"shows": view.tidy(view.polynomial)} if view.reduced else {}), "boxes": count}


def few_boxes(context: Context, view: View) -> Json | None:
    return context.by(view.whole, boxes_step(view, 30)) if view.suits_boxes else None


def over_kinks(context: Context, view: View) -> Json | None:
    """Boxes are simpler than cases where a kink lies at no simple point."""
    kinks = (part for part in subterms(view.slack) if part.op in ("abs", "min", "max") and part.depth > 2)
    suits = any(kinks) and view.line and view.suits_boxes and not view.cancels
    return context.by(view.whole, boxes_step(view, 500)) if suits else None


def many_boxes(context: Context, view: View) -> Json | None:
    """The last resort."""
    if not context.round and not (context.depth and view.suits_boxes):
        return None
    step = boxes_step(view, (250, 2000, 40_000)[context.round] if view.suits_boxes else 100)
    return context.at(0).by(view.whole, step) or inspect_open_box(context, view, step)


def inspect_open_box(context: Context, view: View, step: Json) -> Json | None:
    """A box that an enclosure left open may hold a counterexample, or a point of contact."""
    if not is_own(context, view):
        return None
    fields = Step({"shows": step["shows"]} if "shows" in step else {}, view.whole)
    if (box := open_box(restated(view.whole, fields), min(step["boxes"], 5000))) is None:
        return None
    with precision(view.region.bits):
        centre = {x: rational(middle(x, box[x])) for x in variables_of(view.whole) if x in box}
    offer_sample(context, context.root, centre)
    x = view.line
    return cut_at_contact(context, view, x, centre[x]) if x is not None and x in centre else None
