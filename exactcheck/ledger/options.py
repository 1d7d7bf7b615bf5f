"""Where work runs, and for how long."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real

from ..kernel import InputError

Progress = Callable[[int, int], None]  # is told how many are done, of how many


class NoAnswer(Exception):
    """A job timed out or crashed. It is no ExactcheckError, so that no search takes it for a failed attempt."""

    @classmethod
    def internal(cls, error: Exception) -> "NoAnswer":
        return cls(f"internal error ({type(error).__name__}: {error})")


@dataclass(frozen=True, kw_only=True)
class Options:
    timeout: float | None = None  # seconds for one claim
    jobs: int | None = None  # local processes; by default one for each core
    scheduler: str | None = None  # the address of a Dask scheduler, whose workers stand in for those processes

    def __post_init__(self) -> None:
        if self.timeout is not None and not (isinstance(self.timeout, Real) and self.timeout > 0):
            raise InputError(f"the timeout must be a positive number of seconds, not {self.timeout!r}")
        if self.jobs is not None and not (isinstance(self.jobs, Integral) and 1 <= self.jobs <= 1024):
            raise InputError(f"the number of jobs must be from 1 to 1,024, not {self.jobs!r}")

    @property
    def processes(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.jobs or cores or 1


ALONE = Options(jobs=1)
