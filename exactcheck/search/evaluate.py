"""Search for `evaluate`."""

from ..derived import MOST_BITS, Evaluator, Goal, show
from ..kernel import Json, precision, subterms
from .prover import Prover, Stuck


def closed_facts(prover: Prover, goal: Goal) -> Json | None:
    step = prover.by(goal, {"rule": "evaluate"}) if any(not fact.free for fact in goal.facts) else None
    if step is None and not goal.variables:
        prover.offer({}, MOST_BITS)
        _name_the_obstacle(goal)
    return step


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
                raise Stuck(f"`{show(part)[:80]}` is past the limit on the size of a number")
        for part in subterms(goal.formula):
            if part.op in ("<", "<=", "==", "!=") and evaluator(part) is None:
                raise Stuck(
                    f"the sides of `{show(part)[:200]}` are neither shown equal nor told apart"
                    " within the limit on precision"
                )
