"""The evaluator on the points at which some comparisons hold."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import require
from ..numeric.intervals import BOTTOM, REALS, TOP, ZERO, End, Interval, interval
from ..terms.domains import integers, unclipped
from ..terms.graph import ONE, Sort, Term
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
        entry, array = None, None
        if comparison.op == "all":
            comparison, entry, array = _entrywise(comparison)
        require(comparison.op in ("<", "<=", "=="), "a bound is a comparison by <, <= or ==")
        for place, (side, other) in enumerate((comparison.args, comparison.args[::-1])):
            if side.op != "number" and entry in (None, side):
                span = allowed_by(comparison.op, Bounded(spans).bounds(other), is_upper=place == 0)
                span = span | interval(ZERO) if array else span  # a variable is 0 outside its indices
                spans[array or side] = spans.get(array or side, REALS) & span
    return spans


def allowed_by(op: str, limit: Interval, is_upper: bool) -> Interval:
    """Where t lies if `t op limit`, or else, unless the limit `is_upper`, if `limit op t`."""
    if op == "==":
        return limit
    if is_upper:
        return Interval(BOTTOM, End(limit.hi.at, limit.hi.open or op == "<"))
    return Interval(End(limit.lo.at, limit.lo.open or op == "<"), TOP)


def _entrywise(formula: Term) -> tuple[Term, Term, Term]:
    """For all(x[i, j] <= c for i in 1..m for j in 1..n) and the like: the comparison, the entry and the variable."""
    levels = []
    while formula.op == "all":
        levels.append(formula.args[:2])
        formula = formula.args[2]
    entries = [side for side in formula.args if side.free]
    require(len(entries) == 1 and not entries[0].rank, "a bound on every entry compares it with a closed term")
    require(len({bound.name for bound, _ in levels}) == len(levels), "each index has a variable of its own")
    array = entries[0]
    for bound, _ in reversed(levels):
        require(array.op == "at" and array.args[1] is bound, "a bound on every entry runs through the indices in turn")
        array = array.args[0]
    ranges = [integers(ONE, unclipped(size)) for size in array.args] if array.op == "var" else None
    is_closed = array.free.isdisjoint(bound.name for bound, _ in levels)
    require(is_closed and ranges == [domain for _, domain in levels], "a bound on every entry runs through them all")
    return formula, entries[0], array
