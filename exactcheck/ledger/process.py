"""Calls made in another Python process, which may be killed or may crash without harm to the caller.

These are plain subprocesses, since no multiprocessing pool can do the job everywhere: a Dask worker is a daemon, which
may not have multiprocessing children, and "spawn" would run the user's script a second time.
"""

import atexit
import math
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..kernel import ExactcheckError
from .interrupts import on_ctrl_c
from .options import NoAnswer
from .tuning import tuned

_WATCH_SECONDS = 0.02
# glibc would hand each chunk's arrays back to the system, and fault their pages in again for the next.
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(1 << 24), "MALLOC_TRIM_THRESHOLD_": str(1 << 27)}


class Crashed(NoAnswer):
    """The process died of something other than its timeout."""


class _Process:
    def __init__(self) -> None:
        paths = dict.fromkeys([*map(os.path.abspath, sys.path), str(Path(__file__).parents[2])])
        self.child = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**_KEEP_MEMORY, **os.environ, "PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"},
        )

    def exchange(self, request: bytes, timeout: float | None, is_wanted: Callable[[], bool]) -> bytes:
        assert self.child.stdin and self.child.stdout
        finished, stopped = threading.Event(), []

        def watch() -> None:
            deadline = time.monotonic() + float(timeout or math.inf)
            while is_wanted() and (left := deadline - time.monotonic()) > 0:
                if finished.wait(min(left, _WATCH_SECONDS)):
                    return
            stopped.append(f"no answer within the timeout of {float(timeout or 0):g} s" if is_wanted() else "cancelled")
            self.child.kill()

        try:
            pickle.dump(request, self.child.stdin)
            self.child.stdin.flush()
            pickle.load(self.child.stdout)  # it has started, so start-up is not charged to the timeout
            threading.Thread(target=watch, daemon=True).start()
            return pickle.load(self.child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            if stopped:
                raise NoAnswer(*stopped) from None
            raise Crashed(f"the worker process died (status {self.stop()})") from None
        finally:
            finished.set()

    def stop(self) -> int:
        self.child.kill()
        for pipe in filter(None, [self.child.stdin, self.child.stdout]):
            with suppress(OSError):
                pipe.close()
        return self.child.wait()


_LOCK = threading.Lock()
_idle: list[_Process] = []


def call(request: bytes, timeout: float | None, is_wanted: Callable[[], bool]) -> bytes:
    """Answer a pickled (function, argument) with a pickled (result, error). A crash gets one more try.

    The work is killed at its timeout, or as soon as it is no longer wanted.
    """
    with suppress(Crashed):
        return _attempt(request, timeout, is_wanted)
    return _attempt(request, timeout, is_wanted)


def _attempt(request: bytes, timeout: float | None, is_wanted: Callable[[], bool]) -> bytes:
    if not is_wanted():
        raise NoAnswer("cancelled")
    with _LOCK:
        while _idle and _idle[-1].child.poll() is not None:
            _idle.pop().stop()
        process = _idle.pop() if _idle else _Process()
    try:
        with on_ctrl_c(process.child.kill):
            reply = process.exchange(request, timeout, is_wanted)
    except BaseException:
        process.stop()
        raise
    with _LOCK:
        _idle.append(process)
    return reply


@atexit.register
def retire(keep: int = 0) -> None:
    """Stop the idle processes, but for a few that are kept warm for the next call."""
    with _LOCK:
        while len(_idle) > keep:
            _idle.pop(0).stop()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)  # two processes must not talk to one worker


def serve() -> None:
    """The other process: answer requests until the caller goes away."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pipe, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # On Windows, importing numpy waits for any read of standard input to end: github.com/numpy/numpy/issues/24290
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # whatever a library prints stays out of the replies
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(pipe))
        finally:
            os._exit(0)  # in mid-call too, so that a killed caller leaves nothing running

    def send(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    def work() -> None:
        while True:
            function, argument = pickle.loads(requests.get())
            send("started")
            send(_answer(function, argument))

    threading.Thread(target=listen, daemon=True).start()
    tuned(work)


def _answer(function: Any, argument: object) -> bytes:
    try:
        return pickle.dumps((function(argument), None))
    except (ExactcheckError, NoAnswer) as error:
        return pickle.dumps((None, error))
    except Exception as error:
        return pickle.dumps((None, NoAnswer.internal(error)))
