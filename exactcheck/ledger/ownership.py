"""Whose set a folder holds. Names, titles and ids do not tell, since two claim files may share them all.

An index therefore records its origin: the way from its folder to its claim file. That stays the same wherever a project
is checked out. Any other claim file may take the folder only if nothing would be lost, or on the user's word.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from ..kernel import Certificate, Claim, ExactcheckError, InputError, read_certificate
from .disk import text_at, writable
from .index import NAME, Index
from .model import ClaimFile, Task

PAPERS = Path(__file__).resolve().parents[1] / "papers"


def origin(file: ClaimFile, folder: Path) -> str:
    """A way through the root would spell out a path of this machine, so it is given by its digest."""
    path, start = file.path, Path(os.path.realpath(folder))
    if path.parent == PAPERS:
        return f"exactcheck:{path.name}"
    if path.parts[:2] != start.parts[:2]:
        return f"sha256:{hashlib.sha256(os.fsencode(path)).hexdigest()[:32]}"
    return writable(Path(os.path.relpath(path, start)).as_posix())


def require_owner(file: ClaimFile, folder: Path, old: Index, has_report: bool) -> None:
    """Refuse a folder whose set may be that of another claim file."""
    if not old.ids:
        if not has_report or _restates(file, [path for path in folder.glob("*.json") if path.name != NAME]):
            return
        doubt = "a set without a readable index, which may be that of another claim file"
    elif _has_written(file, folder, old):
        return
    elif old.origin != origin(file, folder) and os.path.isfile(other := os.path.realpath(folder) / Path(old.origin)):
        doubt = f"the set of another claim file, {os.path.normpath(other)}"
    elif _is_continued(file, old) and _restates(file, [folder / name for name in old.certificates]):
        return
    else:
        doubt = f"a set ({old.title!r}) that may be that of another claim file"
    raise InputError(
        f"{folder} holds {doubt}. Choose another folder with --out; or, if that set is this file's own or may go, "
        "run once with --replace"
    )


def _has_written(file: ClaimFile, folder: Path, old: Index) -> bool:
    """A file with another title and none of the old ids is a new one, even at the old place."""
    if not old.origin:  # written before 0.3.0
        return file.path.parent == PAPERS and (old.name, old.title) == (file.name, file.title)
    return old.origin == origin(file, folder) and (old.title == file.title or not old.ids.isdisjoint(file.entries))


def _is_continued(file: ClaimFile, old: Index) -> bool:
    """Whether the file has the set's title, or like it none, and all its entries."""
    return (old.title == file.title or (old.title, file.title) == (old.name, file.name)) and old.ids <= {*file.entries}


def _restates(file: ClaimFile, paths: list[Path]) -> bool:
    """Whether there are certificates here, and the file makes the claim of each under the same name."""
    tasks = {task.file: task for task in file.tasks}
    held = {path.name: certificate for path in paths if (certificate := certificate_at(path))}
    return bool(held) and all(name in tasks and is_of(tasks[name], held[name]) for name in held)


def certificate_at(path: Path) -> Certificate | None:
    """Unchecked."""
    with suppress(ExactcheckError):
        return read_certificate(text_at(path) or "")
    return None


def is_of(task: Task, certificate: Certificate) -> bool:
    """Whether the certificate is about the task's claim. It may hold more definitions, for its lemmas."""
    with suppress(ExactcheckError):
        claim = Claim(task.statement, task.definitions, task.sweep)
        is_same = (certificate.statement, certificate.sweep or {}) == (claim.statement, claim.sweep)
        return is_same and {*claim.definitions} <= {*certificate.definitions}
    return False
