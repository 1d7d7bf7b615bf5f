"""A certificate's note is the one field that people may write in. What they add outlives every rewriting."""

import html
import json
import re
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from ..kernel import ExactcheckError, read_certificate
from .model import RECONSTRUCTED

_NOTE = re.compile(r'"note"\s*:\s*"?(.*?)"?,?\s*$', re.MULTILINE)
_EARLIER = "On an earlier statement: "


def note_in(text: str) -> str:
    """The note in a certificate file, even if whoever typed it repeated the key or broke the JSON."""
    try:
        notes = [value for key, value in json.loads(text, object_pairs_hook=list) if key == "note" and value]
    except (ValueError, TypeError, RecursionError):
        notes = _NOTE.findall(text) if text.rstrip().endswith("}") else []
    note = " ".join(note if isinstance(note, str) else json.dumps(note) for note in notes)
    return note.encode(errors="replace").decode()


def added(note: str, written: str) -> str:
    """What a note says beyond what exactcheck had written."""
    return " ".join(part.strip() for part in note.split(written, 1)).strip() if written else note


def carried(new: str, old: str, written: str) -> str:
    """The new certificate's text, with whatever was added to the old one's note."""
    if not (addition := added(note := note_in(old), written)):
        return new
    certificate = read_certificate(new)
    own = certificate.note or ""
    if own != written and own in addition:
        note = addition
    elif own != written or own not in note:
        note = f"{own} {addition}".lstrip()
    with suppress(ExactcheckError):
        before = read_certificate(old)
        fewer, more = sorted(({*before.definitions}, {*certificate.definitions}), key=len)  # lemmas may need more
        is_same = before.statement == certificate.statement and fewer <= more
        if not is_same and not addition.startswith(_EARLIER):
            note = f"{own} {_EARLIER}{addition}".lstrip()
    return new if note == own else replace(certificate, note=note).text()


def sentences_of(report: str) -> set[str]:
    """All that a claim file, of which this is the index.html, may have put into a note."""
    passages = [RECONSTRUCTED, *map(html.unescape, re.split("<[^>]*>| · ", report))]
    return {sentence.rstrip(".") for passage in passages for sentence in _sentences(" ".join(passage.split()))}


def opening(note: str, known: set[str]) -> str:
    """The first sentences of a note, as far as they are known."""
    return " ".join(takewhile(lambda s: s.endswith((".", "?", "!")) and s.rstrip(".") in known, _sentences(note)))


def _sentences(text: str) -> list[str]:
    return re.split("(?<=[.?!]) ", text)
