"""The lemmas that any proof may cite by name: the certificates in this folder, and the kernel's classical facts."""

from functools import cache
from pathlib import Path

from ...kernel import FACTS, Certificate, Statement, limits, read_certificate, require

FOLDER = Path(__file__).parent

# A certificate lists those of these that it cites, under `facts`, whether they are proved here or are trusted.
NAMED = frozenset({"stirling series", "binomial below", "binomial above", "mills ratio", "normal quantile"})


@cache
def names() -> frozenset[str]:
    return frozenset({*FACTS, *(path.stem.replace("-", " ") for path in FOLDER.glob("*.json"))})


@cache
def certificate(name: str) -> Certificate:
    return read_certificate((FOLDER / f"{name.replace(' ', '-')}.json").read_text(encoding="utf-8"))


@cache
def statement(name: str) -> Statement:
    require(name in names(), f"{name!r} is neither an earlier lemma nor in the library")
    return limits.measured(lambda: Statement(FACTS.get(name) or certificate(name).statement, {}))[0]
