"""Stated limits, and the work budget that keeps a small certificate from asking for huge work."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from .errors import LimitExceeded, OutOfWork


class Limit(NamedTuple):
    most: int
    what: str

    def check(self, amount: Any) -> None:
        if not amount <= self.most:
            raise LimitExceeded(f"past the limit of {self.most:,} {self.what}")


FILE_BYTES = Limit(50_000_000, "bytes in a file")
TEXT_LENGTH = Limit(2_000_000, "characters in a statement, a definition or a term")
WORDS = Limit(1_500_000, "words and signs in a claim with its definitions")
NESTING = Limit(200, "levels of nesting")
TERM_DEPTH = Limit(1_500, "levels in a term, with its definitions written out")
VARIABLES = Limit(1_000, "variables in one list")
NUMBER_BITS = Limit(1 << 24, "bits in a number")
PRECISION_BITS = Limit(1 << 19, "bits of precision")
MEMBERS = Limit(200_000, "members in a comprehension or a split that is written out")
ENTRIES = Limit(200_000, "entries in the vectors of one domain")
CASES = Limit(1 << 34, "cases in one enumeration")
LEFT_OVER = Limit(1_000_000, "cases that are evaluated one by one")
HERMITE_POINTS = Limit(200_000, "points in a Gauss-Hermite rule")
HERMITE_DEGREE = Limit((1 << 14) - 1, "in the degree of a Hermite polynomial or of a rule's moment")
DERIVATIVE = Limit(1_000, "in the order of a derivative")
RECURSION = Limit(100_000, "in the argument by which a recursion counts down, where it is evaluated")
MATRIX_ROWS = Limit(8, "rows in the matrix of a correlation")
WORK = 60_000_000  # units for one claim; a unit is about a microsecond
PROOF_WORK = 3 * WORK  # with the primitive steps that its short steps expand into
READING_WORK = 2_500_000  # for expanding one statement's definitions

T = TypeVar("T")
_STACK_FRAMES = 12 * TERM_DEPTH.most
LOCK = threading.RLock()  # guards what is process-wide: FLINT's precision, the term table, the budget
_remaining: int | None = None
_memory: dict[Any, Any] = {}


def spend(units: int) -> None:
    """Charge work to the running budget, before doing it."""
    global _remaining
    if _remaining is not None:
        _remaining -= units
        if _remaining < 0:
            raise OutOfWork("past the limit on work for one claim")


def remaining() -> int | None:
    return _remaining


def paced(items: Iterable[T], count: int) -> Iterator[T]:
    """The items of a loop, which is refused as soon as its pace shows that it would run past the budget.

    The pace is taken at each power of 2, from what the last half of the items done has cost.
    """
    before = None
    for done, item in enumerate(items):
        if done.bit_count() == 1 and _remaining is not None:
            margin = 8 * WORK // done  # a few items say little about the pace
            if before is not None and (before - _remaining) * (count - done) > (done // 2) * (_remaining + margin):
                raise OutOfWork("past the limit on work for one claim")
            before = _remaining
        yield item


@contextmanager
def budget(units: int = WORK, *, afresh: bool = False) -> Iterator[None]:
    """Hold the kernel's lock, with enough stack for the deepest term and a budget, which an outer one pays for.

    An outermost budget, and one that is `afresh`, remembers nothing of earlier work. So its charges are the same in
    every process.
    """
    global _remaining, _memory
    with LOCK:
        outer, memory, frames = _remaining, _memory, sys.getrecursionlimit()
        _remaining, _memory = units, {} if afresh or outer is None else memory
        sys.setrecursionlimit(max(frames, _STACK_FRAMES))
        try:
            yield
        except RecursionError:
            raise LimitExceeded("past the limit on the depth of a term") from None
        finally:
            _remaining, _memory = None if outer is None else outer - (units - max(_remaining or 0, 0)), memory
            sys.setrecursionlimit(frames)


def remembered(function: Callable[..., T]) -> Callable[..., T]:
    """A pure function whose results are kept, and so paid for once, until the budget that began afresh ends."""

    @wraps(function)
    def recall(*args: Any) -> T:
        if (key := (function, *args)) not in _memory:
            _memory[key] = function(*args)
        return _memory[key]

    return recall


def measured(function: Callable[[], T], units: int = WORK) -> tuple[T, int]:
    """The result, worked out afresh, and its cost, which is not charged. Whoever keeps it charges that at each use."""
    global _remaining
    with LOCK:
        outer, _remaining = _remaining, None
        try:
            with budget(units):
                return function(), units - (_remaining or 0)
        finally:
            _remaining = outer
