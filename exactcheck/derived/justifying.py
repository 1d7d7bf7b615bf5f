"""From plans to theorems, for a certificate's steps and for the lemmas of the library."""

from ..kernel import (
    FACTS,
    TRUE,
    Rejected,
    Statement,
    Theorem,
    assume,
    conjuncts,
    implies,
    instance,
    negate,
    require,
)
from . import library
from .driver import Driver, Plan
from .kept import kept
from .logic.rules import absurd, detach, part_of, using
from .wording.printer import show


class Justifier:
    def __init__(self, driver: Driver) -> None:
        self.driver = driver

    def theorem(self, top: Plan) -> Theorem:
        """The theorem that closes a plan's goal. The plans are taken from the leaves up, without recursion."""
        order, pending, made = [], [top], dict[int, Theorem]()
        while pending:
            order.append(plan := pending.pop())
            pending += plan.below
        for plan in reversed(order):
            try:
                made[id(plan)] = self._justified(plan, [made.pop(id(each)) for each in plan.below])
            except Rejected as error:
                raise Rejected(f"rule {plan.rule}: the kernel rejects its expansion: {error}") from error
        return made[id(top)]

    def _justified(self, plan: Plan, below: list[Theorem]) -> Theorem:
        step, known = plan.step, plan.step.goal.hypotheses
        if shortcut := next((each for each in below if each.hypotheses <= known), None):
            return shortcut  # it needs nothing that the step added
        if step.cited:
            step.cited[1][:] = self._established(step.cited[0])
        theorem = step.reasons.grounded(step.justify(*below))
        require(theorem.is_absurd, "it ends in no contradiction")
        if left := [each for each in theorem.hypotheses - known - self.driver.assumed if each.free or each.op != "all"]:
            raise Rejected(f"it assumes `{show(left[0])}`")
        return theorem

    def _established(self, statement: Statement) -> list[Theorem]:
        known = self.driver.theorems
        if statement not in known:
            if statement in self.driver.plans:
                known[statement] = list(map(self.theorem, self.driver.plans[statement]))
            else:
                known[statement] = from_library(next(x for x in self.driver.cited if library.statement(x) is statement))
        return known[statement]


@kept
def from_library(name: str) -> list[Theorem]:
    """The theorems that close a lemma's goals. A classical fact is assumed."""
    statement = library.statement(name)
    if name in FACTS:
        return assuming_whole(statement)
    evidence, driver = library.certificate(name).evidence, Driver()
    for lemma in evidence.get("lemmas", []):
        driver.add_lemma(lemma, {})
    return list(
        map(Justifier(driver).theorem, driver.establish(statement, evidence.get("defined", []), evidence["proof"]))
    )


def assuming_whole(statement: Statement) -> list[Theorem]:
    """Theorems that close a statement's goals, and assume it as one closed formula."""
    theorem, closed = assume(negate(statement.fails_at({}))), []
    for binder in statement.binders:
        closed += [absurd(part_of(theorem, binder.domain.defined))] if binder.domain.defined is not TRUE else []
        theorem = using(instance(conjuncts(theorem.term)[-1], binder.term), theorem)
    closed += [absurd(part_of(theorem, statement.where.defined))] if statement.where.defined is not TRUE else []
    body = implies(statement.where.term, statement.body.holds)
    return [*closed, absurd(detach(part_of(theorem, body), statement.where.term, statement.body.holds))]
