"""Proof outlines: every kind of line, and the failures that name one."""

import pytest
from support import subgoals

from exactcheck import InputError, prove
from exactcheck.derived.goal import main_goal
from exactcheck.kernel import Claim, Rejected, verify

OUTLINES = {
    "chain": ("forall x in [0, 1]: x^3 <= exp(x)", "have x^3 <= x\n    <= exp(x)  # a continued line"),
    "cases": ("forall x in reals: x <= x^2 + 1", "case x <= 1\n  have 0 <= x^2\nhave big: x <= x^2\nconclude from big"),
    "witness": (
        "forall eps > 0: exists d > 0: forall x in reals where abs(x) < d: abs(3*x) < eps",
        "let third = eps/3\ntake d = third\nfix x",
    ),
    "obtain": ("forall x in reals: exists y in reals: y > x + 1", "obtain z in reals: z > x\ntake y = z + 1"),
    "induction": (
        "forall r in [0, inf), n in 0..inf: (1 + r)^n >= 1 + n*r",
        "induction on n\nhave (1 + r)^(n + 1) == (1 + r)*(1 + r)^n >= (1 + r)*(1 + n*r)",
    ),
    "lemma": (
        "forall x in reals: exp(x^2) >= 1",
        "lemma young: forall t in reals: exp(t) >= 1 + t\n  use tangent of exp at x = t, a = 0\nuse young at t = x^2",
    ),
    "instance": (
        "forall n in 2..inf, x in [0, 1]^n: x[2]^2 <= 1",
        "have small: forall i in 1..n: x[i]^2 <= 1\n  fix i\nuse small at i = 2",
    ),
    "assume": ("forall x in reals: x > 1 implies log(x) > 0", "assume x > 1\nhave log(x) > log(1)"),
    "eventually": ("eventually n: n^2 >= 3*n", "have n^2 - 3*n == n*(n - 3) >= 0"),
}


@pytest.mark.parametrize("name", OUTLINES)
def test_an_outline_is_followed(name):
    statement, proof = OUTLINES[name]
    result = prove(statement, proof=proof)
    assert result, result.reason
    assert verify(result.certificate.text()).verdict == "proved"


@pytest.mark.parametrize(
    "proof, reason",
    [
        ("have x >= 0\nhave x^2 >= x", "line 2 of the proof, `have x^2 >= x` is not proved"),
        ("case x < 1/2\n  have x < 1/4", "line 2 of the proof, `have x < 1/4` is not proved"),
        (
            "lemma wrong: forall t in [0, 1]: t < 1",
            "line 1 of the proof, `lemma wrong: forall t in [0, 1]: t < 1` is false at t = 1",
        ),
        ("\nhave y > 0", "line 2 of the proof, `have y > 0`: "),
        ("use nothing", "'nothing' is no earlier line or lemma"),
        ("use tangent of log at a = 1", "line 1 of the proof, `use tangent of log at a = 1` is not proved"),
        ("have x <= 2 from nowhere", "no earlier line has the label 'nowhere'"),
        ("induction on x", "x must be a variable over a range"),
        ("fix y", "line 1 of the proof, `fix y`"),
    ],
)
def test_a_failure_names_its_line(proof, reason):
    result = prove("forall x in [0, 1]: x^2 <= x", proof=proof, effort=0.1)
    assert result.verdict == "unknown" and reason in result.reason


def test_a_false_claim_is_refuted_whatever_its_outline():
    assert prove("forall x in [0, 2]: x^2 <= x", proof="have x*x <= x*1", effort=0.2).verdict == "refuted"


@pytest.mark.parametrize(
    "proof, message",
    [
        ("suppose x > 0", "line 1 .* starts with one of have"),
        ("have x > 0\nhave x >", "line 2 "),
        ("take 3", "write it as `take x = TERM"),
        ("fix x\n  have x > 0", "leaves nothing to prove"),
        ("conclude from a\nhave x > 0", "ends a proof"),
        (["have x > 0"], "one text"),
    ],
)
def test_an_outline_that_cannot_be_read_is_bad_input(proof, message):
    with pytest.raises(InputError, match=message):
        prove("1 < 2", proof=proof)


def test_keep_only_drops_facts():
    goal = main_goal(Claim("forall x in [0, 1], y in [2, 3]: x < y").parsed)
    (narrow,) = subgoals(goal, {"rule": "keep", "facts": [2, 1]})
    assert narrow.facts == goal.facts[1::-1] and list(narrow.scope) == ["x"]
    for places in ([0], [6], ["x < 0"], [True]):
        with pytest.raises(Rejected):
            subgoals(goal, {"rule": "keep", "facts": places})
