"""Correlations: E[r(X)·r(Y)] - 1, where r is density/phi, and X and Y are standard normal vectors with E[X·Yᵀ] = M.

In k dimensions r is the product over the coordinates. The expectation is a sum over the choices of one component for
each coordinate of X and of Y, and for normal components each of its terms is a Gaussian integral.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial

from .. import limits
from ..errors import InputError
from ..terms.binders import at, length
from ..terms.formulas import choose, conjoin, disjoin
from ..terms.graph import HALF, ONE, PI, ZERO, Term, add, call, mul, number
from .densities import has_density
from .mixtures import Component, each_present, holds_a_uniform, over_components, settled

Matrix = list[list[Term]]


def is_finite(mixture: Term, rho: Term) -> Term:
    """With s the norm of M, it needs s <= 1, a density, and s·(variance - 1) < 1 for each component."""
    matrix = _entries(rho)
    gram = _gram(matrix, [ONE] * len(matrix))

    def norm_is(relation: str, scale: Term) -> Term:
        """scale·s < 1, or <= 1. A symmetric matrix is (semi)definite just if its invariants have that sign."""
        if len(matrix) == 1:
            return settled(relation, scale * call("abs", matrix[0][0]), ONE)
        invariants, _ = _invariants(_from_diagonal(ONE, [scale**2] * len(gram), gram))
        return conjoin(*(settled(relation, ZERO, invariant) for invariant in invariants))

    narrow = each_present(mixture, lambda c: disjoin(settled("<=", c.variance, ONE), norm_is("<", c.variance - 1)))
    return conjoin(norm_is("<=", ONE), has_density(mixture), narrow)


def correlation(mixture: Term, rho: Term) -> Term:
    matrix = _entries(rho)
    if len(matrix) > 1:
        return _in_several_dimensions(mixture, matrix) - 1
    if mixture.op == "smooth" and mixture.args[0].op == "gauss_hermite":
        return call("rule_correlation", mixture.args[0].args[0], mixture.args[1], matrix[0][0])
    return _over_choices(mixture, 2, partial(_of_pair, rho=matrix[0][0])) - 1


def _over_choices(mixture: Term, count: int, visit: Callable[..., Term]) -> Term:
    """The weighted sum of visit(x, y, ...) over all choices of so many components."""
    if not count:
        return visit()
    return over_components("sum", mixture, lambda c: c.weight * _over_choices(mixture, count - 1, partial(visit, c)))


def _of_pair(x: Component, y: Component, rho: Term) -> Term:
    """For N(a, 1 + p) and N(b, 1 + q) it is exp(rho·(rho·q·a² + 2ab + rho·p·b²)/(2·gap))/sqrt(gap), gap = 1 - rho²·p·q.

    A uniform part averages that over a or b. The gap is 0 for two plain uniforms at rho = ±1, where Y is rho·X.
    """
    a, g, p = x.centre, x.radius, x.variance - 1
    b, h, q = y.centre, y.radius, y.variance - 1
    gap = 1 - rho**2 * p * q
    aa, bb, ab = rho**2 * q / (2 * gap), rho**2 * p / (2 * gap), rho / gap
    spread = call("mean_exp_2d", aa * g**2, bb * h**2, ab * g * h, (2 * aa * a + ab * b) * g, (2 * bb * b + ab * a) * h)
    regular = call("exp", aa * a**2 + ab * a * b + bb * b**2) * spread / gap**HALF
    if g is ZERO or h is ZERO:
        return regular
    overlap = _integral_over_phi(call("max", a - g, rho * b - h), call("min", a + g, rho * b + h))
    return choose(settled("==", gap, ZERO), overlap / (4 * g * h), regular)


def _integral_over_phi(lo: Term, hi: Term) -> Term:
    """The integral of 1/phi over the interval, which is empty if lo > hi."""
    centre, radius = (lo + hi) / 2, call("max", hi - lo, ZERO) / 2
    mean = call("exp", centre**2 / 2) * call("mean_exp_2d", radius**2 / 2, ZERO, ZERO, centre * radius, ZERO)
    return 2 * radius * (2 * PI) ** HALF * mean


def _in_several_dimensions(mixture: Term, matrix: Matrix) -> Term:
    """For N(a, I + P) and N(b, I + Q), with S = M·Q·Mᵀ, t = M·b and K the inverse of I - P·S, a term is

    sqrt(det K)·exp((S·a + 2t)ᵀ·K·a/2 + tᵀ·K·P·t/2).
    """
    if holds_a_uniform(mixture):
        raise InputError("the correlation at a matrix has no closed form for a mixture that holds a uniform")
    k = len(matrix)

    @cache
    def quadratic_form(*variances: Term) -> tuple[list[Term], Matrix, Matrix, Term]:
        p, q = [v - 1 for v in variances[:k]], [v - 1 for v in variances[k:]]
        s = _gram(matrix, q)
        invariants, adjugate = _invariants(_from_diagonal(ONE, p, s))
        return p, s, adjugate, invariants[-1]

    def term(*chosen: Component) -> Term:
        limits.spend(20 * k * k)
        p, s, adjugate, determinant = quadratic_form(*(c.variance for c in chosen))
        a, t = [c.centre for c in chosen[:k]], _applied(matrix, [c.centre for c in chosen[k:]])
        left = [sa + 2 * each for sa, each in zip(_applied(s, a), t, strict=True)]
        exponent = _dot(left, _applied(adjugate, a)) + _dot(t, _applied(adjugate, list(map(mul, p, t))))
        return call("exp", exponent / (2 * determinant)) / determinant**HALF

    return _over_choices(mixture, 2 * k, term)


# Small matrices of terms


def _entries(rho: Term) -> Matrix:
    if not rho.rank:
        return [[rho]]
    size = length(rho)
    if rho.rank == 2 and size.op == "number":
        limits.MATRIX_ROWS.check(size.data)
        indices = [number(i + 1) for i in range(int(size.data.p))]
        if indices and all(length(at(rho, i)) is size for i in indices):
            return [[at(at(rho, i), j) for j in indices] for i in indices]
    raise InputError("the matrix of a correlation must be square and of a fixed size; sweep over the size for several")


def _dot(left: Sequence[Term], right: Sequence[Term]) -> Term:
    return add(*map(mul, left, right))


def _applied(matrix: Matrix, vector: Sequence[Term]) -> list[Term]:
    return [_dot(row, vector) for row in matrix]


def _gram(matrix: Matrix, weights: Sequence[Term]) -> Matrix:
    """M·diag(weights)·Mᵀ."""
    return [[_dot(list(map(mul, weights, other)), row) for other in matrix] for row in matrix]


def _from_diagonal(value: Term, factors: Sequence[Term], matrix: Matrix) -> Matrix:
    """value·I - diag(factors)·M."""
    rows = ([-factor * entry for entry in row] for factor, row in zip(factors, matrix, strict=True))
    return [[entry + value if i == j else entry for j, entry in enumerate(row)] for i, row in enumerate(rows)]


def _invariants(matrix: Matrix) -> tuple[list[Term], Matrix]:
    """The elementary symmetric functions of the eigenvalues, trace first, and the adjugate (Faddeev and LeVerrier)."""
    k, invariants = len(matrix), [ONE]
    product = [[ZERO] * k] * k
    for step in range(1, k + 1):
        adjugate = _from_diagonal(invariants[-1], [ONE] * k, product)
        product = [[_dot(column, row) for column in zip(*adjugate, strict=True)] for row in matrix]
        invariants.append(add(*(product[i][i] for i in range(k))) / step)
    return invariants[1:], adjugate
