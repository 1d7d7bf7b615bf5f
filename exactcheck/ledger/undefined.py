"""Refutations by an undefined term. To programs they are "refuted", but a reader would take that word for false."""

from contextlib import suppress
from functools import lru_cache

from ..derived import canonical, decide, describe_failure, domain_goal, undefined_within
from ..kernel import (
    EXPANDED_FORMAT,
    INDEX,
    Certificate,
    Claim,
    ExactcheckError,
    Point,
    Statement,
    conjoin,
    conjuncts,
    fmpz,
    limits,
    number,
    read_term,
    substitute,
)

_OFFSETS = (0, 1000, 10**100)  # how far along the failures of an `eventually` to look


def heading(certificate: Certificate | None) -> str:
    """The word with which people are told the verdict."""
    if not certificate:
        return "unknown"
    return "undefined" if certificate.verdict == "refuted" and undefined_term(certificate) else certificate.verdict


def undefined_term(certificate: Certificate) -> str | None:
    """The subterm by which the claim fails, as in "log(p)" or "1/i at i = 0"."""
    if culprit := undefined_within(certificate):
        return culprit.text
    if not (fails_at := certificate.fails_at):
        return _at_counterexample(certificate) if certificate.format == EXPANDED_FORMAT else certificate.undefined
    claim = certificate.statement, tuple(certificate.definitions), tuple((certificate.sweep or {}).items())
    return _recurring(*claim, fails_at["term"], fails_at["from"])


def undefined_cause(certificate: Certificate) -> str | None:
    """Why that subterm is undefined, where its text may not show it: "the sizes 1 and 2 do not fit"."""
    if culprit := undefined_within(certificate):
        with limits.budget():
            return culprit.cause
    return None if certificate.fails_at else _at_counterexample(certificate, "cause")


def _at_counterexample(certificate: Certificate, field: str = "undefined") -> str | None:
    """An expanded proof does not describe its failure, and no certificate gives the cause."""
    if certificate.verdict == "refuted":
        with suppress(ExactcheckError), limits.budget():
            statement = Claim(certificate.statement, certificate.definitions, certificate.sweep).parsed
            point, _ = statement.read_point(certificate.counterexample or {}, {})
            return describe_failure(statement, point).get(field)
    return None


def holds_where_defined(certificate: Certificate) -> bool:
    """Whether one of the lemmas, which the kernel has checked, is the claim under no more than its being defined."""
    if certificate.format == EXPANDED_FORMAT:  # its table of lemmas holds texts, which need not be proved
        return False
    with suppress(ExactcheckError), limits.budget():
        claim = Claim(certificate.statement, certificate.definitions, certificate.sweep)
        whole = claim.parsed
        allowed = set(map(canonical, conjuncts(conjoin(whole.where.term, whole.body.defined))))
        for text in (lemma["statement"] for lemma in certificate.evidence.get("lemmas", [])):
            lemma = Statement(text, claim.scope)
            same = (
                lemma.kind == whole.kind
                and domain_goal(lemma) == domain_goal(whole)
                and lemma.body.term is whole.body.term
            )
            if same and allowed.issuperset(map(canonical, conjuncts(lemma.where.term))):
                return True
    return False


@lru_cache(maxsize=1024)
def _recurring(
    text: str, definitions: tuple[str, ...], sweep: tuple[tuple[str, str], ...], term: str, start: str
) -> str | None:
    """The certificate of a refuted `eventually` does not say how it fails, so the farthest failure in reach tells."""
    points: list[Point] = []
    with suppress(ExactcheckError), limits.budget(limits.WORK // 4):
        statement, failing = Claim(text, definitions, dict(sweep)).parsed, read_term(term, {"m": INDEX}, "number").term
        for offset in _OFFSETS:
            point = {statement.names[0]: substitute(failing, {INDEX.name: number(fmpz(start) + offset)})}
            if is_defined := decide(substitute(statement.body.defined, point)):
                points.clear()
            elif is_defined is False:
                points.append(point)
    if not points or not (found := describe_failure(statement, points[0]).get("undefined")):
        return None
    ((name, value),) = points[0].items()
    subterm, _, indices = found.partition(" at ")
    return f"{subterm} at {name} = {value!r}" + (indices and f", {indices}")
