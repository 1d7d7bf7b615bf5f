"""Closed forms in place of integrals, and the answer to whether they are defined."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy

from ....derived import Goal, background, evident, main_goal
from ....kernel import FALSE, ZERO, Json, Rejected, Term, Value, compare, negate
from ...core.argument import Argument
from ...core.context import Context, GaveUp
from ...core.evidence import above, written
from .calculation import without
from .defined import exceptions_in, settled
from .setting import Depends, Setting, Stuck, side
from .steps import only, pending

_DEEPEST = 12  # cases within cases


def by_closed_forms(context: Context, goal: Goal, with_sympy: bool = False, depth: int = _DEEPEST) -> Json | None:
    """Each integral that has a closed form gives way to it. Of the others, it is settled whether they converge."""
    argument, formula = simplified(start := Argument(context, goal), with_sympy)
    is_root = is_target(context, goal)
    if (not argument.steps and not formula and depth == _DEEPEST) or (formula and not depth):
        return None

    def in_case(context: Context, case: Goal) -> Json:
        if formula and Setting(context, case, formula).contradiction():
            return only(Argument(context, case), background(case).facts).closed_by(side)
        context = restated(context, case) if is_root else context.testing(None)
        if (proof := by_closed_forms(context, case, with_sympy, depth - 1)) is None:
            raise GaveUp
        return proof

    def finish(context: Context, rest: Goal) -> Json:
        if formula:
            step = {"rule": "cases", "first": [written(formula, rest)]}
            first, second = context.search.driver.apply(rest, step)
            try:
                proof = in_case(context, first)
            except GaveUp:
                if is_root:  # the other case may hold a counterexample
                    in_case(context, second)
                raise
            return above(step, [proof, in_case(context, second)])
        if FALSE in rest.facts:
            return side(context, rest)
        return (restated(context, rest) if is_root else context).whole().prove_part(rest)

    return argument.checked(since=start).closed_by(finish)


def simplified(argument: Argument, with_sympy: bool) -> tuple[Argument, Term | None]:
    """It goes on as far as it can, or up to a formula about the parameters on which the next step depends."""
    memo = argument.context.search.memo
    tried = set(memo.get((simplified, argument.goal, with_sympy), ()))

    def evaluated(argument: Argument, binder: Term) -> Argument:
        return without(argument, binder, with_sympy)

    def next_task(goal: Goal) -> tuple[Callable[[Argument, Term], Argument], Term] | None:
        """First definedness, then values, and last the convergence that was not evident."""
        left = [] if FALSE in goal.facts else pending(goal)
        tasks = ((settled, exceptions_in(goal)), (_evidently_finite, left), (evaluated, left)) if left else ()
        return next(((f, x) for f, binders in tasks for x in binders if (f.__name__, x) not in tried), None)

    while (chosen := next_task(argument.goal)) is not None:
        method, binder = chosen
        try:
            with suppress(Stuck, Rejected):
                argument = method(argument, binder)
        except Depends as open_:
            return argument, open_.formula
        tried.add((method.__name__, binder))
    memo[simplified, argument.goal, with_sympy] = tried
    return argument, None


def _evidently_finite(argument: Argument, binder: Term) -> Argument:
    """Under a law, a body of moderate growth needs no test."""
    is_finite = compare("<", ZERO, binder)
    if binder.op != "integrable" or binder.args[1].op == "interval" or not evident(is_finite):
        raise Stuck
    return argument.then("discharge", {"that": is_finite}, side)


def is_target(context: Context, goal: Goal) -> bool:
    """Whether every point of the goal refutes the target."""
    if (target := context.target) is None or context.fixed:
        return False
    whole = main_goal(target)
    return whole.variables == goal.variables and set(whole.facts) <= set(goal.facts)


def restated(context: Context, goal: Goal) -> Context:
    """What is left of the target is tested as a statement of its own, since its integrals may have no enclosure."""
    assert context.target is not None
    rest = copy(context.target)
    rest.body = Value(negate(goal.formula))
    return context.testing(rest)
