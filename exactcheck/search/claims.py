"""From a claim to its certificate: which verdict to try for, and what each needs besides a proof."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace

from ..derived import Goal, domain_goal, library, show
from ..kernel import (
    FALSE,
    Certificate,
    Claim,
    InputError,
    Json,
    LimitExceeded,
    Point,
    Rejected,
    Statement,
    Value,
    certify,
    limits,
    negate,
)
from . import assembly, eventually
from .core import budget
from .core.context import Context, Counterexample, GaveUp, Hints, Search
from .shared.counterexamples import offer
from .shared.hints import Lemmas, offered_terms
from .shared.points import example
from .table import TABLE
from .tactics.falsify import established
from .undefined import WHEREVER_DEFINED, beyond_undefined
from .unknown import Unknown, by_links, diagnosed


def decide(
    claim: Claim,
    hints: Hints | None = None,
    note: str | None = None,
    effort: float = 1,
    trace: Callable[[str], object] | None = None,
) -> Certificate | Unknown:
    """A certificate that the kernel has checked, or why there is none. A claim about nothing is an InputError."""
    for each, share in assembly.attempts(hints or Hints()):
        found = concluded(Context(Search(claim, TABLE, each, effort * share, trace), TABLE), note)
        if isinstance(found, Certificate) and (share == 1 or found.least is not False):
            break
    return found


def concluded(context: Context, note: str | None = None) -> Certificate | Unknown:
    """`decide`, for a search that is already set up."""
    claim, effort = context.search.claim, context.search.effort
    try:
        with limits.budget():
            assembly.take_given(context.search)
        with limits.budget(int(budget.STEPS * effort)):
            fields = (
                eventually.settle(context) if claim.kind == "eventually" else _closed_or_forall(context, claim.parsed)
            )
        draft = Certificate(statement=claim.statement, definitions=claim.definitions, note=note, **fields)
        return certify(claim, _completed(context.search, replace(draft, least="before" in draft.evidence)))
    except (GaveUp, LimitExceeded) as obstacle:
        failures = context.cached(Lemmas, Lemmas).failures
        with limits.budget():
            return diagnosed(context, f"{failures[0]}; without it, {obstacle}" if failures else str(obstacle))
    except Rejected as error:
        return Unknown(f"the kernel rejected the evidence that search found: {error}")


def _completed(search: Search, draft: Certificate) -> Certificate:
    """With the lemmas and the hypotheses that its evidence needs."""
    evidence = assembly.pruned(search, draft) if search.hints.given else draft.evidence
    if lemmas := _needed(search.lemmas, evidence):
        evidence = {"lemmas": lemmas, **evidence}
    hypotheses = assembly.hypotheses_in(search, evidence)
    verdict = "conditional" if hypotheses and draft.verdict == "proved" else draft.verdict
    return replace(draft, verdict=verdict, hypotheses=hypotheses, evidence=evidence)


def _closed_or_forall(context: Context, statement: Statement) -> Json:
    try:
        evidence = _evidence(context, statement)
    except Counterexample as found:
        return _refuted(context, statement, beyond_undefined(context, statement, found.point))
    except GaveUp:
        if statement.kind == "closed":
            with suppress(GaveUp):
                return _refuted(context, statement, {})
        raise
    if statement.kind == "closed":
        return {"verdict": "proved", "evidence": evidence}
    return {"verdict": "proved", "example": _texts(_example(context, statement)), "evidence": evidence}


def _evidence(context: Context, statement: Statement) -> Json:
    try:
        return established(context, statement)
    except GaveUp:
        if not context.search.hints.outline and (evidence := by_links(context, statement)):
            return evidence
        raise


def _refuted(context: Context, statement: Statement, point: Point) -> Json:
    texts = _texts(point)
    as_read, _ = statement.read_point(texts, {})
    with limits.budget(int(budget.STEPS * context.search.effort)):
        proof = context.prove(Goal().given(negate(statement.fails_at(as_read))))
    return {"verdict": "refuted", "counterexample": texts, "evidence": {"proof": proof}}


def _example(context: Context, statement: Statement) -> Point:
    """A point that the statement speaks of. It is a counterexample to the statement that there is none."""
    if (point := example(statement)) is not None:
        return point
    denial = copy(statement)
    denial.body = Value(FALSE)
    try:
        offered = offered_terms(context, domain_goal(statement))
        offer(context.testing(denial), {x: offered[x] for x in statement.names if x in offered and not offered[x].free})
        context.establish(denial)
    except Counterexample as found:
        return found.point
    except GaveUp:
        raise GaveUp(
            "it holds, but perhaps only vacuously: no point was found that meets the domains and the where"
        ) from None
    raise InputError("the claim is vacuous: no point meets its domains" + " and its where" * bool(statement.where_tree))


def _texts(point: Point) -> dict[str, str]:
    return {name: show(value) for name, value in point.items()}


def _needed(lemmas: list[Json], evidence: Json) -> list[Json]:
    """The lemmas that the evidence uses, itself or through others."""
    names, kept = library.cited_in(evidence) | {WHEREVER_DEFINED}, []
    for lemma in reversed(lemmas):
        if lemma["name"] in names:
            names |= library.cited_in(lemma)
            kept.append(lemma)
    return kept[::-1]
