"""Bounds on a series that has no closed form, or on a difference of series: telescoping bounds on the tail.

The candidates are those of the comparison, integral, ratio and alternating tests, and the claim's own bound at a later
start. One is tried only if, at some samples, it holds term by term and suffices for the goal.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from ....derived import (
    PLAIN,
    Goal,
    abstracted,
    canonical,
    elementary_part,
    increment,
    is_range_sum,
    is_rational,
    shifted,
    tendency,
    tending,
)
from ....kernel import (
    COMPARISONS,
    HALF,
    INFINITY,
    MINUS_INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    NotSmooth,
    Sort,
    Term,
    add,
    call,
    differentiate,
    disjoin,
    flattened,
    floor,
    fmpq,
    integers,
    mul,
    placeholder,
    rewrite,
    substitute,
    subterms,
    variables,
)
from ...core.argument import Argument
from ...core.context import Context
from ...shared.late import sympy
from ...shared.numeric import Sample, sign_at, truth_at
from ...shared.polynomials import solve_linear
from ..quantifiers.prefix import is_testable
from ..quantifiers.solving import solutions
from ..sums.closed import asked, simplified
from ..sums.integrals import antiderivative
from .steps import at_index, by_integral_test, new_index, samples_of, telescoping

_SAMPLES, _LATER, _PLACES = 16, (0, 1, 2, 4, 10), (0, 1, 2, 5, 20, 100)
_FAR = fmpq(10) ** 60
_MOST_TRIES = 3


def bounded(argument: Argument, letters: Sequence[Term]) -> Argument:
    """With a bound from each side on which the goal needs one."""
    goal = argument.goal
    y, n = placeholder(goal.formula), new_index(goal)
    named = {
        pair[1]: at_index(pair[0], y, n) for fact in goal.facts if (pair := tending(fact, y)) and pair[1] in letters
    }
    cases = (each for fact in goal.facts[-1:] for each in flattened("or", fact) if is_testable(each))
    rest = elementary_part(goal.with_facts(*goal.facts[:-1], disjoin(*cases)))
    if not (open_ones := [x for x in named if x.name in rest.formula.free]):
        return argument
    of = _combination(rest.formula, open_ones)
    if of is None or (steps := increment(u := substitute(of, {x.name: named[x] for x in open_ones}), n)) is None:
        return argument
    known = replace(rest, variables=tuple(x for x in goal.variables if x.term not in named))
    known = known.with_facts(*(fact for fact in rest.facts if fact.free.isdisjoint(x.name for x in named)))
    samples, value = samples_of(argument.context, known, _SAMPLES), placeholder(goal.formula, u)
    line = solve_linear(PLAIN.polynomial(of), open_ones[0])
    assert line
    others = {x.name: ZERO for x in open_ones[1:]}
    failure = substitute(rest.formula, {**others, open_ones[0].name: (value - substitute(line[1], others)) / line[0]})
    for sign in (1, -1):
        if any(truth_at(failure, {**sample, value: sign * _FAR}) for sample in samples):
            tail = _Tail(argument.context, known, sign * u, sign * steps.term, n, _first(steps.conditions, n), samples)
            suffices = partial(_suffices, substitute(failure, {value.name: sign * value}), value, samples)
            fitting = (
                pair
                for pair in tail.candidates(failure, value, sign)
                if tail.holds(*pair) and suffices(tail.total(*pair))
            )
            proved = (tail.proved(argument, sign * of, *pair) for pair in islice(fitting, _MOST_TRIES))
            argument = next(filter(None, proved), argument)
    return argument


def _combination(formula: Term, letters: Sequence[Term]) -> Term | None:
    """The part of a comparison, or of a term within one, that is linear in the letters and holds them all."""
    if len(letters) == 1:
        return letters[0]
    parts = (
        x.args[0] - x.args[1] if x.op in COMPARISONS else x for x in subterms(formula) if x.op in (*COMPARISONS, "add")
    )
    for part in parts:
        lines = [solve_linear(PLAIN.polynomial(part), x) for x in letters]
        slopes = [line[0] for line in lines if line and line[0].free.isdisjoint(x.name for x in letters)]
        if len(slopes) == len(letters):
            return add(*map(mul, slopes, letters))
    return None


def _first(conditions: Sequence[Term], n: Term) -> Term:
    """The least n at which each partial sum has begun, or is just about to."""
    starts = dict.fromkeys(canonical(substitute(each.args[0] - each.args[1], {n.name: ZERO})) for each in conditions)
    return canonical(call("max", *starts)) if starts else ONE


def _suffices(failure: Term, value: Term, samples: Sequence[Sample], bound: Term) -> bool:
    return not any(truth_at(substitute(failure, {value.name: bound}), sample) for sample in samples)


@dataclass
class _Tail:
    """Upper bounds b(n) on what the sequence u gains after n, each with the n from which it is to hold."""

    context: Context
    goal: Goal
    u: Term
    step: Term
    n: Term
    first: Term
    samples: Sequence[Sample]

    def at(self, term: Term, index: Term) -> Term:
        return substitute(term, {self.n.name: index})

    def holds(self, start: Term, tail: Term) -> bool:
        return self._is_never_negative(tail - shifted(tail, self.n) - self.step, start)

    def proved(self, argument: Argument, of: Term, start: Term, tail: Term) -> Argument | None:
        """The difference of a rational tail is a matter of algebra. That of any other is best bounded by its slope."""
        is_integral = not is_rational(tail) and self._falls_throughout(start, tail)
        found = by_integral_test(argument, of, self.n, start, tail, self.step) if is_integral else None
        return found or telescoping(argument, of, self.n, start, tail)

    def _falls_throughout(self, start: Term, tail: Term) -> bool:
        n, x = self.n, placeholder(tail)
        try:
            slope = differentiate(self.at(tail, x), x)[0]
        except NotSmooth:
            return False
        slacks = (-substitute(slope, {x.name: n + h}) - self.step for h in (ZERO + fmpq(1, 99), ZERO + fmpq(98, 99)))
        return all(self._is_never_negative(each, start) for each in slacks)

    def _is_never_negative(self, term: Term, start: Term) -> bool:
        return not any(sign_at(self.at(term, start + k), sample) < 0 for k in _PLACES for sample in self.samples)

    def total(self, start: Term, tail: Term) -> Term:
        return self.at(self.u + tail, start)

    def candidates(self, failure: Term, value: Term, sign: int) -> Iterator[tuple[Term, Term]]:
        sums = (part for part in subterms(failure) if is_range_sum(part) and part.free <= failure.free)
        starts = [
            *dict.fromkeys(each.args[1].args[1] + k for each in sums for k in (0, 1)),
            *(self.first + k for k in _LATER),
        ]
        claimed = [sign * each for each in _thresholds(failure, value)]
        for family in (self._plain, partial(self._as_claimed, claimed), self._by_integral, self._by_ratio):
            yield from ((start, tail) for start in starts for tail in family(start))

    def _plain(self, start: Term) -> Iterator[Term]:
        """Terms of one sign, or alternating ones that fall in size."""
        yield ZERO
        if (sign := MINUS_ONE**self.n) in subterms(form := canonical(self.step)):
            size = canonical(abstracted(form, {sign: ONE}))
            yield from ((sign + side) * size / 2 for side in (1, -1))

    def _as_claimed(self, claimed: Sequence[Term], start: Term) -> Iterator[Term]:
        """The claim for a later first index, or a geometric series with the claimed sum and the same first term."""
        n = self.n
        for bound in claimed if start is self.first else ():
            for x in (x for x in variables(start) if x.sort == Sort.INT):
                if line := solve_linear(PLAIN.polynomial(start - n), x):
                    yield substitute(bound, {x.name: canonical(-line[1] / line[0])})
            if bound is not ZERO and (ratio := asked(self.goal, sympy.simplify, 1 - self.at(self.step, start) / bound)):
                yield bound * ratio ** (n - start)

    def _by_integral(self, start: Term) -> Iterator[Term]:
        for term in self._majorants():
            if (
                area := self.context.cached((antiderivative, term), partial(antiderivative, self.goal, term, self.n))
            ) is None:
                continue
            y = placeholder(area)
            if (far := tendency(self.goal, y, self.at(area, y))) and far.value not in (INFINITY, MINUS_INFINITY):
                yield from (far.value - self.at(area, self.n + k) for k in (ZERO, ONE, HALF))

    def _majorants(self) -> Iterator[Term]:
        """The term at n, and that with its waves at an extreme and only the leading part of each denominator."""
        yield (term := canonical(shifted(self.step, self.n, -1)))
        for extreme in (ONE, MINUS_ONE):
            if (plainer := canonical(rewrite(term, partial(self._plainer, extreme)))) is not term:
                yield plainer

    def _plainer(self, extreme: Term, part: Term) -> Term:
        if self.n.name in part.free and (part.op in ("sin", "cos") or (part.op == "pow" and part.args[0] is MINUS_ONE)):
            return extreme
        if part.op == "pow" and part.args[0].op == "add" and part.args[1].op == "number" and part.args[1].data < 0:
            return (
                add(*(each for each in part.args[0].args if self.n.name in each.free)) ** part.args[1]
                if self.n.name in part.free
                else part
            )
        return part

    def _by_ratio(self, start: Term) -> Iterator[Term]:
        """A geometric series with the first ratio of neighbouring terms, or with their limit."""
        n, y = self.n, placeholder(self.step)
        ratio = simplified(self.goal.declare(n, integers(start, INFINITY)), shifted(self.step, n) / self.step)
        far = tendency(self.goal, y, self.at(ratio, floor(y)))
        for most in (
            self.at(ratio, start),
            *([far.value] if far and far.value not in (INFINITY, MINUS_INFINITY) else []),
        ):
            yield self.step / (1 - canonical(most))


def _thresholds(failure: Term, value: Term) -> Iterator[Term]:
    """The values at which a comparison turns."""
    for part in subterms(failure):
        if part.op in ("<", "<=") and value.name in part.free:
            yield from solutions(part.args[0], part.args[1], value)
