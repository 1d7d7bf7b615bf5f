"""From one member of a domain to all of them, and back."""

from ...kernel import TRUE, ZERO, Rejected, Term, Theorem, bind, conjuncts, instance, member, negate, obtain
from ..logic.linear import derive
from ..logic.rules import absurd, by_contradiction, reflexive, using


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
