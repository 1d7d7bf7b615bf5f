"""The one budget. It is the kernel's meter of work, to which search adds its own steps.

A step is about a microsecond. No outcome depends on the clock.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ...kernel import LimitExceeded, limits

STEPS = 10_000_000  # that may be spent in vain on one claim, at effort 1


def spend(steps: int) -> None:
    """Raises LimitExceeded once the running share is used up."""
    limits.spend(steps)


def left() -> int:
    """Of the running share."""
    return STEPS if (steps := limits.remaining()) is None else max(steps, 0)


@contextmanager
def share(steps: float, weight: float = 1) -> Iterator[None]:
    """At most so many of the steps that are left. When they are used up the block ends, and the search goes on.

    For work that is slower than the meter says, each step costs its `weight`.
    """
    before = left()
    with suppress(LimitExceeded), limits.budget(int(min(steps, before / weight))):
        yield
    if weight > 1:
        spend(min(int((weight - 1) * max(before - left(), 0)), left()))
