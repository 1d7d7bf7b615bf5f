"""Inequalities that hold for all large y, by the laws of limits. No threshold is worked out."""

from collections.abc import Sequence
from typing import NamedTuple

from ...kernel import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Goal,
    Term,
    Theorem,
    assume,
    body_at,
    call,
    compare,
    conjoin,
    cut,
    floor,
    instance,
    instantiate,
    obtain,
)
from ..logic.linear import derive, schema
from ..logic.rules import Proof, absurd, by_contradiction, generalised, local, using
from .limits import Approach
from .region import region_of


class Reason(NamedTuple):
    """Why an inequality holds eventually: it follows at each y from some formulas that do."""

    late: list[Proof]  # that each of these holds eventually
    at_y: Proof  # the inequality, with those formulas assumed


class Eventually:
    """The goal's variables stay fixed, anywhere that its facts allow."""

    def __init__(self, goal: Goal) -> None:
        self._others = region_of(goal)
        self._tail = Approach(goal.formula, INFINITY, False, self._others).tail
        self.y = self._tail.y

    def reason(self, inequality: Term) -> Reason | None:
        """The difference of the sides is positive, as it is or relative to one of them."""
        if inequality.op not in ("<", "<="):
            return None
        left, right = inequality.args
        gap = right - left

        def by(positive: Theorem) -> Theorem:
            return using(schema(f"0 < y - x implies x {inequality.op} y", left, right), positive)

        if late := self._positive(gap):
            return Reason([late], lambda: by(assume(compare("<", ZERO, gap))))
        for scale in (side for side in (right, left, -right, -left) if self.y.name in side.free):
            if (sign := self._positive(scale)) and (late := self._positive(gap / scale)):
                return Reason([sign, late], lambda scale=scale: by(_unscaled(gap, scale)))  # type: ignore[misc]
        return None

    def _positive(self, term: Term) -> Proof | None:
        tail, region = self._tail, self._tail.region
        if (span := region.sharp_bounds(term)).positive or span.nonpositive:
            return (lambda: tail.late(region.sharply(term, ">"))) if span.positive else None
        if (found := tail.limit(region.term(term))) is None or found.value is MINUS_INFINITY:
            return None
        limit = tail.rewritten(found, term)
        if limit.value is INFINITY:
            return lambda: tail.above(limit, ZERO)
        is_positive = region.sharp_bounds(limit.value).positive
        return (lambda: tail.above(limit, ZERO, region.sharply(limit.value, ">"))) if is_positive else None

    def from_somewhere(self, start: Term, onwards: Term, reasons: Sequence[Reason], closed: Theorem) -> Theorem:
        """The contradiction without its hypotheses on the integer `start`: that it is positive, and `onwards`."""
        y, late = self.y, [proof() for reason in reasons for proof in reason.late]
        starts, beyond = [local() for _ in late], compare("<=", start, y)
        at_y = [
            using(instance(body_at(each.term, s), y), derive(compare("<", s, y), compare("<", s, start), beyond))
            for each, s in zip(late, starts, strict=True)
        ]
        inequalities = [using(reason.at_y(), *at_y) for reason in reasons]
        together = cut(assume(conjoin(*(each.term for each in inequalities))), inequalities)
        first = floor(call("max", ZERO, *starts)) + 1
        theorem = instantiate(using(closed, generalised(y, onwards.args[1], together)), [start], [first])
        theorem = using(theorem, derive(compare("<=", ONE, first)), *(derive(compare("<", s, first)) for s in starts))
        for each, s in zip(late, starts, strict=True):
            theorem = obtain(each.term, s.name, theorem)
        return self._others.grounded(using(theorem, *late))


def _unscaled(gap: Term, scale: Term) -> Theorem:
    """0 < gap, if 0 < scale and 0 < gap/scale."""
    return by_contradiction(compare("<", ZERO, gap), absurd(schema("x <= 0 and 0 < y implies x/y <= 0", gap, scale)))
