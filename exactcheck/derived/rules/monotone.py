"""monotone: an inequality that holds at one end of an interval, with a slack that grows away from there, holds on it.

The step `shows` the inequality. Its `slack`, the greater side less the smaller, is "increasing" or "decreasing" `in`
a variable `on` an interval of reals, even if the variable is an integer. The subgoals are, less those that are plain:
the variable lies in the interval; the slack is smooth there; its derivative has that sign inside; the inequality holds
at the end, or in the limit if that end is open. If the slack moves `strictly` from an open end, it may start at 0.
"""

from dataclasses import dataclass

from ...kernel import (
    INFINITY,
    MINUS_INFINITY,
    TRUE,
    ZERO,
    NotSmooth,
    Rejected,
    Term,
    Theorem,
    all_of,
    assume,
    compare,
    cut,
    deny,
    differentiate,
    enclose,
    identity,
    instantiate,
    member,
    reals,
    require,
    substitute,
)
from ..analysis.limits import Approach, Limit
from ..analysis.region import region_of
from ..analysis.shows import denied
from ..analysis.slopes import rises
from ..facts.box import real_twin
from ..facts.plain import SideGoal
from ..goal import Goal, Variable
from ..logic.linear import contradiction, derive, granted, read, schema
from ..logic.rules import by_contradiction, forwards, local, using, with_args
from ..normal.canonical import unroll, unroll_proof
from ..step import Step

_INFINITE = (INFINITY, MINUS_INFINITY)


def check(goal: Goal, step: Step) -> list[Goal]:
    rest, denial = denied(goal, step)
    name, direction, strictly = step.take("in", str), step.take("slack", str), step.take("strictly", bool, False)
    variable = next((term for term, _ in goal.variables if term.name == name and not term.rank), None)
    if variable is None:
        raise Rejected("`in` must name a variable that is a number")
    require(direction in ("increasing", "decreasing"), "the slack is increasing or decreasing")
    others, x, sign = _forgetting(rest, name), real_twin(variable), 1 if direction == "increasing" else -1
    span = step.span("on", others.scope)
    (lo, hi), end, is_open = span.args, span.args[sign < 0], span.data[sign < 0]
    require(is_open or not strictly, "`strictly` needs an open end")
    gap = denial.args[0] - denial.args[1]
    slack = substitute(unroll(gap), {name: x})
    try:
        slope, smooth = differentiate(slack, x)
    except NotSmooth:
        raise Rejected(f"the slack has no derivative in {name}") from None
    inhabited = compare("<" if any(span.data) else "<=", lo, hi) if {lo, hi}.isdisjoint(_INFINITE) else TRUE
    others, approach, found = others.given(inhabited), None, None
    if is_open or end in _INFINITE:
        approach = Approach(slack, end, sign > 0, region_of(others))
        if (found := approach.limit_of(slack, x)) is None:
            raise Rejected("the slack has no finite limit that the laws of limits give")
    value = found.value if found else substitute(slack, {name: end})
    inside, is_smooth = SideGoal(rest, member(variable, span)), SideGoal(others.declare(x, span), smooth)
    falls, too_low = (
        compare("<=" if strictly else "<", sign * slope, 0),
        compare("<" if strictly else denial.op, value, 0),
    )

    def justify(*closed: Theorem) -> Theorem:
        remaining, point = iter(closed), local()
        placed, known = inside.theorem(remaining), member(point, span)
        facts = is_smooth.theorem(remaining), deny(falls, closed[-2])
        order = _Order(slack, x, sign, *facts, known, strictly)
        least = order.from_limit(approach, found, end, point) if approach and found else order.between(end, point)
        least = (
            region_of(others).grounded(granted(least, known, about=point))
            if found
            else granted(least, known, about=point)
        )
        here = using(instantiate(least, [point], [variable]), placed)
        below = forwards(
            moved := schema(f"x {denial.op} y implies x - y {denial.op} 0", *denial.args),
            with_args(moved.term, unroll_proof(gap)),
        )
        lower = schema(
            f"x {'<' if strictly else '<='} y and y {denial.op} 0 implies x {'<' if strictly else denial.op} 0",
            value,
            unroll(gap),
        )
        return using(using(closed[-1], using(lower, here, below)), derive(inhabited, placed))

    step.justify = justify
    return [*inside.subgoals, *is_smooth.subgoals, others.declare(x, reals(lo, hi)).given(falls), others.given(too_low)]


@dataclass
class _Order:
    """What the slack's slope says of its values. They grow in the direction of the sign."""

    slack: Term
    x: Term
    sign: int
    smooth: Theorem
    slope: Theorem
    known: Term
    strictly: bool

    def between(self, near: Term, far: Term, *known: Term, strictly: bool = False) -> Theorem:
        """That the slack is no greater at the point which is nearer the end."""
        slope = self.slope
        if self.strictly and not strictly and slope.term.args:
            slope = using(schema("0 < x implies 0 <= x", slope.term.args[1]), slope)
        lo, hi = (near, far)[:: self.sign]
        return rises(
            self.slack, self.x, lo, hi, self.smooth, slope, self.known, *known, sign=self.sign, strictly=strictly
        )

    def from_limit(self, approach: Approach, found: Limit, end: Term, point: Term) -> Theorem:
        """That the limit is at most the slack at the point. It is less, if the slack moves strictly from halfway."""
        target = point if not self.strictly else point - self.sign if end in _INFINITE else (end + point) / 2
        y, near, facts = approach.tail.y, local(), []
        known = [
            compare("<", self.sign * a, self.sign * b) for a, b in ((near, target), (end, near)) if a not in _INFINITE
        ]
        start = -self.sign * target
        if end not in _INFINITE:
            distance = self.sign * (target - end)
            start, facts = (
                1 / distance,
                [using(schema(_NEAR, distance, y, by=_near), derive(compare("<", 0, distance), self.known))],
            )
        along = instantiate(
            granted(self.between(near, target, *known), *known, self.known, about=near), [near], [approach.path]
        )
        late = approach.tail.late(granted(along, compare(">", y, start), *facts, self.known, about=y), start)
        there = substitute(self.slack, {self.x.name: target})
        least = approach.tail.law("at most", found.proof(), late, u=found.term, a=found.value, b=there)
        if not self.strictly:
            return least
        more = self.between(target, point, strictly=True)
        return using(
            schema("x <= y and y < z implies x < z", found.value, there, substitute(self.slack, {self.x.name: point})),
            least,
            more,
        )


_NEAR = "0 < x and 1/x < y implies 0 < 1/y and 1/y < x"


def _near() -> Theorem:
    small = enclose(read("0 < 1/y"), [read("0 < x"), read("1/x < y")], 64)
    signs = [read("0 < x"), read("0 < y")]
    products = [[read("1/x < y"), read("0 < x"), read("0 < 1/y")], [read("x <= 1/y")]]
    clash = contradiction(products, lambda whole: identity(whole, ZERO, signs))
    less = by_contradiction(read("1/y < x"), using(clash, small, enclose(signs[1], [signs[0], read("1/x < y")], 64)))
    return cut(assume(read("0 < 1/y and 1/y < x")), [small, less])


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
