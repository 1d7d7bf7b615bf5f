"""Replaying certificate files and folders without any search, and holding each set to its index."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from ..derived import verify
from ..kernel import Certificate, ExactcheckError, InputError
from . import index
from .disk import read_text, reporting, text_at
from .options import NoAnswer, Options, Progress
from .spread import chunks_shared, run_job, run_jobs
from .store import is_ours


@dataclass(frozen=True)
class Replay:
    path: Path
    status: Literal["valid", "rejected", "unreadable", "missing", "unknown"]
    certificate: Certificate | None = None  # exactly where it is valid
    reason: str | None = None


class Listed(NamedTuple):
    """A set that was met."""

    folder: Path
    listing: index.Index


class Replays(NamedTuple):
    certificates: list[Replay]  # one for each that is there, or should be
    sets: list[Listed]


@dataclass(frozen=True)
class _Found:
    path: Path
    text: str
    listed_in: index.Index | None


def replay(paths: Sequence[Path], options: Options, progress: Progress | None = None) -> Replays:
    items: list[_Found | Replay] = []
    sets: list[Listed] = []
    for path in paths:
        met = list(_gather(path))
        sets += [item for item in met if isinstance(item, Listed)]
        items += [item for item in met if not isinstance(item, Listed)] or [_nothing_in(path)]
    found = {item.text: None for item in items if isinstance(item, _Found)}
    texts = sorted(found, key=len, reverse=True)  # the long ones first, so that the workers finish together
    if len(texts) > 1:
        results = run_jobs(_check, texts, options, progress)
    else:
        results = [run_job(_check, text, options) for text in texts]
    checked = dict(zip(texts, results, strict=True))
    return Replays([_judge(item, checked[item.text]) if isinstance(item, _Found) else item for item in items], sets)


def _nothing_in(folder: Path) -> Replay:
    return Replay(folder, "missing", reason="there is no certificate here")


def _gather(path: Path) -> Iterator[_Found | Replay | Listed]:
    if os.path.isdir(path):
        yield from _gather_folder(path)
    elif path.name == index.NAME and index.FORMAT in (text_at(path) or "")[:100]:
        yield from _gather_folder(path.parent)
    else:
        yield _read(path, None)


def _gather_folder(folder: Path) -> Iterator[_Found | Replay | Listed]:
    try:
        with reporting(f"read {folder}"):
            present = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except InputError as error:
        yield Replay(folder, "unreadable", reason=str(error))
        return
    listing = None
    if folder / index.NAME in present:
        try:
            listing = index.read_index(folder)
        except InputError as error:
            yield Replay(folder / index.NAME, "unreadable", reason=str(error))
    elif is_ours(text_at(folder / "README.md") or ""):
        yield Replay(folder / index.NAME, "missing", reason="the set has lost its index")
    if listing:
        yield Listed(folder, listing)
        yield from _gather_listed(folder, listing)
    for path in present:
        if listing and path.name in listing.certificates or path.name == index.NAME:
            continue
        if os.path.isdir(path):
            yield from () if path.is_symlink() else _gather_folder(path)
        elif path.suffix == ".json" and (not listing or is_ours(text_at(path) or "")):  # a set may share its folder
            yield _read(path, None, regular=True)


def _gather_listed(folder: Path, listing: index.Index) -> Iterator[_Found | Replay]:
    for name in listing.certificates:
        if os.path.lexists(folder / name):
            yield _read(folder / name, listing, regular=True)
        else:
            yield Replay(folder / name, "missing", reason="the index lists it, but it is not there")
    for name in listing.sets:
        if not os.path.isfile(folder / name / index.NAME) or os.path.islink(folder / name):
            yield Replay(folder / name, "missing", reason="the index lists this set, but it is not there")


def _read(path: Path, listed_in: index.Index | None, regular: bool = False) -> _Found | Replay:
    """A user may name a pipe, but one met in a folder would wait for ever."""
    if regular and not os.path.isfile(path):
        return Replay(path, "unreadable", reason="it is not a regular file")
    if path.suffix == ".toml":
        return Replay(path, "unreadable", reason="this is a claim file: `run` it, and verify the folder that it writes")
    try:
        return _Found(path, read_text(path), listed_in)
    except InputError as error:
        return Replay(path, "unreadable", reason=str(error))


def _check(options: Options, text: str) -> Certificate | ExactcheckError:
    try:
        with chunks_shared(options):
            return verify(text)
    except ExactcheckError as error:
        return error


def _judge(found: _Found, result: Certificate | Exception) -> Replay:
    if isinstance(result, Exception):
        return Replay(found.path, "unknown" if isinstance(result, NoAnswer) else "rejected", reason=str(result))
    if found.listed_in and not found.listed_in.agrees_with(found.path.name, result):
        return Replay(found.path, "rejected", reason="it is not the certificate that the index lists under this name")
    return Replay(found.path, "valid", result)
