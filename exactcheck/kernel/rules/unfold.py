"""unfold: one step of the recursion that defines the term `of`.

A sum over a..b is that over a..b-1 plus its last term if a <= b, and otherwise 0; a product likewise.
For an integer m >= 0, r^m is r*r^(m-1) and m! is m*(m-1)!, or 1 if m = 0. For any integer m, (-1)^m goes by m's parity.
"""

from ..errors import require
from ..evaluation.sums import over
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import body_at
from ..terms.formulas import choose, compare, is_count, is_integer
from ..terms.graph import MINUS_ONE, ONE, TRUE, ZERO, Term, call, number


def check(goal: Goal, step: Step) -> list[Goal]:
    term = step.term("of")
    condition, value = _recursion(term)
    return [goal.provided(condition, compare("==", term, value))]


def _recursion(term: Term) -> tuple[Term, Term]:
    if term.op in ("sum", "prod") and term.args[1].op == "range":
        lo, hi = term.args[1].args
        rest, last = over(term, lo, hi - 1), body_at(term, hi)
        whole, empty = (rest + last, ZERO) if term.op == "sum" else (rest * last, ONE)
        return TRUE, choose(compare("<=", lo, hi), whole, empty)
    require(term.op in ("pow", "factorial"), "`of` must be a sum or a product over a range, a power or a factorial")
    base, m = term.args[0], term.args[-1]
    if base is MINUS_ONE:  # a power, since factorial(-1) folds to a number
        return is_integer(m), choose(compare("==", call("mod", m, number(2)), 0), ONE, MINUS_ONE)
    earlier = base ** (m - 1) if term.op == "pow" else call("factorial", m - 1)
    return is_count(m), choose(compare(">=", m, 1), base * earlier, ONE)
