"""Long sums to 30 digits, beside PARI/GP, which adds up floating-point terms and certifies nothing."""

from collections.abc import Iterator
from functools import partial

from .measure import Line, duration, python, race
from .peers import pari

_OURS = """
import time
from exactcheck import value
start = time.process_time()
found = value({text!r})
print(time.process_time() - start, found.text)
"""
SUMMANDS = {"1/i^2": "1./i^2", "log(i)/(i^2 + 1)": "log(i)/(i^2 + 1)"}


def _ours(text: str) -> tuple[float, str]:
    seconds, digits = python("-c", _OURS.format(text=text)).output.split()
    return float(seconds), digits


def _theirs(summand: str, expected: str) -> float:
    seconds, digits = pari(f"sum(i = 1, 10^6, {summand})", 38)
    if not digits.startswith(expected[:-5]):
        raise RuntimeError(f"PARI/GP finds another sum of {summand}: {digits}")
    return seconds


def long_sums() -> Iterator[Line]:
    for summand, in_pari in SUMMANDS.items():
        seconds, digits = _ours(text := f"sum({summand} for i in 1..10^6)")
        yield race(f"`{text}`", seconds, "PARI/GP", partial(_theirs, in_pari, digits))
        yield Line("The same, to 10^9", duration(_ours(text.replace("10^6", "10^9"))[0]), "", "")
