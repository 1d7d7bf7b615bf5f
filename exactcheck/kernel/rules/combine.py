"""combine: multiples of products of known comparisons add up to a contradiction.

`sum` maps each product, written "C1; C2; ...", to its multiplier. A comparison a <= b, a < b or a == b stands for
b - a, and one that is plainly true, such as 1 > 0, for 1. A multiplier is not negative, unless its product holds an
equation. So no summand is negative, and it is absurd that their sum is a negative number, or 0 if one is positive.

A comparison is known if interval evaluation shows it, or if it follows by unit propagation from the goal's facts and
the meanings of the comparisons' atoms. `about` adds to these: the meanings of terms and equations, and inequalities
that interval evaluation shows. With no `sum`, the propagation must itself end in a contradiction.
"""

from collections.abc import Callable
from functools import cache

from ..errors import Rejected, require
from ..evaluation.canonical import PLAIN, canonical
from ..evaluation.evaluator import Evaluator
from ..goals.box import box
from ..goals.goal import Goal
from ..goals.meanings import atoms, meaning
from ..goals.propagation import BOUNDS, Consequences, bounds_form
from ..goals.step import Step
from ..numeric.numbers import precision
from ..terms.formulas import compare, conjoin
from ..terms.graph import COMPARISONS, FALSE, TRUE, Term
from ..terms.polynomials import Polynomial, combination, constant

BITS = 128


def check(goal: Goal, step: Step) -> list[Goal]:
    summands = [
        (step.read(multiplier), [step.read(text, "formula") for text in product.split(";")])
        for product, multiplier in step.take("sum", dict, {}).items()
    ]
    cited = dict.fromkeys(factor for _, factors in summands for factor in factors if factor is not TRUE)
    require(all(factor.op in ("<", "<=", "==") for factor in cited), "a factor is one comparison, and not by !=")
    about = [_with_canonical_sides(step.read(text, "number or formula")) for text in step.take("about", list, [])]
    is_evident = evidence_in(goal)
    meanings = [meaning(term, goal.variables) for term in (*about, *atoms(conjoin(*map(bounds_form, cited))))]
    known = Consequences([*goal.facts, *meanings, *(term for term in about if term.op in BOUNDS and is_evident(term))])
    if not summands or known.holds(FALSE):
        require(known.contradictory(), "the facts do not contradict each other outright")
        return []
    for factor in cited:
        if not (known.holds(bounds_form(factor)) or is_evident(factor)):
            raise Rejected(f"`{factor}` is not known")
    with precision(BITS):
        positive = [_is_positive(*summand) for summand in summands]
    total = combination((1, PLAIN.product([PLAIN.polynomial(m), *map(_value, factors)])) for m, factors in summands)
    require(not any(total), "the sum is not constant")
    require(total[()] < 0 if total else any(positive), "the sum is no contradiction")
    return []


def evidence_in(goal: Goal) -> Callable[[Term], bool]:
    """The test of whether interval evaluation shows a comparison, within the bounds on the goal's variables."""

    @cache
    def evaluator() -> Evaluator | None:
        bounds = box(goal)
        return None if any(each.empty for each in bounds.values()) else Evaluator(bounds)

    def is_evident(comparison: Term) -> bool:
        with precision(BITS):
            evaluate = evaluator()
            return evaluate is None or evaluate(_with_canonical_sides(comparison)) is True

    return is_evident


def _with_canonical_sides(term: Term) -> Term:
    return compare(term.op, *map(canonical, term.args)) if term.op in COMPARISONS else canonical(term)


def _value(comparison: Term) -> Polynomial:
    return constant(1) if comparison is TRUE else PLAIN.polynomial(comparison.args[1] - comparison.args[0])


def _is_positive(multiplier: Term, factors: list[Term]) -> bool:
    """Whether a summand is positive. One that may be negative is rejected."""
    if any(factor.op == "==" for factor in factors):
        return False
    bounds = Evaluator().bounds(multiplier)
    require(bounds.nonnegative, "a multiplier of inequalities may be negative")
    return bounds.positive and all(factor.op != "<=" for factor in factors)
