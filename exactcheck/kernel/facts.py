"""The classical facts, which a proof may assume. They are trusted, and no file can add to them."""

from functools import cache

from . import limits
from .language.statement import Statement
from .terms.formulas import negate
from .terms.graph import Term

FACTS = {
    # Stirling's series envelops its sum: the error has the sign of the first term left out, and is smaller.
    "stirling series": "forall n in 1..inf: "
    "0 < 360*n^3*(n*log(n) - n + log(2*pi*n)/2 + 1/(12*n) - log(factorial(n))) < 1",
    # Euler's sums
    "zeta at even integers": "forall k in 1..3: sum(1/i^(2*k) for i in 1..inf) == pi^(2*k)/[6, 90, 945][k]",
    # The number of successes in n trials has the binomial distribution. v holds a function's values at 0..n.
    "binomial distribution": "forall n in 0..inf, p in [0, 1], v in reals^(n + 1):"
    " E(v[sum(x) + 1] for x ~ bernoulli(p)^n)"
    " == sum(v[k + 1]*binomial(n, k)*p^k*(1 - p)^(n - k) for k in 0..n)",
    # So has the number of fair coins that show the larger of two faces. v holds a function's values at each total.
    "fair coins": "forall n in 0..inf, a in -inf..inf, b in -inf..inf, v in reals^(n*abs(b - a) + 1):"
    " E(v[sum(x) - n*min(a, b) + 1] for x ~ uniform({a, b})^n)"
    " == sum(v[k*abs(b - a) + 1]*binomial(n, k) for k in 0..n)/2^n",
    # Gauss's rule with n points is exact to degree 2n - 1.
    "gauss quadrature": "forall n in 1..inf, j in 0..2*n - 1:"
    " moment(gauss_hermite(n), j) == moment(normal(0, var=1), j)",
    # Of determinants and inverses
    "inverse": "forall d in 0..inf, A in reals^(d, d) where det(A) != 0: A @ inv(A) == eye(d) and inv(A) @ A == eye(d)",
    "determinant of a product": "forall d in 0..inf, A in reals^(d, d), B in reals^(d, d), C in reals^(d, d)"
    " where C == A @ B: det(C) == det(A)*det(B)",
    "determinant of a transpose": "forall d in 0..inf, A in reals^(d, d): det(transpose(A)) == det(A)",
    "determinant of a triangle": "forall d in 0..inf, A in reals^(d, d)"
    " where all(A[i, j] == 0 for i in 1..d for j in 1..i - 1): det(A) == prod(A[i, i] for i in 1..d)",
    "sylvester": "forall d in 0..inf, k in 0..inf, U in reals^(d, k), V in reals^(k, d), M in reals^(d, d)"
    " where M == eye(d) + U @ V: det(M) == det(eye(k) + V @ U)",
    # The operator norm is the least such factor, and a unit vector attains it.
    "operator norm": "forall m in 0..inf, d in 0..inf, A in reals^(m, d), x in reals^d:"
    " norm(A @ x) <= opnorm(A)*norm(x)",
    "operator norm is attained": "forall m in 0..inf, d in 1..inf, A in reals^(m, d):"
    " exists x in reals^d: norm(x) == 1 and norm(A @ x) == opnorm(A)",
    # Of Hermite polynomials. They are monic, and their zeros are real and simple.
    "hermite orthogonality": "forall j in 0..inf, k in 0..inf:"
    " E(He(j, z)*He(k, z) for z ~ normal(0, var=1)) == (factorial(j) if j == k else 0)",
    "hermite factors": "forall n in 0..inf, t in reals: He(n, t) == prod(t - node(n, i) for i in 1..n)",
    "interlacing": "forall n in 1..inf, i in 1..n: node(n + 1, i) < node(n, i) < node(n + 1, i + 1)",
    # Markov's remainder for Gauss's rule is f^(2n)(ξ)·n!/(2n)!, and here f is t^(2n).
    "gauss remainder": "forall n in 1..inf:"
    " moment(gauss_hermite(n), 2*n) == moment(normal(0, var=1), 2*n) - factorial(n)",
}


@cache
def fact_formula(name: str) -> Term:
    """The fact as one closed formula."""
    return limits.measured(lambda: negate(Statement(FACTS[name], {}).fails_at({})))[0]
