"""Libraries that are slow to load, and that most claims do not need."""

from importlib import import_module
from typing import Any


class _Late:
    """A module that is imported when it is first used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        setattr(self, attribute, value := getattr(import_module(self._name), attribute))
        return value


z3: Any = _Late("z3")
sympy: Any = _Late("sympy")
gosper: Any = _Late("sympy.concrete.gosper")
