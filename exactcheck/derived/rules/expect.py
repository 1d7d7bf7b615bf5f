"""expect: the expectations in the terms `of` give way to their normal forms.

Linearity takes constants, sums and fixed conditions outside. Independence splits a product over the entries, and takes
single entries out of a vector. A linear statistic of normal draws is normal, and a count of successes or of fair
coins is binomial. What is left over a few finite draws is a sum over the outcomes. With `by` "linearity",
"independence" or "counting", only that is used. Linearity then splits integrals over intervals too.

The first subgoal, unless it is plain, is that the laws are valid, the indices in range and the parts integrable.
"""

from ...kernel import require
from ..facts.simplifying import changed
from ..goal import Goal
from ..logic.conversions import Reasons
from ..logic.rules import using
from ..measures.expectations import METHODS, Expectations
from ..measures.subgoals import side_goal
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    require((by := step.take("by", str, "laws")) in METHODS, "`by` is linearity, independence or counting")
    equalities = [*map(Expectations(METHODS[by]), map(step.read, step.take("of", list)))]
    step.shown.update(
        {each.term: each.value for each in equalities if not each.term.free and each.term is not each.value}
    )
    side, reasons = side_goal(goal, *equalities), Reasons(goal.hypotheses)
    step.justify = lambda *closed: using(reasons.grounded(closed[-1]), side.theorem(iter(closed)))
    return [*side.subgoals, goal.with_facts(*changed(goal.facts, equalities, reasons))]
