"""scale: an inequality is as true after both sides are multiplied `by` a positive term, or with `logs` of both.

The step `shows` the inequality. The first subgoal is that the factor is positive, or that the greater side is.
"""

from ...kernel import Term, Theorem, call, compare
from ..analysis.function_laws import law
from ..analysis.shows import denied
from ..facts.plain import SideGoal
from ..goal import Goal
from ..logic.linear import lifted, schema
from ..logic.rules import as_formula, by_cases, using
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    rest, denial = denied(goal, step)
    op, (left, right) = denial.op, denial.args
    if by_logs := step.take("logs", bool, False):
        factor, scaled = left, compare(op, call("log", left), call("log", right))
    else:
        factor = step.term("by")
        scaled = compare(op, factor * (left - right), 0)
    positive = SideGoal(rest, compare(">", factor, 0))

    def justify(*closed: Theorem) -> Theorem:
        if by_logs:
            theorem = _logs(op, left, right)
        else:
            theorem = using(
                schema(f"0 < x and y {op} 0 implies x*y {op} 0", factor, left - right),
                schema(f"x {op} y implies x - y {op} 0", left, right),
            )
        return using(closed[-1], using(theorem, positive.theorem(iter(closed))))

    step.justify = justify
    return [*positive.subgoals, rest.given(scaled)]


def _logs(op: str, left: Term, right: Term) -> Theorem:
    strictly, logs = law("log increases", [left, right]), (call("log", left), call("log", right))
    if op == "<":
        return strictly
    same = as_formula(lifted("log(x)", schema("x <= y <= x implies x == y", left, right)))
    cases = (
        using(schema(f"x {each.term.op if each.term.args else '=='} y implies x <= y", *logs), each)
        for each in (strictly, same)
    )
    return by_cases(compare("<", left, right), *cases)
