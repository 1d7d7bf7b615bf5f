"""Certified nodes and weights, against mpmath and against forged guesses."""

import random
from math import inf, nan

import mpmath
import pytest

from exactcheck.derived import guesses, hints
from exactcheck.kernel import limits
from exactcheck.kernel.errors import LimitExceeded, Rejected
from exactcheck.kernel.numeric import hermite
from exactcheck.kernel.numeric.hermite import roots, values
from exactcheck.kernel.numeric.hermite.series import Equation
from exactcheck.kernel.numeric.numbers import arb, fmpq, precision


def to_mpf(point):
    return mpmath.ldexp(*map(int, point.man_exp()))


def holds(ball, number):
    """Allowing for mpmath's own rounding, hundreds of bits below any radius but that of an exact ball."""
    return abs(to_mpf(ball.mid()) - number) <= to_mpf(ball.rad()) + abs(number) * mpmath.eps * 1000


def recurrence(m, x):
    """He_m(x), He_m'(x), and the number of roots above x, which is the number of sign changes on the way."""
    before, value, above = 0, mpmath.mpf(1), 0
    for k in range(m):
        before, value = value, x * value - k * before
        above += before * value < 0
    return value, m * before, above


@pytest.mark.parametrize("m", [1, 2, 3, 4, 7, 20, 33])
def test_small_rules_hold_the_eigenvalue_solution(m):
    nodes, weights = hermite.rule(m, 200)
    with mpmath.workprec(600):
        xs, ws = mpmath.mp.gauss_quadrature(m, "hermite")
        assert all(holds(ball, mpmath.chop(x * mpmath.sqrt(2))) for ball, x in zip(nodes, xs, strict=True))
        assert all(holds(b, w / mpmath.sqrt(mpmath.pi)) for b, w in zip(weights, ws, strict=True))


