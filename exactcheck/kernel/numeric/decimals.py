"""Reading decimals exactly."""

import re

from .. import limits
from ..errors import InputError
from .numbers import fmpq, fmpz

_DECIMAL = re.compile(r"([-+]?)([0-9]+)(?:\.([0-9]+))?(?:[eE]([-+]?)([0-9]+))?")


def read_decimal(text: str) -> fmpq:
    """The exact value of "12", "-0.5" or "1.25e-7"."""
    match = _DECIMAL.fullmatch(text)
    if not match:
        raise InputError(f"{text!r} is not a decimal number")
    sign, whole, fraction, exponent_sign, exponent = match.groups("")
    shift = fmpz(exponent or 0) * (-1 if exponent_sign == "-" else 1) - len(fraction)
    limits.NUMBER_BITS.check(4 * abs(shift))
    return fmpz(whole + fraction) * (-1 if sign == "-" else 1) * fmpq(10) ** int(shift)
