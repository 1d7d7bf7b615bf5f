"""Clocks, and the line of the table that a measurement becomes."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
PATIENCE = 1  # seconds for which a short job is repeated


class Line(NamedTuple):
    work: str
    ours: str
    peer: str
    result: str

    def __str__(self) -> str:
        return f"| {' | '.join(self)} |"


HEADER = "| Work | exactcheck | Beside | Result |\n|---|---|---|---|"


class Missing(Exception):
    """A peer that is not on this machine. The text says how to get it."""


def race(work: str, ours: float, peer: str, theirs: Callable[[], float]) -> Line:
    """A line that says how many times faster we are than the peer."""
    try:
        seconds = theirs()
    except Missing as reason:
        return Line(work, duration(ours), peer, f"skipped: {reason}")
    return Line(work, duration(ours), f"{peer}: {duration(seconds)}", speed(ours, seconds))


def speed(ours: float, theirs: float) -> str:
    return f"{theirs / ours:,.1f}x faster" if theirs >= ours else f"{ours / theirs:,.1f}x slower"


def multiple(work: str, ours: float, base: str, seconds: float) -> Line:
    """A line that sets one job of ours beside another."""
    return Line(work, duration(ours), f"{base}: {duration(seconds)}", f"{ours / seconds:.1f}x the time")


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def least(run: Callable[[], float]) -> float:
    """The least of the times that the runs report. Noise only ever adds time."""
    deadline = time.perf_counter() + PATIENCE
    times = [run()]
    while time.perf_counter() < deadline:
        times.append(run())
    return min(times)


def cpu_seconds(job: Callable[[], object]) -> float:
    def run() -> float:
        start = time.process_time()
        job()
        return time.process_time() - start

    return least(run)


@dataclass(frozen=True)
class Usage:
    wall: float
    cpu: float
    megabytes: float  # the peak of the largest process
    output: str


def python(*arguments: str | Path, statuses: Sequence[int] = (0,), root: Path = ROOT) -> Usage:
    """What a fresh Python process uses, with the workers that it waits for."""
    with TemporaryFile("w+") as output:
        start = time.perf_counter()
        with subprocess.Popen([sys.executable, *arguments], cwd=root, stdout=output) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        wall = time.perf_counter() - start
        output.seek(0)
        text = output.read()
    if process.returncode not in statuses:
        raise RuntimeError(f"python {' '.join(map(str, arguments))} exited with status {process.returncode}:\n{text}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Usage(wall, usage.ru_utime + usage.ru_stime, peak / 1e6, text)


def command(*arguments: str | Path, root: Path = ROOT, statuses: Sequence[int] = (0,)) -> Usage:
    """One run of the command line of the checkout at `root`."""
    return python("-m", "exactcheck", *arguments, root=root, statuses=statuses)