@pytest.mark.parametrize(("m", "bits"), [(5, 20_000), (100, 3400), (401, 340), (700, 64), (1025, 600), (3000, 120)])
def test_large_rules_hold_the_roots_of_the_recurrence(m, bits):
    nodes, weights = hermite.rule(m, bits)
    assert min(ball.rel_accuracy_bits() for ball in [*nodes, *weights]) >= bits
    with mpmath.workprec(2 * bits + 400):
        for i in {0, m // 2 - 1, m - 1, random.Random(m).randrange(m // 2)}:
            x = to_mpf(nodes[i].mid())
            assert recurrence(m, x + mpmath.ldexp(1, -30))[2] == m - 1 - i
            for _ in range(3):
                value, slope, _ = recurrence(m, x)
                x -= value / slope
            assert holds(nodes[i], x) and holds(weights[i], mpmath.factorial(m) / slope**2)


def test_every_rule_is_tight_and_symmetric_and_has_the_first_moments():
    for m in [*range(2, 260), *range(500, 530)]:
        nodes, weights = hermite.rule(m, 40)
        assert len(nodes) == len(weights) == m
        assert min(ball.rel_accuracy_bits() for ball in [*nodes, *weights]) >= 40
        assert nodes[m // 2].is_zero() == (m % 2 == 1)
        with precision(200):
            assert all(x.mid() == -y.mid() for x, y in zip(nodes, nodes[::-1], strict=True))
            assert sum(weights).contains(1)
            assert sum(w * x * x for x, w in zip(nodes, weights, strict=True)).contains(1)


@pytest.mark.parametrize("m", [6, 41, 300, 1100])
@pytest.mark.parametrize("degree", [None, 65])
def test_steps_hold_the_exact_values_however_coarse_the_arithmetic(m, degree, monkeypatch):
    """At 24 bits the rounding is what the norm must cover; at 400 bits with a short series it is the tail."""
    if degree:
        chosen = values._step_and_degree
        monkeypatch.setattr(values, "_step_and_degree", lambda m, bits: (chosen(m, bits)[0], degree))
    points = [fmpq(k, 16) for k in range(1, int(32 * m**0.5), 7)]
    with precision(400 if degree else 24):
        found = values.by_steps(Equation(m), map(arb, points))
    exact = hermite.polynomial(m) * (-1) ** (m // 2)
    slope = exact.derivative()
    with precision(2000):
        for x, (y, dy) in zip(points, found, strict=True):
            assert y.contains(arb(exact(x))) and dy.contains(arb(slope(x)))


class Blurred:
    """A series whose balls hold the truth only at their edge. Its slope is blurred 2·sqrt(16) times as much."""

    def __init__(self, series, blur):
        self.series, self.blur = series, blur

    def __call__(self, t):
        return self.series(t) + arb(self.blur, self.blur)

    def derivative(self):
        return Blurred(self.series.derivative(), 8 * self.blur)


def test_steps_carry_the_radius_of_both_the_value_and_the_slope(monkeypatch):
    series = Equation.series
    monkeypatch.setattr(Equation, "series", lambda *args: Blurred(series(*args), int(args[1] == 0)))
    exact = hermite.polynomial(16)
    with precision(100):
        ((y, dy),) = values.by_steps(Equation(16), [arb(1)])
        assert y.contains(exact(1)) and dy.contains(exact.derivative()(1))


@pytest.mark.parametrize("degree", [1, 2, 5, 12])
@pytest.mark.parametrize("centre", [0, 3, 12])
def test_a_short_series_holds_the_solution_out_to_its_reach(centre, degree):
    m, reach = 40, fmpq(degree, 51)
    y = hermite.polynomial(m)
    with precision(300):
        series = Equation(m).series(arb(centre), arb(y(centre)), arb(y.derivative()(centre)), degree, arb(reach))
        for t in (-reach, reach / 100, reach):
            assert series(arb(t)).contains(arb(y(centre + t)))
            assert series.derivative()(arb(t)).contains(arb(y.derivative()(centre + t)))


@pytest.mark.parametrize(("centre", "degree", "reach"), [(13, 9, 0.01), (-13, 9, 0.01), (1, 5, 0.1), (1, 99, 0.51)])
def test_a_series_is_refused_where_its_bound_is_not_shown(centre, degree, reach):
    with pytest.raises(Rejected):
        Equation(40).series(arb(centre), arb(1), arb(1), degree, arb(reach))


@pytest.mark.parametrize("points", [[-1], [49], [nan], [5, 1]])
def test_steps_refuse_points_where_the_norm_may_grow(points):
    with pytest.raises(Rejected):
        values.by_steps(Equation(600), map(arb, points))


def test_newton_refuses_an_interval_that_is_not_shown_to_hold_a_root():
    with pytest.raises(Rejected, match="leaves the interval"):
        roots._root_near(Equation(40), arb(1), arb(1e-6), arb(100, 99.99))


def test_newton_refuses_a_guess_from_which_its_series_gains_nothing():
    with pytest.raises(Rejected, match="far from every"):
        roots._root_near(Equation(40), arb(1), arb(1), arb(1))


FORGERIES = {
    "skipped": lambda xs: xs[:3] + xs[4:],
    "last skipped": lambda xs: xs[:-1],
    "none": lambda xs: [],
    "added": lambda xs: [*xs, xs[-1]],
    "doubled": lambda xs: [*xs[:3], xs[2], *xs[4:]],
    "doubled apart": lambda xs: [*xs[:3], xs[2] + 1e-9, *xs[4:]],
    "swapped": lambda xs: [xs[1], xs[0], *xs[2:]],
    "between roots": lambda xs: [(xs[0] + xs[1]) / 2, *xs[1:]],
    "past the last": lambda xs: [*xs[:-1], xs[-1] + 0.3],
    "far out": lambda xs: [*xs[:-1], 1e9],
    "mirrored": lambda xs: [-xs[0], *xs[1:]],
    "zero": lambda xs: [0.0, *xs[1:]],
    "nearly zero": lambda xs: [1e-9, *xs[1:]],
    "nan": lambda xs: [*xs[:-1], nan],
    "infinite": lambda xs: [*xs[:-1], inf],
}


@pytest.mark.parametrize("m", [12, 13, 601])
@pytest.mark.parametrize("forge", FORGERIES.values(), ids=FORGERIES)
def test_forged_guesses_are_rejected(m, forge, monkeypatch):
    forged = forge(guesses.positive_roots(m))
    monkeypatch.setattr(hints, "roots", lambda m: forged)
    with pytest.raises(Rejected):
        hermite.rule(m, 64)


@pytest.mark.parametrize("m", [100, 101])
def test_most_guesses_have_ten_digits_and_the_last_has_five(m):
    with mpmath.workprec(100):
        steps = [(x, *recurrence(m, mpmath.mpf(x))) for x in guesses.positive_roots(m)]
    errors = [abs(value / slope / x) for x, value, slope, _ in steps]
    assert max(errors[: m // 4 + 1]) < 1e-10 and max(errors) < 1e-5


def test_rough_guesses_give_the_same_rule(monkeypatch):
    expected = hermite.rule(30, 100)
    rough = [x + 1e-3 for x in guesses.positive_roots(30)]
    monkeypatch.setattr(hints, "roots", lambda m: rough)
    for found, wanted in zip(hermite.rule(30, 100), expected, strict=True):
        assert all(a.overlaps(b) for a, b in zip(found, wanted, strict=True))


def test_an_enclosure_that_is_too_wide_is_rejected(monkeypatch):
    evaluate = values.by_polynomial
    monkeypatch.setattr(values, "by_polynomial", lambda *a: [(y, dy * arb(1, 1e-9)) for y, dy in evaluate(*a)])
    with pytest.raises(Rejected, match="not accurate enough"):
        hermite.rule(10, 100)


@pytest.mark.parametrize(("m", "bits"), [(limits.HERMITE_POINTS.most + 1, 30), (3, 10**9), (100_000, 100_000)])
def test_huge_rules_are_refused_before_any_work(m, bits):
    with limits.budget(), pytest.raises(LimitExceeded):
        hermite.rule(m, bits)


def test_a_rule_has_a_point():
    with pytest.raises(Rejected):
        hermite.rule(0, 30)
