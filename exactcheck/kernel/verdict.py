"""Verdicts. `certify` is the only place where one is made."""

import re
from dataclasses import fields
from typing import Any

from . import limits
from .certificate import Certificate, Json, are_texts, read_certificate
from .driver import Driver
from .errors import InputError, Rejected, require
from .evaluation.evaluator import decide
from .failure import describe_failure
from .goals.goal import Goal
from .goals.statement import Claim, Statement
from .language import read_term
from .numeric.numbers import fmpz
from .terms.formulas import conjoin, negate
from .terms.graph import Sort, number, variable

INDEX = variable("m", Sort.INT)  # of the integers at which a refuted `eventually` fails


def verify(text: str) -> Certificate:
    """Replay a certificate file. Return it only if its evidence shows its verdict and the rest is right."""
    draft = read_certificate(text)
    try:
        checked = certify(Claim(draft.statement, draft.definitions, draft.sweep), draft)
    except InputError as error:
        raise Rejected(str(error)) from None
    for field in fields(Certificate):
        stated, found = getattr(draft, field.name), getattr(checked, field.name)
        if stated != found or type(stated) is not type(found):  # since 1 == True
            raise Rejected(f"the field {field.name!r} should be {str(found)[:300]}")
    return checked


def certify(claim: Claim, draft: Certificate, earlier: Driver | None = None) -> Certificate:
    """Check the draft's verdict on the claim by its evidence, and return the whole certificate."""
    require(isinstance(draft.evidence, dict), "the evidence is not an object")
    require(draft.verdict in ("proved", "refuted"), "the verdict is neither proved nor refuted")
    evidence, driver = dict(draft.evidence), Driver(earlier)
    with limits.budget():
        lemmas = evidence.pop("lemmas", [])
        require(isinstance(lemmas, list), "the lemmas are not a list")
        for lemma in lemmas:
            driver.add_lemma(lemma, claim.scope)
        if claim.kind == "eventually":
            show = _holds_eventually if draft.verdict == "proved" else _fails_for_ever
        else:
            show = _holds if draft.verdict == "proved" else _fails
        shown = show(claim.parsed, draft, evidence, driver)
        require(not evidence, f"the evidence has fields that show nothing: {list(evidence)}")
        return Certificate(
            statement=claim.statement,
            definitions=claim.definitions_for([claim.parsed, *driver.lemmas.values()]),
            verdict=draft.verdict,
            sweep=claim.sweep or None,
            cases=str(driver.cases) if driver.cases else None,
            facts=sorted(driver.facts_used) or None,
            note=draft.note,
            evidence=draft.evidence,
            **shown,
        )


def _holds(statement: Statement, draft: Certificate, evidence: Json, driver: Driver) -> Json:
    driver.establish(statement, evidence.pop("defined", []), evidence.pop("proof", None))
    if statement.kind == "closed":
        return {}
    point, defined = statement.read_point(draft.example, {})
    require(len(point) == len(statement.binders), "the example must give every variable a value")
    require(decide(conjoin(defined, statement.admits(point))), "the example does not meet the domains and the where")
    return {"example": draft.example}


def _fails(statement: Statement, draft: Certificate, evidence: Json, driver: Driver) -> Json:
    point, defined = statement.read_point(draft.counterexample or {}, {})
    driver.close(Goal().given(negate(conjoin(defined, statement.fails_at(point)))), evidence.pop("proof", None))
    return {"counterexample": draft.counterexample or None, **describe_failure(statement, point)}


def _holds_eventually(statement: Statement, draft: Certificate, evidence: Json, driver: Driver) -> Json:
    threshold = _positive_integer(draft.threshold, "the threshold")
    driver.close(statement.tail_goal(number(threshold)), evidence.pop("proof", None))
    shown: Json = {"threshold": draft.threshold, "least": threshold == 1 or "before" in evidence}
    if threshold > 1 and "before" in evidence:
        point = {statement.names[0]: number(threshold - 1)}
        driver.close(Goal().given(negate(statement.fails_at(point))), evidence.pop("before"))
        shown |= {"counterexample": {statement.names[0]: str(threshold - 1)}, **describe_failure(statement, point)}
    return shown


def _fails_for_ever(statement: Statement, draft: Certificate, evidence: Json, driver: Driver) -> Json:
    fails_at = draft.fails_at or {}
    require(are_texts(fails_at, dict) and fails_at.keys() == {"term", "from"}, "`fails_at` must give `term` and `from`")
    start, term = _positive_integer(fails_at["from"], "`from`"), read_term(fails_at["term"], {"m": INDEX}, "number")
    driver.close(statement.recurring_failure_goal(INDEX, number(start), term), evidence.pop("proof", None))
    return {"fails_at": fails_at}


def _positive_integer(text: Any, what: str) -> fmpz:
    require(isinstance(text, str) and re.fullmatch("[1-9][0-9]*", text), f"{what} must be a positive integer")
    return fmpz(text)
