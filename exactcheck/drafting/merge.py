"""The three-way merge of a new draft into a claim file.

An entry's `origin` holds a digest of what the entry is known by in the paper, and one of each value as it was drafted.
The table [draft] lists the former, so that an entry which its owner has deleted does not come back.
"""

import json
from collections import Counter
from hashlib import sha256
from itertools import count
from typing import Any

from ..kernel import InputError
from ..latex.paper.entries import Entry
from ..ledger.fields import Fields, as_list
from .sections import Section

_READING = ("latex", "for", "let")
_KEYS = ("kind", "title", "place", "note", *_READING, "uses")
_LINKS = ("uses", "repairs", "same_fault_as", "refutes", "about")
_OWN_READING = {"latex", "statement", "expect"}  # an entry with such an edit is not rewritten from the paper
_GONE = "(no longer in the paper)"


def _digest(value: object, length: int = 4) -> str:
    return sha256(json.dumps(value or "").encode()).hexdigest()[:length]


def _values(entry: Entry) -> dict[str, Any]:
    kind = "" if entry.kind == "step" else entry.kind
    found = kind, entry.title, entry.place, entry.note, entry.latex, entry.declared, entry.definitions, entry.uses
    return dict(zip(_KEYS, found, strict=True))


def _origin(section: Section) -> tuple[str, dict[str, str]]:
    identity, _, digests = str(section.values.get("origin", "")).partition("-")
    return identity, {key: digests[4 * i : 4 * i + 4] for i, key in enumerate(_KEYS)}


def _edited(section: Section) -> set[str]:
    """The keys that the owner has changed, added or deleted, and "#" for a comment."""
    values, base = section.values, _origin(section)[1]
    edited = {key for key in _KEYS if _digest(values.get(key)) != base[key]}
    edited |= values.keys() - {*_KEYS, "id", "drafted", "todo", "origin"}
    return edited | {
        key for key, truth in (("drafted", not values.get("drafted")), ("#", section.has_comment)) if truth
    }


def _has_changed(section: Section, entry: Entry) -> bool:
    """Whether the paper now gives another reading than it did."""
    base, values = _origin(section)[1], _values(entry)
    return any(_digest(values[key]) != base[key] for key in _READING)


def merge(sections: list[Section], entries: list[Entry], paper: str) -> list[str]:
    """Change the sections in place. Gives the ids that the paper no longer has, and that are kept."""
    if not (record := next((section for section in sections if section.name == "draft"), None)):
        sections.append(record := Section("draft", "# What was drafted last. Leave it as it is.\n[draft]\n"))
    last, seen, identities = Fields(record.values), Counter[str](), {}
    for entry in entries:
        seen[entry.anchor] += 1
        identities[entry] = _digest([entry.anchor, seen[entry.anchor]], 8)
    known = set(last.text("origins").split())
    if known and known.isdisjoint(identities.values()) and (len(known) > 3 or last.text("paper") != paper):
        raise InputError(f"it is the draft of another paper, {last.text('paper')}; choose another file with --out")
    matched = _match(sections, identities, known)
    _write(matched, identities)
    record.update({"paper": paper, "origins": " ".join(identities.values())})
    return _retire(sections, {section for section in sections if _origin(section)[0]} - set(matched.values()))


def _match(sections: list[Section], identities: dict[Entry, str], known: set[str]) -> dict[Entry, Section]:
    """The section of each entry that was not deleted. A formula that has changed takes over that of its id."""
    claims = [section for section in sections if section.name == "claim"]
    by_identity = {identity: section for section in reversed(claims) if (identity := _origin(section)[0])}
    vacant = {by_identity[lost].values["id"]: by_identity[lost] for lost in by_identity.keys() - identities.values()}
    taken, matched = {str(section.values["id"]) for section in claims}, dict[Entry, Section]()
    for entry, identity in identities.items():
        if identity in known and identity not in by_identity:
            continue
        section = by_identity.get(identity) or vacant.pop(entry.id, None)
        if not section or _has_changed(section, entry) and _edited(section) & _OWN_READING:
            taken.add(id := next(id for n in count(1) if (id := entry.id + f"-{n}" * (n > 1)) not in taken))
            section = Section("claim", "[[claim]]\n")
            section.update({"id": id})
            sections.insert(sections.index(next(reversed(matched.values()), sections[0])) + 1, section)
        matched[entry] = section
    return matched


def _write(matched: dict[Entry, Section], identities: dict[Entry, str]) -> None:
    """An edited value stays. A reading that has changed must be confirmed again."""
    ids = {entry.id: section.values["id"] for entry, section in matched.items()}
    new = {ids[entry.id] for entry, section in matched.items() if not _origin(section)[0]}
    for entry, section in matched.items():
        values = _values(entry) | {"uses": [ids[id] for id in entry.uses if id in ids]}
        edited = set() if ids[entry.id] in new else _edited(section)
        changes = {key: value for key, value in values.items() if key not in edited}
        if "uses" in edited and (added := [id for id in values["uses"] if id in new]):
            changes["uses"] = [*as_list(section.values.get("uses", [])), *added]
        if _has_changed(section, entry):
            changes["drafted"] = True
        section.update(changes | {"origin": f"{identities[entry]}-{''.join(map(_digest, values.values()))}"})


def _retire(sections: list[Section], lost: set[Section]) -> list[str]:
    """An entry that the paper no longer has is dropped, unless it was edited or something that stays names it."""
    dropped = {section for section in lost if not _edited(section)}
    while dropped:
        staying = [section.values for section in sections if section not in dropped]
        named = [id for values in staying for key in _LINKS for id in as_list(values.get(key, []))]
        if not (needed := {section for section in dropped if section.values["id"] in named}):
            break
        dropped -= needed
    sections[:] = [section for section in sections if section not in dropped]
    kept = [section for section in sections if section in lost]
    for section in kept:
        section.update({"place": f"{section.values.get('place', '')} {_GONE}".strip(), "origin": ""})
    return [str(section.values["id"]) for section in kept]
