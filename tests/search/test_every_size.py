"""Claims whose sizes are symbolic. Each template is true with its first choice for @, and false with the second."""

import pytest
from support import certificate, verdict

from campaigns import trials
from campaigns.verdicts import sizes

N = "forall n in 1..inf, "
TWINS = [
    # Neurons
    (N + "x in {0,1}^n: relu(sum(x) - n + @) == (1 if all(x[i] == 1 for i in 1..n) else 0)", "1", "2"),
    (N + "x in {0,1}^n: 1 - relu(1 - sum(x)) == @(x)", "max", "min"),
    (N + "x in {-1,1}^n: (sum(x) >= n - @) == all(x[i] == 1 for i in 1..n)", "1", "2"),
    (N + "x in {0,1}^n: prod(x) == relu(sum(x) - n + @)", "1", "2"),
    (N + "x in {-1,1}^n, y in {-1,1}^n: (sum(x[i]*y[i] for i in 1..n) > n - @) == (x == y)", "2", "3"),
    (
        N + "x in {0,1}^n, y in {0,1}^n: sum((x[i] - y[i])^@ for i in 1..n) == sum(1 for i in 1..n if x[i] != y[i])",
        "2",
        "3",
    ),
    (
        N
        + "s in {0,1}^n, v in reals^n, j in 1..n where sum(s) <= @ and s[j] == 1: sum(s[i]*v[i] for i in 1..n) == v[j]",
        "1",
        "2",
    ),
    (N + "s in 0..n: relu(s) + sum(2*(-1)^i*relu(s - i) for i in 1..n - @) == s % 2", "1", "2"),
    # Bounds
    ("forall n in 0..inf, x in [0, 1]^n: 0 <= sum(x) <= @", "n", "100"),
    (N + "x in [@, inf)^n: max(x) <= sum(x) <= n*max(x)", "0", "-1"),
    (N + "x in reals^n: abs(sum(x)) @ sum(abs(x[i]) for i in 1..n)", "<=", "=="),
    (
        N
        + "d in [0, inf), w in [-d, @]^n, x in reals^n: sum(w[i]*x[i] for i in 1..n) <= d*sum(abs(x[i]) for i in 1..n)",
        "d",
        "2*d",
    ),
    (N + "p in [@, 1]^n, x in reals^n where sum(p) == 1: sum(p[i]*x[i] for i in 1..n) <= max(x)", "0", "-1"),
    (
        N + "a in {0,1}^n, b in {0,1}^n where sum(a) >= 2*n/3 and sum(b) >= 2*n/3: sum(a[i]*b[i] for i in 1..n) >= @*n",
        "1/3",
        "1/2",
    ),
    (N + "z in reals^n where sum(z[i]^2 for i in 1..n) <= 4*n: sum(abs(z[i]) for i in 1..n) @ 2*n", "<=", "<"),
    (N + "x in reals^n: sum(x)^2 <= @*sum(x[i]^2 for i in 1..n)", "n", "2"),
    (N + "x in reals^n: sum(exp(x[i]) for i in 1..n) @ n + sum(x)", ">=", ">"),
    (N + "p in [0, 1]^n: prod(1 - p[i] for i in 1..n) @ 1 - sum(p)", ">=", "<="),
    ("forall m in 0..inf, x in {-1,1}^(2*m + @): sum(x) != 0", "1", "2"),
    (N + "x in reals^n: sum(exp(x[i]) for i in 1..n) <= n*exp(@(x))", "max", "min"),
    (N + "k in 1..n, x in {0,1}^n: 0 <= sum(1 for j in 1..k for l in 1..n if x[l] == 1) <= @", "k*n", "n"),
    # Identities
    (N + "x in reals^n: sum((x[i] - sum(x)/n)^2 for i in 1..n) == sum(x[i]^2 for i in 1..n) - sum(x)^2/@", "n", "n^2"),
    (N + "x in reals^n: sum(x[i + 1] - x[i] for i in 1..n - 1) == x[n] - x[@]", "1", "n"),
    (N + "x in reals^n: sum(x) == sum(x[n + 1 - i] for i in @..n)", "1", "2"),
    (N + "x in reals^n: sum(x) == sum(x[i + 1] for i in 0..n - @)", "1", "2"),
    (
        N + "t in 1..n + @, b in [0, inf)^(t, n) where all(sum(b[i]) <= 1 for i in 1..t): "
        "any(sum(b[i, j] for i in 1..t) <= 1 for j in 1..n)",
        "0",
        "1",
    ),
    # Closed forms and induction
    ("forall n in 0..inf: sum(i^@ for i in 1..n) == (n*(n + 1)/2)^2", "3", "2"),
    (N + "r in reals where r != 1: sum(r^i for i in @..n) == (r^(n + 1) - 1)/(r - 1)", "0", "1"),
    ("forall n in 1..inf: sum(1/(i*(i + 1)) for i in 1..n) == n/(n + @)", "1", "2"),
    ("forall n in 1..inf: sum(1/i^2 for i in 1..n) <= @", "2", "3/2"),
    ("forall n in 1..inf: log(n + @) <= sum(1/i for i in 1..n) <= 1 + log(n)", "1", "2"),
    ("forall n in 1..inf: factorial(n) >= 2^(n - @)", "1", "0"),
    (N + "k in 1..inf: prod(k + 2*i - 2 for i in 1..n) <= (k + 2*n - @)^n", "2", "3"),
    ("forall n in 0..inf, x in [@, inf): (1 + x)^n >= 1 + n*x", "-1", "-4"),
]


