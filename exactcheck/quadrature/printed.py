"""A number as a table prints it: its value, and how many digits it claims."""

import re
from decimal import Decimal

from ..kernel import arb, fmpq, fmpz, read_decimal

# Fortran writes the exponent with D or Q, and drops the letter before three digits: 0.25-103.
NUMBER = re.compile(
    r"(?P<sign>[-+±]?)(?=[.,]?[0-9])(?P<whole>[0-9]*)(?:[.,](?P<fraction>[0-9]*))?"
    r"(?:(?:[edq]|\*\^|[x×*·]10\^|(?=[-+][0-9]{3}$))(?P<exponent>[-+]?[0-9]{1,6}))?",
    re.IGNORECASE,
)


class Printed:
    def __init__(self, text: str) -> None:
        """The text must match NUMBER."""
        match = NUMBER.fullmatch(text)
        assert match, text
        self.text = text
        self.sign, whole, fraction, exponent = match.groups("")
        self.significant = (whole + fraction).lstrip("0")
        self.place = int(exponent or 0) - len(fraction)  # the last digit counts units of 10^place
        self.units = fmpz(self.significant or 0) * (-1 if self.sign == "-" else 1)

    @property
    def unit(self) -> fmpq:
        return read_decimal(f"1e{self.place}")

    @property
    def value(self) -> fmpq:
        return self.units * self.unit

    @property
    def order(self) -> Decimal:
        """The value, for comparing: it costs nothing however wild the exponent is."""
        return Decimal(f"{self.units}e{self.place}")

    @property
    def ball(self) -> arb:
        """The value and one unit around it."""
        return arb(self.units, 1) * arb(10) ** self.place
