"""Many cases at once, on exact integer arrays. Only its modules use numpy, and they are loaded when first needed."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any

# The order-keeping `map` that runs the jobs of a large enumeration. Whatever runs them is trusted.
MAPPER: ContextVar[Callable[..., Iterable[Any]]] = ContextVar("mapper", default=map)
