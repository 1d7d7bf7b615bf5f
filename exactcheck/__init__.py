"""An exact proof checker for the constructions in learning-theory papers.

The names below load on first use, so that importing the kernel alone, or the pytest plugin, costs nothing more.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import Result, moments, prove, run, value, verify
    from .kernel import ExactcheckError, InputError, LimitExceeded, Rejected
    from .quadrature import gauss_hermite

__version__ = "0.2.0"
__all__ = [
    "ExactcheckError",
    "InputError",
    "LimitExceeded",
    "Rejected",
    "Result",
    "gauss_hermite",
    "moments",
    "prove",
    "run",
    "value",
    "verify",
]

_HOMES = {
    **dict.fromkeys(["Result", "moments", "prove", "run", "value", "verify"], ".api"),
    **dict.fromkeys(["ExactcheckError", "InputError", "LimitExceeded", "Rejected"], ".kernel"),
    "gauss_hermite": ".quadrature",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
