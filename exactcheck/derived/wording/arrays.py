"""Why an operation on vectors and matrices is undefined, in words."""

from collections.abc import Sequence

from ...kernel import ZERO, Term, at, compare, dimensions, length, over_indices
from ..normal.canonical import canonical
from ..normal.deciding import decide
from .printer import show


def misfit(operation: str, arrays: Sequence[Term], numbers: Sequence[Term]) -> str | None:
    """The operation is a function's name, "sum" or "product". Its operands are closed."""
    if any(_is_ragged(each) for each in arrays):
        return "the rows of the matrix differ in length"
    sizes = [[show(canonical(size)) for size in dimensions(each)] for each in arrays]
    if operation in ("det", "inv", "trace"):
        if sizes[0][0] != sizes[0][1]:
            return f"the matrix is {' by '.join(sizes[0])}, and not square"
        return "the matrix has no inverse, since its determinant is 0"
    if len(arrays) > 1 and ZERO not in map(canonical, numbers):  # which may be a divisor
        return f"the sizes {' and '.join(' by '.join(each) for each in sizes)} do not fit"
    return None


def _is_ragged(array: Term) -> bool:
    def differs(i: Term) -> Term:
        return compare("!=", length(at(array, i)), dimensions(array)[1])

    return array.rank > 1 and bool(decide(over_indices("any", length(array), differs)))
