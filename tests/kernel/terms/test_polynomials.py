"""Polynomials over atoms, against forms worked out by hand."""

import pytest

from exactcheck.derived.normal.factors import common_factor, leading
from exactcheck.kernel import LimitExceeded, constant, limits
from exactcheck.kernel.algebra.polynomials import atom, combination, to_term
from exactcheck.kernel.numeric.numbers import fmpq
from exactcheck.kernel.terms.graph import HALF, Sort, number, variable

X = variable("x", Sort.REAL)


def powers(*exponents):
    return combination((1, atom(X, k) if k else constant(1)) for k in exponents)


def test_a_root_of_a_number_is_an_atom():
    assert to_term(atom(number(2), fmpq(1, 2))) is number(2) ** HALF


def test_the_highest_power_leads():
    assert leading(combination([(5, constant(1)), (-3, atom(X, 2)), (7, atom(X))])) == -3


@pytest.mark.parametrize(
    ("exponents", "common", "rest"),
    [((3, 2), 2, (1, 0)), ((-3, -2), -2, (-1, 0)), ((2, -1), 0, (2, -1)), ((2, 0), 0, (2, 0))],
)
def test_the_common_factor_is_the_power_nearest_to_1(exponents, common, rest):
    assert common_factor(powers(*exponents), lambda _: True) == (((X, common),) if common else (), powers(*rest))
    assert common_factor(powers(*exponents), lambda _: False) == ((), powers(*exponents))


def test_one_long_coefficient_is_charged_for():
    with pytest.raises(LimitExceeded), limits.budget(100):
        combination([(1, atom(X)), (1, constant(2**100_000))])
