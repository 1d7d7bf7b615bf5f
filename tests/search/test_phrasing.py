"""The verdict does not depend on phrasing."""

import re
from dataclasses import dataclass, replace
from random import Random

import pytest
from support import certificate, verdict


@dataclass(frozen=True)
class Inequality:
    """In the one variable x. Each is a textbook bound."""

    domain: str
    smaller: str
    greater: str

    def at(self, x):
        return replace(self, **{side: re.sub(r"\bx\b", x, getattr(self, side)) for side in ("smaller", "greater")})


BOUNDS = [
    Inequality("reals", "1 + x", "exp(x)"),
    Inequality("(-1, inf)", "log(1 + x)", "x"),
    Inequality("[0, inf)", "sin(x)", "x"),
    Inequality("[0, 1]", "exp(-x)", "1 - x/2"),
    Inequality("[0, inf)", "sqrt(1 + x)", "1 + x/2"),
    Inequality("reals", "2*x", "x^2 + 1"),
    Inequality("[0, inf)", "atan(x)", "x"),
    Inequality("reals", "relu(x)", "abs(x)"),
]


def rephrased(rng):
    """A true claim: one of the bounds, in another shape."""
    bound, size = rng.choice(BOUNDS), rng.choice((1, 2, 3, 5))
    domain = bound.domain
    if rng.random() < 0.5:
        bound = replace(bound, smaller=f"{bound.smaller} + {rng.choice(['0', '0*x', '(x - x)'])}")
    form = rng.choice(["{0} <= {1}", "{1} >= {0}", "{1} - ({0}) >= 0", "{0} <= {1} <= {1} + 1", "not {0} > {1}"])

    def text(bound, wrap="{}"):
        return form.format(wrap.format(bound.smaller), wrap.format(bound.greater))

    shapes = [
        (f"x in {domain}", text(bound)),
        (f"x in {domain}^{size}", text(bound.at(f"x[{size}]"))),
        (f"n in 1..inf, x in {domain}^n", text(bound.at("x[n]"))),
        (f"x in {domain}^{size}", f"all({text(bound.at('x[i]'))} for i in 1..{size})"),
        (f"n in 1..inf, x in {domain}^n", text(bound.at("x[i]"), "sum({} for i in 1..n)")),
        (f"x in {domain}^{size}", text(bound.at("x[i]"), f"sum({{}} for i in 1..{size})")),
        (f"x in {domain}, z in reals where z == x", text(bound.at("z"))),
    ]
    binders, body = rng.choice(shapes)
    if rng.random() < 0.4:
        other = rng.choice(BOUNDS)
        binders, body = f"y in {other.domain}, {binders}", " and ".join(rng.sample([body, text(other.at("y"))], 2))
    return f"forall {binders}: {body}"


@pytest.mark.parametrize("seed", range(40))
def test_a_proved_claim_stays_proved_when_it_is_rephrased(seed):
    statement = rephrased(Random(seed))
    assert verdict(statement) == "proved", statement


@pytest.mark.parametrize(
    ("template", "true", "false"),
    [
        ("forall n in 1..inf, x in reals^n: exp(sum(x)) >= 1 + @*sum(x)", "1", "1.01"),
        ("forall x in [0, 1]: all(exp(-k*x) <= 1/(1 + @*k*x) for k in 1..3)", "1", "1.01"),
        ("forall x in [0, 1]^30: sum(log(1 + x[i]) for i in 1..30) <= @*sum(x)", "1", "0.9"),
        ("forall x in reals, y in reals, z in reals where z == exp(x) + y^2: log(z) >= @*x", "1", "2"),
        ("forall x in reals, y in reals, z in reals where x^3 + z @ y*z: exp(x^3 + z) <= exp(y*z)", "<=", ">="),
        ("forall a in (0, @), m in reals, n in reals, c in reals where m + c^2 <= n: a^n <= a^m", "1", "2"),
        ("forall p in (@, inf), x in (0, inf), y in (x, inf), u in (1, inf): x^p < u*y^p", "0", "-1"),
    ],
)
def test_twins(template, true, false):
    assert [verdict(template.replace("@", each)) for each in (true, false)] == ["proved", "refuted"]


def test_the_parts_of_a_conjunction_are_proved_apart():
    links = " and ".join(f"exp(-{k}*x) <= 1/(1 + {k}*x)" for k in range(1, 9))
    proof = certificate(f"forall x in [0, 1]: {links}").evidence["proof"]
    assert proof["rule"] == "cases" and len(proof["first"]) >= 8
