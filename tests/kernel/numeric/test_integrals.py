"""The two primitives for correlations, against closed forms, quadrature and Mehler's series in mpmath."""

import pytest
from mpmath import fp, mp

from exactcheck.kernel.numeric.integrals import mean_exp
from exactcheck.kernel.numeric.intervals import End, Interval, interval
from exactcheck.kernel.numeric.numbers import arb, fmpq, precision
from exactcheck.kernel.numeric.primitives import apply


def assert_close_around(ball, exact, bits):
    middle, radius = (mp.ldexp(*map(int, part.man_exp())) for part in (ball.mid(), ball.rad()))
    assert abs(middle - exact) <= radius < mp.ldexp(exact, -bits)


CLOSED_FORMS = {
    (0, 0, 0, 9, -2): lambda: mp.sinh(9) / 9 * mp.sinh(2) / 2,
    (0, 0, -30, 0, 0): lambda: mp.shi(30) / 30,
    (-25, 4, 0, 0, 0): lambda: mp.pi * mp.erf(5) * mp.erfi(2) / 40,
    (-1, 0, 0, 2, 0): lambda: mp.e * mp.sqrt(mp.pi) * mp.erf(2) / 4,
}


@pytest.mark.parametrize("bits", [16, 200])
@pytest.mark.parametrize("coefficients", CLOSED_FORMS, ids=str)
def test_means_with_a_closed_form(coefficients, bits):
    with precision(bits), mp.workprec(600):
        assert_close_around(mean_exp(*map(fmpq, coefficients)), CLOSED_FORMS[coefficients](), bits - 4)


def test_a_mean_in_which_every_coefficient_counts():
    total = fp.quad(lambda s, t: fp.exp(s * s - 2 * t * t + 3 * s * t - s + 2 * t), [-1, 1], [-1, 1])
    assert float(apply("mean_exp_2d", [fmpq(x) for x in (1, -2, 3, -1, 2)])) == pytest.approx(total / 4, rel=1e-10)


@pytest.mark.parametrize("first", [fmpq(10**6), Interval(End(fmpq(0)), End(arb.pos_inf(), True))], ids=["large", "any"])
def test_a_mean_out_of_reach_is_only_known_to_be_positive(first):
    found = apply("mean_exp_2d", [first, *[fmpq(0)] * 4])
    assert found.positive and found.lo.at == 0 and not found.bounded


@pytest.mark.parametrize("rho", [fmpq(1), fmpq(-1, 10**9)], ids=str)
def test_the_correlation_of_two_points(rho):
    """With nodes ±1 the sum is exp(-s²/gap)·cosh(s/gap)/sqrt(gap) - 1, which is about s⁴/6 for a small s."""
    with precision(64), mp.workprec(600):
        s = mp.mpf(int(rho.p)) / int(rho.q) * 3 / 4
        exact = mp.exp(-s * s / (1 - s * s)) * mp.cosh(s / (1 - s * s)) / mp.sqrt(1 - s * s) - 1
        assert_close_around(apply("rule_correlation", [fmpq(2), fmpq(1, 4), rho]), exact, 60)


def test_the_correlation_of_three_points_is_mehlers_series():
    before, values, total = [0, 0], [1, 1], 0  # He_j/sqrt(j!) at 0 and at sqrt(3)
    for j in range(1, 60):
        steps = zip((0, 3**0.5), values, before, strict=True)
        before, values = values, [(x * y - (j - 1) ** 0.5 * z) / j**0.5 for x, y, z in steps]
        total += 0 if j % 2 else 0.5**j * (2 * values[0] / 3 + values[1] / 3) ** 2
    args = [fmpq(3), fmpq(1, 2), fmpq(1)]
    assert float(apply("rule_correlation", args)) == pytest.approx(total, rel=1e-12)
    assert float(apply("rule_correlation", list(map(interval, args))).ball()) == pytest.approx(total, rel=1e-12)
