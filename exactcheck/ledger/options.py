"""Where work runs, and for how long."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from ..kernel import InputError

MOST_EFFORT = 1000
Progress = Callable[[int, int], None]  # is told how many are done, of how many
Mapper = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]  # as the built-in map


class NoAnswer(Exception):
    """A job timed out or crashed. It is no ExactcheckError, so that no search takes it for a failed attempt."""

    @classmethod
    def internal(cls, error: Exception) -> "NoAnswer":
        return cls(f"internal error ({type(error).__name__}: {error})")


def checked_effort(effort: Any) -> float:
    if isinstance(effort, bool) or not isinstance(effort, int | float) or not 0 < effort <= MOST_EFFORT:
        raise InputError(f"the effort must be a number above 0 and at most {MOST_EFFORT:,}, not {effort!r}")
    return float(effort)


@dataclass(frozen=True, kw_only=True)
class Options:
    timeout: float | None = None  # seconds for one claim
    jobs: int | None = None  # local processes; by default one for each core
    scheduler: str | None = None  # the address of a Dask scheduler, whose workers stand in for those processes
    effort: float = 1  # multiplies the search's budget
    trace: bool = False  # print the tactics tried to standard error

    def __post_init__(self) -> None:
        checked_effort(self.effort)
        if self.timeout is not None and not (isinstance(self.timeout, Real) and self.timeout > 0):
            raise InputError(f"the timeout must be a positive number of seconds, not {self.timeout!r}")
        if self.jobs is not None and not (isinstance(self.jobs, Integral) and 1 <= self.jobs <= 1024):
            raise InputError(f"the number of jobs must be from 1 to 1,024, not {self.jobs!r}")

    @property
    def processes(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.jobs or cores or 1


ALONE = Options(jobs=1)
