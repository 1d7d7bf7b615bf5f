"""He_m, rational nodes and weights, and moments, against sympy."""

from math import factorial, prod

import pytest
import sympy
from sympy.abc import x

from exactcheck.kernel import limits
from exactcheck.kernel.errors import LimitExceeded
from exactcheck.kernel.numeric import hermite


def he(m):
    return sympy.hermite_prob_poly(m, x, polys=True).to_field()


def weight(m, node):
    return factorial(m) / he(m).diff().as_expr().subs(x, node) ** 2


@pytest.mark.parametrize("m", [0, 1, 2, 3, 10, 57])
def test_polynomial(m):
    assert [int(c) for c in hermite.polynomial(m).coeffs()] == he(m).all_coeffs()[::-1]


@pytest.mark.parametrize("m", [1, 2, 3, 4, 5])
def test_exact_nodes_and_weights_are_just_the_rational_ones(m):
    for i, node in enumerate(sorted(sympy.roots(he(m))), 1):
        for found, true in (hermite.exact_node(m, i), node), (hermite.exact_weight(m, i), weight(m, node).expand()):
            assert str(found) == str(true if true.is_rational else None)


@pytest.mark.parametrize("m", [7, 21, 101])
def test_middle_weight(m):
    assert str(hermite.exact_weight(m, (m + 1) // 2)) == str(weight(m, 0))


@pytest.mark.parametrize("m", [1, 2, 3, 4, 7, 12])
def test_moments_are_traces_of_the_weight_formula(m):
    """The sum of g over the roots is the coefficient of x^(m-1) in g·He_m' modulo He_m."""
    term = he(m).diff().invert(he(m)) * factorial(m)
    for j in range(70):
        assert str(hermite.moment(m, j)) == str(term.nth(m - 1))
        term = (term * x).rem(he(m))


@pytest.mark.parametrize("m", [40, 500])
def test_moments_are_normal_until_the_defect_of_m_factorial(m):
    with limits.budget():
        defects = [hermite.moment(m, j) - (0 if j % 2 else prod(range(1, j, 2))) for j in range(2 * m + 2)]
    assert defects == [0] * (2 * m) + [-factorial(m), 0]


def test_a_low_moment_of_a_large_rule_is_within_the_budget():
    with limits.budget():
        assert hermite.moment(50_000, 6) == 15


@pytest.mark.parametrize(("m", "j"), [(3, 10**9), (10**9, 2), (100_000, 16_000)])
def test_huge_moments_are_refused(m, j):
    with limits.budget(), pytest.raises(LimitExceeded):
        hermite.moment(m, j)


def test_a_huge_polynomial_is_refused():
    with pytest.raises(LimitExceeded):
        hermite.polynomial(10**6)
