"""The way into the section of analysis: iterative deepening on the number of derivatives."""

from dataclasses import replace

from ....derived import Goal, bits_for, pruned, unroll
from ....kernel import Json, subterms
from ...core import budget
from ...core.context import Context, GaveUp, committed
from ...shared.counterexamples import offer_sample
from ...shared.sampling import on_line
from . import expansions, slopes
from .boxes import enclosed
from .inequality import TRANSCENDENTAL, Space, is_bound, is_scalar, size_of, variables_of
from .view import is_own, views_of

_DEPTHS = (3, 5, 12)  # derivatives on one branch, in each round
_STEPS = (2_400_000, 900_000, 600_000)  # in each round, for a short formula
_WEIGHT = 1.8  # of a step: the kernel's work on regions takes longer than it charges
_SHORT = 150  # subterms
_LONG = 12  # monomials
_LONG_END = 1000  # bits


def deepen(context: Context, goal: Goal) -> Json | None:
    """For the facts on numbers alone. Beside facts on vectors or sums, only if one of them is transcendental."""
    if not (facts := [fact for fact in goal.facts if fact.free and is_scalar(fact)]):
        return None
    if not all(map(is_scalar, goal.facts)):
        is_transcendental = any(part.free and part.op in TRANSCENDENTAL for fact in facts for part in subterms(fact))
        return _briefly(context, goal) if is_transcendental else None
    with budget.share(_STEPS[0]):
        if proof := _as_argument(context, goal) or quickly(context, goal):
            return proof
    for round, (depth, steps) in enumerate(zip(_DEPTHS, _STEPS, strict=True)):
        if round < 2 and _has_point(context, goal, far=round == 1):
            return None
        with budget.share(steps * context.search.effort * (1 + size_of(unroll(goal.formula)) // _SHORT), _WEIGHT):
            if proof := replace(context, round=round, depth=depth).attempt(goal):
                return proof
    region = context.cached((left_open, goal, round), lambda: goal)
    raise GaveUp(f"no enclosure, slope or expansion decides the region where {context.describe(pruned(region))}")


def quickly(context: Context, goal: Goal) -> Json | None:
    """One enclosure, unless that would be long work in vain. Nothing else helps with a closed goal."""
    if not goal.formula.free:
        return committed(enclosed(context, goal))
    view = next(views_of(context, goal), None)
    vain = view and expansions.are_needed(view) and not view.region.bounds(view.written).nonnegative
    return None if vain and not context.round else enclosed(context, goal)


def left_open(context: Context, goal: Goal) -> None:
    """Remember the first part of the root's own region that no tactic has decided."""
    if any(is_own(context, view) for view in views_of(context, goal)):
        context.cached((left_open, context.root, context.round), lambda: goal)


def _briefly(context: Context, goal: Goal) -> Json | None:
    if (view := next(views_of(context, goal), None)) and view.samples and view.plausible:
        with budget.share(_STEPS[0] // 8):
            return context.at(_DEPTHS[0]).attempt(goal)
    return None


def _as_argument(context: Context, goal: Goal) -> Json | None:
    """A reader learns more from "increasing, and true at 41" than from one enclosure on an infinite interval."""
    view = next(views_of(context, goal), None)
    if view is None or view.line is None or len(view.polynomial) > _LONG:
        return None
    if bits_for(goal.formula) > _LONG_END and (proof := quickly(context, goal)):  # which spares repeating that end
        return proof
    return slopes.evidently_monotone(context.at(1), view) or slopes.evidently_monotone_when_scaled(context, view)


def _has_point(context: Context, goal: Goal, far: bool) -> bool:
    """Whether some sample meets the facts. It is offered as a counterexample."""
    variables, goal = variables_of(goal), pruned(goal)
    if not goal.facts:
        return False
    bounds = Space(Goal(goal.variables, tuple(fact for fact in goal.facts if is_bound(fact))))
    if len(variables) == 1:
        samples = on_line(bounds.span_at(variables[0], {}), variables[0], far)
    else:
        samples = bounds.scattered(variables, 300 if far else 60)
    return any(offer_sample(context, goal, sample) for sample in samples)
