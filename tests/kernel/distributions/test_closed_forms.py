"""The closed forms against numerical integration and against figures found in other ways."""

from fractions import Fraction
from functools import partial
from itertools import product
from math import prod, sqrt

import pytest
from mpmath import fp, mp
from support import verdict

from campaigns.trials import run
from campaigns.verdicts import distributions
from exactcheck import InputError, value
from exactcheck.derived.normal.canonical import canonical
from exactcheck.derived.wording.printer import show
from exactcheck.kernel import limits
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.terms.graph import Sort, variable

LET = ["A(m) = smooth(gauss_hermite(m), 1/m^2)", "U = uniform(-sqrt(3), sqrt(3))"]


def near(term, expected, tolerance=1e-9):
    return float(Fraction(value(term, LET, digits=14).text)) == pytest.approx(expected, rel=tolerance)


@pytest.mark.parametrize("function", distributions.FUNCTIONS)
def test_random_mixtures_agree_with_integration(function):
    seeds = range(8 if function in ("chi2", "correlation") else 25)
    assert run(partial(distributions.trial, function=function), seeds).keys() == {"proved", "refuted"}


def test_correlation_at_a_matrix_agrees_with_integration():
    """Write Y = Mᵀ·X + L·Z with X and Z independent, and integrate over all four coordinates."""
    (a, b), (c, d) = matrix = [[0.3, 0.4], [-0.1, 0.2]]
    (l11, _), (l21, l22) = fp.cholesky(fp.eye(2) - fp.matrix(matrix).T * fp.matrix(matrix)).tolist()
    nodes, weights = mp.gauss_quadrature(12, "hermite")
    rule = [(float(x) * sqrt(2), float(w) / sqrt(fp.pi)) for x, w in zip(nodes, weights, strict=True)]

    def r(t):
        return (fp.npdf(t, 0.5, sqrt(0.9)) + 2 * fp.npdf(t, -0.25, sqrt(1.1))) / (3 * fp.npdf(t))

    def given(x1, x2):
        inner = (
            u * v * r(a * x1 + c * x2 + l11 * z1) * r(b * x1 + d * x2 + l21 * z1 + l22 * z2)
            for (z1, u), (z2, v) in product(rule, rule)
        )
        return r(x1) * r(x2) * sum(inner)

    expected = sum(u * v * given(x1, x2) for (x1, u), (x2, v) in product(rule, rule)) - 1
    assert near(f"correlation(normal(0.5, var=0.9)/3 + 2/3*normal(-0.25, var=1.1), {matrix})", expected, 1e-7)


def test_a_signed_permutation_gives_independent_coordinates():
    mixture = "normal(1, var=1/2)/3 + 2/3*normal(0, var=5/4)"
    factors = [1 + float(value(f"correlation({mixture}, {rho})").text) for rho in (0.5, -1, 0.25)]
    assert near(f"correlation({mixture}, [[0, 0.5, 0], [0, 0, -1], [0.25, 0, 0]])", prod(factors) - 1)


@pytest.mark.parametrize("m", [1, 2, 5, 6])
def test_the_smoothed_rule_agrees_with_its_components(m):
    components = f"sum(weight({m}, i)*normal(sqrt(2/3)*node({m}, i), var=1/3) for i in 1..{m})"
    for rho in ("1", "-1/2", "1/sqrt(7)"):
        difference = f"correlation(smooth(gauss_hermite({m}), 1/3), {rho}) - correlation({components}, {rho})"
        assert verdict(f"abs({difference}) < 1e-40") == "proved"


def test_plain_uniforms_at_rho_minus_one_overlap_with_their_mirror_images():
    assert near("correlation(uniform(-1, 2), -1)", fp.quad(lambda t: 1 / fp.npdf(t), [-1, 1]) / 9 - 1)
    assert value("correlation(uniform(1, 2), -1)").text == "-1"


def test_a_uniform_off_the_centre():
    total = fp.quad(lambda x, y: fp.npdf(y, x / 2, sqrt(3 / 4)) / fp.npdf(y), [1, 2], [1, 2])
    assert near("correlation(uniform(1, 2), 1/2)", total - 1)


def test_a_correlation_near_one():
    def given(x):
        return fp.quad(lambda y: fp.npdf(y, 0.95 * x, sqrt(1 - 0.95**2)) / fp.npdf(y), [-sqrt(3), x, sqrt(3)])

    assert near("correlation(U, 0.95)", fp.quad(given, [-sqrt(3), 0, sqrt(3)]) / 12 - 1)


