"""The honest certificates that forgers start from, and the test of what they make."""

import json
from functools import cache
from random import Random

from exactcheck.kernel import Certificate, Claim, LimitExceeded, Rejected, verify
from exactcheck.search import Hints, decide

from ..trials import Fault
from ..twins import DEFINITIONS, TWINS

_DERIVED = ("sides", "undefined", "cases", "facts", "least")  # the kernel works these out, and compares


@cache
def genuine(statement: str, hints: Hints | None = None) -> str:
    found = decide(Claim(statement, DEFINITIONS), hints)
    if not isinstance(found, Certificate):
        raise Fault(f"no certificate to forge from: {statement}")
    return found.text()


def borrowed(rng: Random) -> tuple[str, str]:
    """A certificate, and a twin of its statement that has the other verdict."""
    twins = rng.choice(TWINS)
    false = rng.choice(twins.false)
    return (genuine(twins.true, twins.hints), false) if rng.random() < 0.8 else (genuine(false), twins.true)


def accepted(forgery: dict | str) -> Certificate | None:
    """Any error but a rejection is a crash, and passes through."""
    try:
        return verify(forgery if isinstance(forgery, str) else json.dumps(forgery))
    except (Rejected, LimitExceeded):
        return None


def rejection(forgery: dict) -> Exception | None:
    """Why the kernel turns it down even if its derived fields are put right, as a forger could. None if it does not."""
    try:
        verify(json.dumps({name: value for name, value in forgery.items() if name not in _DERIVED}))
    except (Rejected, LimitExceeded) as error:
        return None if any(str(error).startswith(f"the field {name!r} should be") for name in _DERIVED) else error
    return None
