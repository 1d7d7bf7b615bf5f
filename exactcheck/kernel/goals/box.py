"""The bounds that a goal's facts and domains put on its variables.

A box is a product of intervals, so the way between two of its points stays in it, even where the facts fail.
"""

from functools import reduce

from ..evaluation.calculus import real_twin
from ..evaluation.canonical import PLAIN
from ..evaluation.evaluator import Evaluator
from ..numeric.intervals import BOTTOM, TOP, ZERO, End, Interval, Point, interval
from ..numeric.numbers import arb, precision
from ..terms.domains import entries_of
from ..terms.formulas import compare
from ..terms.graph import Sort, Term
from ..terms.polynomials import to_term
from .goal import Goal

Box = dict[Term, Interval]
_BITS = 128
_PASSES = 2  # a second pass lets one variable's bounds reach another's
_SHORT = 6  # levels in a fact that is worth solving for its variables


def box(goal: Goal) -> Box:
    """Bounds, at the working precision, that hold wherever the goal's facts do. If one is empty, they hold nowhere."""
    bounds: Box = {}
    for term, domain in goal.variables:
        if term.rank:
            bounds[term] = _entries(domain) | interval(ZERO)
    comparisons = [solved for fact in goal.facts if fact.op in ("<", "<=", "==") for solved in _solved(fact)]
    for fact in comparisons * _PASSES:
        left, right = fact.args
        for side, other, is_upper in ((left, right, True), (right, left, False)):
            if _is_coordinate(side) and side.free.isdisjoint(other.free):
                old, limit = map(Evaluator(bounds).bounds, (side, other))
                new = old & (limit if fact.op == "==" else _ray(limit, is_upper, fact.op == "<"))
                bounds[side] = new.integers() if side.sort == Sort.INT else new
                if bounds[side].empty:
                    return bounds
    return bounds


def possible_values(goal: Goal, term: Term) -> range | None:
    """The values that an integer term can have where the facts hold, if bounds on them are found."""
    with precision(_BITS):
        return Evaluator(box(goal)).bounds(term).integers().as_range() if term.sort == Sort.INT else None


def _is_coordinate(term: Term) -> bool:
    """A variable or an entry of one. Rules move a variable through the box, which must not move another of its keys."""
    return _is_coordinate(term.args[0]) if term.op == "at" else term.op == "var"


def _solved(fact: Term) -> list[Term]:
    """The comparison, and if it is short, the same solved for each variable that it holds with a constant factor."""
    is_solved = any(a.op == "var" and not b.free for a, b in (fact.args, fact.args[::-1]))
    if is_solved or fact.depth > _SHORT or fact.height:
        return [fact]
    forms, difference = [fact], PLAIN.polynomial(fact.args[0] - fact.args[1])
    for monomial, factor in difference.items():
        if len(monomial) == 1 and (x := monomial[0][0]).op == "var" and monomial[0][1] == 1:
            rest = to_term({each: -c / factor for each, c in difference.items() if each != monomial})
            forms.append(compare(fact.op, x, rest) if factor > 0 else compare(fact.op, rest, x))
    return [form for form in dict.fromkeys(forms) if form.args]


def _ray(limit: Interval, is_upper: bool, is_strict: bool) -> Interval:
    if is_upper:
        return Interval(BOTTOM, End(limit.hi.at, limit.hi.open or is_strict))
    return Interval(End(limit.lo.at, limit.lo.open or is_strict), TOP)


def _entries(domain: Term) -> Interval:
    if inner := entries_of(domain):
        return _entries(inner)
    return reduce(Interval.__or__, map(Evaluator().bounds, domain.args))


def middle(variable: Term, span: Interval) -> Point:
    """A point of the closed interval: midway, or midway on a log scale if the ends differ much in size."""
    lo, hi = arb(span.lo.at), arb(span.hi.at)
    if lo >= hi or span.lo.at == span.hi.at:
        return span.lo.at
    if hi <= 0:
        at = -middle(real_twin(variable), -span)
    elif lo < 0 and not (span.bounded and hi - lo < 64):
        at = ZERO
    elif not span.hi.finite:
        at = (lo * lo + 2).mid()
    else:
        at = ((lo.max(arb(1)) * hi).sqrt() if hi > 16 * lo.max(arb(1)) else (lo + hi) / 2).mid()
    if not span.lo.at <= at <= span.hi.at:
        return span.lo.at
    return interval(at).floor().lo.at if variable.sort == Sort.INT else at
