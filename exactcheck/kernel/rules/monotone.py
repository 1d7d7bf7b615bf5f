"""monotone: an inequality that holds at one end of an interval, with a slack that grows away from there, holds on it.

The step `shows` the inequality. Its `slack`, the greater side less the smaller, is "increasing" or "decreasing" `in`
a variable `on` an interval of reals, even if the variable is an integer. The subgoals are, less those that are plain:
the variable lies in the interval; the slack is smooth there; its derivative has that sign inside; the inequality holds
at the end, or in the limit if that end is open. If the slack moves `strictly` from an open end, it may start at 0.
"""

from ..analysis.region import region_of
from ..analysis.shows import denied
from ..analysis.tending import limit
from ..errors import Rejected, require
from ..evaluation.calculus import NotSmooth, differentiate, real_twin
from ..evaluation.canonical import unroll
from ..goals.goal import Goal, Variable
from ..goals.step import Step
from ..terms.binders import substitute
from ..terms.domains import INFINITY, MINUS_INFINITY, all_of, reals
from ..terms.formulas import compare
from ..terms.members import member


def check(goal: Goal, step: Step) -> list[Goal]:
    rest, denial = denied(goal, step)
    name, direction, strictly = step.take("in", str), step.take("slack", str), step.take("strictly", bool, False)
    variable = next((term for term, _ in goal.variables if term.name == name and not term.rank), None)
    if variable is None:
        raise Rejected("`in` must name a variable that is a number")
    require(direction in ("increasing", "decreasing"), "the slack is increasing or decreasing")
    others, x, rising = _forgetting(rest, name), real_twin(variable), direction == "increasing"
    span = step.span("on", others.scope)
    (lo, hi), end, is_open = span.args, span.args[not rising], span.data[not rising]
    require(is_open or not strictly, "`strictly` needs an open end")

    slack = substitute(unroll(denial.args[0] - denial.args[1]), {name: x})
    try:
        slope, smooth = differentiate(slack, x)
    except NotSmooth:
        raise Rejected(f"the slack has no derivative in {name}") from None
    if {lo, hi}.isdisjoint((INFINITY, MINUS_INFINITY)):  # the variable lies in the interval, which is thus not empty
        others = others.given(compare("<" if any(span.data) else "<=", lo, hi))
    if is_open or end in (INFINITY, MINUS_INFINITY):
        value = limit(slack, x, end, rising, region_of(others))
    else:
        value = substitute(slack, {name: end})
    if value is None:
        raise Rejected("the slack has no finite limit that the laws of limits give")
    return [
        *rest.unless_plain(member(variable, span)),
        *others.declare(x, span).unless_plain(smooth),
        others.declare(x, reals(lo, hi)).given(compare("<=" if strictly else "<", slope if rising else -slope, 0)),
        others.given(compare("<" if strictly else denial.op, value, 0)),
    ]


def _forgetting(goal: Goal, name: str) -> Goal:
    """The goal without a variable and all that is known of it."""
    variables = []
    for term, domain in goal.variables:
        if name in domain.free:
            require(not term.rank, f"the domain of {term.name} depends on {name}")
            domain = all_of(term.sort)
        if term.name != name:
            variables.append(Variable(term, domain))
    facts = tuple(fact for fact in goal.facts if name not in fact.free)
    return Goal(tuple(variables), facts, tuple(each for each in goal.names if name not in each[1].free))
