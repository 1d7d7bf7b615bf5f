"""tail: a telescoping bound on `of`, a polynomial in limits that the rule `converges` has named.

Let u be the sequence that tends to it, and b the term `by` in an integer n, its `name`. The first subgoal is that
u(n + 1) - u(n) <= b(n) - b(n + 1) `from` some N on. The second has the fact that `of` + lim b <= u(N) + b(N).
With `exactly`, both are equations, and the first is left out if normal forms show it.
"""

from ...kernel import Rejected, Sort, Term, Theorem, compare, conjoin, floor, instantiate, negate, read_term, substitute
from ..goal import Goal
from ..logic.linear import derive
from ..logic.rules import as_formula, by_contradiction, using
from ..normal.canonical import unroll, unroll_proof
from ..series.differences import Sequences, increment, shifted
from ..series.occurrences import before_last, elementary_part, named_limit
from ..series.powers import identically
from ..series.tails import INFINITIES
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    plain, start, is_exact = elementary_part(goal), floor(step.term("from")), step.take("exactly", bool, False)
    tails = Sequences(plain, goal.formula)
    side, x = step.introduce(Sort.INT, goal=plain)
    n, op = tails.n, "==" if is_exact else "<="
    found = named_limit(tails, goal, step.term("of"))
    b = substitute(read_term(step.take("by", str), {**step.scope, x.name: x}, "number").term, {x.name: n})
    u, tail = tails.at_index(found.term), tails.of_sequence(b)
    if u is None or (steps := increment(u, n)) is None:
        raise Rejected("`of` is not the limit of a sequence of partial sums")
    if tail is None or tail.value in INFINITIES:
        raise Rejected("the laws of limits find no finite limit of `by`")
    reached = derive(conjoin(*steps.conditions), compare("<=", start, n), *filter(_is_inequality, plain.facts))
    order = compare(op, steps.term, b - shifted(b, n))
    first = substitute(u + b, {n.name: start})
    conclusion, shown = compare(op, found.value + tail.value, unroll(first)), list[Theorem]()

    def proof() -> Theorem:
        same, halves = as_formula(using(steps.proof(), reached)), []
        for sign in (1, -1)[: 1 + is_exact]:
            falls = derive(compare("<=", sign * (shifted(u + b, n) - u - b), 0), shown[0], same)
            halves.append(tails.bounded_above(tails.signed(found, sign), tails.signed(tail, sign), start, falls))
        return tails.grounded(derive(conclusion, *halves, as_formula(unroll_proof(first))))

    side, termwise = side.given(compare("<=", start, x)), substitute(order, {n.name: x})
    plainly = identically(side, termwise)

    def justify(*closed: Theorem) -> Theorem:
        shown.append(instantiate(plainly() if plainly else by_contradiction(termwise, closed[0]), [x], [n]))
        return closed[-1]

    step.justify = justify
    step.reasons.add(conclusion, proof)
    return [*([] if plainly else [side.given(negate(termwise))]), before_last(goal, conclusion)]


def _is_inequality(fact: Term) -> bool:
    return fact.op in ("<", "<=") and not fact.height
