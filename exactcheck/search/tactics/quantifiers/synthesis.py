"""Counterexample-guided inductive synthesis (CEGIS) of witnesses.

A choice of candidates is first tested at the points that have beaten earlier ones. Its constants are then made as bold
as those points allow, and the sampler looks for a new such point. What survives is still only a guess.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from ....derived import Goal, show, unroll
from ....kernel import (
    BINDERS,
    FALSE,
    Evaluator,
    Point,
    Real,
    Scope,
    Term,
    fmpq,
    negate,
    number,
    precision,
    read_term,
    substitute,
    subterms,
)
from ...core import budget
from ...core.context import Context
from ...shared.numeric import Sample, bits_at, rounded, truth_at
from .candidates import Candidate, candidates, constant
from .playing import resolved, with_values
from .prefix import Game, is_testable
from .testing import PER_SAMPLING, corners, sampled

_MOST_CHOICES, _ROUNDS = 2500, 20
_PER_POINT = 6000  # steps
T = TypeVar("T")


class _Test(NamedTuple):
    numbers: Sample
    others: Point  # vectors, and numbers that are not rational
    failure: Term  # with those put in
    sums: dict[Term, Real]  # the values of its comprehensions that hold no unknown


def by_rank(lists: Sequence[Sequence[T]]) -> Iterator[tuple[T, ...]]:
    """The product, in the order of the sum of the places in the lists."""

    def adding_to(total: int, rest: Sequence[Sequence[T]]) -> Iterator[tuple[T, ...]]:
        if len(rest) <= 1:
            yield from [(each,) for each in rest[0][total : total + 1]] if rest else [()]
            return
        for place, first in enumerate(rest[0][: total + 1]):
            yield from ((first, *others) for others in adding_to(total - place, rest[1:]))

    for total in range(sum(len(each) - 1 for each in lists) + 1):
        yield from adding_to(total, lists)


class Synthesis:
    def __init__(self, context: Context, game: Game) -> None:
        self.context, self.game = context, game
        self._tests: list[_Test] = []
        for corner in corners(game):
            self.learn(corner)

    def learn(self, point: Point) -> None:
        variables = {x.name: x for goal in self.game.goals for x, _ in goal.variables}
        numbers = {variables[name]: x.data for name, x in point.items() if x.op == "number" and name in variables}
        others = {name: x for name, x in point.items() if x.op != "number"}
        failure, names = substitute(self.game.failure, others), {x.name for x in numbers}
        parts = [part for part in subterms(failure) if part.op in BINDERS and not part.rank and part.free <= names]
        with budget.share(PER_SAMPLING), precision(bits_at(numbers)):
            evaluate = Evaluator(numbers)
            self._tests.insert(0, _Test(numbers, others, failure, {part: evaluate(part) for part in parts}))

    def guesses(self) -> Iterator[dict[str, Term]]:
        """Values for the unknowns. After the boldest constants come safer ones, which may be easier to prove."""
        lists = [candidates(self.context, self.game, level) for level in self.game.unknowns]
        for choice in islice(by_rank(lists), _MOST_CHOICES):
            constants, known = None, -1
            while known < len(self._tests) and (constants := self._tuned(choice)) is not None:
                known = len(self._tests)  # the caller may `learn` why these values fail
                yield self._values(choice, constants)
            for factor in (fmpq(1001, 1000), fmpq(4)) if constants else ():
                scales = self._scales(choice)
                safer = {c: _safer(scales[c], value, factor) for c, value in (constants or {}).items()}
                if self._survives(choice, safer):
                    yield self._values(choice, safer)

    def _scales(self, choice: Sequence[Candidate]) -> dict[Term, Sequence[fmpq]]:
        return {
            constant(level): each.scale for level, each in zip(self.game.unknowns, choice, strict=True) if each.scale
        }

    def _values(self, choice: Sequence[Candidate], constants: Sample) -> dict[str, Term]:
        numbers = {c.name: number(value) for c, value in constants.items()}
        pairs = zip(self.game.unknowns, choice, strict=True)
        return resolved({level.x.name: substitute(each.term, numbers) for level, each in pairs})

    def _tuned(self, choice: Sequence[Candidate]) -> Sample | None:
        scales, tried = self._scales(choice), list[Sample]()
        safest = {c: scale[-1] for c, scale in scales.items()}
        for _ in range(_ROUNDS):
            if not self._survives(choice, safest):
                return None
            constants = dict(safest)
            for c, scale in reversed(scales.items()) if tried else ():
                constants[c] = self._boldest(choice, constants, c, scale)
            if constants in tried[1:] or (tried and not scales):  # the tests do not see why it fails
                return None
            if tried and any(constants[c] == safest[c] for c in scales):  # they would drift further still
                return None
            tried.append(constants)
            if not self._is_beaten(self._values(choice, constants)) and (len(tried) > 1 or not scales):
                plain = {c: _plainer(scales[c], value) for c, value in constants.items()}
                return plain if self._survives(choice, plain) else constants
        return None

    def _boldest(self, choice: Sequence[Candidate], constants: Sample, c: Term, scale: Sequence[fmpq]) -> fmpq:
        return scale[
            bisect_left(scale, True, hi=len(scale) - 1, key=lambda x: self._survives(choice, {**constants, c: x}))
        ]

    def _survives(self, choice: Sequence[Candidate], constants: Sample) -> bool:
        """What is too costly to test does not."""
        budget.spend(30)
        with budget.share(_PER_POINT * (3 + len(self._tests))):
            for place, test in enumerate(self._tests):
                if self._fails(choice, constants, test):
                    self._tests.insert(0, self._tests.pop(place))
                    return False
            return True
        return False

    def _fails(self, choice: Sequence[Candidate], constants: Sample, test: _Test) -> bool:
        if any(each.term.rank for each in choice):
            values = {name: substitute(x, test.others) for name, x in self._values(choice, constants).items()}
            return bool(truth_at(substitute(test.failure, values), test.numbers))
        with precision(bits_at(test.numbers)):
            evaluate = Evaluator({**test.numbers, **test.sums, **constants})
            for level, each in zip(self.game.unknowns, choice, strict=True):
                evaluate.known[level.x] = evaluate(substitute(each.term, test.others) if test.others else each.term)
            return bool(evaluate(test.failure))

    def _is_beaten(self, values: dict[str, Term]) -> bool:
        goals = self.game.testable[::-1]
        for level in self.game.unknowns:
            scope: Scope = {**self.context.search.driver.recursions, **level.before.scope}
            goals.append(level.before.given(negate(read_term(show(values[level.x.name]), scope).defined)))
        for goal in goals:
            if points := self._counterexamples(with_values(goal, values)):
                for point in points:
                    self.learn(point)
                return True
        return False

    def _counterexamples(self, goal: Goal) -> list[Point]:
        if FALSE in goal.facts or not is_testable(goal.formula):
            return []
        if not goal.variables:
            return [{}] if truth_at(unroll(goal.formula), {}) else []
        return self.context.cached((Synthesis, goal), lambda: sampled(self.context, goal))


def _plainer(scale: Sequence[fmpq], value: fmpq) -> fmpq:
    """1 if any value will do. A value just short of a round number is likely to be on its way there."""
    if value == scale[0]:
        return fmpq(1)
    return near if 30 * abs((near := _safer(scale, value, fmpq(1))) - value) < value else value


def _safer(scale: Sequence[fmpq], value: fmpq, factor: fmpq) -> fmpq:
    is_rising = scale[0] < scale[-1]
    return rounded(value * factor if is_rising else value / factor, 1, up=is_rising)
