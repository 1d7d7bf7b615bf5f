"""Search for `evaluate`."""

from ...derived import MOST_BITS, Goal, show
from ...kernel import Evaluator, Json, limits, precision, subterms
from ..core.context import Context, GaveUp
from ..shared.counterexamples import offer


def closed_facts(context: Context, goal: Goal) -> Json | None:
    if any(not fact.free for fact in goal.facts) and context.computed(goal, step := {"rule": "evaluate"}) is not None:
        return step
    if not goal.variables:
        context.refunded(lambda: offer(context, {}, MOST_BITS), limits.WORK)
        _name_the_obstacle(goal)
    return None


def _name_the_obstacle(goal: Goal) -> None:
    """Say why a closed goal was not evaluated, unless it holds a comprehension, which other rules may still decide."""
    if goal.formula.height:
        return
    with precision(MOST_BITS):
        evaluator = Evaluator()
        for part in subterms(goal.formula):
            if (
                part.op in ("pow", "exp", "factorial")
                and evaluator.bounds(part).positive
                and not evaluator.bounds(part).bounded
            ):
                raise GaveUp(f"`{show(part)[:80]}` is past the limit on the size of a number")
        for part in subterms(goal.formula):
            if part.op in ("<", "<=", "==", "!=") and evaluator(part) is None:
                raise GaveUp(
                    f"the sides of `{show(part)[:200]}` are neither shown equal nor told apart"
                    " within the limit on precision"
                )
