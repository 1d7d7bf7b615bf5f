"""The kernel's one door to the outside. Nothing that comes through it is believed.

    expand      theorems for a certificate's short steps. Only the kernel's rules can have made them
    roots       where to look for the roots of a Hermite polynomial. Each is then certified
    spelled     a text with regular spacing. It must read back as the same tree
    on_syntax   the wording of an error, and so are `on_node` and `show`, which writes a term

An expanded proof holds its own theorems and roots, and is checked without loading anything from outside.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from typing import Any

_SOURCE: ContextVar[Any] = ContextVar("source", default=None)


def source() -> Any:
    return _SOURCE.get() or import_module("exactcheck.derived.hints")


@contextmanager
def taken_from(other: Any) -> Iterator[None]:
    token = _SOURCE.set(other)
    try:
        yield
    finally:
        _SOURCE.reset(token)
