"""Random testing of a statement, with local descent on its slack. What it finds is only a candidate."""

from collections.abc import Iterator
from functools import cache
from math import inf
from random import Random

from ...kernel import (
    BINDERS,
    Evaluator,
    Point,
    Statement,
    Term,
    domains,
    fmpq,
    negate,
    number,
    precision,
    substitute,
    subterms,
)
from ..core import budget
from ..core.context import Context
from .numeric import Sample, bits_at, rational
from .sampling import nudged
from .slices import Slice, span_of

_SIZES = (0, 0, 1, 1, 2, 2, 3, 4, 5, 7, 11, 19, 40, 100)  # above the least; the later ones come in by and by
_STRIDES = 1.5  # of a descent, for each random point


class Falsifier:
    def __init__(self, statement: Statement) -> None:
        self.statement, self._rng = statement, Random(0)
        self.tried: set[tuple[Term, ...]] = set()  # the points in the claim's scope at which it did not fail
        self.least: tuple[float, Point] | None = None  # the least slack seen, and where
        self._slices: dict[tuple[Term, ...], Slice | None] = {}
        self._draws = 0
        parts = [part for term in (statement.where.term, statement.body.term) for part in subterms(term)]
        shapes = [part.args[1] for part in parts if part.op in BINDERS]
        shapes += [size for binder in statement.binders for size in domains.shape(binder.domain.term)[1]]
        scalars = [binder for binder in statement.binders if not binder.term.rank]
        self._sizes = [
            binder
            for binder in scalars
            if binder.domain.term.op == "set" or any(binder.term.name in shape.free for shape in shapes)
        ]

    def failures(self, draws: int) -> Iterator[Point]:
        """Points at which it seems to fail: of so many random ones, and on the way down from the nearest miss."""
        nearest: tuple[float, Slice, Sample] | None = None
        for _ in range(draws):
            if (drawn := self._draw()) is not None:
                if (score := self._score(*drawn)) < 0:
                    yield drawn[0].point(drawn[1])
                elif score > 0 and drawn[1] and (nearest is None or score < nearest[0]):
                    nearest = score, *drawn
        if nearest and nearest[0] < inf and (found := self._descent(*nearest, int(_STRIDES * draws))) is not None:
            yield found

    def _draw(self) -> tuple[Slice, Sample] | None:
        self._draws += 1
        budget.spend(100)
        plain = self._draws <= 8 or self._draws % 2 == 0
        with budget.share(budget.left() // 2):
            if (slice := self._slice()) is not None and (sample := slice.random(self._rng, plain)) is not None:
                tie = slice.solved(sample, negate(slice.body)) if slice.body.op == "!=" else None
                sample = tie or slice.solved(sample)
                return None if sample is None else (slice, sample)
        return None

    def _slice(self) -> Slice | None:
        sizes: dict[str, Term] = {}
        for binder in self._sizes:
            domain = substitute(binder.domain.term, sizes)
            if domain.op == "set":
                sizes[binder.term.name] = self._rng.choice(domain.args)
                continue
            span, more = span_of(domain, {}), self._rng.choice(_SIZES[: 4 + self._draws // 8])
            least = (rational(span.lo.at) if span.lo.finite else fmpq(0)).ceil()
            most = rational(span.hi.at).floor() if span.hi.finite else least + more
            sizes[binder.term.name] = number(min(least + more, most))
        if (key := tuple(sizes.values())) not in self._slices:
            self._slices[key] = None  # in case it is too large
            self._slices[key] = Slice(self.statement, sizes)
        return self._slices[key]

    def _score(self, slice: Slice, sample: Sample) -> float:
        """The slack relative to the size of the sides: negative only where the statement fails."""
        with budget.share(budget.left() // 2), precision(min(bits_at(sample), 512)):
            evaluate = Evaluator(sample)
            if (is_defined := evaluate(slice.defined)) is False or evaluate(slice.body) is False:
                return -1
            if is_defined:
                point, slack = slice.point(sample), _slack(slice.body, evaluate, relative=False)
                self.tried.add(tuple(point.values()))
                if slack < (self.least[0] if self.least else inf):
                    self.least = max(slack, 0), point
                return max(_slack(slice.body, evaluate, relative=True), 0)
        return inf

    def _descent(self, best: float, slice: Slice, sample: Sample, strides: int) -> Point | None:
        """A (1+1) evolution strategy, which moves one number or all."""
        reach, rng = fmpq(1, 2), self._rng
        for _ in range(strides):
            budget.spend(100)
            chosen = [*sample] if rng.random() < 0.5 else [rng.choice([*sample])]
            moved = slice.solved({**sample, **{x: nudged(x, sample[x], reach, rng) for x in chosen}})
            if moved is not None and (score := self._score(slice, moved)) < best and score != 0:
                if score < 0:
                    return slice.point(moved)
                sample, best, reach = moved, score, min(2 * reach, fmpq(1))
            else:
                reach = max(reach * fmpq(7, 8), fmpq(1, 1000))
        return None


def _slack(formula: Term, evaluate: Evaluator, relative: bool) -> float:
    """By how much a formula holds. Of an equation that holds, or a quantifier, this says nothing, and is infinite."""

    @cache
    def slack(formula: Term) -> float:
        op, args = formula.op, formula.args
        if op in ("and", "or"):
            return (min if op == "and" else max)(map(slack, args))
        if op == "if":
            return slack(args[1 if evaluate(args[0]) else 2])
        if op not in ("<", "<=", "!="):
            return -inf if evaluate(formula) is False else inf
        smaller, greater = (evaluate.bounds(side).ball() for side in args)
        gap = abs(greater - smaller) if op == "!=" else greater - smaller
        if not gap.is_finite() or gap.contains(0):
            return 0 if gap.is_finite() else inf
        return float(gap / (abs(smaller) + abs(greater)) if relative else gap)

    return slack(formula)


def falsifier_of(context: Context, statement: Statement) -> Falsifier:
    return context.cached((Falsifier, statement), lambda: Falsifier(statement))
