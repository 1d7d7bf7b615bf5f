"""Series and limits: true claims with false twins, the terms that are named as undefined, and digits against mpmath."""

import mpmath
import pytest
from support import certificate, verdict

from campaigns.trials import run
from campaigns.verdicts import series
from exactcheck import InputError
from exactcheck.derived import value

TWINS = [
    ("forall x in reals: limit((1 + x/n)^n for n in 1..inf to inf) == exp(@)", "x", "-x"),
    ("forall a in reals: limit(sqrt(x^2 + a*x) - x for x in (0, inf) to inf) == a/@", "2", "1"),
    ("limit(abs(x)/x for x in @ to 0) == 1", "(0, 1)", "reals"),
    ("limit(@*sin(1/t) for t in (0, 1] to 0) == 0", "t", "1"),
    ("limit(factorial(n)^(1/n)/n for n in 1..inf to inf) == @", "1/e", "1"),
    ("limit(x*Phi(-x)/phi(x) for x in reals to inf) == @", "1", "0"),
    ("forall x in [0, 1]: limit(x^n for n in 1..inf to inf) == (@ if x == 1 else 0)", "1", "0"),
    ("limit(sum(1/i for i in 1..n)/log(n) for n in 2..inf to inf) == @", "1", "2"),
    ("forall r in (-1, 1): sum(i*r^i for i in 1..inf) == @/(1 - r)^2", "r", "1"),
    ("forall g in [0, 1), n in 0..inf: sum(g^t for t in @..inf) == g^n/(1 - g)", "n", "n + 1"),
    ("forall n in 1..inf: sum(1/i^2 for i in @..inf) <= 1/n", "n + 1", "n"),
    ("forall p in @1, inf): sum(1/i^p for i in 1..inf) >= 1", "(", "["),
    ("forall a in (0, inf): sum(exp(-a*i^2) for i in 1..inf) @ sum(exp(-a*i) for i in 1..inf)", "<=", ">="),
    ("forall x in reals: sum(x^k/factorial(k) for k in @..inf) == exp(x)", "0", "1"),
    ("forall l in (0, inf): sum(k*exp(-l)*l^k/factorial(k) for k in 0..inf) == @", "l", "l^2"),
    ("forall x in [0, 3): sum(x^k/factorial(k) for k in 2..inf) <= x^2/(2*(1 - x/@))", "3", "4"),
    ("forall x in (-1, 1): sum(x^(2*k)/k for k in 1..inf) == -log(1 @ x^2)", "-", "+"),
    ("forall x in (-1, 1): sum(x^k/k for k in 1..inf) == -log(1 @ x)", "-", "+"),
    ("sum((-1)^k/(2*k + 1) for k in 0..inf) == @/4", "pi", "3.1416"),
    ("forall c in (0, inf): sum(exp(-c*t^2) for t in @..inf) <= sqrt(pi/c)/2", "1", "0"),
    ("forall a in (0, inf), L in (0, inf) where a*L @ 2: limit((1 - a*L)^k for k in 0..inf to inf) == 0", "<", "<="),
    ("forall l in reals, b in (0, inf) where abs(l) @ 1/b: sum((l*b)^k for k in 0..inf) == 1/(1 - l*b)", "<", "<="),
    ("limit(sum(1/k for k in n + 1..2*n) for n in 1..inf to inf) == @", "log(2)", "0"),
    ("limit(n*integral(x^n for x in [0, 1]) for n in 1..inf to inf) == @", "1", "0"),
    ("sum(1/i^2 for i in 1..inf) == pi^2/@", "6", "6.000001"),
    ("sum(1/i^2 for i in 1..10^9) < @", "1.645", "1.644934065"),
]


@pytest.mark.parametrize(("template", "true", "false"), TWINS, ids=[each[0][-50:] for each in TWINS])
def test_twins(template, true, false):
    assert [verdict(template.replace("@", each)) for each in (true, false)] == ["proved", "refuted"]


@pytest.mark.parametrize(
    "whole",
    [
        "sum(2^i for i in 0..inf)",
        "sum((-1)^i for i in 0..inf)",
        "sum(1/(i*log(i)) for i in 2..inf)",
        "sum(i/(1 + i^2) for i in -inf..inf)",  # its symmetric partial sums are 0
        "limit(floor(t) - t for t in reals to inf)",
    ],
)
def test_what_does_not_converge_is_named_as_undefined(whole):
    assert certificate(f"1 + {whole} == 0 or 1 == 1").undefined == whole
    with pytest.raises(InputError, match="is undefined"):
        value(whole)


VALUES = {
    "sum(1/i^3 for i in 1..inf)": lambda: mpmath.zeta(3),
    "sum(1/i^2 for i in 1..10^6)": lambda: mpmath.zeta(2) - mpmath.zeta(2, 10**6 + 1),
    "sum(log(i) for i in 1..10^9)": lambda: mpmath.loggamma(10**9 + 1),
    "sum(i/(i^3 + i + 1) for i in 1..10^6)": lambda: (
        sum(  # by partial fractions; its derivatives are long
            r / (3 * r**2 + 1) * (mpmath.digamma(10**6 + 1 - r) - mpmath.digamma(1 - r))
            for r in mpmath.polyroots([1, 0, 1, 1])
        ).real
    ),
    "sum(1/(i^2 + 1) for i in 1..inf)": lambda: (mpmath.pi * mpmath.coth(mpmath.pi) - 1) / 2,
    "sum((-1)^i/(2*i + 1) for i in 0..inf)": lambda: mpmath.pi / 4,
    "sum((-3)^i/factorial(i) for i in 0..inf)": lambda: mpmath.exp(-3),
    "limit((2^t - 1)/t for t in reals to 0)": lambda: mpmath.log(2),
}


@pytest.mark.parametrize("text", VALUES)
def test_digits_agree_with_mpmath(text):
    with mpmath.workdps(60):
        found = value(text)
        assert mpmath.mpf(found.lower) <= VALUES[text]() <= mpmath.mpf(found.upper)
        assert mpmath.almosteq(mpmath.mpf(found.text), VALUES[text](), rel_eps=1e-29)


def test_a_long_sum_of_a_polynomial_is_exact():
    assert value("sum(i^3 for i in 1..10^9)").text == str((10**9 * (10**9 + 1) // 2) ** 2)


def test_random_series_agree_with_mpmath():
    outcomes = run(series.trial, range(7))
    assert sum(count for outcome, count in outcomes.items() if "unknown" not in outcome) >= 6
