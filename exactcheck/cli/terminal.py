"""What reaches the user's screen or pipe."""

import json
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import Any, NamedTuple

from ..ledger.interrupts import on_ctrl_c
from ..ledger.options import NoAnswer, Options, Progress
from ..ledger.spread import run_job

_QUIET_SECONDS = 0.5  # quick work shows no progress, and never loads rich
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_VERDICT = re.compile(
    r"^(?:(proved|right)|(refuted|undefined|rejected|unreadable|missing|wrong|FAILED)|(unknown|conditional))\b", re.M
)
_IN_ASCII = str.maketrans({"≈": "~", "≥": ">=", "≤": "<=", "≠": "!=", "−": "-", "…": "...", "“": '"', "”": '"'})
_RESTORE = b"\r\x1b[2K\x1b[?25h"  # erase the bar, and show the cursor again
_COLOURS = (32, 31, 33)  # green, red and yellow, for the three groups above


class Status(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNKNOWN = 3


class Reply(NamedTuple):
    """A command's answer, for people and for programs."""

    status: Status
    lines: Sequence[str]
    data: dict[str, Any]


def unknown(reason: object) -> Reply:
    return Reply(Status.UNKNOWN, [f"unknown: {reason}"], {"verdict": "unknown", "reason": str(reason)})


def answer(activity: str, function: Callable[[Options, Any], Reply], job: object, options: Options) -> Reply:
    """The function's reply, or unknown if it timed out or crashed."""
    with progress(activity):
        reply = run_job(function, job, options)
    return unknown(reply) if isinstance(reply, NoAnswer) else reply


def present(**fields: object) -> dict[str, Any]:
    """The fields that apply."""
    return {name: value for name, value in fields.items() if value is not None}


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def printable(text: str) -> str:
    """Text from a stranger's file must not move the cursor, or reorder what is shown."""
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], text)


def spelt_out(error: UnicodeError) -> tuple[str, int]:
    """What stands for characters that the output cannot hold. As an escape, ≈ would run into the digits after it."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_IN_ASCII)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def show(reply: Reply, as_json: bool) -> None:
    if as_json:
        print(json.dumps(reply.data, indent=2), flush=True)
    elif reply.lines:
        text = printable("\n".join(reply.lines))
        if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM", "dumb") != "dumb":
            text = _VERDICT.sub(lambda word: f"\x1b[1;{_COLOURS[(word.lastindex or 1) - 1]}m{word[0]}\x1b[0m", text)
        print(text, flush=True)


@contextmanager
def progress(activity: str) -> Iterator[Progress | None]:
    """A bar on a terminal while long work lasts, and nothing when the output is piped."""
    if not sys.stderr.isatty():
        yield None
        return
    counts: dict[str, Any] = {"total": None}
    finished = threading.Event()
    painter = threading.Thread(target=_paint, args=(activity, counts, finished), daemon=True)
    painter.start()
    try:
        yield lambda done, total: counts.update(completed=done, total=total)
    finally:
        finished.set()
        painter.join()


def _paint(activity: str, counts: dict[str, Any], finished: threading.Event) -> None:
    if finished.wait(_QUIET_SECONDS):
        return
    from rich import progress as bars
    from rich.console import Console

    counter = bars.TaskProgressColumn("{task.completed:,.0f}/{task.total:,.0f}")
    columns = (activity, bars.BarColumn(), counter, bars.TimeElapsedColumn())
    bar = bars.Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
    with on_ctrl_c(lambda: os.write(2, b"" if bar.console.is_dumb_terminal else _RESTORE)), bar:
        task = bar.add_task(activity, total=None)
        while not finished.wait(0.1):
            bar.update(task, refresh=True, **counts)
