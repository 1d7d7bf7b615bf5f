"""Integrability that is evident from a term's form, and the kernel's laws with such premises taken out."""

from contextlib import suppress

from ...kernel import (
    FALSE,
    TRUE,
    ZERO,
    Rejected,
    Term,
    Theorem,
    assume,
    bind,
    body_at,
    conjuncts,
    domains,
    instance,
    limits,
    measure_law,
    member,
    negate,
    new_variable,
    obtain,
)
from ..logic.linear import derive
from ..logic.rules import absurd, by_contradiction, local, part_of, reflexive, using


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
    else:
        names = ["moderate growth", *["count"] * domains.is_finite(domains.support(measure))]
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


def for_every(claim: Term, x: Term, theorem: Theorem) -> Theorem:
    """all(F for x in D), from F at a variable x of which the theorem assumes only that it lies in D."""
    return reflexive(TRUE) if claim is TRUE else by_contradiction(claim, obtain(negate(claim), x.name, absurd(theorem)))


def within(x: Term, domain: Term, theorem: Theorem) -> Theorem:
    """The theorem, assuming no more of x than that it lies in the domain. What does not follow is assumed of all."""
    inside, facts = conjuncts(member(x, domain)), []
    for each in sorted(theorem.hypotheses.difference(inside), key=lambda each: each.key):
        if x.name in each.free:
            try:
                facts.append(derive(each, *(fact for fact in inside if not fact.height)))
            except Rejected:
                facts.append(at_member(bind("all", x, domain, each), x))
    return using(theorem, *facts)


def at_member(claim: Term, x: Term) -> Theorem:
    """The body of all(F for x in D) at a new variable, which has no negative size."""
    theorem = reflexive(TRUE) if claim is TRUE else instance(claim, x)
    signs = [each for each in theorem.hypotheses if each.op == "<=" and each.args[0] is ZERO and each.args[1] in x.args]
    return using(theorem, *map(derive, signs))
