"""The folder that holds a set: its certificates, its pages and its index.

The set changes only once everything new is safely on disk. Until then finished certificates wait in a hidden folder,
where an interrupted run leaves them for the next. A file that exactcheck did not write is never replaced or removed.
Nor is another claim file's (`ownership`), or what somebody has added to a note (`notes`).
"""

import hashlib
import json
import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from ..kernel import EXPANDED_FORMAT, InputError, limits
from . import index, notes, ownership
from .disk import DRAFTS, replacing, reporting, text_at, writing_in
from .model import ClaimFile

PENDING = ".exactcheck-pending"
_FORMATS = ("exactcheck/", "exactcheck-index/", "exactcheck-expanded/")
_OPENING = re.compile(r'\s*\{\s*"format"\s*:\s*"([^"]*)')
_STUB = '{\n "format": "exactcheck-index'  # a file that is cut off within this holds nothing to lose
_SEAL = "<!-- Written by exactcheck, which replaces this file only while it is unedited. {} -->\n"


def sealed(page: str) -> str:
    """The page with a last line by which exactcheck knows it again, and knows that nobody has edited it."""
    body = re.sub(r"\r\n?", "\n", page).rstrip("\n") + "\n\n"
    return body + _SEAL.format(hashlib.sha256(body.encode()).hexdigest()[:32])


def is_ours(text: str) -> bool:
    """Whether this is one of our JSON files, perhaps damaged, or an unedited page."""
    return _format(text).startswith(_FORMATS) or text == sealed(text.rpartition("<!--")[0])


def _format(text: str) -> str:
    """What a JSON file, perhaps cut short, says that it is. One that only quotes a certificate says nothing."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return opening[1] if (opening := _OPENING.match(text)) else str(json.loads(text)["format"])
    return ""


def require_replaceable(path: Path) -> None:
    if os.path.lexists(path) and ((text := text_at(path)) is None or not (_STUB.startswith(text) or is_ours(text))):
        raise InputError(f"{path} is in the way, and is not as exactcheck wrote it: move it, or write elsewhere")


def require_savable(path: Path, format: str = "") -> None:
    """Refuse, before any work is done, a path at which one certificate could not be written.

    An expanded proof replaces only an expanded proof, and a short certificate only a short one.
    """
    opening, kind = (format, "expanded proof") if format == EXPANDED_FORMAT else ("exactcheck/", "certificate")
    if os.path.isdir(path):
        raise InputError(f"the folder {path} is in the way: name a file, such as {path / 'claim.json'}")
    require_replaceable(path)
    if (text := text_at(path)) and not _format(text).startswith(opening):
        raise InputError(f"{path} is in the way, and is no {kind}: move it, or write elsewhere")
    folder = next(filter(os.path.lexists, path.parents), path.parent)
    if not (os.path.isdir(folder) and os.access(folder, os.W_OK)):
        raise InputError(f"cannot write {path}: {folder} is not a folder in which you may write")


def save(path: Path, text: str) -> None:
    """Write one certificate, atomically."""
    require_savable(path, _format(text))
    text = notes.carried(text, text_at(path) or "", written="")
    with reporting(f"write {path}"):
        limits.FILE_BYTES.check(len(text.encode()))  # or nobody could verify it
    with writing_in(path.parent), replacing({path: text}, path.parent):
        require_savable(path, _format(text))


def listing(folder: Path) -> index.Index:
    """The folder's index; an empty one if it has none that can be read."""
    with suppress(InputError):
        if os.path.isfile(folder / index.NAME):
            return index.read_index(folder)
    return index.Index()


