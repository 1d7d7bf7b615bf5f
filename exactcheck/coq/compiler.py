"""Running coqc. Several exports share one process, each in a module, since the libraries take seconds to load."""

import re
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..kernel import InputError
from .document import Export, preamble

SECONDS = 60.0
_LAP = 'Goal True. finish_timing ("exactcheck") "lap". restart_timer "lap". Abort.\n'
_START = 'Goal True. restart_timer "lap". Abort.\n'
_TIMES = re.compile(r"exactcheck lap ran for \S+ secs \(([\d.]+)u,([\d.]+)s\)")


class Answer(NamedTuple):
    is_accepted: bool
    seconds: float | None = None  # of processor time, where it is accepted
    message: str | None = None  # where it is not


def require_coq() -> str:
    if not (program := shutil.which("coqc")):
        raise InputError("coqc is not on the path; on Debian, install coq, libcoq-interval and libcoq-coquelicot")
    return program


def check(exports: Sequence[Export], timeout: float = SECONDS) -> Iterator[Answer]:
    """Coq's answer for each, in order. One alone is compiled as its own file."""
    done = 0
    while done < len(exports):
        if len(exports) == 1:
            text = exports[0].text.replace("Open Scope R_scope.\n", f"Open Scope R_scope.\n{_START}{_LAP}", 1) + _LAP
        else:
            modules = (f"Module M{i}.\n{x.claim}\n{x.proof}\nEnd M{i}.\n{_LAP}" for i, x in enumerate(exports[done:]))
            text = "".join([preamble(exports[done:]), _START, _LAP, *modules])
        answers = _laps(text, timeout)
        if not (loaded := next(answers)).is_accepted:
            raise InputError(f"coqc cannot load Interval, Coquelicot and our tactics: {loaded.message}")
        for answer in answers:
            done += 1
            yield answer


def _laps(text: str, timeout: float) -> Iterator[Answer]:
    """One answer for each lap that coqc finishes, and one for the lap in which it stops."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Export.v").write_text(text, "utf-8")
        command, left, said = [require_coq(), "-q", "-noglob", "Export.v"], text.count(_LAP), list[str]()
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace"
        ) as process:
            assert process.stdout
            try:
                (timer := threading.Timer(max(timeout, SECONDS), process.kill)).start()
                for line in process.stdout:
                    said.append(line)
                    if times := _TIMES.match(line):
                        timer.cancel()
                        (timer := threading.Timer(timeout, process.kill)).start()
                        left, said = left - 1, []
                        yield Answer(True, round(sum(map(float, times.groups())), 2))
                is_late = timer.finished.is_set()
            finally:
                timer.cancel()
                process.kill()
        error = " ".join("".join(said).rpartition("Error:")[2].split())[:300] or "coqc stopped without a message"
        yield from [Answer(False, message=f"no answer in {timeout:g} s" if is_late else error)] * (left > 0)