def test_hundreds_of_digits_cancel():
    """The Hermite series starts with s^(2m)/binomial(2m, m), and its next term is at most about m²·s² times that."""
    leading = "((1 - 1/100^2)*1e-6)^200/binomial(200, 100)"
    assert verdict(f"1 < correlation(A(100), 1e-6)/({leading}) < 1 + 1e-8", LET) == "proved"


@pytest.mark.parametrize(
    "statement",
    [
        "matched_moments(U) == 3 and matched_moments(atom(1)) == 0 and matched_moments(normal(0, var=2)) == 1",
        "matched_moments(A(500)) == 999",
        "matched_moments(A(3)/2 + normal(0, var=1)/2) == 5",
        "moment(gauss_hermite(500), 1000) == prod(2*i - 1 for i in 1..500) - factorial(500)",
        "moment(smooth(smooth(U, 1/2), 1/3), 4) == 3 - 6/5*(1/3)^2",
        "density(smooth(smooth(atom(3), 1/2), 1/3), 1) == density(normal(sqrt(3), var=2/3), 1)",
        "mass(gauss_hermite(3), 0, sqrt(3)) == 5/6 and mass(gauss_hermite(3), 1e-99, inf) == 1/6",
        "mass(atom(1), 1, 1) == mass(atom(1), -inf, 1) == mass(atom(1), 1, inf) == mass(U, -inf, inf) == 1",
        "mass(U, 1, -1) == mass(U, 1, 1) == 0",
        "0 < mass(normal(0, var=1), 1000, inf) < exp(-500000)",
        "forall n in 1..6: matched_moments(sum(binomial(n, i)/2^n*atom((2*i - n)/sqrt(n)) for i in 0..n)) == 3",
        "moment(sum(atom(i)/3 for i in 1..6 if i % 2 == 0), 1) == 4",
        "forall m in 1..2: moment(atom(1) if m == 1 else uniform(0, 4), 1) == m",
        "forall v in (0, 1): moment(smooth(gauss_hermite(3), v), 6) == 15 - 6*(1 - v)^3",
        "forall x in [1, 3]: matched_moments((1 - 1/x^2)*atom(0) + (atom(x) + atom(-x))/(2*x^2)) >= 3",
        "forall u in reals, r in [-1, 1]: correlation(normal(u, var=1), r) == exp(r*u^2) - 1",
        "forall r in [-1/2, 1/2]: correlation(A(3), r) <= 1/100",
    ],
)
def test_true_claims(statement):
    assert verdict(statement, LET) == "proved"


@pytest.mark.parametrize(
    "statement",
    [
        "forall r in [-1, 1/2]: correlation(A(3), r) <= 1/100",
        "forall v in [0, 1]: moment(smooth(gauss_hermite(3), v), 6) < 15",
        "mass(gauss_hermite(3), 0, sqrt(3) - 1e-400) == 5/6",
    ],
)
def test_false_claims(statement):
    assert verdict(statement, LET) == "refuted"


@pytest.mark.parametrize("matrix", ["[[1/2, 0]]", "[[1/2, 0], [0]]", "[1/2, 0]", "[[0 for i in 1..k] for j in 1..k]"])
def test_a_matrix_must_be_square_and_of_fixed_size(matrix):
    with pytest.raises(InputError, match="matrix"):
        verdict(f"forall k in 1..2: correlation(A(2), {matrix}) >= 0", LET)


def test_what_has_no_closed_form_is_refused():
    with pytest.raises(InputError, match="uniform"):
        value("correlation(U, [[1/2, 0], [0, 1/2]])", LET)


@pytest.mark.parametrize(
    "text",
    [
        "moment(smooth(gauss_hermite(m), x), m)",
        "matched_moments(gauss_hermite(m))",
        "correlation(smooth(gauss_hermite(m), 1/m^2), x)",
        "correlation(uniform(0, x)/2 + normal(1, var=x)/2, 1/2)",
        "mass(smooth(uniform(0, 1), x), 0, m)",
    ],
)
def test_lowered_terms_read_back(text):
    scope = {"m": variable("m", Sort.INT), "x": variable("x", Sort.REAL)}
    with limits.budget():
        for term in read_term(text, scope):
            assert canonical(read_term(show(term), scope).term) is canonical(term)
