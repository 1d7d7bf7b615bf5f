"""Verdicts. `certify` is the only place where one is made."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from . import hints, limits
from .certificate import EXPANDED_FORMAT, Certificate, Json, read_certificate
from .errors import InputError, Rejected, are_texts, require
from .expanded import MALFORMED, OwnHints, replay
from .facts import FACTS, fact_formula
from .language.elaborate import read_term
from .language.statement import Claim, Obligation, Statement
from .numeric.numbers import fmpz
from .rules.lemmas import closing
from .rules.theorem import Theorem
from .terms.formulas import conjoin, conjuncts, negate
from .terms.graph import Sort, number, variable

Goals = dict[str, list[Obligation]]  # by their role
INDEX = variable("m", Sort.INT)  # of the integers at which a refuted `eventually` fails


@dataclass(frozen=True)
class Expansion:
    """What is offered for a certificate's short steps."""

    theorems: Sequence[Theorem]  # one for each goal
    lemmas: Sequence[Statement] = ()  # the certificate holds their definitions too
    facts: Sequence[str] = ()  # the names that it lists, besides those of the classical facts that are assumed
    description: Json = field(default_factory=dict)  # `sides`, `undefined` and `cases`


def verify(text: str) -> Certificate:
    """Replay a certificate file. Return it only if its evidence shows its verdict and the rest is right."""
    draft = read_certificate(text)
    own, malformed = (OwnHints(draft.evidence), MALFORMED) if draft.format == EXPANDED_FORMAT else (None, ())
    try:
        with hints.taken_from(own or hints.source()):
            checked = certify(Claim(draft.statement, draft.definitions, draft.sweep), draft)
    except InputError as error:
        raise Rejected(str(error)) from None
    except malformed as error:
        raise Rejected(f"the expanded proof is malformed: {error!r}") from None
    for name in (each.name for each in fields(Certificate)):
        stated, found = getattr(draft, name), getattr(checked, name)
        if stated is not found and (stated != found or type(stated) is not type(found)):  # since 1 == True
            raise Rejected(f"the field {name!r} should be {str(found)[:300]}")
    return checked


def certify(claim: Claim, draft: Certificate) -> Certificate:
    """Check the draft's verdict on the claim by its evidence, and return the whole certificate."""
    require(isinstance(draft.evidence, dict), "the evidence is not an object")
    with limits.budget(limits.PROOF_WORK, afresh=True):
        goals, shown = obligations(claim.parsed, draft)
        hypotheses = {name: Statement(text, claim.scope) for name, text in (draft.hypotheses or {}).items()}
        require(all(each.kind != "eventually" for each in hypotheses.values()), "a hypothesis is closed or a forall")
        granted = {part for each in hypotheses.values() for part in conjuncts(negate(each.fails_at({})))}
        if draft.format == EXPANDED_FORMAT:
            offer = Expansion(*replay(draft.evidence, claim.scope))
        else:
            offer = hints.source().expand(claim, draft, goals)
        assumed = closing([goal for some in goals.values() for goal in some], offer.theorems) - granted
        facts = {fact_formula(name): name for name in (FACTS if assumed else ())}
    require(assumed <= facts.keys(), "the proof assumes something that is no classical fact and no listed hypothesis")
    return Certificate(
        format=draft.format,
        statement=claim.statement,
        definitions=claim.definitions_for([claim.parsed, *hypotheses.values(), *offer.lemmas]),
        verdict=draft.verdict,
        hypotheses={name: each.text for name, each in hypotheses.items()} or None,
        sweep=claim.sweep or None,
        facts=sorted({*offer.facts, *(facts[each] for each in assumed)}) or None,
        note=draft.note,
        evidence=draft.evidence,
        **shown | {name: offer.description.get(name) for name in ("sides", "undefined", "cases")},
    )


def obligations(statement: Statement, draft: Certificate) -> tuple[Goals, Json]:
    """The goals that the draft's verdict sets, by their role, and the fields that are right if they are closed."""
    require(draft.verdict in ("proved", "conditional", "refuted"), "the verdict is neither proved nor refuted")
    require((draft.verdict == "conditional") == bool(draft.hypotheses), "only a conditional verdict has hypotheses")
    if statement.kind == "eventually":
        return (_fails_for_ever if draft.verdict == "refuted" else _holds_eventually)(statement, draft)
    if draft.verdict == "refuted":
        point, defined = statement.read_point(draft.counterexample or {}, {})
        goal = Obligation(negate(conjoin(defined, statement.fails_at(point))))
        return {"proof": [goal]}, {"counterexample": draft.counterexample or None}
    goals = {"defined": statement.definedness_obligations(), "proof": [statement.main_obligation()]}
    if statement.kind == "closed":
        return goals, {}
    point, defined = statement.read_point(draft.example, {})
    require(len(point) == len(statement.binders), "the example must give every variable a value")
    goals["example"] = [Obligation(negate(conjoin(defined, statement.admits(point))))]
    return goals, {"example": draft.example}


def _holds_eventually(statement: Statement, draft: Certificate) -> tuple[Goals, Json]:
    threshold, name = _positive_integer(draft.threshold, "the threshold"), statement.names[0]
    goals = {"proof": [statement.tail_obligation(number(threshold))]}
    shown: Json = {"threshold": draft.threshold, "least": threshold == 1 or draft.least is True}
    if threshold > 1 and shown["least"]:
        goals["before"] = [Obligation(negate(statement.fails_at({name: number(threshold - 1)})))]
        shown["counterexample"] = {name: str(threshold - 1)}
    return goals, shown


def _fails_for_ever(statement: Statement, draft: Certificate) -> tuple[Goals, Json]:
    fails_at = draft.fails_at or {}
    require(are_texts(fails_at, dict) and fails_at.keys() == {"term", "from"}, "`fails_at` must give `term` and `from`")
    start, term = _positive_integer(fails_at["from"], "`from`"), read_term(fails_at["term"], {"m": INDEX}, "number")
    return {"proof": [statement.failure_obligation(INDEX, number(start), term)]}, {"fails_at": fails_at}


def _positive_integer(text: Any, what: str) -> fmpz:
    require(isinstance(text, str) and re.fullmatch("[1-9][0-9]*", text), f"{what} must be a positive integer")
    return fmpz(text)
