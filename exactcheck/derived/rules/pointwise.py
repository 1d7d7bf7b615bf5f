"""pointwise: `of`, a sum, a product, an integral or an expectation, is compared with the same of another body.

That body is the field `below`, `above` or `equal`, a term in the variable `name`. In the first subgoal the bodies do
not compare so at a member. The next, unless it is evident, is that both are integrable. In the last, the comparison
is a fact. A product takes only `equal`.
"""

from ...kernel import Theorem, bind, body_at, compare, domains, member, negate, read_term
from ..goal import Goal
from ..logic.rules import by_contradiction, using
from ..measures.members import at_member, for_every
from ..measures.pointwise import members_of, pointwise
from ..measures.subgoals import side_goal
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    whole = step.binder("sum", "prod", "integral")
    members, key = members_of(whole), next((key for key in ("below", "above") if key in step), "equal")
    inner, x = step.introduce(*domains.shape(members))
    own, other = body_at(whole, x), read_term(step.take(key, str), {**step.scope, x.name: x}, "number").term
    op, (left, right) = "==" if key == "equal" else "<=", (other, own) if key == "above" else (own, other)
    formula = compare(op, left, right)
    every = bind("all", x, members, formula)
    theorem = pointwise(whole, x, op, left, right, at_member(every, x))
    side = side_goal(goal.given(every), theorem)

    def justify(first: Theorem, *closed: Theorem) -> Theorem:
        known = for_every(every, x, step.reasons.grounded(by_contradiction(formula, first)))
        return using(using(using(closed[-1], theorem), side.theorem(iter(closed))), known)

    step.justify = justify
    return [inner.given(member(x, members), negate(formula)), *side.subgoals, goal.given(theorem.term)]
