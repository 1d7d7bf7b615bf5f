"""The search for combinations, cases and instances of lemmas."""

import json
import tomllib
from pathlib import Path
from random import Random

import pytest
from support import certificate, verdict

from campaigns.trials import run
from campaigns.verdicts import piecewise
from exactcheck.derived import PLAIN
from exactcheck.kernel import Claim, Sort, compare, variable
from exactcheck.kernel.numeric.numbers import fmpq
from exactcheck.search import Hints, Unknown, decide
from exactcheck.search.shared.polynomials import Ring
from exactcheck.search.tactics.arithmetic.simplex import Simplex
from exactcheck.search.tactics.arithmetic.squares import with_squares
from exactcheck.search.tactics.arithmetic.system import System

XY, POSITIVE = "forall x in reals, y in reals", "forall a in (0, inf), b in (0, inf), c in (0, inf)"
GADGETS = tomllib.loads(Path(__file__).with_name("gadgets.toml").read_text(encoding="utf-8"))
TENT = ["g(t) = 2*relu(t) - 4*relu(t - 1/2) + 2*relu(t - 1)", "g4(t) = g(g(g(g(t))))", "g12(t) = g4(g4(g4(t)))"]


@pytest.mark.parametrize("claim", GADGETS["claim"], ids=lambda claim: claim["id"])
def test_a_gadget_gets_its_verdict(claim):
    assert verdict(claim["statement"], GADGETS["let"]) == claim.get("expect", "proved")


def test_verdicts_agree_with_z3():
    outcomes = run(piecewise.trial, range(60))
    assert outcomes["proved"] > 12 and outcomes["refuted"] > 12 and outcomes["unknown"] < 3


@pytest.mark.parametrize("seed", range(40))
def test_the_simplex_gives_a_point_or_a_contradiction(seed):
    rng, simplex = Random(seed), Simplex()
    for _ in range(4):  # each call starts from the tableau of the last
        forms = [{x: fmpq(rng.choice([-2, -1, 1, 3])) for x in rng.sample("xyz", rng.randint(1, 3))} for _ in range(6)]
        rows = [(form, fmpq(rng.randint(-2, 1)), rng.random() < 0.5) for form in forms]
        farkas = simplex.conflict([(simplex.bound(*row), row) for row in rows])
        if farkas is None:
            slacks = [(sum(c * simplex.point()[x] for x, c in form.items()) - least, s) for form, least, s in rows]
            assert all(slack > 0 if strict else slack >= 0 for slack, strict in slacks)
        else:
            assert all(c > 0 for c, _ in farkas)
            assert all(sum(c * row[0].get(x, 0) for c, row in farkas) == 0 for x in "xyz")
            assert (sum(c * row[1] for c, row in farkas), any(row[2] for _, row in farkas)) > (0, False)


@pytest.mark.parametrize(
    ("template", "true", "false"),
    [
        ("forall x in [0, inf)^3: sum(x)^3 >= @*prod(x)", "27", "27.001"),
        ("forall x in reals^4: sum(x[i]^4 for i in 1..4) >= @*prod(x)", "4", "4.001"),
        ("forall x in reals^3, y in reals^3: dot(x, y)^2 @ dot(x, x)*dot(y, y)", "<=", "<"),
        ("forall x in reals^3: sum(abs(x[i]) for i in 1..3)^2 <= @*dot(x, x)", "3", "2.99"),
        ("forall p in [0, 1]^3 where sum(p) == 1: dot(p, p) @ 1/3", ">=", ">"),
        (f"{XY}: x^4*y^2 + x^2*y^4 + 1 >= @*x^2*y^2", "3", "3.001"),  # Motzkin's, which is no sum of squares
        (f"{POSITIVE}: a/(b + c) + b/(a + c) + c/(a + b) @ 3/2", ">=", ">"),
        (f"{POSITIVE} where a*b*c == 1: a + b + c >= @", "3", "3.001"),
        (f"{POSITIVE}: a*(a - b)*(a - c) + b*(b - a)*(b - c) + c*(c - a)*(c - b) @ 0", ">=", ">"),
        (f"{POSITIVE}: a*b + c @ sqrt(a^2 + 1)*sqrt(b^2 + c^2)", "<=", "<"),
        (f"{XY} where x^2 + y^2 == 1: x + y @ sqrt(2)", "<=", "<"),
        (f"{XY}, n in 1..inf: n^2*(relu(x - y) - relu(x - y - 1/n^@)) <= 1", "2", "1"),
        ("forall n in 0..inf: n^2 % @ <= 1", "4", "5"),
        ("forall n in 0..inf where n % 2 == 0 and n % 3 == 0: n % @ == 0", "6", "12"),
        ("forall x in reals: floor(x) + floor(x + 1/3) + floor(x + @) == floor(3*x)", "2/3", "0.67"),
        ("forall a in 0..inf, b in 0..inf: 11*a + 13*b != @", "119", "120"),
        ("forall x in reals^12: sum(relu(x[i]) - relu(x[i] - 1) for i in 1..12) @ 12", "<=", "<"),
        ("forall x in reals^50, i in 1..50, j in 1..50 where i @ j: x[i] == x[j]", "==", "<="),
        (f"{XY}, z in [1, inf) where x <= y: x*log(z) @ y*log(z)", "<=", "<"),
    ],
)
def test_a_sharp_claim_is_proved_and_its_twin_refuted(template, true, false):
    let = ["dot(x, y) = sum(x[i]*y[i] for i in 1..3)"]
    assert verdict(template.replace("@", true), let) == "proved"
    assert verdict(template.replace("@", false), let) == "refuted"


