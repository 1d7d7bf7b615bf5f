"""Text in the claim language, with what is needed to combine it: how tightly it binds, and what kind of thing it is."""

from enum import IntEnum
from typing import Literal, NamedTuple

from ..tex.tokens import Span, Unread

Kind = Literal["number", "vector", "row vector", "matrix", "formula"]
RANKS: tuple[Kind, ...] = ("number", "vector", "matrix")
Level = IntEnum("Level", "LOOSE IMPLIES OR AND NOT COMPARISON SUM MATRIX_PRODUCT PRODUCT POWER ATOM")


class Mistyped(Unread):
    """A fault of kinds, which a missing declaration would explain."""


class Value(NamedTuple):
    text: str  # of a row vector, that of the vector which it is the transpose of
    level: Level = Level.ATOM
    kind: Kind = "number"

    def at(self, level: int) -> str:
        """The text, in brackets unless it binds at least so tightly."""
        return self.text if self.level >= level else f"({self.text})"

    def after(self, level: int) -> str:
        """The same, for a place after an operator, where a sign needs brackets too."""
        return f"({self.text})" if self.text.startswith("-") else self.at(level)

    def must_be(self, place: Span, *kinds: Kind) -> "Value":
        if self.kind not in kinds:
            raise Mistyped(f"this is a {self.kind}, where a {' or a '.join(kinds)} is needed", place)
        return self


def call(name: str, *arguments: Value, kind: Kind = "number") -> Value:
    return Value(f"{name}({', '.join(argument.at(Level.IMPLIES) for argument in arguments)})", Level.ATOM, kind)


def formula(text: str, level: Level = Level.COMPARISON) -> Value:
    return Value(text, level, "formula")


def connect(word: str, parts: list[Value]) -> Value:
    level = Level[word.upper()]
    return parts[0] if len(parts) == 1 else formula(f" {word} ".join(part.at(level + 1) for part in parts), level)


def choose(value: Value, condition: Value, other: Value) -> Value:
    text = f"{value.at(Level.IMPLIES)} if {condition.at(Level.IMPLIES)} else {other.text}"
    return Value(text, Level.LOOSE, value.kind)


def negative(value: Value) -> Value:
    return Value(f"-{value.after(Level.PRODUCT)}", Level.PRODUCT, value.kind)


def add(left: Value, sign: str, right: Value, place: Span) -> Value:
    if left.kind != right.kind:
        raise Mistyped(f"a {left.kind} and a {right.kind} cannot be added", place)
    return Value(f"{left.at(Level.SUM)} {sign} {right.after(Level.SUM + 1)}", Level.SUM, left.kind)


def multiply(left: Value, right: Value, place: Span, is_dot: bool = False) -> Value:
    kinds = left.kind, right.kind
    if "number" in kinds and "formula" not in kinds:
        text = f"{left.at(Level.PRODUCT)}*{right.after(Level.PRODUCT)}"
        return Value(text, Level.PRODUCT, right.kind if left.kind == "number" else left.kind)
    if kinds == ("row vector", "vector") or is_dot and kinds == ("vector", "vector"):
        return call("dot", left, right)
    if kinds == ("vector", "row vector"):
        return call("outer", left, right, kind="matrix")
    if kinds in (("matrix", "vector"), ("matrix", "matrix"), ("row vector", "matrix")):
        text = f"{left.at(Level.MATRIX_PRODUCT)} @ {right.after(Level.POWER)}"
        return Value(text, Level.MATRIX_PRODUCT, right.kind if left.kind == "matrix" else left.kind)
    raise Mistyped(f"a {left.kind} times a {right.kind} has no one meaning", place)


def divide(left: Value, right: Value, place: Span) -> Value:
    divisor = right.must_be(place, "number").at(Level.POWER)
    return Value(f"{left.at(Level.PRODUCT)}/{divisor}", Level.PRODUCT, left.kind)


def power(base: Value, exponent: Value, place: Span) -> Value:
    exponent.must_be(place, "number")
    if base.kind == "matrix" and exponent.text == "-1":
        return call("inv", base, kind="matrix")
    if base.kind == "matrix" and exponent.text in ("2", "3", "4"):
        return Value(" @ ".join([base.at(Level.ATOM)] * int(exponent.text)), Level.MATRIX_PRODUCT, "matrix")
    if base.must_be(place, "number").text == "e":
        return call("exp", exponent)
    return Value(f"{base.at(Level.ATOM)}^{exponent.at(Level.ATOM)}", Level.POWER)


def transpose(value: Value, place: Span) -> Value:
    if value.must_be(place, "vector", "row vector", "matrix").kind == "matrix":
        return call("transpose", value, kind="matrix")
    return value._replace(kind="vector" if value.kind == "row vector" else "row vector")
