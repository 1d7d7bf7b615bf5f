"""The folder that holds a set: its certificates, its pages and its index.

The set changes only once everything new is safely on disk. Until then finished certificates wait in a hidden folder,
where an interrupted run leaves them for the next. A file that exactcheck did not write is never replaced or removed.
"""

import hashlib
import json
import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from ..kernel import ExactcheckError, InputError, limits
from ..kernel.certificate import read_certificate
from . import index
from .disk import DRAFTS, read_text, replacing, reporting, writing_in
from .model import ClaimFile

PENDING = ".exactcheck-pending"
_OPENING = re.compile(r'\s*\{\s*"format"\s*:\s*"([^"]*)')
_STUB = '{\n "format": "exactcheck-index'  # a file that is cut off within this holds nothing to lose
_SEAL = "<!-- Written by exactcheck, which replaces this file only while it is unedited. {} -->\n"


def sealed(page: str) -> str:
    """The page with a last line by which exactcheck knows it again, and knows that nobody has edited it."""
    body = re.sub(r"\r\n?", "\n", page).rstrip("\n") + "\n\n"
    return body + _SEAL.format(hashlib.sha256(body.encode()).hexdigest()[:32])


def is_ours(text: str) -> bool:
    """Whether this is one of our JSON files, perhaps damaged, or an unedited page."""
    return _format(text).startswith(("exactcheck/", "exactcheck-index/")) or text == sealed(text.rpartition("<!--")[0])


def _format(text: str) -> str:
    """What a JSON file, perhaps cut short, says that it is. One that only quotes a certificate says nothing."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return opening[1] if (opening := _OPENING.match(text)) else str(json.loads(text)["format"])
    return ""


def text_at(path: Path) -> str | None:
    """The text of a regular file, if there is one."""
    with suppress(InputError, OSError):
        if path.is_file() and not path.is_symlink():
            return read_text(path)
    return None


def require_replaceable(path: Path) -> None:
    if os.path.lexists(path) and ((text := text_at(path)) is None or not (_STUB.startswith(text) or is_ours(text))):
        raise InputError(f"{path} is in the way, and is not as exactcheck wrote it: move it, or write elsewhere")


def require_savable(path: Path) -> None:
    """Refuse, before any work is done, a path at which one certificate could not be written."""
    if os.path.isdir(path):
        raise InputError(f"the folder {path} is in the way: name a file, such as {path / 'claim.json'}")
    require_replaceable(path)
    if (text := text_at(path)) and not _format(text).startswith("exactcheck/"):
        raise InputError(f"{path} is in the way, and is no certificate: move it, or write elsewhere")
    folder = next(filter(os.path.lexists, path.parents), path.parent)
    if not (os.path.isdir(folder) and os.access(folder, os.W_OK)):
        raise InputError(f"cannot write {path}: {folder} is not a folder in which you may write")


def save(path: Path, text: str) -> None:
    """Write one certificate, atomically."""
    require_savable(path)
    with reporting(f"write {path}"):
        limits.FILE_BYTES.check(len(text.encode()))  # or nobody could verify it
    with writing_in(path.parent), replacing({path: text}, path.parent):
        require_savable(path)


def listing(folder: Path) -> index.Index:
    """The folder's index; an empty one if it has none that can be read."""
    with suppress(InputError):
        if os.path.isfile(folder / index.NAME):
            return index.read_index(folder)
    return index.Index()


class Store:
    def __init__(self, folder: Path, file: ClaimFile | None = None) -> None:
        """For the set of this claim file; without one, for the folder above several sets."""
        self.folder, self.file = folder, file
        self._pending = folder / PENDING

    def reserve(self, names: Iterable[str]) -> index.Index:
        """Refuse a folder in which these files could not be written, or return its present index."""
        if os.path.lexists(self.folder) and not os.path.isdir(self.folder):
            raise InputError(f"{self.folder} is not a folder")
        if (old := listing(self.folder)).ids and not self._is_same_file(old):
            raise InputError(
                f"{self.folder} holds the certificates of another claim file ({old.title!r}): choose another folder"
            )
        if os.path.islink(self._pending):
            require_replaceable(self._pending)
        for name in [index.NAME, *names]:
            require_replaceable(self.folder / name)
        return old

    def _is_same_file(self, old: index.Index) -> bool:
        """A claim file may change its name, its title or all its ids, and keep its folder; but not two of them."""
        if not (file := self.file):
            return False
        return (old.name == file.name) + (old.title == file.title) + (not old.ids.isdisjoint(file.entries)) >= 2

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

        An earlier certificate of a claim that timed out leaves the set, but waits for the next run.
        """
        with writing_in(self.folder):
            old = self.reserve(texts)  # again, since another run may have written here meanwhile
            for name in unfinished:
                for text in self.stored(name)[:1]:
                    self._set_aside(name, text)
            # The index goes first, so that wherever a run is killed, the next finds every file of ours listed.
            wanted = {self.folder / name: text for name, text in {index.NAME: new_index, **texts}.items()}
            stale = [name for name in [*old.certificates, *old.pages] if name not in texts]
            gone = set(map(str.lower, stale))  # where case is ignored, removing A.json removes a.json
            changed = {path: new for path, new in wanted.items() if path.name.lower() in gone or text_at(path) != new}
            if changed:
                self._pending.mkdir(exist_ok=True)
            with replacing(changed, self._pending):
                for name in stale:
                    if self._is_as_listed(name, old):
                        (self.folder / name).unlink()
            self._clear_pending(but=unfinished)

    def _waiting(self, name: str) -> Path:
        return self._pending / f"{name}.pending"

    def _set_aside(self, name: str, text: str) -> None:
        self._pending.mkdir(exist_ok=True)
        self._waiting(name).unlink(missing_ok=True)
        self._waiting(name).write_bytes(text.encode())

    def _clear_pending(self, but: Collection[str]) -> None:
        with suppress(OSError):
            for path in {*self._pending.glob("*.pending"), *self._pending.glob(DRAFTS)} - {*map(self._waiting, but)}:
                path.unlink()
            self._pending.rmdir()

    def _is_as_listed(self, name: str, old: index.Index) -> bool:
        text = text_at(self.folder / name) or ""
        if name in old.pages:
            return not name.endswith(".json") and is_ours(text)
        try:
            return old.agrees_with(name, read_certificate(text))
        except ExactcheckError:
            return False
