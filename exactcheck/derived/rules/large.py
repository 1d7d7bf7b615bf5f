"""large: a new integer variable `name`, so large that each of the inequalities in `holds` is true of it.

The laws of limits must show that each is true for all large values, while the goal's variables stay fixed. With `from`,
the new variable has that name, and the inequalities hold for every real `name` from it on.
The step prepares an `exhibit`, so the fact that denies a witness stays the last.
"""

from ...kernel import (
    INFINITY,
    ONE,
    Rejected,
    Theorem,
    are_texts,
    bind,
    body_at,
    conjoin,
    instance,
    integers,
    read_term,
    reals,
    require,
    substitute,
    variable,
)
from ..analysis.eventually import Eventually
from ..facts.quantified import focus
from ..goal import Goal
from ..logic.rules import using
from ..step import Step
from ..wording.printer import show


def check(goal: Goal, step: Step) -> list[Goal]:
    found, naturals, texts = focus(goal, step, "all"), integers(ONE, INFINITY), step.take("holds", list)
    require(are_texts(texts, list) and texts, "`holds` is a list of texts")
    x, is_threshold = step.new_variable("name", reals()), "from" in step
    start = step.new_variable("from", naturals) if is_threshold else variable(x.name, naturals.args[0].sort)
    require(not is_threshold or start.name != x.name, "`from` and `name` must differ")
    tail, reasons, inequalities = Eventually(found.goal), [], []
    for text in texts:
        inequality = read_term(text, {**step.scope, x.name: x}, "formula").term
        inequalities.append(substitute(inequality, {x.name: tail.y}))
        if (reason := tail.reason(inequalities[-1])) is None:
            raise Rejected(f"the laws of limits do not show `{show(inequality)[:200]}`")
        reasons.append(reason)
    onwards = bind("all", tail.y, reals(start, lo_open=False), conjoin(*inequalities))

    def justify(*closed: Theorem) -> Theorem:
        theorem = closed[-1] if is_threshold else using(closed[-1], instance(onwards, start))
        return found.theorem([*closed[:-1], tail.from_somewhere(start, onwards, reasons, theorem)])

    step.justify = justify
    fact = onwards if is_threshold else body_at(onwards, start)
    return [*found.sides, found.goal.declare(start, naturals).given(fact, found.quantifier)]
