"""define: a new vector or matrix variable `name`, which has the entries of the term `as` at each of its indices."""

from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import at, length, over_indices
from ..terms.formulas import compare
from ..terms.graph import ONE, Term


def check(goal: Goal, step: Step) -> list[Goal]:
    value = step.term("as", "vector or matrix")
    dimensions = _dimensions(value)
    goal, array = step.introduce(value.sort, dimensions)
    return [goal.given(_agree(array, value, dimensions))]


def _dimensions(value: Term) -> list[Term]:
    return [length(value), *_dimensions(at(value, ONE))] if value.rank else []


def _agree(array: Term, value: Term, dimensions: list[Term]) -> Term:
    if not dimensions:
        return compare("==", array, value)
    return over_indices("all", dimensions[0], lambda i: _agree(at(array, i), at(value, i), dimensions[1:]))
