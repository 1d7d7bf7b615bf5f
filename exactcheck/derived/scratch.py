"""Objects that serve one check, and are emptied when it ends.

They hold proofs as closures, which refer back to them. Left to Python's collector, such cycles and the theorems that
hang on them take a fifth of the time.
"""

import gc
from collections.abc import Callable
from contextlib import ExitStack
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, Self
from weakref import finalize, ref

from ..kernel import Expansion

P = ParamSpec("P")
_YOUNG_OBJECTS = 1_000_000  # before the collector runs. Nearly all that a check makes is in use until it ends
_MADE: ContextVar["list[ref[Scratch]] | None"] = ContextVar("made", default=None)


class Scratch:
    """Must not be kept from one check to the next."""

    def __new__(cls, *args: Any, **keywords: Any) -> Self:
        self = super().__new__(cls)
        if (made := _MADE.get()) is not None:
            made.append(ref(self))
        return self


def one_check(expand: Callable[P, Expansion]) -> Callable[P, Expansion]:
    """The collector also waits until the kernel has let go of the expansion, on which every theorem hangs."""

    @wraps(expand)
    def checked(*args: P.args, **keywords: P.kwargs) -> Expansion:
        made, thresholds = list[ref[Scratch]](), gc.get_threshold()
        with ExitStack() as waiting:
            if thresholds[0] < _YOUNG_OBJECTS:
                gc.set_threshold(_YOUNG_OBJECTS)
                waiting.callback(gc.set_threshold, *thresholds)
            token = _MADE.set(made)
            try:
                expansion = expand(*args, **keywords)
            finally:
                _MADE.reset(token)
                for scratch in filter(None, (each() for each in made)):
                    vars(scratch).clear()
            finalize(expansion, waiting.pop_all().close)
            return expansion

    return checked
