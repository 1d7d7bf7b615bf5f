"""Hermite facts for every size, and the agreement of `moment`, `mass` and `chi2` with `E` and `Pr`."""

import pytest

from exactcheck import prove

G = "G = normal(0, var=1)"
M = "forall m in 1..inf"


@pytest.mark.parametrize(
    ("claim", "true", "false"),
    [
        (M + ", t in reals: t*He(m, t) == He(m + 1, t) + {}*He(m - 1, t)", "m", "(m + 1)"),
        (M + ", t in reals: diff(He(m, t), t, 1) == {}*He(m - 1, t)", "m", "1"),
        (M + ", t in reals: He(m, -t) == {}*He(m, t)", "(-1)^m", "-1"),
        (M + ": E(He(m, z)^2 for z ~ G) == {}", "factorial(m)", "m"),
        (M + ": E(z*He(m, z)*He(m + 1, z) for z ~ G) == factorial({})", "m + 1", "m"),
        (M + ", i in 1..m: He({}, node(m, i)) == 0", "m", "m + 1"),
        (M + ", t in reals where He({}, t) == 0: node(m, 1) <= t <= node(m, m)", "m", "m + 1"),
        (M + ", i in 1..m: node(m + 1, i) {} node(m, i) < node(m + 1, i + 1)", "<", ">"),
        (M + ", i in 1..m, j in 1..m + 1: abs(node(m + 1, j) - node(m, i)) >= {}/sqrt(m)", "1", "2"),
        (M + ", i in 1..m: abs(node(m, i)) <= {}*sqrt(m)", "2", "1.5"),
        (M + ", i in 1..m: weight(m, i) > {}", "0", "1/2^m"),
        (M + ", j in 0..{}: sum(weight(m, i)*node(m, i)^j for i in 1..m) == E(z^j for z ~ G)", "2*m - 1", "2*m"),
        (M + ", j in 0..{}: E(He(j, x)^2 for x ~ gauss_hermite(m)) == factorial(j)", "m - 1", "m"),
        (M + ", k in 0..inf: moment(gauss_hermite(m), {}) == 0", "2*k + 1", "2*k + 2"),
        (M + ": moment(G, 2*m) - moment(gauss_hermite(m), 2*m) == {}", "factorial(m)", "m"),
        (M + ", v in (0, 1): matched_moments(smooth(gauss_hermite(m), v)) == {}", "2*m - 1", "2*m"),
        (M + ", j in 0..inf: E(x^j for x ~ gauss_hermite(m)) == moment(gauss_hermite({}), j)", "m", "m + 1"),
        ("E(x^10 for x ~ gauss_hermite(5)) == moment({}, 10)", "gauss_hermite(5)", "G"),
        ("Pr(-1 <= x <= 1 for x ~ gauss_hermite(3)) == mass(gauss_hermite(3), -1, {})", "1", "2"),
        ("Pr(0 {} x <= 1 for x ~ 1/2*atom(0) + 1/2*G) == mass(1/2*atom(0) + 1/2*G, 0, 1)", "<=", "<"),
        ("forall u in reals: E(exp(u*z - u^2/2)^2 for z ~ G) - {} == chi2(normal(u, var=1))", "1", "0"),
    ],
)
def test_a_claim_is_proved_and_its_twin_refuted(claim, true, false):
    assert prove(claim.format(true), let=G).verdict == "proved"
    assert prove(claim.format(false), let=G).verdict == "refuted"
