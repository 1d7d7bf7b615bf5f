"""induction: `of`, a formula all(F(m) for m in a..b), holds if F(a) does, and F(m) gives F(m + 1) for a <= m < b.

The subgoals are the base, the step, in which m is called `name`, and the goal with the formula as a fact. The goal's
own variables, domains and facts stay as they are throughout: only the bound m varies.
"""

from ...kernel import Sort, Theorem, body_at, compare, negate
from ..goal import Goal
from ..logic.rules import by_contradiction, inductively, using
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    claim = step.binder("all", over_range=True)
    lo, hi = claim.args[1].args
    inner, m = step.introduce(Sort.INT)
    first, following = body_at(claim, lo), body_at(claim, m + 1)

    def justify(base: Theorem, advance: Theorem, closed: Theorem) -> Theorem:
        return using(closed, inductively(claim, m, by_contradiction(first, base), by_contradiction(following, advance)))

    step.justify = justify
    return [
        goal.given(compare("<=", lo, hi), negate(first)),
        inner.given(compare("<=", lo, m), compare("<", m, hi), body_at(claim, m), negate(following)),
        goal.given(claim),
    ]
