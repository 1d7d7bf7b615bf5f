"""witness: if `of`, a formula any(F(i) for i in D), is true, then F holds at a member of D, here called `name`."""

from ..goals.binders import introduce, provided, read_binder
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import body_at
from ..terms.domains import shape
from ..terms.formulas import conjoin
from ..terms.members import member


def check(goal: Goal, step: Step) -> list[Goal]:
    some = read_binder(step, "any")
    domain = some.args[1]
    goal, witness = introduce(goal, step, *shape(domain))
    return [provided(goal, some, conjoin(member(witness, domain), body_at(some, witness)))]
