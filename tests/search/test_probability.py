"""Expectations and probabilities. The verdicts are those of the textbooks, or are worked out by hand."""

import tomllib
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest
from support import verdict

from exactcheck import InputError, prove, value

COURSE = tomllib.loads((Path(__file__).parent / "textbook" / "concentration.toml").read_text(encoding="utf-8"))
LET = COURSE["let"]


@pytest.mark.parametrize("claim", COURSE["claim"], ids=lambda claim: claim["id"])
def test_a_course_on_concentration(claim):
    assert verdict(claim["statement"], LET) == claim.get("expect", "proved")


@pytest.mark.parametrize(
    ("template", "true", "false"),
    [
        ("forall d in 1..inf: E(outer(x, x) for x ~ G^d) == {}*eye(d)", "1", "2"),
        ("forall d in 1..inf: E(norm(x)^4 for x ~ G^d) == d*(d + {})", "2", "1"),
        ("Pr(sum(x) >= 60 for x ~ bernoulli(1/2)^100) <= {}", "0.0285", "0.0284"),  # 0.028444
        ("Pr(sum(s) >= 20 for s ~ uniform({{-1, 1}})^100) <= {}", "0.0285", "0.0284"),  # the same event
        ("Pr(sum(x) >= 180 for x ~ uniform({{3, 0}})^100) <= {}", "0.0285", "0.0284"),
        ("forall n in 1..inf, k in 0..n: Pr(sum(x) == k for x ~ uniform({{0, 1}})^n) == binomial(n, k)/2^{}", "n", "k"),
        ("forall n in 1..inf: Pr(sum(s) == 0 for s ~ S^(2*n)) <= 1/sqrt({}*n)", "pi", "4.1"),  # by Wallis's product
        ("forall n in 0..inf: Pr(sum(s) == n for s ~ S^n) == 1/{}^n", "2", "3"),
        # Laurent and Massart's bound, and the concentration of the norm. The twins fail far out, at d = 1.
        ("forall d in 1..inf, t > 0: Pr(norm(x)^2 - d >= 2*sqrt(d*t) + {}*t for x ~ G^d) <= exp(-t)", "2", "1"),
        ("forall d in 1..inf, t > 0: Pr(norm(x) >= sqrt(d) + t for x ~ G^d) <= exp(-t^2/{})", "2", "1"),
        ("forall d > 0, u > 0 where u == d + sqrt(d): integrable(exp((1/2 - {}/u)*x^2) for x ~ G)", "d", "0"),
        ("Pr(T[1] < T[2] for T ~ uniform(hyperedges(5, 3))) == {}", "1/2", "2/5"),
        ("forall n in 1..inf, t in [0, 1]: Pr(max(x) <= t for x ~ uniform(0, 1)^n) == t^{}", "n", "1"),
        ("forall n in 2..inf, p in (0, 1]: Pr(x[1] == 1 for x ~ bernoulli(p)^n if x[{}] == 1) == p", "2", "1"),
        ("forall n in 1..inf, p in [0, 1], z > 0: E(z^sum(x) for x ~ bernoulli(p)^n) == (1 - p + p*z)^{}", "n", "1"),
        # The variance is a sum; the parameter has a pole at p = 0, and is negative below the mean.
        (
            "forall d in 1..inf, w in reals^d where norm(w) == 1: Pr(abs(dot(w, x)) <= 1 for x ~ G^d) <= {}",
            "0.7",
            "0.6",
        ),
        (
            "forall n in 1..inf, p in [0, 1], k in 1..n: Pr(sum(x) >= k for x ~ bernoulli(p)^n) <= ({}*n*p/k)^k",
            "e",
            "0.9",
        ),
        ("forall n in 1..inf, X in reals^(n, n): E(norm(s @ X) for s ~ S^n) <= frobenius(X)/{}", "1", "1.1"),
        (
            "forall n in 1..inf, t >= 0: Pr(max(W[i, j] for i in 1..n for j in 1..n) >= t for W ~ G^(n, n))"
            " <= {}*exp(-t^2/2)",
            "n^2",
            "1/3",
        ),
        ("forall n in 1..inf, t >= 0: Pr(dot(x, y) >= t for x ~ S^n for y ~ S^n) <= exp(-t^2/({}*n))", "2", "1"),
        (
            "forall d in 1..inf, w in reals^d, t > 0 where norm(w) <= 1: Pr(w @ x >= t for x ~ G^d) <= exp(-t^2/{})",
            "2",
            "1",
        ),
        # Independence belongs to draws, and not to events.
        ("forall p in [0, 1]: Pr(x == 1 and {} == 1 for x ~ bernoulli(p) for y ~ bernoulli(p)) == p^2", "y", "x"),
        ("forall n in 1..inf, i in 1..n, j in 1..n where {}: E(x[i]*x[j] for x ~ G^n) == 0", "i != j", "i <= j"),
        # Linearity needs each part to be integrable.
        ("E({0} for z ~ G) - E({0} for z ~ G) == 0", "z", "1/z"),
        # The old functions agree with the new.
        ("forall p in [0, 1]: E(x^3 for x ~ bernoulli(p)) == moment(bernoulli(p), 3) + {}", "0", "p"),
    ],
)
def test_a_claim_and_its_false_twin(template, true, false):
    assert [verdict(template.format(each), LET) for each in (true, false)] == ["proved", "refuted"]


def test_the_value_of_a_probability_is_exact():
    tail = Fraction(sum(comb(100, k) for k in range(60, 101)), 2**100)
    assert value("Pr(sum(x) >= 60 for x ~ bernoulli(1/2)^100)").text == str(tail)


def test_a_refutation_shows_the_probability():
    refuted = prove("forall n in 2..inf: Pr(sum(s) == 0 for s ~ S^n) < 1/2", let=LET)
    assert [side["left"] for side in refuted.certificate.sides] == ["1/2"]
    refuted = prove("Pr(sum(s) == 0 for s ~ S^20) < 1/10", let=LET)
    assert [side["left"] for side in refuted.certificate.sides] == [str(Fraction(comb(20, 10), 2**20))]


def test_a_name_of_ones_own_hides_the_new_ones():
    let = ["E(t) = 2*t", "bernoulli(k) = k + 1", "to = 3"]
    assert verdict("E(bernoulli(to)) == 8 and E(x for x ~ uniform(1..to)) == 2", let) == "proved"


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("E(x for x in 1..3) > 0", "draw each variable from a law"),
        ("sum(x for x ~ G) > 0", "only E and Pr take"),
        ("Pr(x for x ~ G) > 0", "expected a formula"),
        ("E(x for x ~ 3) > 0", "expected a distribution"),
        ("E(x for x ~ uniform([0, 1])) > 0", "the two ends of an interval"),
        ("E(G) > 0", "takes a comprehension"),
        ("moment(G^2, 2) > 0", "found a law of vectors"),
        ("E([1 for i in 1..k] for k ~ uniform(1..3))[1] > 0", "must not depend on what is drawn"),
        ("len(E([[1], [1 for i in 1..k]] for k ~ uniform(1..2))[2]) > 0", "must not depend on what is drawn"),
        ("forall x in [0, 1]: diff(integral(t for t in [0, x]), x, 1) == x", "cannot pass through"),
        ("forall x in [0, 1]: diff(x + 0*E(x*g for g ~ G), x, 1) == 1", "cannot pass through"),
    ],
)
def test_bad_input_names_its_cause(statement, message):
    with pytest.raises(InputError, match=message):
        prove(statement, let=LET)
