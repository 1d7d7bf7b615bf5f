"""Exporting a certificate or a folder of them: verify, translate, write and, if asked, compile."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..kernel import Certificate, InputError
from ..ledger import index
from ..ledger.disk import replacing, text_at, writing_in
from ..ledger.options import Options, Progress
from ..ledger.replay import replay
from ..ledger.spread import run_jobs
from .compiler import SECONDS, check, require_coq
from .document import Export, export
from .statement.code import Declined


@dataclass
class Exported:
    """What became of one certificate. It is `invalid` if our own kernel does not accept it."""

    path: Path
    status: Literal["exported", "accepted", "failed", "declined", "invalid"]
    reason: str | None = None
    export: Export | None = None
    file: Path | None = None
    seconds: float | None = None  # that Coq took, in processor time

    @property
    def text(self) -> str | None:
        return _sealed(self.export.text) if self.export else None


def is_set(path: Path) -> bool:
    return os.path.isdir(path) or path.name == index.NAME


def export_all(
    path: Path, out: Path | None, compiles: bool, options: Options, progress: Progress | None = None
) -> list[Exported]:
    if compiles:
        require_coq()
    if out and os.path.lexists(out) and os.path.isdir(out) != is_set(path):
        raise InputError(f"{out} is in the way: a set is written to a folder, and one certificate to a file")
    if out and not is_set(path) and out != (fit := _module_path(out)):
        raise InputError(f"coqc reads only files that are named as identifiers and end in .v, such as {fit}")
    replays = replay([path], options, progress).certificates
    exports = iter(run_jobs(_translated, [x.certificate for x in replays if x.certificate], options, progress))
    results = []
    for each in replays:
        found = next(exports) if each.certificate else None
        if isinstance(found, Export):
            results.append(Exported(each.path, "exported", export=found))
        elif found or each.status == "unknown":
            results.append(Exported(each.path, "declined", str(found or each.reason)))
        else:
            results.append(Exported(each.path, "invalid", f"{each.status}: {each.reason}"))
    done = [each for each in results if each.export]
    if out:
        _write(done, path.parent if path.name == index.NAME else path, out)
    answers = check([each.export for each in done if each.export and compiles], options.timeout or SECONDS)
    for count, (answer, result) in enumerate(zip(answers, done, strict=False), 1):
        result.status = "accepted" if answer.is_accepted else "failed"
        result.reason, result.seconds = answer.message, answer.seconds
        if progress:
            progress(count, len(done))
    return results


def _translated(_: Options, certificate: Certificate) -> Export | str:
    try:
        return export(certificate)
    except Declined as declined:
        return str(declined)


def _sealed(text: str) -> str:
    """The last line shows whether somebody has edited the file since."""
    return f"{text}(* {hashlib.sha256(text.encode()).hexdigest()[:16]} *)\n"


def _write(results: list[Exported], root: Path, out: Path) -> None:
    texts: dict[Path, str] = {}
    for each in results:
        each.file = out if each.path == root else out / _module_path(each.path.relative_to(root))
        while each.file in texts:
            each.file = each.file.with_stem(f"{each.file.stem}_")
        texts[each.file], old = each.text or "", text_at(each.file) or ""
        if os.path.lexists(each.file) and old != _sealed(old[: old.rfind("(* ")]):
            raise InputError(
                f"{each.file} is in the way, and is not as exactcheck wrote it: move it, or write elsewhere"
            )
    for file, text in texts.items():
        with writing_in(file.parent), replacing({file: text}, file.parent):
            pass


def _module_path(relative: Path) -> Path:
    """coqc takes a file only if its name is an identifier."""
    name = "".join(letter if letter.isascii() and letter.isalnum() else "_" for letter in relative.stem)
    return relative.with_name(f"{name if name[0].isalpha() else f'claim_{name}'}.v")
