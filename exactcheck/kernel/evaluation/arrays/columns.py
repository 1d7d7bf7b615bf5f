"""Steps on integer arrays. Each step's range is known beforehand, so no fixed width can overflow."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from typing import Any

import numpy as np

from ... import limits
from ...terms.graph import COMPARISONS

Array = np.ndarray
_MOST_BITS = 4096  # a step with longer values is left to the evaluator
_WIDTHS = {8: np.int8, 16: np.int16, 32: np.int32, 64: np.int64}
_NEUTRAL = {"add": 0, "mul": 1, "and": 1, "or": 0}
_ON_INTEGERS: dict[str, Callable[[Any, Any], Any]] = {
    "add": operator.add,
    "mul": operator.mul,
    "quotient": operator.floordiv,  # by a positive divisor
    "and": operator.and_,  # of truth values; numpy's minimum is slow on a single value
    "or": operator.or_,
    "max": max,
    "min": min,
    **COMPARISONS,
}
_ON_ARRAYS = _ON_INTEGERS | {"max": np.maximum, "min": np.minimum}


class NotIntegral(Exception):
    """The term is beyond integer arithmetic on the counters."""


@dataclass(frozen=True, eq=False)
class Column:
    """An integer or a truth value (0 or 1) in each case."""

    op: str  # "counter", "constant", "if" or a key of _ON_INTEGERS
    args: Sequence["Column"]
    lo: int
    hi: int
    reach: int  # bounds the size of the arguments, the value, and everything computed on the way

    @property
    def span(self) -> int:
        return self.hi - self.lo + 1

    @cached_property
    def dtype(self) -> type:
        return next((width for bits, width in _WIDTHS.items() if self.reach < 1 << (bits - 1)), object)

    def compute(self, arrays: Sequence[Array]) -> Array:
        """The values, from those of the arguments. An axis of length 1 stands for the same values all along it."""
        cast: list[Array] = [array.astype(self.dtype, copy=False) for array in arrays]
        if self.op == "if":
            return cast[2] + cast[0] * (cast[1] - cast[2])
        result = reduce(_ON_ARRAYS[self.op], sorted(cast, key=np.size) if len(cast) > 2 else cast)
        return result.view(np.int8) if result.dtype == bool else result


def column(op: str, args: Sequence[Column], lo: int, hi: int, reach: int = 0) -> Column:
    """It is a constant if its range holds only one value."""
    reach = _afforded(max(reach, -lo, hi, *map(_size, args)))
    return constant(lo) if lo == hi and args else Column(op, args, lo, hi, reach)


@lru_cache(maxsize=1024)
def constant(value: int) -> Column:
    return column("constant", (), value, value)


def step(op: str, *args: Column) -> Column:
    """Its extremes are at the corners, or where the sides of == or != meet. The others are monotone in each arg."""
    limits.spend(2 * len(args))
    first, *others = kept = [arg for arg in args if not arg.lo == arg.hi == _NEUTRAL.get(op)] or args[:1]
    function, lo, hi, reach = _ON_INTEGERS[op], first.lo, first.hi, _size(first)
    for arg in others:
        may_meet = op in ("==", "!=") and lo <= arg.hi and arg.lo <= hi
        values = [function(a, b) for a in (lo, hi) for b in (arg.lo, arg.hi)] + ([op == "=="] if may_meet else [])
        lo, hi = int(min(values)), int(max(values))
        reach = _afforded(function(reach, _size(arg))) if op in _NEUTRAL else 0  # in whatever order they are taken
    return column(op, kept, lo, hi, reach) if others else first


def conditional(condition: Column, then: Column, otherwise: Column) -> Column:
    if condition.lo == condition.hi:
        return then if condition.lo else otherwise
    if otherwise.lo == otherwise.hi == 0:  # a filtered term of a sum
        return step("mul", condition, then)
    lo, hi = min(then.lo, otherwise.lo), max(then.hi, otherwise.hi)
    return column("if", (condition, then, otherwise), lo, hi, hi - lo)


def _size(column: Column) -> int:
    return max(-column.lo, column.hi, 1)


def _afforded(reach: int) -> int:
    if reach.bit_length() > _MOST_BITS:
        raise NotIntegral
    return reach
