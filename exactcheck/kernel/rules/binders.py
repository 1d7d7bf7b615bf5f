"""Quantifiers, induction, and what the other binders mean."""

from functools import reduce

from ..errors import require
from ..evaluation.evaluator import written_out
from ..numeric import hermite
from ..terms import domains
from ..terms.binders import at, bind, body_at, dimensions, expanded_determinant, length, nested, over, some
from ..terms.formulas import compare, conjoin, disjoin, implies
from ..terms.graph import BINDERS, ONE, ZERO, Sort, Term, add, fresh, variable
from ..terms.members import member, membership
from .theorem import Sequent, Theorem, given, rule


@rule
def instance(claim: Term, value: Term) -> Sequent:
    """all(F(i) for i in D) and t in D give F(t). For a vector, t is a variable: like D's members, it is 0 outside."""
    require(claim.op == "all", "expected all(...)")
    bound, domain, _ = claim.args
    require(value.rank == bound.rank and value.sort <= bound.sort, "the value has the wrong sort or shape")
    require(value.op == "var" or not value.rank, "only a variable may be put for a vector")
    return Sequent(given(claim, (membership if value.rank else member)(value, domain)), body_at(claim, value))


@rule
def obtain(claim: Term, name: str, theorem: Theorem) -> Sequent:
    """If w in D and F(w) are absurd for a variable w of which nothing else is assumed, so is any(F(i) for i in D)."""
    require(claim.op == "any" and theorem.is_absurd, "expected any(...), and a contradiction")
    witness = new_variable(name, claim.args[1])
    left = given(claim) | (theorem.hypotheses - given(member(witness, claim.args[1]), body_at(claim, witness)))
    require(all(name not in hypothesis.free for hypothesis in left), "something else is assumed of the witness")
    return Sequent(left, theorem.term)


def new_variable(name: str, domain: Term) -> Term:
    """A variable that can be any member of the domain. Its sizes are not negative, even if the domain is empty."""
    sort, sizes = domains.shape(domain)
    return variable(name, sort, [domains.clipped(size) for size in sizes])


@rule
def induction(claim: Term) -> Sequent:
    """all(F(m) for m in a..b) holds if F(a) does, and F(m) gives F(m + 1) for each m in a..b with m < b."""
    require(claim.op == "all" and claim.args[1].op == "range", "expected all(... for m in a..b)")
    (lo, hi), domain, m = claim.args[1].args, claim.args[1], fresh(Sort.INT)
    require(domains.MINUS_INFINITY is not lo and hi is not domains.INFINITY, "the range must have two ends")
    step = implies(conjoin(compare("<", m, hi), body_at(claim, m)), body_at(claim, m + 1))
    return Sequent(given(implies(compare("<=", lo, hi), body_at(claim, lo)), bind("all", m, domain, step)), claim)


@rule
def unfold(term: Term) -> Sequent:
    """A binder over a domain of known size is its members written out, and so for det and He of a known size."""
    if term.op == "He" and term.args[0].is_whole and term.args[0].data >= 0:
        coefficients = hermite.polynomial(int(term.args[0].data.p)).coeffs()
        return Sequent(frozenset(), term, add(*(c * term.args[1] ** j for j, c in enumerate(coefficients))))
    if term.op == "det" and (size := length(term.args[0])).is_whole:
        return Sequent(frozenset(), term, expanded_determinant(term.args[0], int(size.data.p)))
    require(term.op in BINDERS and not term.rank, "expected a comprehension, a determinant or a Hermite polynomial")
    return Sequent(frozenset(), term, written_out(term))


@rule
def recursion(whole: Term) -> Sequent:
    """The definition of a sum or a product over a..b: it is 0 or 1 if b < a, and takes in one more term with b + 1."""
    require(whole.op in ("sum", "prod") and whole.args[1].op == "range", "expected a sum or a product over a..b")
    (lo, hi), is_sum = whole.args[1].args, whole.op == "sum"
    longer, last = over(whole, lo, hi + 1), body_at(whole, hi + 1)
    empty = implies(compare("<", hi, lo), compare("==", whole, ZERO if is_sum else ONE))
    grows = implies(compare("<=", lo, hi + 1), compare("==", longer, whole + last if is_sum else whole * last))
    return Sequent(frozenset(), conjoin(empty, grows))


@rule
def fixed_point(call: Term) -> Sequent:
    """A call ends just if the body is defined. It then has the body's value."""
    require(call.op == "call", "expected a call of a recursive function")
    return Sequent(frozenset(), call.data.definition(call.args))


@rule
def extremum(best: Term) -> Sequent:
    """The definition of a maximum or a minimum: it bounds each member that counts, and equals one if any does."""
    require(best.op in ("max", "min", "greatest", "least"), "expected a maximum or a minimum")
    beaten = "<=" if best.op in ("max", "greatest") else ">="
    if best.op not in BINDERS:
        attained = disjoin(*(compare("==", arg, best) for arg in best.args))
        return Sequent(frozenset(), conjoin(*(compare(beaten, arg, best) for arg in best.args), attained))
    bound, domain, body, counts = best.args
    attained = bind("any", bound, domain, conjoin(counts, compare("==", body, best)))
    bounds = bind("all", bound, domain, implies(counts, compare(beaten, body, best)))
    return Sequent(frozenset(), conjoin(bounds, implies(some(bound, domain, counts), attained)))


@rule
def tabulate(array: Term) -> Sequent:
    """Some vector or matrix has the entries of this one at each of its indices. Its width is that of the first row."""
    require(array.rank, "expected a vector or a matrix")
    sizes = dimensions(array)
    domain = domains.vectors(domains.all_of(array.sort), *map(domains.clipped, sizes))
    table = fresh(*domains.shape(domain))
    agree = nested("all", sizes, lambda *indices: compare("==", reduce(at, indices, table), reduce(at, indices, array)))
    return Sequent(frozenset(), bind("any", table, domain, agree))
