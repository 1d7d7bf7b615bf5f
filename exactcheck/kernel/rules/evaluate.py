"""evaluate: the facts that hold no variable are not all true."""

from ..errors import require
from ..evaluation.evaluator import decide
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.formulas import conjoin


def check(goal: Goal, step: Step) -> list[Goal]:
    truth = decide(conjoin(*(fact for fact in goal.facts if not fact.free)))
    require(truth is False, "the closed facts are true" if truth else "no precision within the limit decides it")
    return []
