"""Splits that cut off a point at which an integer is fractional."""

from math import lcm

from flint import fmpz_mat

from ....derived import bounds_form
from ....kernel import Monomial, Polynomial, Sort, Term, compare, fmpq, to_term
from ...core import budget
from .faults import is_nonlinear
from .problem import Point, Problem, value_at

_MOST_COLUMNS = 60


def split(problem: Problem, point: Point) -> Term | None:
    """Splitting on an unbounded integer need never end, so bounded sums of integers come first, then products."""
    if not (fractional := fractions(point)):
        return None
    bounded = problem.simplex.bounded_forms()
    forms = [form for form in bounded if len(form) == 1 and next(iter(form)) in fractional]
    if not forms:
        budget.spend(50 * len(bounded))
        forms = [form for form in _bounded_sums(bounded) if value_at(form, point).q != 1]
    if not forms and any(map(is_nonlinear, point)):
        return None
    form = forms[0] if forms else {fractional[0]: fmpq(1)}
    return bounds_form(compare("<=", to_term(form), value_at(form, point).floor()))


def fractions(point: Point) -> list[Monomial]:
    return [monomial for monomial, value in point.items() if value.q != 1 and _is_integer(monomial)]


def _is_integer(monomial: Monomial) -> bool:
    return not is_nonlinear(monomial) and monomial[0][0].sort == Sort.INT


def _bounded_sums(bounded: list[Polynomial]) -> list[Polynomial]:
    """A short basis of the whole-number sums of integers that stay the same wherever the bounded forms do."""
    columns = list(dict.fromkeys(monomial for form in bounded for monomial in form))
    whole = [place for place, monomial in enumerate(columns) if _is_integer(monomial)]
    if not whole or len(columns) > _MOST_COLUMNS:
        return []
    units = [lcm(*(int(c.q) for c in form.values())) for form in bounded]
    rows = [[(unit * form.get(each, fmpq(0))).p for each in columns] for unit, form in zip(units, bounded, strict=True)]
    directions, count = fmpz_mat(rows).nullspace()
    weight = 2 ** (20 + len(whole))  # so heavy that a short vector is at right angles to every direction
    lattice = [[*(int(i == j) for j in whole), *(weight * directions[i, j] for j in range(count))] for i in whole]
    return [
        {columns[place]: fmpq(c) for place, c in zip(whole, row, strict=False) if c}
        for row in fmpz_mat(lattice).lll().table()
        if not any(row[len(whole) :])
    ]
