"""Random integrals and one-draw expectations, against mpmath's integration and the known orders of their ends."""

from collections.abc import Callable
from random import Random
from typing import Any

import mpmath
from mpmath import atan, cos, exp, inf, log, mpf, ncdf, npdf, sqrt, tanh

from ..trials import Fault, judged

# Each is defined on all the reals, grows no faster than t^2, and has its kinks and jumps at -1, 0 and 1.
FACTORS: dict[str, Callable[[Any], Any]] = {
    "t": lambda t: t,
    "(t^2 - 2)": lambda t: t**2 - 2,
    "abs(t - 1)": lambda t: abs(t - 1),
    "relu(t)": lambda t: max(t, 0),
    "min(t^2, 1)": lambda t: min(t**2, 1),
    "(3 if t > -1 else -2)": lambda t: 3 if t > -1 else -2,
    "Phi(t)": ncdf,
    "cos(2*t)": lambda t: cos(2 * t),
    "tanh(t)": tanh,
    "atan(t)": atan,
    "sqrt(abs(t))": lambda t: sqrt(abs(t)),
    "1/(1 + t^2)": lambda t: 1 / (1 + t**2),
}
# A measure's text, with {} for the body; its density; and its interval.
MEASURES: list[tuple[str, Callable[[Any], Any], Any, Any]] = [
    ("integral({} for t in [-2, 3])", lambda t: 1, -2, 3),
    ("integral({}*exp(-t) for t in [0, inf))", lambda t: exp(-t), 0, inf),
    ("integral({}*exp(-2*abs(t)) for t in reals)", lambda t: exp(-2 * abs(t)), -inf, inf),
    ("integral({}*log(t) for t in (0, 2])", log, 0, 2),
    ("E({} for t ~ normal(0, var=1))", npdf, -inf, inf),
    ("E({} for t ~ normal(1, var=4))", lambda t: npdf(t, 1, 2), -inf, inf),
    ("E({} for t ~ uniform(-1/2, 2))", lambda t: mpf(2) / 5, -0.5, 2),
    ("E({} for t ~ normal(0, var=1) if t > 1)", lambda t: npdf(t) / ncdf(-1), 1, inf),
]


def trial(rng: Random) -> str:
    return _of_a_value(rng) if rng.random() < 0.7 else _of_convergence(rng)


def _of_a_value(rng: Random) -> str:
    factors, (form, density, lo, hi) = rng.sample(sorted(FACTORS), rng.randint(1, 2)), rng.choice(MEASURES)
    points = [lo, *(point for point in (-8, -4, -1, 0, 1, 4, 8, 16, 32) if lo < point < hi), hi]
    with mpmath.workdps(20):
        value = float(mpmath.quad(lambda t: density(t) * mpmath.fprod(FACTORS[each](t) for each in factors), points))
    shift = rng.choice([0, 0, 2e-6, -2e-6])
    statement = f"abs({form.format('*'.join(factors))} - ({value + shift:.9f})) < 1e-6"
    return _checked("value", statement, "refuted" if shift else "proved")


def _of_convergence(rng: Random) -> str:
    """t^a·|log t|^b converges at inf just if (a, b) < (-1, -1), and at 0 just if (-a, b) < (1, -1)."""
    halves, b, is_far = rng.randint(-4, 0), rng.randint(-2, 1), rng.random() < 0.5
    body = f"t^({halves}/2)*abs(log(t))^({b})*{rng.choice(['1', '(-3)', '(2 + 1/(1 + t))'])}"
    converges = (halves if is_far else -4 - halves, b) < (-2, -1)
    statement = f"integral({body} for t in {'[2, inf)' if is_far else '(0, 1/2]'}) < 1000"
    return _checked("convergence", statement, "proved" if converges else "undefined")


def _checked(kind: str, statement: str, expected: str) -> str:
    if (certificate := judged(statement)) is None:
        return f"{kind}: unknown"
    if (verdict := "undefined" if certificate.undefined else certificate.verdict) != expected:
        raise Fault(f"{verdict}: {statement}")
    return f"{kind}: {verdict}"
