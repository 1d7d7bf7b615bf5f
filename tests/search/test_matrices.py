"""Claims about vectors and matrices at every size. Each true one is a textbook's, and has a false twin."""

import tomllib
from pathlib import Path

import pytest
from support import verdict

TEXTBOOK = tomllib.loads((Path(__file__).parent / "textbook/matrices.toml").read_text(encoding="utf-8"))
VECTORS = "forall d in 1..inf, g in (0, 1), u in reals^d, v in reals^d"
MATRICES = "forall d in 1..inf, A in reals^(d, d), B in reals^(d, d), x in reals^d"


@pytest.mark.parametrize(
    "claim, true, false",
    [
        (VECTORS + ": norm(u - g*v) >= norm(u) - {}*norm(v)", "g", "g^2"),
        (VECTORS + ": norm(u, 1) <= {}*norm(u)", "sqrt(d)", "d^(1/3)"),
        (VECTORS + ": norm(sigmoid(u) - sigmoid(v)) <= norm(u - v)/{}", "4", "5"),
        (VECTORS + ": det(eye(d) - g*outer(u, v)) == 1 {} g*dot(u, v)", "-", "+"),
        (VECTORS + " where norm(v) == 1: inv(eye(d) - g*outer(v, v)) == eye(d) + {}*outer(v, v)", "g/(1 - g)", "g"),
        (MATRICES + ": transpose(A @ B) == transpose({}", "B) @ transpose(A)", "A) @ transpose(B)"),
        (MATRICES + ": opnorm(A @ B) {} opnorm(A)*opnorm(B)", "<=", "=="),
        (MATRICES + " where transpose(A) @ A == eye(d): norm(A @ x) == norm({})", "x", "x, 1"),
        (MATRICES + " where (forall z in reals^d: dot(z, A @ z) >= 0): dot(B @ x, A @ B @ x) {} 0", ">=", ">"),
        ("forall A in reals^(2, 2), B in reals^(2, 2): det(A {} B) == det(A)*det(B)", "@", "+"),
    ],
)
def test_a_claim_and_its_false_twin(claim, true, false):
    assert (verdict(claim.format(true)), verdict(claim.format(false))) == ("proved", "refuted")


@pytest.mark.parametrize("claim", TEXTBOOK["claim"], ids=lambda claim: claim["id"])
def test_the_textbook(claim):
    assert verdict(claim["statement"]) == claim.get("expect", "proved")
