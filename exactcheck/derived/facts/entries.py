"""What a vector variable's domain says of its rows and entries."""

from collections.abc import Sequence

from ...kernel import (
    ONE,
    TRUE,
    Term,
    Theorem,
    assume,
    at,
    conjoin,
    entries_of,
    instance,
    integers,
    member,
    over_indices,
)
from ..goal import Variable
from ..logic.linear import derive
from ..logic.rules import reflexive, using


def place(term: Term, variables: Sequence[Variable]) -> tuple[Term, Term] | None:
    """For a variable, or a row or an entry of one: that its indices are in range, and its domain if they are."""
    if term.op != "at":
        return next(((TRUE, domain) for variable, domain in variables if variable is term), None)
    if (whole := place(term.args[0], variables)) and (entries := entries_of(whole[1])):
        return conjoin(whole[0], member(term.args[1], integers(ONE, whole[1].args[1]))), entries
    return None


def in_place(term: Term, domain: Term) -> tuple[Theorem, Term]:
    """That a part of a variable from this domain lies in its own, if its indices are in range; and that domain."""
    if term.op != "at":
        return assume(member(term, domain)), domain
    (array, index), (theorem, domain) = term.args, in_place(term.args[0], domain)
    entries = entries_of(domain) or domain
    inside = over_indices("all", domain.args[1], lambda i: member(at(array, i), entries))
    return (reflexive(TRUE) if inside is TRUE else using(at_index(inside, index, domain.args[1]), theorem)), entries


def at_index(claim: Term, index: Term, size: Term) -> Theorem:
    """An instance of all(... for i in 1..size), whose range may be written without the size's clipping at 0."""
    return using(instance(claim, index), derive(member(index, claim.args[1]), member(index, integers(ONE, size))))