@pytest.mark.parametrize(("template", "true", "false"), TWINS)
def test_twins(template, true, false):
    assert verdict(template.replace("@", true)) == "proved"
    assert verdict(template.replace("@", false)) == "refuted"


def test_a_term_of_a_dnf_for_every_predicate():
    statement = (
        N + "k in 1..n, P in predicates(k), x in {0,1}^n, S in hyperedges(n, k): "
        "any(all(x[S[j]] == b[j] for j in 1..k) for b in {0,1}^k if P(b) == 1) == (P(x[S]) == 1)"
    )
    assert certificate(statement).verdict == "proved"


def test_a_lemma_stands_in_for_a_gadget_at_each_entry():
    ramp = ["ramp(t, n) = n*(relu(t) - relu(t - 1/n))"]
    statement = N + "z in reals^n where all(z[i] >= 1/n for i in 1..n): sum(ramp(z[i], n) for i in 1..n) == n"
    lemmas = ("forall n in 1..inf, t in [1/n, inf): ramp(t, n) == 1",)
    assert '"lemma 1"' in certificate(statement, ramp, lemmas=lemmas).text()


def test_a_certificate_does_not_depend_on_what_ran_before():
    statement = N + "x in {0,1}^n, y in {0,1}^n: sum(x[i]*y[j] for i in 1..n for j in 1..n if i == j) <= sum(x)"
    assert certificate(statement).text() == certificate(statement).text()


def test_an_offered_witness_is_used_and_a_wrong_one_proves_nothing():
    statement = N + "x in {0,1}^n: any(all(y[i] + x[i] == @ for i in 1..n) for y in {0,1}^n)"
    witnesses = ("y = [1 - x[i] for i in 1..n]",)
    assert '"define"' in certificate(statement.replace("@", "1"), witnesses=witnesses).text()
    assert certificate(statement.replace("@", "2"), witnesses=("y = [2 - x[i] for i in 1..n]",)).verdict == "refuted"


def test_an_offered_lemma_about_numbers_is_used_at_each_entry():
    statement = N + "p in [0, 1]^n: n - sum(p) <= sum(exp(-p[i]) for i in 1..n)"
    proved = certificate(statement, lemmas=("forall t in reals: 1 - t <= exp(-t)",))
    assert proved.verdict == "proved" and '"lemma 1"' in proved.text()


def test_verdicts_agree_with_evaluation_at_small_sizes():
    outcomes = trials.run(sizes.trial, range(30, 54))
    assert outcomes["proved"] >= 8 and outcomes["refuted"] >= 4


def test_an_offered_lemma_about_numbers_is_used_at_each_factor():
    statement = N + "p in [0, 1]^n: prod(1 - p[i]^2/2 for i in 1..n) <= prod(cos(p[i]) for i in 1..n)"
    proved = certificate(statement, lemmas=("forall t in reals: 1 - t^2/2 <= cos(t)",))
    assert proved.verdict == "proved" and '"lemma 1"' in proved.text()
