"""The certificate file: its fields, and reading and writing them. Nothing here checks a proof."""

import json
from dataclasses import MISSING, dataclass, fields
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any, Literal, NoReturn

from . import limits
from .errors import LimitExceeded, Rejected, are_texts, require

FORMAT, EXPANDED_FORMAT = "exactcheck/1", "exactcheck-expanded/1"

Json = dict[str, Any]
Verdict = Literal["proved", "conditional", "refuted"]


@dataclass(frozen=True, kw_only=True)
class Certificate:
    """The fields in order. `sides`, `undefined` and `cases` only describe, and nobody checks the note."""

    format: str = FORMAT
    statement: str
    definitions: list[str]  # those in use
    verdict: Verdict
    hypotheses: dict[str, str] | None = None  # conditional: the statements that the proof may assume, by name
    sweep: dict[str, str] | None = None
    threshold: str | None = None  # eventually: the formula holds from here on
    least: bool | None = None  # eventually: and fails just before
    counterexample: dict[str, str] | None = None  # closed terms; for a least threshold, the integer before it
    sides: list[dict[str, str]] | None = None  # each failing "comparison" there, with its "left" and "right" values
    undefined: str | None = None  # or the subterm that is undefined there
    fails_at: dict[str, str] | None = None  # a refuted eventually fails at the "term" in m, for every m "from" here on
    example: dict[str, str] | None = None  # a point that meets the domains and the where of a proved forall
    cases: str | None = None  # the number of cases enumerated
    facts: list[str] | None = None  # the names of the classical facts used
    note: str | None = None
    evidence: Json

    def text(self) -> str:
        present = {name: value for name, value in vars(self).items() if value is not None}
        with limits.budget():
            return json.dumps(present, indent=1, ensure_ascii=False) + "\n"


def read_certificate(text: str) -> Certificate:
    """The fields of a certificate file, unchecked."""
    limits.FILE_BYTES.check(len(text))
    try:
        with limits.budget():
            data = _decoder().decode(text)
    except (ValueError, LimitExceeded) as error:
        raise Rejected(f"not readable as JSON: {error}") from None
    require(isinstance(data, dict) and data.get("format") in (FORMAT, EXPANDED_FORMAT), f'the format is not "{FORMAT}"')
    defaults = {field.name: field.default for field in fields(Certificate)}
    for name, value in (defaults | data).items():
        require(name in defaults, f"unknown field {name!r}")
        require(value is not MISSING, f"the field {name!r} is missing")
    draft = Certificate(**data)
    require(isinstance(draft.statement, str), "the statement is not a text")
    require(are_texts(draft.definitions, list), "the definitions are not texts")
    require(are_texts(draft.sweep or {}, dict), "the sweep values are not texts")
    require(are_texts(draft.hypotheses or {}, dict), "the hypotheses are not texts")
    require(isinstance(draft.note, str | None), "the note is not a text")
    return draft


def _decoder() -> json.JSONDecoder:
    """With the scanner that is written in Python: the depth that the one in C allows differs between versions."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_no_float, parse_constant=_no_float)
    decoder.scan_once = py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    data = dict(pairs)
    require(len(data) == len(pairs), "a key stands twice in one object")
    return data


def _no_float(text: str) -> NoReturn:
    raise Rejected(f"a certificate holds no float, but here is {text}")
