"""What a certificate holds of other entries of its claim file. Each stands under its id in brackets, as a citation."""

from typing import Any, NamedTuple

from ..kernel import Certificate, Json, parse
from .library import cited_in
from .wording.spelling import text_of


class Given(NamedTuple):
    """An entry's statement, for a proof to cite. Either the last of the lemmas proves it, or it is a hypothesis."""

    name: str
    statement: str
    lemmas: list[Json]  # as they stand in evidence
    hypotheses: dict[str, str]


def citation(id: str) -> str:
    return f"[{id}]"


def is_citation(name: object) -> bool:
    """Whether a lemma is another entry's: its statement, or one of its own lemmas."""
    return isinstance(name, str) and name.startswith("[")


def as_hypothesis(id: str, statement: str) -> Given:
    """In brackets, `eventually` is a closed formula like any other."""
    text = f"({statement})" if parse(statement, "statement").data == "eventually" else statement
    return Given(citation(id), text, [], {citation(id): text})


def as_lemma(id: str, proved: Certificate) -> Given:
    """An `eventually` becomes the `forall` from its threshold on, which has the same goal."""
    name, text = citation(id), proved.statement
    if proved.threshold:
        variable, body = map(text_of, parse(text, "statement").children)
        text = text_of(parse(f"forall {variable} in {proved.threshold}..inf: {body}", "statement"))
    held = proved.evidence.get("lemmas", [])
    names = {lemma["name"]: f"{name} {lemma['name']}" for lemma in held if not is_citation(lemma["name"])}
    own = {key: proved.evidence[key] for key in ("defined", "proof") if key in proved.evidence}
    lemmas = [*_renamed(held, names), {"name": name, "statement": text, **_renamed(own, names)}]
    return Given(name, text, lemmas, proved.hypotheses or {})


def _renamed(evidence: Any, names: dict[str, str]) -> Any:
    if isinstance(evidence, list):
        return [_renamed(part, names) for part in evidence]
    if not isinstance(evidence, dict):
        return evidence
    parts = {key: _renamed(part, names) for key, part in evidence.items()}
    is_named = evidence.get("rule") == "lemma" or isinstance(evidence.get("proof"), dict)
    return parts | {"name": names.get(parts["name"], parts["name"])} if is_named and "name" in parts else parts


def held_by(certificate: Certificate) -> dict[str, str]:
    """The statements that it holds of other entries, proved or assumed, by name."""
    lemmas = (lemma for lemma in certificate.evidence.get("lemmas", ()) if is_citation(lemma["name"]))
    return {lemma["name"]: lemma["statement"] for lemma in lemmas} | (certificate.hypotheses or {})


def cited_entries(certificate: Certificate) -> set[str]:
    """The ids of the entries that its own proof cites, and not just the proof of another that it holds."""
    own = [lemma for lemma in certificate.evidence.get("lemmas", ()) if not is_citation(lemma["name"])]
    return {name[1:-1] for name in cited_in({**certificate.evidence, "lemmas": own}) if is_citation(name)}
