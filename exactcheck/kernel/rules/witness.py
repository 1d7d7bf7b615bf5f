"""witness: if `of`, a formula any(F(i) for i in D), is true, then F holds at a member of D, here called `name`.

The new variable is not declared in D, which may be empty: the subgoal would then have no point at all.
"""

from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import body_at
from ..terms.domains import shape
from ..terms.formulas import conjoin
from ..terms.members import member


def check(goal: Goal, step: Step) -> list[Goal]:
    claim = step.binder("any")
    domain = claim.args[1]
    goal, witness = step.introduce(*shape(domain))
    return [goal.provided(claim, conjoin(member(witness, domain), body_at(claim, witness)))]
