"""Inequalities that hold for all large y, by the laws of limits. No threshold is worked out."""

from collections.abc import Sequence
from typing import NamedTuple

from ...kernel import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Term,
    Theorem,
    assume,
    body_at,
    call,
    compare,
    conjoin,
    cut,
    floor,
    identity,
    instance,
    instantiate,
    mul,
    obtain,
    substitute,
    subterms,
)
from ..goal import Goal
from ..logic.linear import derive, read, schema
from ..logic.rules import Proof, absurd, as_equality, as_formula, by_contradiction, generalised, local, put_in, using
from .limits import Approach
from .multiseries import by_multiseries
from .region import region_of


class Reason(NamedTuple):
    """Why an inequality holds eventually: it follows at each y from some formulas that do."""

    late: list[Proof]  # that each of these holds eventually
    at_y: Proof  # the inequality, with those formulas assumed
    unit: Term = ONE
    inequality: Term | None = None  # with a unit, the above speak of this with unit*y in place of y


class Eventually:
    """The goal's variables stay fixed, anywhere that its facts allow."""

    def __init__(self, goal: Goal) -> None:
        self._others = region_of(goal)
        self._tail = Approach(goal.formula, INFINITY, False, self._others).tail
        self.y = self._tail.y

    def reason(self, inequality: Term) -> Reason | None:
        """As it is, or in units of the unbounded variables: 1 - k/y has no sign on a region, but 1 - k/(k*y) has."""
        others = self._others
        bases = (part.args[0] for part in subterms(inequality) if part.op in ("pow", "log"))
        sums = (part for base in bases for part in subterms(base) if part.op == "add" and self.y.name in part.free)
        names = {name for each in sums for name in each.free}
        wide = (x for x in others.scalars if x.name in names and not others.box[x].bounded)
        unit = mul(*(x if others.box[x].lo.at >= 1 else 1 + call("abs", x) for x in wide))
        if (found := self._reason(inequality)) or unit is ONE:
            return found
        if (found := self._reason(substitute(inequality, {self.y.name: unit * self.y}))) is None:
            return None
        return found._replace(unit=unit, inequality=inequality)

    def _reason(self, inequality: Term) -> Reason | None:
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
        if (limit := by_multiseries(tail, term)) is None or limit.value is MINUS_INFINITY:
            return None
        if limit.value is INFINITY:
            return lambda: tail.above(limit, ZERO)
        is_positive = region.sharp_bounds(limit.value).positive
        return (lambda: tail.above(limit, ZERO, region.sharply(limit.value, ">"))) if is_positive else None

    def from_somewhere(self, start: Term, onwards: Term, reasons: Sequence[Reason], closed: Theorem) -> Theorem:
        """The contradiction without its hypotheses on the integer `start`: that it is positive, and `onwards`."""
        late = [(proof(), local(), reason.unit) for reason in reasons for proof in reason.late]
        ends, rest = [unit * s for _, s, unit in late], iter(late)
        inequalities = [self._from(start, reason, [next(rest)[:2] for _ in reason.late]) for reason in reasons]
        together = cut(assume(conjoin(*(each.term for each in inequalities))), inequalities)
        first = floor(call("max", ZERO, *ends)) + 1
        theorem = instantiate(using(closed, generalised(self.y, onwards.args[1], together)), [start], [first])
        theorem = using(theorem, derive(compare("<=", ONE, first)), *(derive(compare("<", x, first)) for x in ends))
        for each, s, _ in late:
            theorem = obtain(each.term, s.name, theorem)
        return self._others.grounded(using(theorem, *(each for each, _, _ in late)))

    def _from(self, start: Term, reason: Reason, late: Sequence[tuple[Theorem, Term]]) -> Theorem:
        """The inequality at y >= start, if each late formula holds beyond its s, and unit*s < start."""
        y, unit = self.y, reason.unit
        theorem = using(reason.at_y(), *(instance(body_at(each.term, s), y) for each, s in late))
        passed = [
            derive(compare("<", unit * s, y), compare("<", unit * s, start), compare("<=", start, y)) for _, s in late
        ]
        if reason.inequality is None:
            return using(theorem, *passed)
        theorem, u, sign = instantiate(theorem, [y], [y / unit]), local(), compare("<", ZERO, unit)
        back = put_in(assume(substitute(reason.inequality, {y.name: u})), as_equality(u, y))
        same = as_formula(identity(unit * (y / unit), y, [sign]))
        theorem = using(instantiate(back, [u], [unit * (y / unit)]), theorem, same)
        theorem = using(theorem, *(_divided(s, y, unit) for _, s in late))
        return using(theorem, *passed, self._others.bounds.prove(sign))


def _divided(s: Term, y: Term, unit: Term) -> Theorem:
    """s < y/unit, if unit*s < y and 0 < unit."""

    def proof() -> Theorem:
        positive = using(
            schema("0 < x and 0 < y implies 0 < x/y", read("y - z*x"), read("z")),
            derive(read("0 < y - z*x"), read("z*x < y")),
        )
        return derive(
            read("x < y/z"), put_in(positive, identity(positive.term.args[1], read("y/z - x"), [read("0 < z")]))
        )

    return schema("z*x < y and 0 < z implies x < y/z", s, y, unit, by=proof)


def _unscaled(gap: Term, scale: Term) -> Theorem:
    """0 < gap, if 0 < scale and 0 < gap/scale."""
    return by_contradiction(compare("<", ZERO, gap), absurd(schema("x <= 0 and 0 < y implies x/y <= 0", gap, scale)))
