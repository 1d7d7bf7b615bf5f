"""Vector and matrix algebra, as terms in the entries. Sizes that do not fit make it undefined."""

from collections.abc import Callable
from functools import reduce

from ..errors import InputError
from ..terms.binders import at, bind, dimensions, length, nested, of_matrix, over_indices, tabulated
from ..terms.domains import INFINITY, integers, unclipped
from ..terms.formulas import choose, compare, conjoin, is_count
from ..terms.graph import HALF, ONE, TRUE, ZERO, Sort, Term, call, floor, fresh, subterms
from ..terms.measures import indicator
from .functions import Function
from .values import Value


def is_rectangular(array: Term) -> Term:
    """The width is the first row's. If there is none, that row is not evaluated, so its length must read no entry."""
    sizes, signs = dimensions(array), []
    for place, size in enumerate(sizes):
        may_be_empty = not all(outer.op == "number" and outer.data > 0 for outer in sizes[:place])
        if may_be_empty and reads_an_entry(size):
            raise InputError("the width of a matrix that may be empty cannot be an entry or a call; bind it to a name")
        if may_be_empty and size is unclipped(size):  # max(n, 0) needs no test
            signs.append(compare("<=", 0, size))
    return conjoin(*signs, _has_sizes(array, *sizes))


def _has_sizes(array: Term, size: Term = ZERO, *inner: Term) -> Term:
    rows = over_indices("all", size, lambda i: _has_sizes(at(array, i), *inner)) if inner else TRUE
    return conjoin(compare("==", length(array), size), rows) if array.rank else TRUE


def reads_an_entry(size: Term) -> bool:
    return any(part.op in ("at", "call", "ends") for part in subterms(size))


def product(left: Term, right: Term) -> Value:
    """left @ right: the last index of the one runs along the first of the other."""
    (*rows, inner), (other, *columns) = dimensions(left), dimensions(right)

    def entry(*indices: Term) -> Term:
        row, column = reduce(at, indices[: len(rows)], left), indices[len(rows) :]
        return over_indices("sum", inner, lambda k: at(row, k) * reduce(at, column, at(right, k)))

    fits = conjoin(is_rectangular(left), is_rectangular(right), compare("==", inner, other))
    return Value(nested("build", [*rows, *columns], entry), fits)


def over_entries(op: str, v: Term) -> Value:
    """The "sum", "prod", "least" or "greatest" of a vector's entries."""
    extremum, i = op in ("least", "greatest"), fresh(Sort.INT)
    total = bind(op, i, integers(ONE, length(v)), at(v, i), *[TRUE] * extremum)
    return Value(total, compare(">=", length(v), 1) if extremum else TRUE)


def _norm(v: Term, p: Term = ONE + 1) -> Value:
    if p is INFINITY:
        i = fresh(Sort.INT)
        return Value(bind("greatest", i, integers(ONE, unclipped(length(v))), call("abs", at(v, i)), TRUE))
    powers = over_indices("sum", length(v), lambda i: (at(v, i) if p is ONE + 1 else call("abs", at(v, i))) ** p)
    return Value(powers ** (1 / p), compare(">=", p, 1))


def _of_matrix(lower: Callable[..., Term], *conditions: Callable[..., Term]) -> Function:
    """`lower` and the conditions take the matrix and its two sizes."""

    def value(a: Term) -> Value:
        if a.rank != 2:
            raise InputError("expected a matrix, with two indices")
        args = a, *dimensions(a)
        return Value(lower(*args), conjoin(is_rectangular(a), *(condition(*args) for condition in conditions)))

    return Function(("matrix",), value)


def _is_square(_: Term, m: Term, n: Term) -> Term:
    return compare("==", m, n)


def _determinant(a: Term, n: Term, *_: Term) -> Term:
    return of_matrix("det", tabulated(a, [n, n]))


def _inverse(a: Term, n: Term, _: Term) -> Term:
    """By Cramer's rule: entry (i, j) is the determinant with column j of the identity for column i, over that of A."""

    def entry(i: Term, j: Term) -> Term:
        changed = nested("build", [n, n], lambda r, c: choose(compare("==", c, i), _delta(r, j), at(at(a, r), c)))
        return _determinant(changed, n) / _determinant(a, n)

    return nested("build", [n, n], entry)


def _delta(i: Term, j: Term) -> Term:
    return indicator(compare("==", i, j))


def _outer(u: Term, v: Term) -> Value:
    return Value(nested("build", [length(u), length(v)], lambda i, j: at(u, i) * at(v, j)))


MATRIX_FUNCTIONS: dict[str, Function] = {
    "len": Function(("vector or matrix",), lambda v: Value(length(v))),
    "dot": Function(("vector", "vector"), product),
    "norm": Function(("vector", "upper end"), _norm, optional=1),
    "outer": Function(("vector", "vector"), _outer),
    "eye": Function(("number",), lambda d: Value(nested("build", [floor(d)] * 2, _delta), is_count(d))),
    "transpose": _of_matrix(lambda a, m, n: nested("build", [n, m], lambda i, j: at(at(a, j), i))),
    "trace": _of_matrix(lambda a, n, _: over_indices("sum", n, lambda i: at(at(a, i), i)), _is_square),
    "frobenius": _of_matrix(lambda a, m, n: nested("sum", [m, n], lambda i, j: at(at(a, i), j) ** 2) ** HALF),
    "opnorm": _of_matrix(lambda a, m, n: of_matrix("opnorm", tabulated(a, [m, n]))),
    "det": _of_matrix(_determinant, _is_square),
    "inv": _of_matrix(_inverse, _is_square, lambda a, n, _: compare("!=", _determinant(a, n), 0)),
}
