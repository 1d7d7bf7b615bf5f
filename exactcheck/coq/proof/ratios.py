"""Rational functions of atoms, which is what Coq's `field` decides. An atom is a variable, or a function's value."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from operator import add, mul

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from ..statement.code import Code, apply, infix, joined, minus, numeral

_RING = fmpq_mpoly_ctx.get(("a", 64), "lex")


class NoPlan(Exception):
    """The term is outside what is planned for."""


@dataclass(frozen=True, eq=False)
class Ratio:
    top: fmpq_mpoly
    bottom: fmpq_mpoly = field(
        default_factory=lambda: _RING.constant(1)
    )  # in lowest terms, and with leading coefficient 1

    @staticmethod
    def of(top: fmpq_mpoly, bottom: fmpq_mpoly) -> "Ratio":
        if bottom.is_zero() or len(top) > 500:
            raise NoPlan
        common = top.gcd(bottom)
        common *= (bottom / common).leading_coefficient()
        return Ratio(top / common, bottom / common)

    @cached_property
    def _key(self) -> str:
        return f"{self.top}/{self.bottom}"

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ratio) and self._key == other._key

    def __add__(self, other: "Ratio") -> "Ratio":
        return Ratio.of(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __neg__(self) -> "Ratio":
        return Ratio(-self.top, self.bottom)

    def __sub__(self, other: "Ratio") -> "Ratio":
        return self + -other

    def __mul__(self, other: "Ratio") -> "Ratio":
        return Ratio.of(self.top * other.top, self.bottom * other.bottom)

    def __truediv__(self, other: "Ratio") -> "Ratio":
        return Ratio.of(self.top * other.bottom, self.bottom * other.top)

    def __pow__(self, exponent: int) -> "Ratio":
        if abs(exponent) > (1000 if len(self.top) * len(self.bottom) == 1 else 24):
            raise NoPlan
        return Ratio.of(self.top**exponent, self.bottom**exponent) if exponent >= 0 else ONE / self**-exponent

    @cached_property
    def atoms(self) -> list[int]:
        return [
            i for i, both in enumerate(zip(self.top.degrees(), self.bottom.degrees(), strict=True)) if max(both) > 0
        ]

    @property
    def constant(self) -> fmpq | None:
        return None if self.atoms else fmpq(0) if self.top.is_zero() else self.top.leading_coefficient()

    @cached_property
    def terms(self) -> list[tuple[fmpq, dict[int, int]]] | None:
        """As a sum of coefficients times atoms to whole powers, if the denominator is such a product."""
        if len(self.bottom) > 1:
            return None
        below = self.bottom.monoms()[0]
        return [(c, {i: int(m[i] - below[i]) for i in self.atoms if m[i] != below[i]}) for m, c in self.top.terms()]

    def summands(self) -> list["Ratio"]:
        return [Ratio.of(_RING.term(c, m), self.bottom) for m, c in self.top.terms()]

    def factors(self) -> tuple[fmpq, list[tuple["Ratio", int]]]:
        (a, above), (b, below) = self.top.factor(), self.bottom.factor()
        return a / b, [(Ratio(p), sign * int(k)) for sign, each in ((1, above), (-1, below)) for p, k in each]

    @cached_property
    def quotient(self) -> tuple["Ratio", list[tuple["Ratio", int]]]:
        """A polynomial over powers of irreducible ones, so that each divisor is plainly not 0."""
        c, below = Ratio(self.bottom).factors()
        return Ratio(self.top / c), below

    def partial(self, index: int) -> "Ratio":
        top = self.top.derivative(index) * self.bottom - self.top * self.bottom.derivative(index)
        return Ratio.of(top, self.bottom**2)

    def replaced(self, values: dict[int, "Ratio"]) -> "Ratio":
        """With these values for those atoms."""
        if self.terms is None:
            return Ratio(self.top).replaced(values) / Ratio(self.bottom).replaced(values)
        parts = ((constant(c), *(values.get(i, generator(i)) ** k for i, k in m.items())) for c, m in self.terms)
        return total(product(iter(part)) for part in parts)

    def code(self, atoms: list[Code]) -> Code:
        if self.terms is None:
            top, below = self.quotient
            return product_code(fmpq(1), [(top.code(atoms), 1), *((p.code(atoms), -k) for p, k in below)])
        found = None
        for c, powers in self.terms:
            term = product_code(abs(c), [(atoms[i], k) for i, k in powers.items()])
            found = infix(found, "+-"[c < 0], term) if found else minus(term) if c < 0 else term
        return found or apply("0")


def product_code(c: fmpq, powers: list[tuple[Code, int]]) -> Code:
    above, below = (
        [infix(x, "^", numeral(abs(k))) if abs(k) > 1 else x for x, k in powers if k * sign > 0] for sign in (1, -1)
    )
    return joined("/", [joined("*", [numeral(c)] * (c != 1 or not above) + above), *below])


def constant(value: fmpq | int) -> Ratio:
    return Ratio(_RING.constant(value))


@cache
def generator(index: int) -> Ratio:
    if index >= _RING.nvars():
        raise NoPlan
    return Ratio(_RING.gen(index))


def total(parts: Iterator[Ratio]) -> Ratio:
    return reduce(add, parts, ZERO)


def product(parts: Iterator[Ratio]) -> Ratio:
    return reduce(mul, parts, ONE)


ZERO, ONE, TWO = constant(0), constant(1), constant(2)