class Store:
    def __init__(self, folder: Path, file: ClaimFile | None = None, replace: bool = False) -> None:
        """For the set of this claim file; without one, for the folder above several sets.

        With `replace`, the user has said that whatever set is there counts as this file's.
        """
        self.folder, self.file, self._replace = folder, file, replace
        self.origin = ownership.origin(file, folder) if file else ""
        self._pending = folder / PENDING
        self._suffix = (
            f".{hashlib.sha256(self.origin.encode()).hexdigest()[:8]}.pending"  # each file's work waits apart
        )

    def reserve(self, names: Iterable[str]) -> index.Index:
        """Refuse a folder in which these files could not be written, or return its present index."""
        if os.path.lexists(self.folder) and not os.path.isdir(self.folder):
            raise InputError(f"{self.folder} is not a folder")
        old = listing(self.folder)
        has_report = is_ours(text_at(self.folder / "index.html") or "")
        if old.sets if self.file else (old.ids or has_report):
            raise InputError(f"{self.folder} holds the certificates of another claim file: choose another folder")
        if self.file and not self._replace:
            ownership.require_owner(self.file, self.folder, old, has_report)
            self._require_no_stray(self.file, old)
        if os.path.islink(self._pending):
            require_replaceable(self._pending)
        for name in [index.NAME, *names]:
            require_replaceable(self.folder / name)
        return old

    def _require_no_stray(self, file: ClaimFile, old: index.Index) -> None:
        """A certificate that the index does not list was put there by somebody else."""
        listed = set(map(str.lower, old.certificates))
        for task in file.tasks:
            stray = task.file.lower() not in listed and ownership.certificate_at(self.folder / task.file)
            if stray and not ownership.is_of(task, stray):
                raise InputError(
                    f"{self.folder / task.file} is in the way, and is the certificate of another claim: "
                    "move it, or write elsewhere"
                )

    def stored(self, name: str) -> list[str]:
        """The certificates under this name that earlier runs left, finished or interrupted. They are unchecked."""
        return [text for path in (self._waiting(name), self.folder / name) if (text := text_at(path))]

    def keep(self, name: str, text: str) -> None:
        """Set a finished certificate aside. A torn write does no harm here, since it would not be accepted again."""
        if text not in self.stored(name):
            with writing_in(self.folder):
                self._set_aside(name, text)

    def commit(self, new_index: str, texts: dict[str, str], unfinished: Collection[str] = ()) -> None:
        """Make the folder hold these files, and no stale one of ours.

        An earlier certificate of a claim that timed out leaves the set, but waits for the next run. A stale one with an
        added note leaves the set too, but stays in the folder.
        """
        with writing_in(self.folder):
            old = self.reserve(texts)  # again, since another run may have written here meanwhile
            for name in unfinished:
                for text in self.stored(name)[:1]:
                    self._set_aside(name, text)
            annotated = self._annotated(old, [name for name in {*old.certificates, *texts} if name.endswith(".json")])
            texts = {
                name: notes.carried(text, *annotated[name]) if name in annotated else text
                for name, text in texts.items()
            }
            # The index goes first, so that wherever a run is killed, the next finds every file of ours listed.
            wanted = {self.folder / name: text for name, text in {index.NAME: new_index, **texts}.items()}
            stale = [name for name in [*old.certificates, *old.pages] if name not in texts and name not in annotated]
            gone = set(map(str.lower, stale))  # where case is ignored, removing A.json removes a.json
            changed = {path: new for path, new in wanted.items() if path.name.lower() in gone or text_at(path) != new}
            if changed:
                self._pending.mkdir(exist_ok=True)
            with replacing(changed, self._pending):
                for name in stale:
                    if self._is_as_listed(name, old):
                        (self.folder / name).unlink()
            self._clear_pending(but=unfinished)

    def _annotated(self, old: index.Index, names: Iterable[str]) -> dict[str, tuple[str, str]]:
        """Of each certificate with an added note, its text and the note that it was written with.

        Where the index does not record that note, the old report has the claim file's own sentences.
        """
        known = set() if old.origin else notes.sentences_of(text_at(self.folder / "index.html") or "")
        found = {}
        for name in names:
            note = notes.note_in(text := text_at(self.folder / name) or "")
            if notes.added(note, written := old.notes.get(name) or notes.opening(note, known)):
                found[name] = text, written
        return found

    def _waiting(self, name: str) -> Path:
        return self._pending / f"{name}{self._suffix}"

    def _set_aside(self, name: str, text: str) -> None:
        self._pending.mkdir(exist_ok=True)
        self._waiting(name).unlink(missing_ok=True)
        self._waiting(name).write_bytes(text.encode())

    def _clear_pending(self, but: Collection[str]) -> None:
        with suppress(OSError):
            own = {*self._pending.glob(f"*{self._suffix}"), *self._pending.glob(DRAFTS)}
            for path in own - {*map(self._waiting, but)}:
                path.unlink()
            self._pending.rmdir()

    def _is_as_listed(self, name: str, old: index.Index) -> bool:
        if name in old.pages:
            return not name.endswith(".json") and is_ours(text_at(self.folder / name) or "")
        certificate = ownership.certificate_at(self.folder / name)
        return certificate is not None and old.agrees_with(name, certificate)
