"""The statements that a claim is given by other entries: offering them, and keeping only those that the proof needs."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ..derived import by_role, citations, library
from ..kernel import Certificate, ExactcheckError, Json, Statement, limits, obligations
from .core.context import Hints, Search
from .tactics.outline.lines import all_lines, read_outline

_BRIEFLY = 0.05  # of the effort


def attempts(hints: Hints) -> Iterator[tuple[Hints, float]]:
    """The hints to search with in turn, each with its share of the effort.

    Lemmas can lead search astray, so they are tried only briefly before it has failed without them. Hypotheses come
    last. An outline that cites an entry says for itself what is needed.
    """
    proved = tuple(given for given in hints.given if not given.hypotheses)
    choices = [(proved, _BRIEFLY if proved else 1), ((), 1), (proved, 1), (hints.given, 1)]
    choices = choices[-1:] if hints.outline else choices
    placed = {citations.citation(line.name) for line in all_lines(read_outline(hints.outline)) if line.word == "use"}
    names = [each.name for each in hints.given]
    for place, (given, share) in enumerate(choices):
        if (given, share) not in choices[:place]:
            offered = tuple(each.name for each in given if placed.isdisjoint(names))
            yield replace(hints, given=given, offered=offered), share


def take_given(search: Search) -> None:
    """Make all that is given citable. The kernel checks it with the rest of the certificate."""
    for given in search.hints.given:
        for name, text in given.hypotheses.items():
            search.driver.lemmas[name] = Statement(text, search.claim.scope)
        for lemma in given.lemmas:
            if lemma["name"] not in search.driver.lemmas:
                search.driver.lemmas[lemma["name"]] = Statement(lemma["statement"], search.claim.scope)
                search.lemmas.append(lemma)


def hypotheses_in(search: Search, evidence: Json) -> dict[str, str] | None:
    cited = library.cited_in(evidence)
    offered = (pair for given in search.hints.given for pair in given.hypotheses.items())
    return {name: text for name, text in offered if name in cited} or None


def pruned(search: Search, draft: Certificate) -> Json:
    """The evidence without the instances of each entry that it holds up without."""
    with limits.budget():
        evidence, goals = draft.evidence, by_role(obligations(search.claim.parsed, draft)[0])["proof"]
    for given in sorted(search.hints.given, key=lambda given: not given.hypotheses):
        if (proof := _without(evidence["proof"], given.name)) != evidence["proof"]:
            with suppress(ExactcheckError), limits.budget():
                search.driver.close(goals[0], proof)
                evidence = {**evidence, "proof": proof}
    return evidence


def _without(step: Json, name: str) -> Json:
    if step["rule"] == "lemma" and step["name"] == name and "instances" in step:
        rest = _without(step["then"][0], name)
        lets = step.get("let", []) + rest.get("let", [])
        return {**rest, "let": lets} if lets else rest
    if "each" in step:
        return {**step, "each": _without(step["each"], name)}
    return {**step, "then": [_without(below, name) for below in step["then"]]} if "then" in step else step
