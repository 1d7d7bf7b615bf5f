"""Objects that serve one check, and are emptied when it ends.

They hold proofs as closures, which refer back to them. Left to Python's collector, such cycles and the theorems that
hang on them take a fifth of the time.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Self
from weakref import ref

_YOUNG_OBJECTS = 1_000_000  # before the collector runs. Nearly all that a check makes is in use until it ends
_MADE: ContextVar["list[ref[Scratch]] | None"] = ContextVar("made", default=None)


class Scratch:
    """Must not be kept from one check to the next."""

    def __new__(cls, *args: Any, **keywords: Any) -> Self:
        self = super().__new__(cls)
        if (made := _MADE.get()) is not None:
            made.append(ref(self))
        return self


@contextmanager
def one_check() -> Iterator[None]:
    made, thresholds = list[ref[Scratch]](), gc.get_threshold()
    token = _MADE.set(made)
    gc.set_threshold(_YOUNG_OBJECTS)
    try:
        yield
    finally:
        _MADE.reset(token)
        for each in made:
            if (scratch := each()) is not None:
                vars(scratch).clear()
        gc.set_threshold(*thresholds)
