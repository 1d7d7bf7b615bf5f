"""maclaurin: `of`, a polynomial in named power series, has the value that it has at 0, since its slope vanishes.

Let u be its sequence in the index `name`, `from` some number on. Its slope in the variable x, given as `in`, must be
`coefficient`·x^`degree`·`weight`, where the coefficient and the degree hold only the index, and the weight only x.
The first subgoal is that the weight is `at most` some K in size between 0 and x. So u moves by at most
K·|coefficient·x^(degree + 1)|/(degree + 1) on the way, which must tend to 0. The second subgoal has the equation.
With `is`, `of` is instead one series, u is its partial sum less that term, and the term takes its place.
"""

from ...kernel import (
    ONE,
    ZERO,
    Sort,
    Theorem,
    all_of,
    body_at,
    compare,
    negate,
    read_term,
    reals,
    require,
    substitute,
    variable,
)
from ..goal import Goal
from ..logic.rules import by_contradiction
from ..series.differences import Sequences
from ..series.mean_values import Slope, stationary
from ..series.occurrences import before_last, elementary_part, given_way, named_limit, occurrence
from ..series.settling import settled_by
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    plain, x, start, most = elementary_part(goal), step.term("in"), step.term("from"), step.term("at most")
    tails = Sequences(plain, goal.formula)
    m, value = step.new_variable("name", all_of(Sort.INT)), step.term("is") if "is" in step else None
    whole = occurrence(goal, step.binder("limit")) if value else step.term("of")
    found = tails.assumed(body_at(whole, tails.y) - value) if value else named_limit(tails, goal, whole)
    coefficient, degree = (
        substitute(read_term(step.take(key, str), {m.name: m}, "number").term, {m.name: tails.n})
        for key in ("coefficient", "degree")
    )
    require(x.op == "var" and x.sort == Sort.REAL and start.is_whole, "expected a real variable, and a whole start")
    t = variable(m.name, Sort.REAL)
    slope, side = (
        Slope(coefficient, degree, step.term("weight"), most),
        plain.declare(t, reals(ZERO, ONE, False, False)),
    )
    small, shown = slope.is_small(x, t), list[Theorem]()
    near = stationary(tails, side, found.term, x, t, start, slope, lambda: shown[0])

    def justify(first: Theorem, closed: Theorem) -> Theorem:
        shown.append(by_contradiction(small, first))
        return closed

    step.justify = justify
    if value:
        total = tails.equal(tails.joined("sum", near, tails.constant(value)), body_at(whole, tails.y))
        rest = given_way(goal, step.reasons, settled_by(tails, total).truths, {whole: total.value})
    else:
        step.reasons.add(
            same := compare("==", found.value, near.value), lambda: tails.grounded(tails.clash(found, near))
        )
        rest = before_last(goal, same)
    return [side.given(negate(small)), rest]
