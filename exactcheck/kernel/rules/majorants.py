"""How large a number can be that is made of an array's entries, or of a comprehension's members."""

from ..errors import require
from ..terms.binders import at, bind, body_at, length, over_indices, root_of
from ..terms.formulas import compare
from ..terms.graph import ONE, ZERO, Term, call, fresh
from .theorem import Sequent, given, is_number, rule


def is_within(term: Term, bound: Term) -> Term:
    return compare("<=", call("abs", term), bound)


def norm(array: Term) -> Term:
    """The sum of the absolute values of its entries. A number is its only entry."""
    return over_indices("sum", length(array), lambda i: norm(at(array, i))) if array.rank else call("abs", array)


@rule
def by_entries(term: Term) -> Sequent:
    """An entry, which is 0 outside, and an operator norm are within the norm. For det it is Hadamard's inequality."""
    require(term.op in ("at", "opnorm", "det") and is_number(term), "expected an entry, opnorm or det")
    if term.op == "det":
        table, n = term.args[0], length(term.args[0])
        rows = over_indices("prod", n, lambda i: over_indices("sum", n, lambda j: norm(at(at(table, i), j))))
        return Sequent(frozenset(), is_within(term, rows))
    array = root_of(term.args[0])
    require(term.op == "opnorm" or array.op == "var" or (array.op, array.rank) == ("list", 1), "expected a vector")
    return Sequent(frozenset(), is_within(term, norm(array)))


@rule
def by_members(whole: Term, b: Term) -> Sequent:
    """If n members are within b >= 0, their sum is within n·b, their product within b^n, and an extremum within b."""
    require(whole.op in ("sum", "prod", "least", "greatest") and is_number(whole, b), "expected a comprehension")
    i, domain = fresh(whole.args[0].sort, whole.args[0].args), whole.args[1]
    n, each = call("abs", bind("sum", i, domain, ONE)), bind("all", i, domain, is_within(body_at(whole, i), b))
    return Sequent(given(each, compare("<=", ZERO, b)), is_within(whole, {"sum": n * b, "prod": b**n}.get(whole.op, b)))
