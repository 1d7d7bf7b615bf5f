"""Where the jobs of a large enumeration run: here, unless the caller lends a `map` of its own."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

Mapper = Callable[..., Iterable[Any]]
MAPPER: ContextVar[Mapper] = ContextVar("mapper", default=map)


@contextmanager
def chunks_on(mapper: Mapper) -> Iterator[None]:
    """Let an order-keeping `map` run the jobs. Whatever runs them is trusted."""
    token = MAPPER.set(mapper)
    try:
        yield
    finally:
        MAPPER.reset(token)
