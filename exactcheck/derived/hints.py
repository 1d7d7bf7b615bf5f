"""What the kernel asks for, and then checks for itself."""

from typing import Any

from .guesses import positive_roots as roots
from .wording.advice import on_node, on_syntax
from .wording.printer import show
from .wording.spelling import spelled

__all__ = ["expand", "on_node", "on_syntax", "roots", "show", "spelled"]


def expand(*args: Any) -> Any:
    from .expansion import expand

    return expand(*args)
