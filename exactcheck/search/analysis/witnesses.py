"""Counterexamples: where to look for them, and how to make them simple."""

from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random

from ...derived import MOST_BITS, Goal, pruned
from ...kernel import REALS, Interval, Sort, Term, arb, call, conjoin, fmpq, number, subterms
from ..prover import Prover
from .inequality import Space, variables_of
from .samples import Sample, boundary, is_inside, ladder, rounded, scattered, simplest_near, span_at, truth_at, value_at

_STRIDES = 120
_SMALL = 10**7  # below this, the least failing integer is simpler than a round one
_EXTREMES = [fmpq(10) ** j for j in (12, 16, 20, 25, 32, 40, 50, 64, 80, 100, 130, 170, 220, 300, 500, 1000, 4000)]


def look_around(prover: Prover, goal: Goal, far: bool) -> bool:
    """Offer the simplest point found that meets the facts, and say whether there is one."""
    variables, goal = variables_of(goal), pruned(goal)
    if not goal.facts:
        return False
    bounds = Space(Goal(goal.variables, tuple(fact for fact in goal.facts if _is_bound(fact))))
    if len(variables) == 1:
        samples: Iterable[Sample] = _on_line(span_at(bounds, variables[0], {}), variables[0], far)
    else:
        starts = scattered(bounds, variables, 300 if far else 60)
        samples = chain(starts, _descents(goal, starts, 6 if far else 1))
    return any(offer_if_met(prover, goal, sample) for sample in samples)


def _descents(goal: Goal, starts: list[Sample], count: int) -> Iterator[Sample]:
    """From the samples that come nearest to meeting the facts, walk to where they come nearer still."""
    sides = [part.args for part in subterms(goal.facts[-1]) if part.op in ("<", "<=") and part.free]
    if not sides:
        return
    smaller, greater = max(sides, key=lambda pair: pair[0].depth + pair[1].depth)
    shortfall, others = (smaller - greater) / (call("abs", smaller) + call("abs", greater)), conjoin(*goal.facts[:-1])

    def score(sample: Sample) -> float:
        value = value_at(shortfall, sample, 0) if truth_at(others, sample) else REALS
        return float(arb(value.lo.at)) if value.bounded and value.nonzero else 2.0

    for sample in sorted(starts, key=score)[:count]:
        best, reach, rng = score(sample), fmpq(1, 2), Random(0)
        for _ in range(_STRIDES):
            moved = {x: _moved(x, at, reach, rng) for x, at in sample.items()}
            if (found := score(moved)) < best:
                sample, best, reach = moved, found, min(2 * reach, fmpq(1))
            else:
                reach = max(reach * fmpq(7, 8), fmpq(1, 1000))
            if best < 0:
                yield sample
                break


def _moved(x: Term, at: fmpq, reach: fmpq, rng: Random) -> fmpq:
    step = reach * fmpq(rng.randint(-100, 100), 100) * (abs(at) if at != 0 and rng.random() < 0.7 else 1)
    return (
        fmpq((at + step + fmpq(rng.randint(0, 9), 10)).floor()) if x.sort == Sort.INT else rounded(at + step, 9, True)
    )


def _is_bound(fact: Term) -> bool:
    return (
        fact.op in ("<", "<=", "==")
        and fact.depth <= 4
        and all(
            part.op in ("var", "number", "add", "mul") or not part.free for side in fact.args for part in subterms(side)
        )
    )


def _on_line(span: Interval, x: Term, far: bool) -> list[Sample]:
    """The is_inside, ladder, nearest to 0 first; or else its neighbours and some extreme points."""
    points = ladder(span, x.sort == Sort.INT)
    if far and points:
        ends = [end.at for end in (span.lo, span.hi) if isinstance(end.at, fmpq)]
        if x.sort == Sort.INT:
            points = [at + step for at in points for step in (1, 2)] + [min(points, key=abs) + j for j in range(64)]
        else:
            points = [at + side / large for at in ends for side in (1, -1) for large in _EXTREMES[:-1]]
        points += [side * large for large in _EXTREMES for side in (1, -1)]
    inside = [point for point in points if is_inside(point, span)]
    return [
        {x: point} for point in sorted(inside, key=lambda point: (point.height_bits() > 300, abs(point), point < 0))
    ]


def offer_if_met(prover: Prover, goal: Goal, sample: Sample) -> bool:
    if not truth_at(goal.formula, sample):
        return False
    if prover.target is not None:
        for x in [*sample, *sample]:
            sample = {**sample, x: _simplified(goal.formula, sample, x)}
        prover.offer({x.name: number(value) for x, value in sample.items()}, MOST_BITS)
    return True


def _simplified(formula: Term, sample: Sample, x: Term) -> fmpq:
    def meets(value: fmpq) -> bool:
        return bool(truth_at(formula, {**sample, x: value}))

    value = sample[x]
    if meets(fmpq(0)):
        return fmpq(0)
    if abs(value) > 2:
        value = (
            boundary(meets, value, fmpq(0), 60, x.sort == Sort.INT)[0]
            if not meets(value / abs(value))
            else value / abs(value)
        )
    if x.sort == Sort.INT and abs(value) < _SMALL:
        return value
    fractions = [simplest_near(value, most) for most in (1, 2, 3, 4, 5)] if abs(value) < 100 else []
    decimals = [rounded(value, digits, up) for digits in (*range(1, 13), 16, 20, 30) for up in (False, True)]
    return next(filter(meets, [*decimals[:2] * (abs(value) >= 1), *fractions, *decimals]), value)
