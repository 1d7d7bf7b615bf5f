"""Ctrl-C ends the command at once.

A KeyboardInterrupt would not do: a library may swallow it, and a second one may break off the clean-up of the first.
Whatever is on disk is safe from a kill at any moment, so only the few things that are named here need undoing.
"""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_STATUS = 130  # as a shell reports the signal
_undo: list[Callable[[], object]] = []


def end_on_ctrl_c() -> None:
    """For the rest of this process, unless it was started to ignore the signal."""
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, _end)


@contextmanager
def on_ctrl_c(undo: Callable[[], object]) -> Iterator[None]:
    """Call this if the command is ended within the block. It must wait for no lock."""
    _undo.append(undo)
    try:
        yield
    finally:
        _undo.remove(undo)


def _end(*_: object) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # with SIG_IGN, Python complains of one that has already arrived
    for undo in [*_undo, lambda: os.write(2, b"exactcheck: interrupted\n")]:
        with suppress(OSError):
            undo()
    os._exit(_STATUS)
