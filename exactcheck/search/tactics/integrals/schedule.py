"""The way into a goal with integrals: closed forms first, and then enclosures, relations and comparisons."""

from contextlib import suppress
from functools import cache, wraps

from ....derived import Goal, decide
from ....kernel import INFINITE, Json, Rejected, flattened, subterms
from ...core.argument import Argument
from ...core.context import Context, GaveUp, Tactic
from ...core.tacticals import within
from ..logic import by_alternatives
from .closed import by_closed_forms
from .comparison import by_comparison
from .enclosures import as_bounds, by_enclosures, by_fine_enclosures
from .refuting import by_samples
from .relations import by_linearity, by_parts, by_scaling
from .setting import Depends, Stuck, side
from .steps import is_ours, only, pending


def by_symmetry(context: Context, goal: Goal) -> Json | None:
    return by_linearity(context, goal, reflecting=True)


def by_sympy(context: Context, goal: Goal) -> Json | None:
    return by_closed_forms(context, goal, with_sympy=True)


def one_by_one(context: Context, goal: Goal) -> Json | None:
    """What is left of the claim's definedness, and each link of a chain, is shown on its own."""
    fact = goal.facts[-1]
    if fact.op != "or" or any(each.op == "integrable" for each in pending(goal)):
        return None
    try:
        return by_alternatives(context, goal, fact, flattened("or", fact))
    except GaveUp as obstacle:
        raise GaveUp(obstacle.args[0], final=True) from None


_EXACT = (
    one_by_one,
    within(0.3, by_linearity),
    within(0.3, by_parts),
    within(0.3, by_symmetry),
)
_CLOSED = (within(0.7, by_enclosures), *_EXACT, within(0.6, by_sympy), within(0.5, by_fine_enclosures))
_OPEN = (
    within(0.5, as_bounds),
    within(0.15, by_samples),
    within(0.4, by_scaling),
    *_EXACT,
    within(0.6, by_comparison),
    within(0.8, by_sympy),
)


def over_integrals(context: Context, goal: Goal) -> Json | None:
    if not goal.formula.height or not pending(goal):
        return None
    if any(not (fact.free or fact.height) and decide(fact, most_bits=256) is False for fact in goal.facts):
        return only(Argument(context, goal), [fact for fact in goal.facts if not fact.height]).closed_by(side)
    try:
        if (proof := by_closed_forms(context, goal)) is not None:
            return proof
    except GaveUp as obstacle:  # what the closed forms left has been through all the tactics
        raise GaveUp(obstacle.args[0], final=_is_all_ours(goal)) from None
    methods = (_if_it_applies(tactic) for tactic in (_OPEN if goal.formula.free else _CLOSED))
    try:
        return context.using(*methods).prove(goal)
    except GaveUp as obstacle:
        raise GaveUp(obstacle.args[0], final=not goal.variables and _is_all_ours(goal)) from None


@cache
def _if_it_applies(tactic: Tactic) -> Tactic:
    @wraps(tactic)
    def guarded(context: Context, goal: Goal) -> Json | None:
        with suppress(Stuck, Depends, Rejected):
            return tactic(context.whole(), goal)
        return None

    return guarded


def _is_all_ours(goal: Goal) -> bool:
    """Whether no tactic for series or for expectations has anything to add."""
    return all(
        part.args[1].op == "interval" and is_ours(part) for part in subterms(goal.formula) if part.op in INFINITE
    )
