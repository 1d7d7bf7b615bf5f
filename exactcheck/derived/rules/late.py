"""late: true takes the place of the formulas that say that the body of a limit or a series is defined.

Those are the ones that hold eventually, or at every index from some one on, as far as enclosures and limits show it.
"""

from ...kernel import BINDERS, negate, require, subterms
from ..goal import Goal
from ..series.definedness import throughout
from ..series.occurrences import elementary_part, given_way
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    plain, parts = elementary_part(goal), subterms(goal.formula, lambda part: part.op not in BINDERS)
    formulas = dict.fromkeys(each for part in parts if part.op in ("all", "any") for each in (part, negate(part)))
    truths = {each: proof for each in formulas if each not in goal.facts and (proof := throughout(plain, each))}
    require(truths, "no such formula is shown")
    return [given_way(goal, step.reasons, truths)]
