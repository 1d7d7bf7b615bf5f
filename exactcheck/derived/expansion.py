"""From a certificate's short steps to the kernel's theorems."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from ..kernel import (
    Certificate,
    Claim,
    Expansion,
    Json,
    Obligation,
    Rejected,
    Scope,
    Statement,
    Term,
    Theorem,
    conjuncts,
    limits,
    negate,
    number,
    read_decimal,
    require,
)
from . import library
from .citations import is_citation
from .driver import Driver, Plan, paired
from .estimates import of_long_sums
from .goal import Goal, by_role, definedness_goals, main_goal
from .integrals.shown import knowing
from .justifying import Justifier, assuming_whole
from .kept import kept
from .scratch import one_check
from .wording.failure import describe_failure


@one_check
def expand(claim: Claim, draft: Certificate, obligations: dict[str, list[Obligation]]) -> Expansion:
    """First every rule must accept its step, within the budget for a claim. Then each step is justified."""
    goals = by_role(obligations)
    evidence, driver, plans = dict(draft.evidence), Driver(claim.scope), []
    own = _add_given(driver, draft.hypotheses or {}, evidence.pop("lemmas", []), claim.scope)
    with limits.budget():
        for lemma in own:
            driver.add_lemma(lemma, claim.scope)
        for role, some in goals.items():
            if role == "defined":
                pairs = paired(some, evidence.pop(role, []), "definedness of the domains and the where")
                plans += [driver.close(*pair) for pair in pairs]
            else:
                plans.append(
                    _example(driver, *some) if role == "example" else driver.close(some[0], evidence.pop(role, None))
                )
        require(not evidence, f"the evidence has fields that show nothing: {list(evidence)}")
        with of_long_sums("estimate" in driver.rules):  # the sides are worked out as the proof does it
            description = {
                "cases": str(driver.cases) if driver.cases else None,
                **_failure(claim.parsed, draft, goals, driver),
            }
    theorems = list(map(Justifier(driver).theorem, plans))
    return Expansion(theorems, list(driver.lemmas.values()), list(driver.cited & library.NAMED), description)


def _add_given(driver: Driver, hypotheses: Mapping[str, str], lemmas: object, definitions: Scope) -> list[Any]:
    """The hypotheses, and the lemmas of other entries, which come first. Returns the certificate's own lemmas."""
    if not isinstance(lemmas, list):
        raise Rejected("the lemmas are not a list")
    for name, text in hypotheses.items():
        statement = Statement(text, definitions)
        driver.lemmas[name], driver.theorems[statement] = statement, assuming_whole(statement)
        driver.assumed.update(conjuncts(negate(statement.fails_at({}))))
    others = list(takewhile(lambda entry: isinstance(entry, dict) and is_citation(entry.get("name")), lemmas))
    for entry in others:
        statement = driver.read_lemma(entry, definitions)
        driver.theorems[statement], cases, cited = _checked_once(_Held.of(statement, entry, driver))
        driver.lemmas[entry["name"]] = statement
        driver.cases += cases
        driver.cited |= cited
    return lemmas[len(others) :]


def _example(driver: Driver, goal: Goal) -> Plan:
    try:
        return driver.close(goal, {"rule": "evaluate"})
    except Rejected:
        raise Rejected("the example does not meet the domains and the where") from None


def _failure(statement: Statement, draft: Certificate, goals: dict[str, list[Goal]], driver: Driver) -> Json:
    if "before" in goals:
        return describe_failure(statement, {statement.names[0]: number(read_decimal(draft.threshold or "") - 1)})
    if draft.verdict == "refuted" and statement.kind != "eventually":
        with knowing(driver.shown):
            return describe_failure(statement, statement.read_point(draft.counterexample or {}, {})[0])
    return {}


@dataclass(frozen=True)
class _Held:
    """Another entry's lemma. Two that are equal have the same goals, and the same proof from the same lemmas."""

    goals: tuple[Goal, ...]
    evidence: str
    premises: tuple[tuple[str, Goal, frozenset[Term]], ...]  # each one's text and goal, and what its proof assumes
    statement: Statement = field(compare=False)
    driver: Driver = field(compare=False)  # which has those lemmas, and no more

    def __hash__(self) -> int:
        return hash(self.evidence)

    @classmethod
    def of(cls, statement: Statement, entry: Json, driver: Driver) -> "_Held":
        names, apart = sorted(library.cited_in(entry) & driver.lemmas.keys()), Driver(driver.recursions)
        apart.lemmas, apart.assumed = {name: driver.lemmas[name] for name in names}, driver.assumed
        apart.theorems = {each: driver.theorems[each] for each in apart.lemmas.values()}
        goals = (*definedness_goals(statement), main_goal(statement))
        premises = tuple(
            (each.text, main_goal(each), frozenset().union(*(theorem.hypotheses for theorem in theorems)))
            for each, theorems in apart.theorems.items()
        )
        return cls(goals, json.dumps([entry, names]), premises, statement, apart)


@kept
def _checked_once(held: _Held) -> tuple[list[Theorem], int, frozenset[str]]:
    """Its theorems, the number of its cases, and what it cites from the library."""
    entry, driver = json.loads(held.evidence)[0], held.driver
    plans = driver.establish(held.statement, entry.get("defined", []), entry["proof"])
    return list(map(Justifier(driver).theorem, plans)), driver.cases, frozenset(driver.cited)
