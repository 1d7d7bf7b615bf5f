"""The ordered field, and evaluation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .. import limits
from ..algebra.ring import Ring
from ..errors import require
from ..evaluation.bounded import Bounded, spans_from
from ..evaluation.evaluator import Evaluator, written_out
from ..numeric.numbers import precision
from ..terms.domains import shape
from ..terms.formulas import compare, disjoin
from ..terms.graph import COMPARISONS, FALSE, ZERO, Sort, Term, add, mul
from ..terms.members import membership
from ..terms.wellformed import is_only
from .theorem import Sequent, given, is_number, rule

if TYPE_CHECKING:  # numpy is loaded only when it is needed
    from ..evaluation.arrays.enumeration import Enumeration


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
    return Sequent(given(*bounds), formula)


@limits.remembered
def bounded(bits: int, *bounds: Term) -> Bounded | None:
    """The evaluator within these bounds, at the working precision, or None if they leave no point."""
    evaluator = Bounded(spans_from(bounds))
    return None if any(evaluator.bounds(term).empty for term in evaluator.spans) else evaluator


@rule
def enumeration(
    formula: Term, variables: Sequence[Term], domains: Sequence[Term], cases: Sequence[Term], bits: int
) -> Sequent:
    """If variables lie in finite domains and a formula holds, then so does one of the `cases`.

    For at each setting of the variables, the formula either is among the cases or evaluates to false.
    """
    listed, allowed = listing(tuple(variables), tuple(domains), formula), {FALSE, *cases}
    for row, _, _ in listed.rows():
        require(left_in(listed, row, bits) in allowed, "a case is neither false nor listed")
    return Sequent(given(formula, *map(membership, variables, domains)), disjoin(*cases))


@limits.remembered
def left_in(listed: "Enumeration", row: tuple[int, ...], bits: int) -> Term:
    """What is left of the formula in the cases of this row: false, if it is closed and evaluates to that."""
    with precision(bits):
        is_false = listed.is_closed and Evaluator(listed.values(row)).of(listed.skeleton.args[0]) is False
    return FALSE if is_false else listed.filled(row)[0]


@limits.remembered
def listing(variables: tuple[Term, ...], domains: tuple[Term, ...], formula: Term, *carried: Term) -> "Enumeration":
    """The cases of the formula, and of the terms that are carried along."""
    from ..evaluation.arrays.enumeration import Enumeration

    require(all(x.op == "var" and is_only(x, formula) for x in variables), "expected variables")
    require(all(each.sort == Sort.DOMAIN and not each.free for each in domains), "a domain that is listed is closed")
    named = {variable.name: domain for variable, domain in zip(variables, domains, strict=True)}
    require(len(named) == len(variables), "expected variables that differ")
    require(all(x.rank == len(shape(named[x.name])[1]) for x in variables), "a variable has the shape of its domain")
    return Enumeration(named, written_out, formula, *carried)
