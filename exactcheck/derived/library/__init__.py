"""The lemmas that any proof may cite by name: the certificates in this folder, and the kernel's classical facts."""

from functools import cache
from pathlib import Path
from typing import Any

from ...kernel import FACTS, Certificate, Statement, limits, read_certificate, require

FOLDER = Path(__file__).parent

# A certificate lists those of these that it cites, under `facts`, whether they are proved here or are trusted.
NAMED = frozenset({"stirling series", "binomial below", "binomial above", "mills ratio", "normal quantile"})


@cache
def names() -> frozenset[str]:
    return frozenset({*FACTS, *(file.stem.replace("-", " ") for file in FOLDER.glob("*.json"))})


def path(name: str) -> Path:
    return FOLDER / f"{name.replace(' ', '-')}.json"


@cache
def certificate(name: str) -> Certificate:
    return read_certificate(path(name).read_text(encoding="utf-8"))


@cache
def statement(name: str) -> Statement:
    require(name in names(), f"{name!r} is neither an earlier lemma nor in the library")
    return limits.measured(lambda: Statement(FACTS.get(name) or certificate(name).statement, {}))[0]


def cited_in(evidence: Any) -> set[str]:
    """The names that the `lemma` steps anywhere in it give."""
    names, pending = set(), [evidence]
    while pending:
        if isinstance(part := pending.pop(), dict):
            names |= {part["name"]} if part.get("rule") == "lemma" else set()
            pending.extend(part.values())
        elif isinstance(part, list):
            pending.extend(part)
    return names


def cited_by(proved: Certificate) -> set[str]:
    """What it takes from here. A lemma of its own hides one of the same name."""
    own = {lemma["name"] for lemma in proved.evidence.get("lemmas", ()) if isinstance(lemma, dict)}
    return cited_in(proved.evidence) - own - set(proved.hypotheses or ()) | set(proved.facts or ())
