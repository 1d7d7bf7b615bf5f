"""Counterexamples to a statement whose integrals have no closed form, and may be improper."""

from contextlib import suppress
from itertools import chain, islice

from ....derived import Goal
from ....kernel import Point, Rejected, Statement, number
from ...core.argument import Argument
from ...core.context import Context, Counterexample
from ...shared.points import completed, simple_points
from .closed import is_target, simplified
from .enclosures import ROUGH_BITS, Enclosed
from .setting import Setting, Stuck
from .truncation import truncated

_SIMPLEST = 5


def by_samples(context: Context, goal: Goal) -> None:
    """Raises Counterexample. The enclosures here are only hints: the refutation is proved afresh."""
    if (target := context.target) is None or not is_target(context, goal):
        return
    samples = Setting(context, goal, goal.formula).samples
    drawn = (completed(target, {x.name: number(at) for x, at in each.items() if x.op == "var"}) for each in samples)
    for point in chain(islice(simple_points(target), _SIMPLEST), filter(None, drawn)):
        with suppress(Stuck, Rejected):
            if _fails(context, target, point):
                raise Counterexample(point)


def _fails(context: Context, target: Statement, point: Point) -> bool | None:
    argument, _ = simplified(Argument(context, Goal().given(target.fails_at(point))), with_sympy=False)
    return Enclosed(truncated(argument, ROUGH_BITS), ROUGH_BITS).truth
