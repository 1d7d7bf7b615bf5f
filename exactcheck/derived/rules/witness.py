"""witness: if `of`, a formula any(F(i) for i in D), is true, then F holds at a member of D, here called `name`.

The new variable is not declared in D, which may be empty: the subgoal would then have no point at all.
"""

from ...kernel import TRUE, Theorem, assume, body_at, conjoin, domains, implies, member, obtain
from ..facts.plain import plainly, unsettled
from ..goal import Goal
from ..logic.rules import absurd, by_cases, by_contradiction, implication, using
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    claim = step.binder("any")
    inner, witness = step.introduce(*domains.shape(claim.args[1]))
    found, premise = conjoin(member(witness, claim.args[1]), body_at(claim, witness)), unsettled(goal, claim)

    def justify(closed: Theorem) -> Theorem:
        if_any = obtain(claim, witness.name, using(closed, implication(premise, assume(found))))
        if premise is TRUE:
            return using(if_any, plainly(goal, claim))
        return by_cases(claim, if_any, using(closed, by_contradiction(implies(claim, found), absurd(assume(claim)))))

    step.justify = justify
    return [inner.given(implies(premise, found))]
