"""Integrability that is evident from a term's form, and the laws of measures with such premises taken out."""

from contextlib import suppress

from ...kernel import (
    FALSE,
    TRUE,
    ZERO,
    Rejected,
    Term,
    Theorem,
    assume,
    body_at,
    conjuncts,
    domains,
    limits,
    new_variable,
    subterms,
)
from ..logic.rules import absurd, by_contradiction, local, part_of, reflexive, using
from .laws import measure_law
from .members import for_every, within


def cited(name: str, x: Term, measure: Term, u: Term = ZERO, v: Term = ZERO, a: Term = ZERO) -> Theorem:
    return without_evident(measure_law(name, x, measure, u, v, a))


def without_evident(theorem: Theorem) -> Theorem:
    hypotheses = sorted(theorem.hypotheses, key=lambda each: each.key)
    return using(theorem, *filter(None, map(evident, hypotheses)))


def is_about_integrability(formula: Term) -> bool:
    return formula.op == "<" and formula.args[0] is ZERO and formula.args[1].op == "integrable"


@limits.remembered
def evident(formula: Term) -> Theorem | None:
    """For a formula that only says, perhaps of every member, that terms are integrable.

    The theorem may assume that laws are valid, and that exponents are not negative.
    """
    if formula is TRUE:
        return reflexive(TRUE)
    if is_about_integrability(formula):
        return _integrable(formula)
    if formula.op == "and" and all(parts := [evident(each) for each in conjuncts(formula)]):
        return using(assume(formula), *filter(None, parts))
    if formula.op == "or":
        first = next(filter(None, map(evident, formula.args)), None)
        return first and by_contradiction(formula, absurd(first))
    if formula.op == "all" and formula.args[2].height:
        return _of_every_member(formula)
    return None


def _integrable(formula: Term) -> Theorem | None:
    x, measure, body = formula.args[1].args
    if measure.op == "interval":
        names = ["zero" if body is ZERO else "compact"]
    elif not domains.is_finite(domains.support(measure)):
        names = ["moderate growth"]
    else:  # counting is the shorter proof, and they assume the same unless an exponent is symbolic
        is_plain = all(part.args[1].op == "number" for part in subterms(body) if part.op == "pow")
        names = ["count"] if is_plain else ["moderate growth", "count"]
    for name in names:
        with suppress(Rejected):
            theorem = measure_law(name, x, measure, body, ZERO, ZERO)
            applies = not theorem.hypotheses if name == "compact" else FALSE not in theorem.hypotheses
            if applies and formula in conjuncts(theorem.term):
                return part_of(theorem, formula)
    return None


def _of_every_member(claim: Term) -> Theorem | None:
    x = new_variable(local().name, claim.args[1])
    if (theorem := evident(body_at(claim, x))) is None:
        return None
    return for_every(claim, x, within(x, claim.args[1], theorem))
