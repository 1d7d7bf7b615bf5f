"""Identities and inequalities of real functions from textbooks, each with a false twin."""

import pytest
from support import certificate

TWINS = [
    ("4*atan(1/5) - atan(1/@) == pi/4", "239", "238", "sign of sin"),
    ("forall x in (0, inf): atan(x) + atan(1/x) == pi/@", "2", "3", "sign of sin"),
    ("forall x in [-1, 1]: cos(asin(x)) == sqrt(1 - x^@)", "2", "4", "sin and cos of atan"),
    ("forall x in (-pi/2, pi/2): 1 + tan(x)^2 == 1/cos(x)^@", "2", "4", '"angles"'),
    ("forall x in reals, y in reals: 2*cos(x)*cos(y) <= @ + cos(x + y)", "1", "0.99", '"angles"'),
    ("forall x in (0, pi/2): cos(x) < (sin(x)/x)^@", "3", "3.1", '"strictly"'),
    ("forall x in [-1, 1]: abs(sin(x) - x + x^3/6 - x^5/121) <= @", "1.3e-4", "1.2e-4", '"enclose"'),
    (
        "forall a in (0, 9), b in (0, 9), p in (1, inf), q in (1, inf) where 1/p + 1/q == 1: @*a*b <= a^p/p + b^q/q",
        "1",
        "1.1",
        '"taylor"',
    ),
    (
        "forall r in (@, inf), a in (0, inf), b in (a, inf), z in [a, b]: (b - a)*z^r <= (b - z)*a^r + (z - a)*b^r",
        "1",
        "0",
        '"define"',
    ),
    ("forall x in (1, 9), s in [0, inf) where s^2 == x: s*log(x) <= @*(x - 1)", "1", "0.9", "root of a square"),
    ("forall x in (0, inf), y in (-1, @): x^40*(y + 1)^40 <= x^40 + (y + 1)^40", "0", "1", '"substitute"'),
    ("forall x in reals: cos(x) + cos(2*x) >= -@", "9/8", "1.12", "sin squared plus cos squared"),
    ("forall x in [0, pi], y in [0, pi]: sin(x) + sin(y) <= @*sin((x + y)/2)", "2", "1.99", "sign of sin"),
    ("forall x in [0, 1], y in [0, 1]: cos(x)*cos(y) <= 1 - (x^2 + y^2)/@", "3", "2", '"[-1, 1]"'),
    ("forall x in (0, inf), y in (x, pi/2): x/y < sin(x)/sin(y) - @", "0", "0.01", '"monotone"'),
    ("forall x in (0, inf) where x^2 < @: sin(x) > 0", "9.8", "10", '"cases"'),
    ("forall u in (0, @]: log(u)*log(3*u/(u + 2)) >= 0 and log(u)*log(u/2) >= 0", "1", "2", '"first"'),
    ("forall x in (0, 1), y in (0, 9) where x*y <= @: exp(x*y) <= 1 + 2*x*y", "6/5", "13/10", '"substitute"'),
    ("forall a in (0, inf), b in (0, a), p in (0, @]: a^p - b^p <= (a - b)^p", "1", "2", '"monotone"'),
    ("forall x in (0, 1): exp((1 - x)/(1 - x^2)) == exp(1/(@ + x))", "1", "2", '"substitute"'),
    ("forall x in (0, @]: floor(sin(x)/x) == 0", "1", "4", '"substitute"'),
    ("forall x in (0, 9): x^2/(1 - 2*exp(-x) + exp(-2*x)) > @", "1", "1.1", '"substitute"'),
    ("forall x in [0, inf), p in [0, @]: x^p <= 1 + p*(x - 1)", "1", "2", '"cases"'),
    ("forall n in 1..inf: exp(n*sin(1/n)) >= @ + 1/(2*log(n + 9))", "2", "2.2", '"taylor"'),
    ("forall x in reals, y in (3, inf) where x > log(y): exp(2*x) > @", "9", "10", '"monotone"'),
]


@pytest.mark.parametrize(("template", "true", "false", "means"), TWINS, ids=[twins[0][-40:] for twins in TWINS])
def test_the_true_twin_is_proved_and_the_false_refuted(template, true, false, means):
    proved = certificate(template.replace("@", true))
    assert proved.verdict == "proved" and means in proved.text()
    assert certificate(template.replace("@", false)).verdict == "refuted"
