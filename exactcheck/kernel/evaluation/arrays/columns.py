"""Terms as programs on integer arrays. Each step's range is known beforehand, so no fixed width can overflow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import accumulate
from math import lcm, prod

import numpy as np

from ... import limits
from ...numeric.numbers import size
from ...terms.formulas import choose, compare
from ...terms.graph import COMPARISONS, ZERO, Term, floor

Array = np.ndarray
_MOST_BITS = 4096  # a step with longer values is left to the evaluator
_WIDTHS = {8: np.int8, 16: np.int16, 32: np.int32, 64: np.int64}
_LONGEST_LOOKUP = 256


@dataclass(frozen=True, eq=False)
class Column:
    """An integer or a truth value (0 or 1) in each case."""

    op: str  # "counter", "constant" or a key of _STEPS
    args: tuple["Column", ...]
    lo: int
    hi: int
    reach: int  # bounds the size of the arguments, the value, and everything computed on the way

    @property
    def fixed(self) -> int | None:
        """The value, if the range holds only one."""
        return self.lo if self.lo == self.hi else None

    @property
    def span(self) -> int:
        return self.hi - self.lo + 1

    @cached_property
    def dtype(self) -> type:
        return next((width for bits, width in _WIDTHS.items() if self.reach < 1 << (bits - 1)), object)

    def compute(self, arrays: Sequence[Array]) -> Array:
        """The values, from those of the arguments. An axis of length 1 stands for the same values all along it."""
        ordered = sorted(arrays, key=np.size) if self.op in _ASSOCIATIVE else arrays
        cast: list[Array] = [array.astype(self.dtype, copy=False) for array in ordered]
        result = reduce(_STEPS[self.op], cast) if self.op in _ASSOCIATIVE else _STEPS[self.op](*cast)
        return result.view(np.int8) if result.dtype == bool else result


_STEPS: dict[str, Callable[..., Array]] = {
    "add": np.add,
    "mul": np.multiply,
    "max": np.maximum,
    "min": np.minimum,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "<": np.less,
    "<=": np.less_equal,
    "==": np.equal,
    "!=": np.not_equal,
    "quotient": np.floor_divide,  # by a positive divisor
    "if": lambda condition, then, otherwise: otherwise + condition * (then - otherwise),
}
_ASSOCIATIVE = ("add", "mul", "max", "min", "and", "or")


class NotIntegral(Exception):
    """The term is beyond integer arithmetic on the counters."""


def _size(column: Column) -> int:
    return max(-column.lo, column.hi, 1)


@lru_cache(maxsize=1024)
def constant(value: int) -> Column:
    return Column("constant", (), value, value, abs(value))


def _step(op: str, args: Sequence[Column], lo: int, hi: int, reach: int = 0) -> Column:
    reach = max(reach, -lo, hi, *map(_size, args))
    if reach.bit_length() > _MOST_BITS:
        raise NotIntegral
    return constant(lo) if lo == hi else Column(op, tuple(args), lo, hi, reach)


def _without(neutral: int, args: Sequence[Column]) -> list[Column]:
    return [arg for arg in args if arg.fixed != neutral] or [constant(neutral)]


def _add(*args: Column) -> Column:
    first, *others = kept = _without(0, args)
    lo, hi = sum(arg.lo for arg in kept), sum(arg.hi for arg in kept)
    return _step("add", kept, lo, hi, sum(map(_size, kept))) if others else first


def _mul(*args: Column) -> Column:
    limits.spend(2 * len(args))  # n fractions over one denominator take n products of n factors
    first, *others = kept = _without(1, args)
    if sum(_size(arg).bit_length() - 1 for arg in kept) > _MOST_BITS:
        raise NotIntegral
    lo, hi = first.lo, first.hi
    for arg in others:
        corners = [a * b for a in (lo, hi) for b in (arg.lo, arg.hi)]
        lo, hi = min(corners), max(corners)
    return _step("mul", kept, lo, hi, prod(map(_size, kept))) if others else first


def _extremum(op: str, *args: Column) -> Column:
    """Also the conjunction and the disjunction, which are the least and the greatest truth value."""
    pick = max if op in ("max", "or") else min
    kept = _without(int(op == "and"), args) if op in ("and", "or") else args
    return _step(op, kept, pick(arg.lo for arg in kept), pick(arg.hi for arg in kept)) if len(kept) > 1 else kept[0]


def _compare(op: str, a: Column, b: Column) -> Column:
    same, apart = a.lo == a.hi == b.lo == b.hi, a.hi < b.lo or b.hi < a.lo
    always, never = {
        "<": (a.hi < b.lo, a.lo >= b.hi),
        "<=": (a.hi <= b.lo, a.lo > b.hi),
        "==": (same, apart),
        "!=": (apart, same),
    }[op]
    return _step(op, (a, b), int(always), int(not never))


def _choose(condition: Column, then: Column, otherwise: Column) -> Column:
    if condition.fixed is not None:
        return then if condition.fixed else otherwise
    if otherwise.fixed == 0:  # a filtered term of a sum
        return _mul(condition, then)
    lo, hi = min(then.lo, otherwise.lo), max(then.hi, otherwise.hi)
    return _step("if", (condition, then, otherwise), lo, hi, hi - lo)


def _abs(a: Column) -> Column:
    return a if a.lo >= 0 else _extremum("max", a, _mul(constant(-1), a), constant(0))


def _quotient(a: Column, divisor: Column) -> Column:
    """By a positive divisor it is monotone in each argument, so its extremes are at the corners."""
    corners = [x // y for x in (a.lo, a.hi) for y in (divisor.lo, divisor.hi)]
    return _step("quotient", (a, divisor), min(corners), max(corners))


Fraction = tuple[Column, Column]  # the denominator's `lo` is positive
_ONE = constant(1)


def _common(fractions: Sequence[Fraction]) -> tuple[list[Column], Column]:
    """The numerators over one denominator."""
    constants = [value for _, below in fractions if (value := below.fixed)]
    if len(constants) == len(fractions):
        for shared in accumulate(constants, lcm):
            if shared.bit_length() > 2 * _MOST_BITS:  # a numerator would be too long
                raise NotIntegral
        aboves = [
            _mul(constant(shared // below), above) for (above, _), below in zip(fractions, constants, strict=True)
        ]
        return aboves, constant(shared)
    belows = list(dict.fromkeys(below for _, below in fractions))
    product = _mul(*belows)
    return [_mul(above, *(other for other in belows if other is not below)) for above, below in fractions], product


def _reciprocal(above: Column, below: Column) -> Fraction:
    sign = _extremum("max", constant(-1), _extremum("min", _ONE, above))  # 0 at 0, so that 1/0 is 0
    return _mul(sign, below), _extremum("max", _abs(above), _ONE)


class Compiler:
    """Turns terms in the counters into fractions of columns. The denominator of a formula, or of an integer, is 1."""

    def __init__(self, counters: Mapping[Term, range]) -> None:
        self.names = {counter.name for counter in counters}
        self.done: dict[Term, Fraction | None] = {
            counter: (Column("counter", (), values[0], values[-1], max(-values[0], values[-1])), _ONE)
            for counter, values in counters.items()
        }

    def __call__(self, term: Term) -> Fraction | None:
        if term not in self.done:
            try:
                self.done[term] = self._compile(term) if term.free <= self.names and not term.rank else None
            except NotIntegral:
                self.done[term] = None
        return self.done[term]

    def needed(self, term: Term) -> Fraction:
        if (fraction := self(term)) is None:
            raise NotIntegral
        return fraction

    def _compile(self, term: Term) -> Fraction:
        op, args = term.op, term.args
        if op == "number" and size(term.data) <= _MOST_BITS:
            return constant(int(term.data.p)), constant(int(term.data.q))
        if op in ("true", "false"):
            return constant(int(op == "true")), _ONE
        if op == "at" and args[0].op == "list" and len(args[0].args) <= _LONGEST_LOOKUP:
            return self.needed(self._lookup(args[0].args, args[1]))
        if op == "mod":
            return self.needed(args[0] - args[1] * floor(args[0] / args[1]))
        if op not in (*_ASSOCIATIVE, *COMPARISONS, "if", "abs", "floor", "pow"):
            raise NotIntegral
        fractions = [self.needed(arg) for arg in args]
        match op:
            case "mul":
                return _mul(*(above for above, _ in fractions)), _mul(*(below for _, below in fractions))
            case "abs":
                return _abs(fractions[0][0]), fractions[0][1]
            case "floor":
                return _quotient(*fractions[0]), _ONE
            case "pow":
                if not args[1].is_whole or abs(args[1].data) > 64:
                    raise NotIntegral
                above, below = fractions[0] if args[1].data > 0 else _reciprocal(*fractions[0])
                times = abs(int(args[1].data.p))
                return _mul(*[above] * times), _mul(*[below] * times)
            case "if":
                branches, below = _common(fractions[1:])
                return _choose(fractions[0][0], *branches), below
        aboves, below = _common(fractions)
        if op in COMPARISONS:
            return _compare(op, *aboves), _ONE
        return _add(*aboves) if op == "add" else _extremum(op, *aboves), below

    def _lookup(self, entries: Sequence[Term], index: Term) -> Term:
        """entries[index] as a chain of conditionals."""
        column, _ = self.needed(index)
        positions = list(range(max(column.lo, 1), min(column.hi, len(entries)) + 1))
        chain = entries[positions.pop() - 1] if column.lo >= 1 and column.hi <= len(entries) else ZERO
        for position in reversed(positions):
            chain = choose(compare("==", index, position), entries[position - 1], chain)
        return chain
