"""The tactic that puts closed forms in place of integrals, and settles whether they are defined."""

from contextlib import suppress
from copy import copy

from ....derived import background
from ....kernel import FALSE, Goal, Json, Rejected, Term, Value, negate
from ...core.argument import Argument
from ...core.context import Context, committed
from ...core.evidence import above, written
from .calculation import integrals_in, pending, without
from .defined import exceptions_in, settled
from .setting import Depends, Setting, Stuck, side

_DEEPEST = 12  # cases within cases


def by_closed_forms(context: Context, goal: Goal) -> Json | None:
    """Each integral that has a closed form gives way to it. Of the others, it is settled whether they converge."""
    if not goal.formula.height or not integrals_in(goal.formula, goal):
        return None
    is_root = context.target is not None and goal == context.target.goal()
    return _proved(context, goal, is_root, _DEEPEST)


def _proved(context: Context, goal: Goal, is_root: bool, depth: int) -> Json | None:
    """At the root, a point of any goal that is left refutes the target."""
    argument, tried = Argument(context, goal), context.cached((_proved, goal), set[Term])
    while (chosen := _next(argument.goal, tried)) is not None:
        binder, is_exception = chosen
        try:
            with suppress(Stuck, Rejected):
                argument = settled(argument, binder) if is_exception else without(argument, binder, True)
            tried.add(binder)
        except Depends as open_:
            if not depth:
                return None
            return _in_cases(argument, open_.formula, is_root, depth)
    if not argument.steps and depth == _DEEPEST:
        return None
    argument.checked(since=Argument(context, goal))
    context.cached((_proved, argument.goal), set[Term]).update(tried)
    return argument.closed_by(lambda context, rest: _rest(context, rest, is_root))


def _next(goal: Goal, tried: set[Term]) -> tuple[Term, bool] | None:
    """First definedness, then values, and last the convergence of what is left."""
    if FALSE in goal.facts:
        return None
    if exception := next((each for each in exceptions_in(goal) if each not in tried), None):
        return exception, True
    return next(((each, False) for each in pending(goal) if each not in tried), None)


def _in_cases(argument: Argument, formula: Term, is_root: bool, depth: int) -> Json:
    def split(context: Context, goal: Goal) -> Json:
        step = {"rule": "cases", "first": [written(formula, goal)]}
        return above(step, [each(context, case) for case in context.search.driver.apply(goal, step)])

    def each(context: Context, case: Goal) -> Json:
        if Setting(context, case, formula).contradiction():
            return _kept(context, case, background(case))
        return committed(_proved(context, case, is_root, depth - 1))

    return argument.closed_by(split)


def _kept(context: Context, goal: Goal, fewer: Goal) -> Json:
    places = [goal.facts.index(fact) + 1 for fact in fewer.facts]
    return Argument(context, goal).then("keep", {"facts": places}).closed_by(side)


def _rest(context: Context, goal: Goal, is_root: bool) -> Json:
    """What is left is tested as a statement of its own, since the target's integrals may have no enclosure."""
    if FALSE in goal.facts:
        return side(context, goal)
    if is_root and context.target is not None:
        rest = copy(context.target)
        rest.body = Value(negate(goal.formula))
        context = context.testing(rest)
    return context.whole().prove_part(goal)
