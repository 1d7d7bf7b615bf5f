"""angles: a fact a != b or a < b is false, because a - b is 0 by the addition formulas of sine and cosine.

The difference is cleared of its denominators, and its products of sines and cosines are written as sums.
"""

from ...kernel import ZERO, Rejected, Term, Theorem, mul, to_term
from ..analysis.region import GoalRegion, region_of
from ..goal import Goal
from ..logic.linear import schema, times_zero
from ..logic.rules import absurd, as_formula, chain, using
from ..normal.waves import linearised
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    for fact in reversed(goal.facts):
        if fact.op in ("!=", "<") and _is_refuted(fact, region_of(goal.without(fact)), step):
            return []
    raise Rejected("no fact denies an identity of sines and cosines")


def _is_refuted(fact: Term, region: GoalRegion, step: Step) -> bool:
    if not region.may_vanish(gap := fact.args[0] - fact.args[1]):
        return False
    numerator, divisor = _as_fraction(region, gap)
    value, proof = linearised(region, numerator)

    def justify() -> Theorem:
        zero = times_zero(1 / divisor, proof())
        zero = region.grounded(as_formula(chain(region.equal(gap, zero.term), zero)))
        return absurd(using(schema(f"x - y == 0 implies not x {fact.op} y", *fact.args), zero))

    step.justify = justify
    return value is ZERO


def _as_fraction(region: GoalRegion, term: Term) -> tuple[Term, Term]:
    numerator, divisors = region.polynomial(term), list[Term]()
    while negative := [pair for monomial in numerator for pair in monomial if pair[1] < 0]:
        base, k = min(negative, key=lambda pair: (-pair[0].depth, pair[0].key, pair[1]))
        numerator, divisors = region.quotient(numerator, ((base, k),)), [*divisors, base**-k]
    return to_term(numerator), mul(*divisors)
