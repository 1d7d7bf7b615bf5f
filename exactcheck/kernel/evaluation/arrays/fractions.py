"""Terms in the counters as fractions of columns."""

from collections.abc import Mapping, Sequence
from functools import reduce
from math import lcm

from ...terms.formulas import choose, compare
from ...terms.graph import COMPARISONS, ZERO, Term, call, floor
from .columns import Column, NotIntegral, conditional, constant, step

Fraction = tuple[Column, Column]  # the denominator's `lo` is positive, and that of a formula or an integer is 1

_ONE, _MINUS_ONE = constant(1), constant(-1)
_LONGEST_LOOKUP, _HIGHEST_POWER = 256, 64


class Compiler:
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
        match op:
            case "number":
                return constant(int(term.data.p)), constant(int(term.data.q))
            case "true" | "false":
                return constant(int(op == "true")), _ONE
            case "at" if args[0].op == "list" and len(args[0].args) <= _LONGEST_LOOKUP:
                return self.needed(self._lookup(args[0].args, args[1]))
            case "mod":
                return self.needed(args[0] - args[1] * floor(args[0] / args[1]))
            case "abs":
                return self.needed(call("max", args[0], -args[0], ZERO))
            case "floor":
                return step("quotient", *self.needed(args[0])), _ONE
            case "mul":
                return _product([self.needed(arg) for arg in args])
            case "pow" if args[1].is_whole and abs(k := int(args[1].data.p)) <= _HIGHEST_POWER:
                return _product([self.needed(args[0]) if k > 0 else _reciprocal(*self.needed(args[0]))] * abs(k))
            case "if":
                branches, below = _common([self.needed(arg) for arg in args[1:]])
                return conditional(self.needed(args[0])[0], *branches), below
            case _ if op in ("add", "max", "min", "and", "or", *COMPARISONS):
                aboves, below = _common([self.needed(arg) for arg in args])
                return step(op, *aboves), _ONE if op in COMPARISONS else below
        raise NotIntegral

    def _lookup(self, entries: Sequence[Term], index: Term) -> Term:
        """entries[index] as a chain of conditionals."""
        column, _ = self.needed(index)
        positions = list(range(max(column.lo, 1), min(column.hi, len(entries)) + 1))
        chain = entries[positions.pop() - 1] if column.lo >= 1 and column.hi <= len(entries) else ZERO
        for position in reversed(positions):
            chain = choose(compare("==", index, position), entries[position - 1], chain)
        return chain


def _product(fractions: Sequence[Fraction]) -> Fraction:
    return step("mul", *(above for above, _ in fractions)), step("mul", *(below for _, below in fractions))


def _reciprocal(above: Column, below: Column) -> Fraction:
    sign = step("max", _MINUS_ONE, step("min", _ONE, above))  # 0 at 0, so that 1/0 is 0
    return step("mul", sign, below), step("max", above, step("mul", _MINUS_ONE, above), _ONE)


def _common(fractions: Sequence[Fraction]) -> tuple[list[Column], Column]:
    """The numerators over one denominator: the least multiple of the constant ones, times the others."""
    if all(below is _ONE for _, below in fractions):
        return [above for above, _ in fractions], _ONE
    fixed = {below: below.lo for _, below in fractions if below.lo == below.hi}
    shared = reduce(lambda so_far, value: constant(lcm(so_far.lo, value)), fixed.values(), _ONE)
    varying = dict.fromkeys(below for _, below in fractions if below not in fixed)

    def scaled(above: Column, below: Column) -> Column:
        return step("mul", constant(shared.lo // fixed.get(below, 1)), above, *(x for x in varying if x is not below))

    return [scaled(*fraction) for fraction in fractions], scaled(_ONE, _ONE)
