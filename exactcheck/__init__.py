"""An exact proof checker for the constructions in learning-theory papers.

The names below load on first use, so that importing the kernel alone, or the pytest plugin, costs nothing more.
"""

from importlib import import_module

TYPE_CHECKING = False  # importing typing would lengthen the moment in which Ctrl-C gives a traceback
if TYPE_CHECKING:
    from .api import Result, draft, gauss_hermite, moments, prove, run, value, verify
    from .kernel import ExactcheckError, InputError, LimitExceeded, Rejected

__version__ = "0.3.0"
__all__ = [
    "ExactcheckError",
    "InputError",
    "LimitExceeded",
    "Rejected",
    "Result",
    "draft",
    "gauss_hermite",
    "moments",
    "prove",
    "run",
    "value",
    "verify",
]

_HOMES = {
    **dict.fromkeys(["Result", "draft", "gauss_hermite", "moments", "prove", "run", "value", "verify"], ".api"),
    **dict.fromkeys(["ExactcheckError", "InputError", "LimitExceeded", "Rejected"], ".kernel"),
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
