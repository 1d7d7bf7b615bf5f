"""The evaluator on the points at which some comparisons hold."""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

from ..errors import require
from ..numeric.intervals import BOTTOM, REALS, TOP, ZERO, End, Interval, interval
from ..terms.binders import at, nested
from ..terms.formulas import compare
from ..terms.graph import COMPARISONS, Sort, Term, subterms
from ..terms.wellformed import variables
from .evaluator import Evaluator


class Bounded(Evaluator):
    """Each term's enclosure is cut down to its span, if it has one, and an integer's to the integers in it."""

    def __init__(self, spans: Mapping[Term, Interval]) -> None:
        super().__init__()
        self.spans = spans

    def _value(self, term: Term) -> Any:
        value = super()._value(term)
        if term in self.spans:
            value = interval(value) & self.spans[term]
        return value.integers() if term.sort == Sort.INT and isinstance(value, Interval) else value


def spans_from(comparisons: Iterable[Term]) -> dict[Term, Interval]:
    """Bounds that hold wherever the comparisons do. Each in turn bounds its two sides by each other."""
    spans: dict[Term, Interval] = {}
    for comparison in comparisons:
        op, sides = _entrywise(comparison) if comparison.op == "all" else (comparison.op, comparison.args)
        require(op in ("<", "<=", "=="), "a bound is a comparison by <, <= or ==")
        for place, (side, other) in enumerate((sides, sides[::-1])):
            if side.op != "number" and not other.rank:
                span = allowed_by(op, Bounded(spans).bounds(other), is_upper=place == 0)
                span = span | interval(ZERO) if side.rank else span  # a variable is 0 outside its indices
                spans[side] = spans.get(side, REALS) & span
    return spans


def allowed_by(op: str, limit: Interval, is_upper: bool) -> Interval:
    """Where t lies if `t op limit`, or else, unless the limit `is_upper`, if `limit op t`."""
    if op == "==":
        return limit
    if is_upper:
        return Interval(BOTTOM, End(limit.hi.at, limit.hi.open or op == "<"))
    return Interval(End(limit.lo.at, limit.lo.open or op == "<"), TOP)


def _entrywise(formula: Term) -> tuple[str, tuple[Term, ...]]:
    """For all(x[i, j] <= c for i in 1..m for j in 1..n) and the like, with c closed: the relation, and x and c."""
    comparison = next(part for part in subterms(formula) if part.sort == Sort.BOOL and part.op != "all")

    def at_entry(*indices: Term) -> Term:
        return compare(comparison.op, *(reduce(at, indices, array) if side.free else side for side in comparison.args))

    array = max(variables(formula), key=lambda variable: variable.depth, default=formula)  # the others are in its sizes
    is_whole = array.rank and comparison.op in COMPARISONS and nested("all", array.args, at_entry) is formula
    require(is_whole, "a bound on every entry runs through them all, with the indices in turn, and with a closed term")
    return comparison.op, tuple(array if side.free else side for side in comparison.args)
