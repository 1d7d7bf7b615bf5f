"""The bounds that a goal's facts and domains put on its variables.

A box is a product of intervals, so the way between two of its points stays in it, even where the facts fail.
"""

from functools import cached_property, partial, reduce
from typing import TypeAlias

from ...kernel import (
    FALSE,
    ZERO,
    Evaluator,
    Interval,
    Sort,
    Term,
    Theorem,
    allowed_by,
    arb,
    assume,
    body_at,
    compare,
    conjuncts,
    enclose,
    entries_of,
    flattened,
    fmpq,
    interval,
    limits,
    member,
    number,
    precision,
    rearrange,
    root_of,
    to_term,
    variable,
    variables,
    working_bits,
)
from ..goal import Goal
from ..logic.conversions import Reasons
from ..logic.enclosures import replay_bits, span_formulas
from ..logic.linear import granted, schema
from ..logic.rules import (
    Once,
    Proof,
    absurd,
    by_alternatives,
    by_contradiction,
    chain,
    forwards,
    generalised,
    local,
    using,
    with_args,
)
from ..logic.spans import as_range
from ..normal.canonical import plain
from .entries import in_place

Box = dict[Term, Interval]
Point: TypeAlias = fmpq | arb

_BITS = 128
_PASSES = 2  # a second pass lets one variable's bounds reach another's
_SHORT = 6  # levels in a fact that is worth solving for its variables


def real_twin(term: Term) -> Term:
    """The real variable of the same name. Put for an integer one, it gives a function between the integers too."""
    return variable(term.name, Sort.REAL)


class GoalBox(Box):
    """Bounds, at the working precision, that hold wherever the goal's facts do. If one is empty, they hold nowhere."""

    def __init__(self, goal: Goal) -> None:
        super().__init__({term: _entries(domain) | interval(ZERO.data) for term, domain in goal.variables if term.rank})
        self._goal, self._bits = goal, working_bits()
        self._narrowings: list[tuple[Term, Term, Proof]] = []  # each comparison that moved a bound, with its side
        for fact, side, other, is_upper, proof in [x for each in goal.facts for x in _limits(each)] * _PASSES:
            old, limit = map(Evaluator(self).bounds, (side, other))
            new = old & allowed_by(fact.op, limit, is_upper)
            self[side] = new.integers() if side.sort == Sort.INT else new
            if new.lo is not old.lo or new.hi is not old.hi:
                self._narrowings.append((fact, side, proof))
            if self[side].empty:
                return

    @property
    def is_empty(self) -> bool:
        return any(span.empty for span in self.values())

    @cached_property
    def reasons(self) -> Reasons:
        """For the formulas of its bounds."""
        reasons = Reasons(self._goal.hypotheses)
        for term, span in self.items():
            for formula in span_formulas(term, span):
                reasons.add(
                    formula, partial(self._of_entries, formula, term) if term.rank else partial(self.prove, formula)
                )
        return reasons

    def prove(self, formula: Term) -> Theorem:
        """A formula that the bounds show, or false if they are empty, from the comparisons that bear on it."""
        needed, used = set(variables(formula)), []
        for fact, side, proof in reversed(self._narrowings):
            if formula is FALSE or variables(side) <= needed:
                needed |= variables(fact)
                used.append((fact, proof))
        vectors = [(x, each) for x, span in self.items() if x.rank and x in needed for each in span_formulas(x, span)]
        theorem = enclose(
            formula, [*(each for _, each in vectors), *(fact for fact, _ in reversed(used))], replay_bits(self._bits)
        )
        solved = [proof() for fact, proof in dict(used).items() if fact not in self._goal.facts]
        return using(theorem, *solved, *(self._of_entries(each, x) for x, each in vectors))

    def _of_entries(self, formula: Term, array: Term) -> Theorem:
        return _of_entries(formula, dict(self._goal.variables)[array], self._bits)


@limits.remembered
def _of_entries(formula: Term, domain: Term, bits: int) -> Theorem:
    """A bound on every entry of a variable, from its domain."""
    if formula.op == "all":
        i, indices = local(Sort.INT), formula.args[1]
        return generalised(
            i, indices, granted(_of_entries(body_at(formula, i), domain, bits), member(i, indices), about=i)
        )
    inside, _ = in_place(next(side for side in formula.args if side.free), domain)
    cases = [
        (each, absurd(enclose(formula, [x for x in conjuncts(each) if x.op != "!="], replay_bits(bits))))
        for each in flattened("or", inside.term)
    ]
    return by_contradiction(formula, by_alternatives(inside, cases))


def box(goal: Goal) -> GoalBox:
    return GoalBox(goal)


def possible_values(goal: Goal, term: Term) -> range | None:
    """The values that an integer term can have where the facts hold, if bounds on them are found."""
    with precision(_BITS):
        return as_range(Evaluator(box(goal)).bounds(term).integers()) if term.sort == Sort.INT else None


def bounding(goal: Goal) -> Goal:
    """The goal with only the facts that its box rests on."""
    return Goal(goal.variables, tuple(filter(_limits, goal.facts)))


@limits.remembered
def _limits(fact: Term) -> list[tuple[Term, Term, Term, bool, Proof]]:
    """The fact's forms that bound a variable or an entry: each with that side, the other, and whether that is above."""
    return [
        (form, side, other, is_upper, proof)
        for form, proof in (_solved(fact) if fact.op in ("<", "<=", "==") else ())
        for (side, other), is_upper in ((form.args, True), (form.args[::-1], False))
        if root_of(side).op == "var" and side.free.isdisjoint(other.free)
    ]


def _solved(fact: Term) -> list[tuple[Term, Proof]]:
    """The comparison, and if it is short, the same solved for each variable that it holds with a constant factor."""
    forms: dict[Term, Proof] = {fact: partial(assume, fact)}
    is_solved = any(a.op == "var" and not b.free for a, b in (fact.args, fact.args[::-1]))
    if is_solved or fact.depth > _SHORT or fact.height:
        return list(forms.items())
    difference = plain().polynomial(fact.args[0] - fact.args[1])
    for monomial, factor in difference.items():
        if len(monomial) == 1 and (x := monomial[0][0]).op == "var" and monomial[0][1] == 1:
            rest = to_term({each: -c / factor for each, c in difference.items() if each != monomial})
            form = compare(fact.op, x, rest) if factor > 0 else compare(fact.op, rest, x)
            forms.setdefault(form, Once(partial(_rearranged, fact, form, abs(factor))))
    return [(form, proof) for form, proof in forms.items() if form.args]


def _rearranged(fact: Term, form: Term, factor: fmpq) -> Theorem:
    moved = schema(f"(x {fact.op} y) == (x - y {fact.op} 0)", *fact.args)
    normal = with_args(moved.value, plain().equality(moved.value.args[0]))
    return forwards(assume(fact), chain(moved, normal, rearrange(normal.value, form, number(factor), ())))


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
        at = ZERO.data
    elif not span.hi.finite:
        at = (lo * lo + 2).mid()
    else:
        at = ((lo.max(arb(1)) * hi).sqrt() if hi > 16 * lo.max(arb(1)) else (lo + hi) / 2).mid()
    if not span.lo.at <= at <= span.hi.at:
        return span.lo.at
    return interval(at).floor().lo.at if variable.sort == Sort.INT else at
