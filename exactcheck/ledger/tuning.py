"""Settings of the interpreter for a process that is all ours: the command line's, or a worker's."""

import gc
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def tuned(work: Callable[[], T]) -> T:
    gc.set_threshold(50_000)  # at the default, a tenth of the time goes on walking terms that are still in use
    bytes(30 << 20)  # once glibc has freed a block this large, it keeps up to twice as much for the next arrays
    return work()


# CPython keeps frames in chunks of 16 KB, and maps and unmaps one whenever a recursion crosses into it and back. A
# frame of just over 1 MB gets a chunk of 2 MB, whose other half then holds all later frames.
tuned.__code__ = tuned.__code__.replace(co_stacksize=1 << 17)
