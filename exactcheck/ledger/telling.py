"""A verdict in a few plain lines, for the terminal, the Python prompt and pytest."""

import re
from collections.abc import Iterator, Sequence

from ..derived import Witnesses
from ..kernel import Certificate, Json
from .model import Outcome
from .undefined import heading, holds_where_defined, undefined_cause, undefined_term

_LONG_NUMBER = re.compile(r"[0-9]{61,}")


def shorten(text: str) -> str:
    """Cut the middle out of each huge number."""
    return _LONG_NUMBER.sub(lambda run: f"{run[0][:20]}...{run[0][-10:]} ({len(run[0]):,} digits)", text)


def assignments(values: dict[str, str]) -> str:
    return ", ".join(f"{name} = {term}" for name, term in values.items())


def told(
    statement: str,
    certificate: Certificate | None,
    reason: str | None = None,
    definitions: Sequence[str] = (),
    diagnosis: Json | None = None,
) -> list[str]:
    """The verdict with its statement, what the names in that stand for, and then the details."""
    lines = [f"for {assignments(certificate.sweep)}"] if certificate and certificate.sweep else []
    lines += (f"let {clipped(definition)}" for definition in definitions)
    lines += map(shorten, details(certificate) if certificate else doubts(reason, diagnosis))
    return [f"{heading(certificate)}: {statement}", *(f"  {line}" for line in lines)]


def surprise(outcome: Outcome) -> list[str]:
    lines = [
        outcome.statement,
        *map(
            shorten, details(outcome.certificate) if outcome.certificate else doubts(outcome.reason, outcome.diagnosis)
        ),
    ]
    opening = "undefined: " if outcome.heading == "undefined" else ""
    return [shorten(f"{opening}{outcome.task.name}: {outcome.surprise}"), *(f"  {line}" for line in lines)]


def details(certificate: Certificate) -> Iterator[str]:
    yield from (f"assuming {name}: {clipped(text)}" for name, text in (certificate.hypotheses or {}).items())
    if certificate.threshold:
        least = "the least such threshold" if certificate.least else "not shown to be the least threshold"
        yield f"holds from {certificate.threshold} on, {least}"
    if certificate.fails_at:
        yield f"fails at {certificate.fails_at['term']} for every m from {certificate.fails_at['from']} on"
    if certificate.counterexample:
        where = "just before that, it fails at" if certificate.threshold else "fails at"
        yield f"{where} {assignments(certificate.counterexample)}"
    if parts := Witnesses(certificate).sentence():
        opening = "there it " if certificate.counterexample and certificate.verdict == "refuted" else ""
        yield clipped(opening + "".join(part if isinstance(part, str) else part.text for part in parts))
    for side in certificate.sides or []:
        yield f"false: {side['comparison']}" + (f", at {side['at']}" if "at" in side else "")
        yield f"  left:  {side['left']}"
        yield f"  right: {side['right']}"
    if term := undefined_term(certificate):
        yield f"{term} is undefined" + (f": {cause}" if (cause := undefined_cause(certificate)) else "")
        if holds_where_defined(certificate):
            yield "it holds wherever it is defined"


def doubts(reason: str | None, diagnosis: Json | None) -> Iterator[str]:
    """What is known of an unknown."""
    yield str(reason)
    if not diagnosis:
        return
    for part in diagnosis["parts"] if len(diagnosis["parts"]) > 1 else ():
        yield f"{'proved:' if part['verdict'] == 'proved' else 'open:':7} {clipped(str(part['statement']))}"
    if count := diagnosis["samples"]:
        least = f"; the least slack was {diagnosis['least_slack']}" if "least_slack" in diagnosis else ""
        yield f"no failure at {count:,} sampled point{'s' * (count > 1)}, which proves nothing{least}"
    if "next_step" in diagnosis:
        yield f"next: {diagnosis['next_step']}"


def clipped(text: str) -> str:
    """The start of a text that would fill the screen, such as a table."""
    return text if len(text) <= 600 else f"{text[:200]} ... ({len(text):,} characters)"
