"""Work that grows with the size of its numbers is charged before it is done."""

import pytest

from exactcheck.kernel import limits
from exactcheck.kernel.errors import OutOfWork
from exactcheck.kernel.numeric import hermite
from exactcheck.kernel.numeric.numbers import arb, fmpq, precision
from exactcheck.kernel.numeric.primitives import apply

LONG = fmpq(2) ** 200_000 + 1
COSTLY = {
    "a remainder": lambda: apply("mod", [LONG, LONG + 2]),
    "a Hermite value": lambda: apply("He", [fmpq(800), arb(3)]),
    "a Hermite polynomial": lambda: hermite.polynomial(1500),
    "a cube root": lambda: apply("pow", [arb(3), fmpq(1, 3)]),
    "a high power": lambda: apply("pow", [arb(3), fmpq(128)]),
    "a power of a ball": lambda: apply("pow", [arb(3), arb(2)]),
    "a rule": lambda: hermite.rule(60, 400),
}


@pytest.mark.parametrize("name", COSTLY)
def test_costly_work_is_refused_by_a_small_budget(name):
    with pytest.raises(OutOfWork), limits.budget(3000), precision(1 << 16):
        COSTLY[name]()


@pytest.mark.parametrize(
    ("op", "args"), [("mean_exp_2d", [300, 0, 0, 0, 0]), ("rule_correlation", [200, 0.5, 2**-3])], ids=["mean", "rule"]
)
def test_the_integrals_are_charged_for_their_quadratic_work(op, args):
    with pytest.raises(OutOfWork), limits.budget(200_000), precision(64):
        apply(op, [fmpq(*x.as_integer_ratio()) for x in args])


@pytest.mark.parametrize("exponent", [fmpq(2), fmpq(1, 2)], ids=str)
def test_squares_and_square_roots_are_cheap(exponent):
    with limits.budget(3000), precision(1 << 16):
        assert apply("pow", [arb(1), exponent]) == 1
