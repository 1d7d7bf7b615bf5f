"""The formulas by which a limit or a series says that its body is defined: eventually, or at every index."""

from functools import partial

from ...kernel import (
    TRUE,
    Sort,
    Term,
    Theorem,
    body_at,
    compare,
    domains,
    instance,
    integers,
    member,
    negate,
    over,
    reals,
)
from ..analysis.region import region_of
from ..goal import Goal
from ..logic.linear import granted
from ..logic.rules import Proof, by_cases, generalised, local, using
from ..normal.deciding import decide
from ..normal.evaluating import evaluated
from .tails import Tails

_HEADS = (0, 64)  # so many of the first indices are evaluated


def is_late(formula: Term) -> bool:
    if formula.op != "any" or formula.args[1] is not reals() or formula.args[2].op != "all":
        return False
    start, _, (_, domain, body) = *formula.args[:2], formula.args[2].args
    return domain is reals(start) and start.name not in body.free


def is_onwards(formula: Term) -> bool:
    return formula.op == "all" and formula.args[1].op == "range" and not domains.is_finite(formula.args[1])


def throughout(goal: Goal, formula: Term) -> Proof | None:
    """The proof of a formula that `is_late` or `is_onwards`, by normal forms, enclosures and limits."""
    if is_late(formula):
        tails = Tails(goal, formula)
        proof = tails.holds(tails.body(formula))
        return proof and (lambda: tails.grounded(proof()))
    if not is_onwards(formula):
        return None
    i, (lo, hi) = local(Sort.INT), formula.args[1].args
    for count in _HEADS if lo.is_whole and not formula.free else _HEADS[:1]:
        head = over(formula, lo, lo + (count - 1)) if count else TRUE
        region = region_of(goal.declare(i, integers(lo + count if count else lo, hi)))
        if region.term(body := body_at(formula, i)) is TRUE and decide(head, ties=False):
            return partial(_at_every_index, formula, i, head, lambda: region.grounded(region.equality(body)))  # noqa: B023
    return None


def _at_every_index(formula: Term, i: Term, head: Term, beyond: Proof) -> Theorem:
    theorem, inside = beyond(), member(i, formula.args[1])
    if head is not TRUE:
        early = compare("<=", i, head.args[1].args[1])
        first = using(instance(head, i), evaluated(head))
        theorem = by_cases(early, first, granted(theorem, inside, negate(early), about=i))
    return generalised(i, formula.args[1], theorem)
