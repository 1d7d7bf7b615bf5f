"""That a body is defined: everywhere, or else but for a set of measure 0, which for an interval must be finite."""

from contextlib import suppress
from functools import partial

from ....derived import Goal
from ....kernel import ONE, ZERO, Json, Rejected, Term, bind, body_at, domains, negate, number, subterms, vector
from ...core import budget
from ...core.argument import Argument, Prover
from ...core.context import Context, GaveUp
from ...core.evidence import unused_name
from .calculation import without
from .pieces import breaks
from .setting import Setting, side
from .steps import integrals_in, opened

_STEPS = 1_500_000


def exceptions_in(goal: Goal) -> list[Term]:
    """Each integral of an indicator whose event, as the goal has it, may also be empty."""
    parts = set(subterms(goal.formula, lambda part: bool(part.height)))
    events = (each for each in integrals_in(goal.formula, goal) if each.op == "integral" and _is_event(each))
    return [each for each in events if not parts.isdisjoint((_occurs(each), negate(_occurs(each))))]


def _is_event(integral: Term) -> bool:
    return integral.args[2].op == "if" and integral.args[2].args[1:] == (ONE, ZERO)


def _occurs(integral: Term) -> Term:
    x, measure, body = integral.args
    return bind("any", x, domains.support(measure), body.args[0])


def settled(argument: Argument, exception: Term) -> Argument:
    """The goal without the questions whether the event is empty, null or finite. Raises Stuck or Depends."""
    (x, measure, body), occurs = opened(exception, argument.goal), _occurs(exception)
    setting = Setting(argument.context, argument.goal, exception)
    inside, event = setting.inside(x, span := domains.support(measure)), body.args[0]
    if (event.height or True not in inside.seen(event)) and (shown := _discharged(argument, negate(occurs))):
        return shown
    argument = without(argument, exception)
    for listing in _listings(argument.goal, event, x):
        points = breaks(setting, x, span, body)
        argument = _discharged(argument, listing, partial(_listed, points)) or argument
    if {occurs, negate(occurs)} & set(subterms(argument.goal.formula)):
        return _discharged(argument, occurs) or argument
    return argument


def _discharged(argument: Argument, formula: Term, prover: Prover = side) -> Argument | None:
    with budget.share(min(_STEPS, budget.left() // 2)), suppress(GaveUp, Rejected):
        return argument.then("discharge", {"that": formula}, prover).checked(since=argument)
    return None


def _listings(goal: Goal, event: Term, x: Term) -> list[Term]:
    """The formulas that some finite list holds all the points of the event."""
    parts = (part if part.op == "any" else negate(part) for part in subterms(goal.formula) if part.op in ("all", "any"))
    lists = (part for part in parts if part.args[2].op == "any" and part.args[2].args[2].op == "all")
    return [part for part in lists if body_at(part.args[2].args[2], x).args[:1] == (negate(event),)]


def _listed(points: list[Term], context: Context, goal: Goal) -> Json:
    argument = Argument(context, goal).then("exhibit", {"name": "count", "value": number(len(points))}, side)
    fields = {"name": unused_name("points", goal.scope), "value": vector(*points)}
    return argument.then("exhibit", fields, side).closed_by(side)
