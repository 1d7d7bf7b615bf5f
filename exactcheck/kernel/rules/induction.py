"""induction: `of`, a formula all(F(m) for m in a..b), holds if F(a) does, and F(m) gives F(m + 1) for a <= m < b.

The subgoals are the base, the step, in which m is called `name`, and the goal with the formula as a fact. The goal's
own variables, domains and facts stay as they are throughout: only the bound m varies.
"""

from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import body_at
from ..terms.formulas import compare, negate
from ..terms.graph import Sort


def check(goal: Goal, step: Step) -> list[Goal]:
    claim = step.binder("all", over_range=True)
    lo, hi = claim.args[1].args
    inner, m = step.introduce(Sort.INT)
    return [
        goal.given(compare("<=", lo, hi), negate(body_at(claim, lo))),
        inner.given(compare("<=", lo, m), compare("<", m, hi), body_at(claim, m), negate(body_at(claim, m + 1))),
        goal.given(claim),
    ]
