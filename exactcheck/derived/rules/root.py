"""root: by the intermediate value theorem, the term `of` is 0 at a new variable `name` `in` an interval [a, b].

The subgoals are that a <= b with the term at most 0 at a and at least 0 at b, and that it is continuous between, unless
these are plain. The step prepares an `exhibit`, so the fact that denies a witness stays the last.
"""

from ...kernel import (
    TRUE,
    NotSmooth,
    Rejected,
    Theorem,
    compare,
    conjoin,
    continuous,
    domains,
    intermediate_value,
    negate,
    obtain,
    read_term,
    reals,
    require,
    substitute,
)
from ..facts.plain import SideGoal
from ..facts.quantified import focus
from ..goal import Goal
from ..logic.rules import by_contradiction, generalised, using
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    found, span = focus(goal, step, "all"), step.span("in", step.scope)
    require(span.data == (False, False) and not {domains.INFINITY, domains.MINUS_INFINITY} & {*span.args}, "use [a, b]")
    x = step.new_variable("name", reals())
    function = read_term(step.take("of", str), {**step.scope, x.name: x}, "number").term
    try:
        unbroken = continuous(function, x)
    except NotSmooth:
        raise Rejected("the term may have a jump") from None
    first, last = (substitute(function, {x.name: end}) for end in span.args)
    signs = SideGoal(found.goal, conjoin(compare("<=", *span.args), compare("<=", first, 0), compare("<=", 0, last)))
    inside = found.goal.declare(x, span)
    breaks = [] if unbroken is TRUE else [inside.given(negate(unbroken))]

    def justify(*closed: Theorem) -> Theorem:
        rest = iter(closed[len(found.sides) :])
        exists = using(intermediate_value(function, x, *span.args), signs.theorem(rest))
        if breaks:
            exists = using(exists, generalised(x, span, by_contradiction(unbroken, next(rest))))
        return found.theorem([*closed[: len(found.sides)], using(obtain(exists.term, x.name, closed[-1]), exists)])

    step.justify = justify
    return [*found.sides, *signs.subgoals, *breaks, inside.given(compare("==", function, 0), found.quantifier)]
