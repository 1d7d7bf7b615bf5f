"""Counterexamples to claims with limits. No evaluator confirms one, so its failure is proved."""

from functools import partial
from typing import Any

from ....derived import Estimate, Goal, decide, domain_goal, is_long_sum, known_of, show, throughout
from ....kernel import Evaluator, Point, Term, Truth, negate, number, precision, subterms
from ...core import budget
from ...core.context import Context, Counterexample
from ...shared.points import completed
from .steps import samples_of

_BITS, _SAMPLES, _PER_SAMPLE = 32, 24, 150_000


def rough_truth(context: Context, formula: Term, bits: int) -> Truth:
    """Of a closed formula, by what the rules would show of its limits and long sums."""
    known: dict[Term, Any] = {}
    for part in sorted(subterms(formula, lambda part: part.height > 0), key=lambda part: part.depth):
        if not part.free and part not in known and (part.op in ("limit", "all", "any") or is_long_sum(part)):
            known |= context.cached((rough_truth, part, bits), partial(_known_of, part, bits))
    return decide(formula, known, 4 * bits + 256, ties=False)


def _known_of(part: Term, bits: int) -> dict[Term, Any]:
    truths, ends = dict[Term, Any](), []
    if part.op in ("all", "any"):
        truths = {each: True for each in (part, negate(part)) if throughout(Goal(), each)}
    elif found := known_of(part, bits):
        truths = found.truths
        ends = [found.lower, found.upper] if isinstance(found, Estimate) else [*filter(None, [found.value])]
    known: dict[Term, Any] = {x: x is each for each in truths for x in (each, negate(each))}
    with precision(2 * bits + 64):
        return known | ({part: Evaluator().bounds(ends[0]) | Evaluator().bounds(ends[-1])} if ends else {})


def offer_proved(context: Context, values: Point) -> None:
    """Raise Counterexample if the target is proved to fail at these values."""
    target = context.target
    if target is None or (point := completed(target, {**context.fixed, **values})) is None:
        return
    point, _ = target.read_point({name: show(value) for name, value in point.items()}, {})
    if context.testing(None).whole().attempt(Goal().given(negate(target.fails_at(point)))):
        raise Counterexample(point)


def refute_at_samples(context: Context, goal: Goal) -> None:
    if (target := context.target) is None or not target.binders:
        return
    for sample in samples_of(context, domain_goal(target).given(target.where.term), _SAMPLES):
        point, fails = completed(target, {x.name: number(value) for x, value in sample.items()}), None
        with budget.share(_PER_SAMPLE):
            fails = point and rough_truth(context, target.fails_at(point), _BITS)
        if point and fails:
            offer_proved(context.testing(target), point)
