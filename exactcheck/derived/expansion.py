"""From a certificate's short steps to the kernel's theorems."""

from ..kernel import (
    FACTS,
    TRUE,
    Certificate,
    Claim,
    Expansion,
    Goal,
    Json,
    Rejected,
    Scope,
    Statement,
    Theorem,
    assume,
    conjuncts,
    fact_formula,
    implies,
    instance,
    limits,
    number,
    read_decimal,
    require,
)
from . import library
from .driver import Driver, Plan, paired
from .kept import kept
from .logic.rules import absurd, detach, part_of, using
from .scratch import one_check
from .wording.failure import describe_failure
from .wording.printer import show


@one_check
def expand(claim: Claim, draft: Certificate, goals: dict[str, list[Goal]]) -> Expansion:
    """First every rule must accept its step, within the budget for a claim. Then each step is justified."""
    evidence, driver, plans = dict(draft.evidence), Driver(claim.scope), []
    with limits.budget():
        _add_lemmas(driver, evidence.pop("lemmas", []), claim.scope)
        for role, some in goals.items():
            if role == "defined":
                pairs = paired(some, evidence.pop(role, []), "definedness of the domains and the where")
                plans += [driver.close(*pair) for pair in pairs]
            else:
                plans.append(
                    _example(driver, *some) if role == "example" else driver.close(some[0], evidence.pop(role, None))
                )
        require(not evidence, f"the evidence has fields that show nothing: {list(evidence)}")
        description = {"cases": str(driver.cases) if driver.cases else None, **_failure(claim.parsed, draft, goals)}
    theorems = list(map(Justifier(driver).theorem, plans))
    return Expansion(theorems, list(driver.lemmas.values()), list(driver.cited & library.NAMED), description)


def _add_lemmas(driver: Driver, lemmas: object, definitions: Scope) -> None:
    if not isinstance(lemmas, list):
        raise Rejected("the lemmas are not a list")
    for lemma in lemmas:
        driver.add_lemma(lemma, definitions)


def _example(driver: Driver, goal: Goal) -> Plan:
    try:
        return driver.close(goal, {"rule": "evaluate"})
    except Rejected:
        raise Rejected("the example does not meet the domains and the where") from None


def _failure(statement: Statement, draft: Certificate, goals: dict[str, list[Goal]]) -> Json:
    if "before" in goals:
        return describe_failure(statement, {statement.names[0]: number(read_decimal(draft.threshold or "") - 1)})
    if draft.verdict == "refuted" and statement.kind != "eventually":
        return describe_failure(statement, statement.read_point(draft.counterexample or {}, {})[0])
    return {}


class Justifier:
    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self._lemmas: dict[Statement, list[Theorem]] = {}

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
        if left := [each for each in theorem.hypotheses - known if each.free or each.op != "all"]:
            raise Rejected(f"it assumes `{show(left[0])}`")
        return theorem

    def _established(self, statement: Statement) -> list[Theorem]:
        if statement not in self._lemmas:
            if statement in self.driver.plans:
                self._lemmas[statement] = list(map(self.theorem, self.driver.plans[statement]))
            else:
                self._lemmas[statement] = from_library(
                    next(x for x in self.driver.cited if library.statement(x) is statement)
                )
        return self._lemmas[statement]


@kept
def from_library(name: str) -> list[Theorem]:
    """The theorems that close a lemma's goals. A classical fact is assumed."""
    statement = library.statement(name)
    if name in FACTS:
        theorem, closed = assume(fact_formula(name)), []
        for binder in statement.binders:
            closed += [absurd(part_of(theorem, binder.domain.defined))] if binder.domain.defined is not TRUE else []
            theorem = using(instance(conjuncts(theorem.term)[-1], binder.term), theorem)
        closed += [absurd(part_of(theorem, statement.where.defined))] if statement.where.defined is not TRUE else []
        body = implies(statement.where.term, statement.body.holds)
        return [*closed, absurd(detach(part_of(theorem, body), statement.where.term, statement.body.holds))]
    evidence, driver = library.certificate(name).evidence, Driver()
    _add_lemmas(driver, evidence.get("lemmas", []), {})
    return list(
        map(Justifier(driver).theorem, driver.establish(statement, evidence.get("defined", []), evidence["proof"]))
    )
