"""The kernel's quadrature, against mpmath and hand derivations, where the continuation of a body fails."""

import mpmath
import pytest
from flint import acb, arb

from exactcheck.kernel import Evaluator, OutOfWork, limits, precision, read_term


def enclosure(text, bits=48):
    with limits.budget(), precision(bits):
        return Evaluator().bounds(read_term(f"integral({text})", {}).term).ball()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1/(t^2 + 10^-6) for t in [-1, 1]", "2000*atan(1000)"),  # poles near the path
        ("1/(t^2 - t + 1) for t in [0, 1]", "2*pi/sqrt(27)"),
        ("sqrt(t) for t in [1, 4]", "mpf(14)/3"),  # an ellipse may cross the cut
        ("sqrt(t) for t in [0, 1]", "mpf(2)/3"),
        ("sqrt(t) for t in [-1, 1]", "mpf(2)/3"),  # the total root is 0 below 0
        ("log(t) for t in [10^-6, 1]", "(1 + 6*log(10))/10**6 - 1"),
        ("log2(t) for t in [1, 2]", "2 - 1/log(2)"),
        ("t^t for t in [1, 2]", "quad(lambda t: t**t, [1, 2])"),
        ("atan(10*t) for t in [-1, 2]", "2*atan(20) - atan(10) + log(mpf(101)/401)/20"),
        ("abs(t - 1/3) for t in [0, 1]", "mpf(5)/18"),  # kinks
        ("max(t, 1 - t, 2/3) for t in [0, 1]", "mpf(7)/9"),
        ("min(t^2, 1/4) for t in [0, 1]", "mpf(1)/6"),
        ("floor(3*t) for t in [-1, 1]", "-1"),  # jumps
        ("(t if t^2 < 2 else 0) for t in [0, 3]", "1"),
        ("(1 if t == 1/2 or t > 3/4 else 0) for t in [0, 1]", "mpf(1)/4"),
        ("exp(-10^8*(t - 1/3)^2) for t in [0, 1]", "sqrt(pi)/10**4"),  # spikes
        ("(10^6 if abs(t - 1/7) < 10^-6 else 0) for t in [0, 1]", "2"),
        ("Phi(t) for t in [-3, 3]", "3"),
        ("cos(50*t) for t in [0, 1]", "sin(50)/50"),
    ],
)
def test_an_enclosure_is_narrow_and_holds_the_integral(text, value):
    with mpmath.workdps(40):
        expected = str(mpmath.mpf(eval(value, vars(mpmath).copy())))
    ball = enclosure(text)
    with precision(128):
        assert ball.rad() < 1e-6 and ball.overlaps(arb(expected) + arb(0, 1e-30))


@pytest.mark.parametrize(
    "text", ["1/t for t in [0, 1]", "1/t for t in [-1, 1]", "1/(t^2 - 2)^2 for t in [0, 2]", "log(t) for t in [0, 1]"]
)
def test_an_unbounded_body_has_no_enclosure(text):
    assert not enclosure(text).is_finite()


def test_the_end_of_the_budget_passes_through_flint():
    term = read_term("integral(floor(5*t) for t in [0, 1])", {}).term
    with pytest.raises(OutOfWork), limits.budget(3000), precision(256):
        Evaluator()(term)


def test_flint_asks_about_the_real_path_unless_it_wants_a_holomorphic_function():
    asked = []

    def integrand(z, must_be_holomorphic):
        asked.append((z.imag.is_zero(), must_be_holomorphic))
        return acb(arb("nan")) if must_be_holomorphic and z.real.contains(0) else z.exp()

    with precision(53):
        assert acb.integral(integrand, -1, 2).real.overlaps(arb(2).exp() - arb(-1).exp())
    assert set(asked) == {(True, False), (False, True)}


def test_flint_stays_an_enclosure_when_it_runs_out_of_evaluations():
    with precision(53):
        total = acb.integral(lambda z, _: (1000 * z).cos(), 0, 1, eval_limit=10).real
        assert total.rad() > 1e-3 and total.contains(arb(1000).sin() / 1000)
