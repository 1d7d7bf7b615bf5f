"""Integrals and one-draw expectations. The closed forms are from hand derivations, and the digits from mpmath."""

import mpmath
import pytest
from support import certificate, verdict

import exactcheck
from campaigns.trials import run
from campaigns.verdicts import integrals
from exactcheck.kernel import InputError

LET = ["G = normal(0, var=1)"]


@pytest.mark.parametrize(
    ("template", "true", "false"),
    [
        ("forall t in reals: E(exp(t*z) for z ~ G) == exp(t^2/@)", "2", "3"),
        ("forall t in @: Pr(abs(z) >= t for z ~ G) == 2*(1 - Phi(t))", "[0, inf)", "reals"),
        ("E(z for z ~ G if z > 0) == sqrt(@/pi)", "2", "1"),
        ("forall a in reals, b in (a, inf): E(x^2 for x ~ uniform(a, b)) == (a^2 + @*a*b + b^2)/3", "1", "2"),
        ("forall a in reals, b in [a, inf): Pr(a <= x <= b for x ~ G) == mass(G, @, b)", "a", "a - 1"),
        ("forall n in 1..inf: integral(log(t) for t in [1, n]) == n*log(n) - n + @", "1", "0"),
        ("integral(floor(t) for t in [0, 5]) == @", "10", "15"),
        ("integral(1/(1 + t^2) for t in reals) == pi/@", "1", "2"),
        ("integral(integral(x*y for y in [0, x]) for x in [0, 1]) == 1/@", "8", "4"),
        ("integral(2*t*Pr(abs(z) > t for z ~ G) for t in [0, inf)) @ 1", "==", "<"),
        ("forall n in 0..inf: integral(t^n*exp(-t) for t in [0, inf)) == factorial(@)", "n", "n + 1"),
        ("forall k in 0..inf: E(z^(2*k) for z ~ G) == factorial(2*k)/(@^k*factorial(k))", "2", "4"),
        ("forall n in 0..inf: integral(t*(1 - t)^n for t in [0, 1]) == 1/((n + 1)*(n + @))", "2", "3"),
        ("integral(exp(-t)*sin(t) for t in [0, inf)) == 1/@", "2", "3"),
        ("forall u in reals, v in (0, 1): E(x^4 for x ~ normal(u, var=v)) == u^4 + 6*u^2*v + @*v^2", "3", "2"),
        ("forall n in 2..inf: integral(min(1, n*exp(-t^2/2)) for t in [0, inf)) <= sqrt(2*log(n)) + @", "1", "1/2"),
        ("forall m in [0, inf): integral(abs(phi(x - m) - phi(x)) for x in reals) == 4*Phi(m/@) - 2", "2", "3"),
        ("E(tanh(z) for z ~ G) == @", "0", "0.001"),
        ("E(z*tanh(z) for z ~ G) == E(@ - tanh(z)^2 for z ~ G)", "1", "1.001"),
        ("forall D in (0, inf): integral(sqrt(log(3*D/x)) for x in (0, D]) <= @*D", "1.42", "1.4"),
        ("forall n in 1..inf: integral(t^n/(1 + t) for t in [0, 1]) @ 1/(2*n + 2)", ">=", "<="),
        ("integral(exp(-10^8*(t - 1/3)^2) for t in [0, 1]) <= @", "2e-4", "1e-5"),
        ("integral(sin(t)/t for t in [-1, 1]) > @", "1.8921", "1.8922"),
    ],
)
def test_a_claim_and_its_false_twin(template, true, false):
    assert verdict(template.replace("@", true), LET) == "proved"
    refutation = certificate(template.replace("@", false), LET)
    assert refutation.verdict == "refuted" and not refutation.undefined


@pytest.mark.parametrize(
    ("term", "tempting"),
    [
        ("integral(1/t^2 for t in [-1, 1])", "-2"),
        ("integral(1/t for t in [-1, 1])", "0"),
        ("integral(sqrt(t) for t in [-1, 1])", "2/3"),
        ("integral(sin(t)/t for t in (0, inf))", "pi/2"),
        ("integral(t/(1 + t^2) for t in reals)", "0"),
        ("E(1/z for z ~ G if z != 0)", "0"),
        ("E(z*exp(z^2/2) for z ~ G)", "0"),
    ],
)
def test_an_integral_that_is_undefined_is_named(term, tempting):
    refutation = certificate(f"{term} == {tempting}", LET)
    assert (refutation.verdict, refutation.undefined) == ("refuted", term)


def test_a_claim_that_is_undefined_beside_its_integral_is_refuted():
    assert certificate("forall a in reals: integral(exp(-a*x^2) for x in reals) == sqrt(pi/a)", LET).undefined


def test_a_case_that_stays_open_does_not_hide_a_counterexample_in_another():
    refutation = certificate("forall s in [0, inf): integral(t^(s - 1)*exp(-t) for t in (0, inf)) > 0", LET)
    assert refutation.counterexample == {"s": "0"} and refutation.undefined


def test_convergence_at_the_edge_of_a_domain_is_not_assumed():
    claim = "forall s in [0, 1/2@: E(exp(s*z^2) for z ~ G) >= 1"
    assert verdict(claim.replace("@", ")"), LET) == "proved"
    refutation = certificate(claim.replace("@", "]"), LET)
    assert refutation.counterexample == {"s": "1/2"} and refutation.undefined


@pytest.mark.parametrize(
    ("text", "body", "points"),
    [
        ("integral(t^t for t in [1, 2])", lambda t: t**t, [1, 2]),
        ("integral(floor(2*t)*Phi(t)^3 for t in [0, 1])", lambda t: mpmath.ncdf(t) ** 3, [0.5, 1]),
        ("E(log(1 + z^2) for z ~ G)", lambda t: 2 * mpmath.log(1 + t**2) * mpmath.npdf(t), [0, 2, 6, mpmath.inf]),
    ],
)
def test_digits_agree_with_mpmath(text, body, points):
    found = exactcheck.value(text, LET, digits=20)
    with mpmath.workdps(35):
        assert mpmath.mpf(found.lower) <= mpmath.quad(body, points) <= mpmath.mpf(found.upper)


def test_a_value_is_exact_where_its_closed_form_is_rational_and_refused_where_it_diverges():
    assert exactcheck.value("integral(sqrt(t)*log(t) for t in (0, 1])").text == "-4/9"
    with pytest.raises(InputError, match=r"`integral\(1/t for t in \[0, 1\]\)` is undefined"):
        exactcheck.value("1 + integral(1/t for t in [0, 1])")


def test_random_integrals_agree_with_mpmath():
    outcomes = run(integrals.trial, range(6))
    assert sum(count for outcome, count in outcomes.items() if "unknown" not in outcome) >= 5
