"""Pieces of Coq text, with the precedence that says where they need brackets."""

from dataclasses import dataclass
from functools import reduce
from typing import Literal

from ...kernel import ExactcheckError, fmpq

Sort = Literal["Z", "R"]
ATOM, APPLICATION, BINDER = 0, 10, 200
_LEVELS = {"^": 30, "*": 40, "/": 40, "mod": 40, "&&&": 40, "+": 50, "-": 50, "|||": 50, "/\\": 80, "\\/": 85}
_LEVELS |= {"<->": 95, "->": 99}
_TO_THE_RIGHT = ("/\\", "\\/", "->")
_MOST_DIGITS = 2_000


class Declined(ExactcheckError):
    """The certificate has no export. The message names what is missing."""


@dataclass(frozen=True)
class Code:
    text: str
    level: int = ATOM

    def within(self, level: int) -> str:
        return self.text if self.level <= level else f"({self.text})"

    def scoped(self, sort: Sort) -> "Code":
        return Code(f"{self.within(ATOM)}%{sort}")


def apply(function: str, *arguments: Code) -> Code:
    return Code(" ".join([function, *(each.within(ATOM) for each in arguments)]), APPLICATION if arguments else ATOM)


def infix(left: Code, sign: str, right: Code) -> Code:
    level = _LEVELS.get(sign, 70)  # the comparisons
    leans_left = level in (40, 50)
    return Code(
        f"{left.within(level - (not leans_left))} {sign} {right.within(level - (sign not in _TO_THE_RIGHT))}", level
    )


def joined(sign: str, parts: list[Code]) -> Code:
    if sign in _TO_THE_RIGHT:
        return reduce(lambda right, left: infix(left, sign, right), reversed(parts))
    return reduce(lambda left, right: infix(left, sign, right), parts)


def minus(operand: Code) -> Code:
    return Code(f"- {operand.within(30)}", 35)


def fun(name: str, body: Code) -> Code:
    return Code(f"fun {name} => {body.text}", BINDER)


def branch(condition: Code, then: Code, otherwise: Code) -> Code:
    return Code(f"if {condition.text} then {then.text} else {otherwise.text}", BINDER)


def listed(items: list[Code]) -> Code:
    return Code(f"[{'; '.join(item.within(99) for item in items)}]")


def numeral(value: fmpq | int) -> Code:
    value = fmpq(value)
    if value.height_bits() > _MOST_DIGITS * 10 // 3:
        raise Declined(f"a number of more than {_MOST_DIGITS:,} digits")
    top = Code(str(value.p), 35 if value < 0 else ATOM)
    return top if value.q == 1 else infix(top, "/", Code(str(value.q)))