@pytest.mark.parametrize(
    ("statement", "value"),
    [
        ("forall x in [0, inf): x^2 != 2", "sqrt(2)"),
        ("forall x in reals: x^3 != 2", "2^(1/3)"),
        ("forall x in reals: relu(1 - abs(1000*x - 333.3)) <= 0", "1/3"),
    ],
)
def test_a_counterexample_is_exact_and_short(statement, value):
    assert certificate(statement).counterexample == {"x": value}


def test_the_example_of_a_where_may_be_irrational():
    assert certificate("forall x in [0, inf) where x^2 == 3: x^4 == 9").example == {"x": "sqrt(3)"}


def test_parity_takes_one_case_for_each_weight():
    let = ["parity(s) = relu(s) + sum(2*(-1)^i*relu(s - i) for i in 1..39)"]
    assert certificate("forall x in {0,1}^40: parity(sum(x)) == sum(x) % 2", let).cases == "41"


def test_splits_that_the_proof_does_not_need_are_dropped():
    found = certificate(f"{XY} where g4(y) >= 1/3: relu(x) + relu(-x) == abs(x)", TENT)
    assert "y" not in json.dumps(found.evidence)


def test_lemmas_build_on_each_other_and_are_matched_by_their_definitions():
    lemmas = (
        "forall t in [0, 1]: g(1 - t) == g(t) and 0 <= g(t) <= 1",
        "forall s in reals, t in reals: abs(g(s) - g(t)) <= 2*abs(s - t)",
        "forall s in reals, t in reals: abs(g4(s) - g4(t)) <= 16*abs(s - t)",
    )
    found = certificate(f"{XY}: abs(g12(x) - g12(y)) <= 2^12*abs(x - y)", TENT, lemmas=lemmas)
    assert "lemma 3" in [lemma["name"] for lemma in found.evidence["lemmas"]]


def test_a_lemma_is_matched_by_its_functions():
    statement = "forall x in reals^3: sum(exp(2*x[i]) for i in 1..3) >= 3 + 2*sum(x)"
    found = certificate(statement, lemmas=("forall t in reals: exp(t) >= 1 + t",))
    assert found.evidence["proof"]["instances"] == [{"t": f"2*x[{i}]"} for i in (1, 2, 3)]


def test_a_scalar_lemma_rewrites_a_network_to_one_on_bits():
    let = [
        "ramp(t) = relu(4*t) - relu(4*t - 1)",
        "step(t) = 1 if t > 0 else 0",
        "layer(u) = sum(relu(u[i] + u[i + 1] - 1) for i in 1..11)",
        "has_pair(u) = any(u[i] == 1 and u[i + 1] == 1 for i in 1..11)",
    ]
    lemmas = (
        "forall t in reals where t <= 0 or t >= 1/4: ramp(t) == step(t)",
        "forall u in {0,1}^12: layer(u) >= 1 if has_pair(u) else layer(u) == 0",
    )
    statement = """forall z in reals^12 where all(abs(z[i]) >= 1/4 for i in 1..12):
        relu(1 - layer([ramp(z[i]) for i in 1..12])) == (0 if has_pair([step(z[i]) for i in 1..12]) else 1)"""
    assert '"rule": "rewrite"' in certificate(statement, let, lemmas=lemmas).text()


def test_a_false_lemma_proves_nothing_and_is_named():
    hints = Hints(lemmas=("forall t in reals: t^3 != 8",))
    assert decide(Claim("forall t in reals: t^3 != 8"), hints).verdict == "refuted"
    result = decide(Claim("forall n in 1..inf: sin(n^2) != 1/3"), hints)
    assert isinstance(result, Unknown) and "lemma 1" in result.reason and "false at t = 2" in result.reason


def test_an_offered_point_is_the_counterexample():
    found = certificate("forall x in reals: x <= 0", witnesses=("x = 25/72",))
    assert found.counterexample == {"x": "25/72"}


def test_a_fact_that_reduces_to_nothing_is_no_block_of_squares():
    ring = Ring([PLAIN.polynomial(x := variable("x", Sort.REAL))])
    system = System(ring, [(compare("<", x, x + 0 * x + x - x), 0), (compare("<", x * x, 0), 0)])
    assert system.inequalities[0].value == 0
    assert with_squares(system, 2, 2) is not None  # x^2 < 0 is absurd by itself


def test_products_that_all_cancel_leave_the_sums_of_squares_no_equation():
    chord = "(b - x)/(b - a)*exp(s*a) + (x - a)/(b - a)*exp(s*b)"
    assert verdict(f"forall a in reals, b in (a, inf), x in [a, b], s in reals: exp(s*x) <= {chord}") == "proved"


def test_a_where_that_only_an_irrational_point_meets_beside_an_integer():
    assert verdict("forall n in 1..inf, g in (0, inf)^1, i in 1..1 where 1/g[i]^2 == 2: g[i]*n > 1/2") == "proved"
