"""cases: a split that is exhaustive by its form.

`on`:     a formula is true, or it is false. Each case simplifies the other facts.
`first`:  which formula of a list is the first to be true, if any is. The other facts stay as they are.
`value`:  which value an integer term has, within its interval bounds. The value takes the term's place.
"""

from ...kernel import FALSE, Rejected, Theorem, assume, compare, conjuncts, deny, limits, negate, number, precision
from ..facts.box import box, possible_values
from ..facts.simplifying import assuming, replacing
from ..goal import Goal
from ..logic.conversions import Reasons
from ..logic.linear import schema
from ..logic.rules import absurd, by_cases, using
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    if "value" in step:
        return _by_value(goal, step)
    if "first" not in step:
        formula = step.term("on", "formula")
        branches = [(case, Reasons({*goal.hypotheses, *conjuncts(case)})) for case in (formula, negate(formula))]
        step.justify = lambda *closed: by_cases(
            formula, *(each.grounded(x) for (_, each), x in zip(branches, closed, strict=True))
        )
        return [assuming(goal, *branch) for branch in branches]
    formulas, subgoals = [step.read(text, "formula") for text in step.take("first", list)], []
    for formula in formulas:
        subgoals.append(goal.given(formula))
        goal = goal.given(negate(formula))

    def justify(*closed: Theorem) -> Theorem:
        theorem = closed[-1]
        for formula, first in reversed(list(zip(formulas, closed, strict=False))):
            theorem = by_cases(formula, first, theorem)
        return theorem

    step.justify = justify
    return [*subgoals, goal]


def _by_value(goal: Goal, step: Step) -> list[Goal]:
    """The cases in which no fact becomes plainly false."""
    term = step.term("value")
    values = possible_values(goal, term)
    if values is None:
        raise Rejected("the term is not known to be an integer between two bounds")
    limits.MEMBERS.check(values.stop - values.start)
    step.cases, cases = len(values), []
    for at in map(number, values):
        reasons = Reasons({*goal.hypotheses, equation := compare("==", term, at)})
        cases.append((at, reasons, replacing(goal, {term: at}, reasons, unrolling=True).given(equation)))

    def justify(*closed: Theorem) -> Theorem:
        with precision(128):
            bounds = box(goal)
        least, most = (
            bounds.prove(each) for each in (compare(">=", term, values.start), compare("<", term, values.stop))
        )
        remaining = iter(closed)
        for at, reasons, case in cases:
            theorem = reasons.grounded(assume(FALSE) if FALSE in case.facts else next(remaining))
            if (equation := compare("==", term, at)) not in theorem.hypotheses:
                return theorem
            least = using(schema("m <= n and n != m implies m + 1 <= n", term, at), least, deny(equation, theorem))
        return absurd(least, most)

    step.justify = justify
    return [case for _, _, case in cases if FALSE not in case.facts]
