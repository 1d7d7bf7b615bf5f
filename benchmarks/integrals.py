"""Closed integrals to 30 digits, beside mpmath.quad, whose digits are not certified."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import mpmath
from mpmath import cos, exp, inf, log, ncdf, pi, sin, sqrt

import exactcheck

from .measure import Line, cpu_seconds, race

DIGITS = 30
INTEGRALS: list[tuple[str, Callable[[Any], Any], Callable[[], list[Any]]]] = [
    ("exp(-t^2) for t in [0, 1]", lambda t: exp(-(t**2)), lambda: [0, 1]),
    ("1/(1 + t^2) for t in [0, 1]", lambda t: 1 / (1 + t**2), lambda: [0, 1]),
    ("sin(t)^2*exp(-t) for t in [0, pi]", lambda t: sin(t) ** 2 * exp(-t), lambda: [0, pi]),
    ("log(1 + t)/(1 + t^2) for t in [0, 1]", lambda t: log(1 + t) / (1 + t**2), lambda: [0, 1]),
    ("sqrt(1 + t^3) for t in [0, 2]", lambda t: sqrt(1 + t**3), lambda: [0, 2]),
    ("exp(cos(t)) for t in [0, 2*pi]", lambda t: exp(cos(t)), lambda: [0, 2 * pi]),
    ("Phi(t)^2 for t in [-1, 2]", lambda t: ncdf(t) ** 2, lambda: [-1, 2]),
    ("t^t for t in [1, 2]", lambda t: t**t, lambda: [1, 2]),
    ("sqrt(t)*log(t) for t in (0, 1]", lambda t: sqrt(t) * log(t), lambda: [0, 1]),
    ("exp(-t^2)*log(1 + t^2) for t in [0, inf)", lambda t: exp(-(t**2)) * log(1 + t**2), lambda: [0, inf]),
]


def ten_integrals() -> Iterator[Line]:
    """Both keep their nodes from one run to the next. Our time includes reading the text."""
    for text, body, ends in INTEGRALS:
        ours = partial(exactcheck.value, f"integral({text})", digits=DIGITS)
        with mpmath.workdps(DIGITS):
            theirs = partial(mpmath.quad, body, ends())
            found = ours()
            assert found and abs(mpmath.mpmathify(found.text) / theirs() - 1) < 10 ** (2 - DIGITS)
            yield race(f"`integral({text})`", cpu_seconds(ours), "mpmath.quad", partial(cpu_seconds, theirs))
