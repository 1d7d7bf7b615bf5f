"""The kernel's one family of errors."""

from typing import Any


class ExactcheckError(Exception):
    """Anything that stops a check. Its text is a message for the user."""


class InputError(ExactcheckError):
    """The text given is not a claim, a definition or a table."""


class Rejected(ExactcheckError):
    """A certificate, or one step of its evidence, does not show what it says."""


class LimitExceeded(ExactcheckError):
    """The work asked for is past a stated limit."""


class OutOfWork(LimitExceeded):
    """The budget of work is spent."""


def require(condition: object, reason: str) -> None:
    """Reject unless the condition holds."""
    if not condition:
        raise Rejected(reason)


def are_texts(value: Any, kind: Any) -> bool:
    """Whether this is a list of texts, or a dict whose values are texts."""
    return type(value) is kind and all(isinstance(text, str) for text in (value.values() if kind is dict else value))
