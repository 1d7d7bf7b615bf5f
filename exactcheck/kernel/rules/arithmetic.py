"""The ordered field, and evaluation."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from .. import limits
from ..algebra.ring import Ring
from ..errors import Rejected, require
from ..evaluation.bounded import Bounded, spans_from
from ..evaluation.evaluator import Ties, decide, written_out
from ..numeric.numbers import precision
from ..terms.binders import substitute
from ..terms.formulas import compare, disjoin
from ..terms.graph import COMPARISONS, FALSE, TRUE, ZERO, Sort, Term, add, mul
from ..terms.members import Listing, NotListable, membership
from ..terms.wellformed import is_only
from .theorem import Sequent, Theorem, given, is_number, rule

if TYPE_CHECKING:  # numpy is loaded only when it is needed
    from ..evaluation.arrays.enumeration import Enumeration

Zeros = Mapping[Term, Theorem]  # closed terms, each with the theorem that it is 0


@rule
def identity(left: Term, right: Term, signs: Sequence[Term]) -> Sequent:
    """Two numbers are equal if their difference, multiplied out and cleared of denominators, is 0."""
    require(is_number(left, right) and ring(*signs).is_zero(left - right), "the two sides do not multiply out alike")
    return Sequent(given(*signs), left, right)


@rule
def rearrange(left: Term, right: Term, factor: Term, signs: Sequence[Term]) -> Sequent:
    """a R b says what c R d does, if b - a is factor·(d - c) for a positive rational; for == and !=, any but 0."""
    require(left.op == right.op and left.op in COMPARISONS and factor.op == "number", "expected two like comparisons")
    require(factor.data > 0 or (factor.data < 0 and left.op in ("==", "!=")), "the factor has the wrong sign")
    (a, b), (c, d) = left.args, right.args
    require(ring(*signs).is_zero(add(b, -a, factor * c, -factor * d)), "the comparisons do not multiply out alike")
    return Sequent(given(*signs), left, right)


@limits.remembered
def ring(*signs: Term) -> Ring:
    return Ring(signs)


@rule
def combine(products: Sequence[Sequence[Term]]) -> Sequent:
    """A sum of products is not negative, if each factor is a positive rational, or b - a for a given a < b or a <= b.

    It is positive if one product has no factor from an a <= b.
    """
    factors = {each: each if each.op == "number" else None for product in products for each in product}
    comparisons = [each for each, value in factors.items() if value is None or value.data <= 0]
    require(all(each.op in ("<", "<=") for each in comparisons), "a factor is a positive number, < or <=")
    total = add(*(mul(*(factors[each] or each.args[1] - each.args[0] for each in product)) for product in products))
    is_strict = any(all(each.op != "<=" for each in product) for product in products)
    return Sequent(given(*comparisons), compare("<" if is_strict else "<=", ZERO, total))


@rule
def enclose(formula: Term, bounds: Sequence[Term], bits: int) -> Sequent:
    """Interval arithmetic shows the formula wherever the bounds hold, or it shows that they hold nowhere."""
    with precision(bits):
        evaluator = bounded(bits, *bounds)
        require(evaluator is None or evaluator.of(formula) is True, "interval arithmetic does not show it")
    return Sequent(given(*bounds), _formula(formula))


@limits.remembered
def bounded(bits: int, *bounds: Term) -> Bounded | None:
    """The evaluator within these bounds, at the working precision, or None if they leave no point."""
    evaluator = Bounded(spans_from(bounds))
    return None if any(evaluator.bounds(term).empty for term in evaluator.spans) else evaluator


@rule
def evaluate(formula: Term, zeros: Zeros) -> Sequent:
    """A formula has the value that the evaluator gives it, at the first precision that decides."""
    truth = decide(_formula(formula), ties=_ties(zeros))
    require(truth is not None, "no precision within the limit decides it")
    return Sequent(frozenset(), formula, TRUE if truth else FALSE)


@rule
def enumeration(
    formula: Term, variables: Sequence[Term], domains: Sequence[Term], cases: Sequence[Term], zeros: Zeros
) -> Sequent:
    """If variables lie in finite domains and a formula holds, then so does one of the `cases`.

    For at each setting of the variables, the formula either is among the cases or evaluates to false.
    """
    _, listed = listing(_formula(formula), tuple(variables), tuple(domains))
    seen, allowed, ties = set(), {FALSE, *map(_formula, cases)}, _ties(zeros)
    is_closed = listed.skeleton.free <= {hole.name for hole in listed.holes}
    for row, case, _ in listed.rows():
        if row not in seen:
            seen.add(row)
            is_false = is_closed and decide(listed.skeleton.args[0], listed.values(row), ties=ties) is False
            if not is_false and listed.filled(row)[0] not in allowed:
                raise OpenCase(case)
    return Sequent(given(formula, *map(membership, variables, domains)), disjoin(*cases))


class OpenCase(Rejected):
    def __init__(self, case: int) -> None:
        super().__init__("a case is neither false nor listed")
        self.case = case


@limits.remembered
def listing(
    formula: Term, variables: tuple[Term, ...], domains: tuple[Term, ...], *carried: Term
) -> "tuple[dict[str, Term], Enumeration]":
    """Each variable as a term in counters, and the cases of the formula and of the terms that are carried along."""
    from ..evaluation.arrays.enumeration import Enumeration

    counters, generic = Listing(), {}
    for variable, domain in zip(variables, domains, strict=True):
        require(
            variable.op == "var" and is_only(variable, formula) and variable.name not in generic, "expected variables"
        )
        require(domain.sort == Sort.DOMAIN and not domain.free, "a domain that is listed is closed")
        try:
            generic[variable.name] = counters.add(domain)
        except NotListable:
            raise Rejected(f"{variable.name} is not known to have finitely many values") from None
        require(generic[variable.name].rank == variable.rank, "a variable has the shape of its domain")
    return generic, Enumeration(counters, written_out, *(substitute(term, generic) for term in (formula, *carried)))


def _formula(term: Term) -> Term:
    require(term.sort == Sort.BOOL, "expected a formula")
    return term


def _ties(zeros: Zeros) -> Ties:
    def is_zero(term: Term) -> bool:
        theorem = zeros.get(term)
        return theorem is not None and (theorem.term, theorem.value) == (term, ZERO) and not theorem.hypotheses

    return is_zero
