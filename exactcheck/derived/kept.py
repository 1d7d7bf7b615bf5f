"""Long computations that search has done, kept for the check that follows."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar

from ..kernel import ExactcheckError, limits

T = TypeVar("T")


def kept(function: Callable[..., T]) -> Callable[..., T]:
    """A pure function that costs at each call what it costs from nothing, so that no charge depends on the cache."""

    @lru_cache(maxsize=256)
    def measure(*args: Any) -> tuple[T | ExactcheckError, int]:
        def attempt() -> T | ExactcheckError:
            try:
                return function(*args)
            except ExactcheckError as error:
                return type(error)(str(error))  # without the frames that raised it

        return limits.measured(attempt)

    @wraps(function)
    def recall(*args: Any) -> T:
        result, cost = measure(*args)
        limits.spend(cost)
        if isinstance(result, ExactcheckError):
            raise type(result)(str(result))
        return result

    return recall
