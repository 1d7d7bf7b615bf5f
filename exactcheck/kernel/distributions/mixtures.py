"""A distribution as a weighted sum of laws, and as a weighted sum of components of one shape."""

from collections.abc import Callable
from typing import NamedTuple

from .. import limits
from ..algebra.ring import Ring
from ..evaluation.evaluator import Evaluator
from ..numeric.numbers import precision
from ..terms.binders import bind, make, over_indices, substitute
from ..terms.domains import shape
from ..terms.formulas import choose, compare, conjoin, disjoin
from ..terms.graph import FALSE, HALF, OF_TABLES, ONE, TRUE, ZERO, Sort, Term, add, call, fresh, mul, subterms
from ..terms.members import count


class Component(NamedTuple):
    """`weight` times the law of centre + radius·U + sqrt(variance)·Z, for U uniform on [-1, 1] and Z ~ N(0,1)."""

    weight: Term
    centre: Term
    radius: Term = ZERO
    variance: Term = ZERO

    def has_law_of(self, other: "Component") -> Term:
        return conjoin(*(settled("==", mine, theirs) for mine, theirs in zip(self[1:], other[1:], strict=True)))

    def smoothed(self, d: Term) -> "Component":
        scale = (1 - d) ** HALF
        return Component(self.weight, scale * self.centre, scale * self.radius, (1 - d) * self.variance + d)


def settled(op: str, left: Term, right: Term) -> Term:
    """A comparison, settled now if that is easy, so that a closed form keeps only the case that applies."""
    formula = compare(op, left, right)
    if formula.free or formula.height or any(part.op in OF_TABLES for part in subterms(formula)):
        return formula
    with precision(128):
        truth = Evaluator().of(formula)
    if truth is None and Ring().is_zero(formula.args[0] - formula.args[1]):
        return compare(op, ZERO, ZERO)
    return formula if truth is None else TRUE if truth else FALSE


def over_laws(op: str, mixture: Term, visit: Callable[[Term, Term], Term], weight: Term = ONE) -> Term:
    """The "sum" or "all" of visit(weight, law) over the terms of a mixture, with its brackets multiplied out."""
    limits.spend(10)  # a shared part is visited once for each use
    args = mixture.args
    match mixture.op:
        case "add":
            return (add if op == "sum" else conjoin)(*(over_laws(op, arg, visit, weight) for arg in args))
        case "mul":
            (inner,) = (arg for arg in args if arg.sort == Sort.DISTRIBUTION)
            return over_laws(op, inner, visit, mul(weight, *(arg for arg in args if arg is not inner)))
        case "if":
            return choose(args[0], *(over_laws(op, arg, visit, weight) for arg in args[1:]))
        case "sum":
            index = fresh(args[0].sort, args[0].args)
            return bind(op, index, args[1], over_laws(op, substitute(args[2], {args[0].name: index}), visit, weight))
        case "number":  # what a filter leaves of a member
            return ZERO if op == "sum" else TRUE
        case "bernoulli":
            return over_laws(op, args[0] * make("atom", [ONE]) + (1 - args[0]) * make("atom", [ZERO]), visit, weight)
        case "uniform_on":
            index = fresh(*shape(args[0]))
            return bind(op, index, args[0], visit(weight / count(args[0]), make("atom", [index])))
    return visit(weight, mixture)


def over_components(op: str, mixture: Term, visit: Callable[[Component], Term]) -> Term:
    """The "sum" or "all" of visit(component) over a mixture's components."""

    def within(weight: Term, law: Term) -> Term:
        first, last = law.args[0], law.args[-1]
        match law.op:
            case "atom":
                return visit(Component(weight, first))
            case "normal":
                return visit(Component(weight, first, variance=last))
            case "uniform":
                return visit(Component(weight, (first + last) / 2, (last - first) / 2))
            case "gauss_hermite":
                return over_indices(
                    op, first, lambda i: visit(Component(weight * call("weight", first, i), call("node", first, i)))
                )
        return over_components(op, first, lambda c: visit(c._replace(weight=weight * c.weight).smoothed(last)))

    return over_laws(op, mixture, within)


def holds_a_uniform(mixture: Term) -> bool:
    return any(part.op == "uniform" for part in subterms(mixture))


def total_weight(mixture: Term) -> Term:
    return over_laws("sum", mixture, lambda weight, _: weight)


def has_no_negative_weight(mixture: Term) -> Term:
    """Once the weights of equal components are added up."""
    if (unsigned := _is_unsigned(mixture)) is TRUE:
        return TRUE
    return disjoin(unsigned, over_components("all", mixture, lambda c: compare(">=", _net_weight(mixture, c), ZERO)))


def each_present(mixture: Term, condition: Callable[[Component], Term]) -> Term:
    """That the condition holds for every component whose weight does not add up to 0.

    The others need not be left out of a closed form. Its terms are total functions of the components, so they cancel.
    """
    unsigned = _is_unsigned(mixture) is TRUE

    def holds_or_is_absent(c: Component) -> Term:
        if (holds := condition(c)) is TRUE:
            return TRUE
        return disjoin(holds, compare("==", c.weight if unsigned else _net_weight(mixture, c), ZERO))

    return over_components("all", mixture, holds_or_is_absent)


def _is_unsigned(mixture: Term) -> Term:
    """That no weight is negative even as it is written."""

    def visit(weight: Term, law: Term) -> Term:
        return conjoin(settled(">=", weight, ZERO), _is_unsigned(law.args[0]) if law.op == "smooth" else TRUE)

    return over_laws("all", mixture, visit)


def _net_weight(mixture: Term, component: Component) -> Term:
    return over_components("sum", mixture, lambda other: choose(other.has_law_of(component), other.weight, ZERO))
