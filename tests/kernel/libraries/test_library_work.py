"""A long library call cannot be interrupted, so its work is charged before it starts."""

import mpmath
import pytest

from exactcheck.derived import is_tie, value
from exactcheck.kernel import limits
from exactcheck.kernel.errors import OutOfWork
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.numeric.intervals import interval
from exactcheck.kernel.numeric.numbers import fmpq, precision
from exactcheck.kernel.numeric.primitives import apply


@pytest.mark.parametrize("op", ["exp", "log", "log2", "sin", "cos", "atan", "Phi", "Phi_inv"])
@pytest.mark.parametrize("argument", [fmpq(1, 3), interval(fmpq(4, 3)) | interval(fmpq(1, 3))], ids=["point", "span"])
def test_a_function_at_high_precision_costs_more_than_a_product(op, argument):
    with limits.budget(5000), precision(1 << 17), pytest.raises(OutOfWork):
        apply(op, [argument])


@pytest.mark.parametrize(
    "argument", [fmpq(10**9), interval(fmpq(10**9)) | interval(fmpq(10**8))], ids=["point", "span"]
)
def test_a_factorial_at_high_precision_costs_more_than_a_product(argument):
    with limits.budget(5000), precision(1 << 17), pytest.raises(OutOfWork):
        apply("factorial", [argument])


def test_clearing_many_denominators_is_charged_for_each_copy_of_them():
    text = "sum(factorial(10^6*i + 10^7)/factorial(10^6*i + 10^7 - 1) for i in 1..120) - 8460000000"
    term = read_term(text, {}, "number").term
    with limits.budget(2_000_000), pytest.raises(OutOfWork):
        is_tie(term)


def test_a_central_binomial_of_thirty_million_bits():
    with mpmath.workdps(40):
        found = mpmath.mpf(value("binomial(30000000, 15000000)", digits=20).text)
        assert abs(found / mpmath.binomial(30_000_000, 15_000_000) - 1) < 1e-19
