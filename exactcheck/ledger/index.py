"""A set's index.json. It lists every entry, so that a missing or swapped certificate is noticed."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..kernel import Certificate, InputError, Json
from .disk import read_text
from .model import Entry, Outcome, Run, label

NAME = "index.json"
FORMAT = "exactcheck-index/1"


def summary(certificate: Certificate) -> Json:
    """What the index says of a certificate. The digest covers all that it asserts, and none of its evidence."""
    shown: Json = {
        "statement": certificate.statement,
        "verdict": certificate.verdict,
        "threshold": certificate.threshold,
    }
    shown |= {"hypotheses": certificate.hypotheses} if certificate.hypotheses else {}
    asserted = json.dumps([shown, certificate.definitions, certificate.sweep, certificate.least], sort_keys=True)
    return {**shown, "digest": hashlib.sha256(asserted.encode()).hexdigest()[:32]}


def of_run(run: Run, origin: str, pages: Iterable[str], report: str) -> str:
    """`report` is a digest of the pages and of all that they were made from."""
    entries = [_entry(run.file.entries[id], outcomes) for id, outcomes in run.outcomes.items()]
    return _text(
        name=run.file.name, title=run.file.title, origin=origin, pages=list(pages), report=report, entries=entries
    )


def of_sets(folders: Iterable[str], pages: Iterable[str]) -> str:
    """The index of a folder that holds several sets."""
    return _text(sets=list(folders), pages=list(pages))


def _entry(entry: Entry, outcomes: list[Outcome]) -> Json:
    note = {"note": entry.tasks[0].note} if entry.tasks and entry.tasks[0].note else {}
    return {"id": entry.id, "kind": entry.kind, **note, "results": [_result(outcome) for outcome in outcomes]}


def _result(outcome: Outcome) -> Json:
    found: Json = {"statement": outcome.statement, "verdict": "unknown"}
    if outcome.searched:
        found |= {"searched": outcome.searched, "reason": outcome.reason, "diagnosis": outcome.diagnosis}
    if outcome.certificate:
        found = {**summary(outcome.certificate), "file": outcome.task.file}
    result = {"at": label(outcome.task.sweep), **found, "surprise": outcome.surprise}
    return {key: value for key, value in result.items() if value}


def _text(**fields: object) -> str:
    return json.dumps({"format": FORMAT, **fields}, indent=1, ensure_ascii=False) + "\n"


@dataclass(frozen=True)
class Loose:
    """A claim that the run left unknown, or that came out otherwise than expected. No certificate shows that."""

    id: str
    at: str  # the values of its sweep
    statement: str
    verdict: str
    surprise: str | None


@dataclass(frozen=True)
class Index:
    name: str = ""
    title: str = ""
    ids: frozenset[str] = frozenset()
    certificates: dict[str, Json] = field(default_factory=dict)  # each file's name, with what the index says of it
    pages: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()
    origin: str = ""  # see `ownership`; an index from before 0.3.0 has none, and no notes or surprises either
    notes: dict[str, str] = field(default_factory=dict)  # what the claim file put into each certificate's note
    loose: tuple[Loose, ...] = ()
    unknowns: dict[str, Json] = field(default_factory=dict)  # the results of vain searches, by their fingerprints
    report: str = ""

    def agrees_with(self, name: str, certificate: Certificate) -> bool:
        return all(self.certificates[name].get(key) == value for key, value in summary(certificate).items())


def read_index(folder: Path) -> Index:
    text = read_text(folder / NAME)
    try:
        data = json.loads(text)
        if data["format"] != FORMAT:
            raise ValueError
        pages = tuple(map(_file_name, data["pages"]))
        if "sets" in data:
            return Index(pages=pages, sets=tuple(map(_file_name, data["sets"])))
        results = [(entry, result) for entry in data["entries"] for result in entry["results"]]
        decided = [(entry, result) for entry, result in results if result["verdict"] != "unknown"]
        files = {_file_name(result["file"]): result for _, result in decided}
        if len(files) != len(decided):
            raise ValueError
        notes = {result["file"]: str(entry.get("note", "")) for entry, result in decided}
        loose = tuple(
            Loose(entry["id"], result.get("at", ""), result["statement"], result["verdict"], result.get("surprise"))
            for entry, result in results
            if result["verdict"] == "unknown" or "surprise" in result
        )
        ids = frozenset(entry["id"] for entry in data["entries"])
        unknowns = {result["searched"]: result for _, result in results if _is_vain_search(result)}
        origin, report = str(data.get("origin", "")), str(data.get("report", ""))
        return Index(data["name"], data["title"], ids, files, pages, (), origin, notes, loose, unknowns, report)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError("not readable as the index of a set") from None


def _is_vain_search(result: Json) -> bool:
    """A record that is not as it was written is passed over, and the claim is searched again."""
    match result:
        case {
            "searched": str(),
            "statement": str(),
            "reason": str(),
            "diagnosis": {"samples": int(), "parts": [*parts]},
        }:
            return all(isinstance(part, dict) and part.keys() == {"statement", "verdict"} for part in parts)
    return False


def _file_name(name: str) -> str:
    """An index names only what lies directly in its own folder."""
    if Path(name).name != name or name.startswith(".") or not name.isprintable() or not name:
        raise ValueError
    return name
