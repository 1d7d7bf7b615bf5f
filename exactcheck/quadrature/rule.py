"""The kernel's enclosures of a rule, scaled to a convention and converted to decimals and mpmath numbers."""

from collections.abc import Sequence
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING

from ..derived import write_decimal
from ..kernel import InputError, Rejected, arb, hermite, limits, precision

if TYPE_CHECKING:
    from mpmath import mpf

CONVENTIONS = {"normal": "the density of N(0,1)", "physicist": "the weight exp(-x^2)"}


class Rule:
    """A certified rule, in ascending order of node. Each entry is within one unit of its last significant digit."""

    def __init__(self, m: int, digits: int, convention: str) -> None:
        self.m, self.digits, self.convention = m, digits, convention
        self.node_balls, self.weight_balls = _enclose(m, bits_for(digits), convention)

    @cached_property
    def nodes(self) -> "list[mpf]":
        return _to_mpmath(self.node_balls)

    @cached_property
    def weights(self) -> "list[mpf]":
        return _to_mpmath(self.weight_balls)

    @cached_property
    def node_texts(self) -> list[str]:
        return self._mirrored(self.node_balls, "-")

    @cached_property
    def weight_texts(self) -> list[str]:
        return self._mirrored(self.weight_balls, "")

    def _mirrored(self, balls: Sequence[arb], sign: str) -> list[str]:
        upper = [decimal(ball, self.digits) for ball in balls[self.m // 2 :]]
        return [sign + text for text in reversed(upper[self.m % 2 :])] + upper

    def __repr__(self) -> str:
        return f"gauss_hermite({self.m}, digits={self.digits}, convention={self.convention!r})"

    def __reduce__(self) -> tuple[type, tuple[int, int, str]]:
        """Balls cannot be pickled, so a copy is certified anew."""
        return Rule, (self.m, self.digits, self.convention)


def gauss_hermite(m: int, digits: int = 30, convention: str = "normal") -> Rule:
    """The m-point rule for N(0,1), or with convention="physicist" for the weight exp(-x²)."""
    for name, count in (("points", m), ("digits", digits)):
        if isinstance(count, bool) or not isinstance(count, Integral) or count < 1:
            raise InputError(f"the number of {name} must be a positive integer, not {count!r}")
    if convention not in tuple(CONVENTIONS):
        raise InputError(f"the convention must be 'normal' or 'physicist', not {convention!r}")
    return Rule(int(m), int(digits), convention)


def bits_for(digits: int) -> int:
    return digits * 10 // 3 + 20


def decimal(ball: arb, digits: int) -> str:
    text = write_decimal(ball, digits)
    if text is None:
        raise Rejected(f"an entry of the rule is not certain to {digits} digits")
    return text


def _enclose(m: int, bits: int, convention: str) -> tuple[Sequence[arb], Sequence[arb]]:
    with limits.budget():
        nodes, weights = hermite.rule(m, bits)
    if convention == "normal":
        return nodes, weights
    with precision(bits + 8):
        root_half, root_pi = arb(2).rsqrt(), arb.const_sqrt_pi()
        return [x * root_half for x in nodes], [w * root_pi for w in weights]


def _to_mpmath(balls: Sequence[arb]) -> "list[mpf]":
    """The midpoints exactly, whatever mpmath's precision is."""
    from mpmath import mp
    from mpmath.libmp import from_man_exp

    return [mp.make_mpf(from_man_exp(*map(int, ball.mid().man_exp()))) for ball in balls]
