"""The sampler and the shrinker, and what comes of a point at which a term is undefined."""

import json
from fractions import Fraction

import pytest
from support import certificate, replay

from exactcheck.api import read_constant
from exactcheck.derived import decide
from exactcheck.kernel import Claim, limits, number, vector
from exactcheck.ledger.telling import details
from exactcheck.search.shared.falsifier import Falsifier
from exactcheck.search.shared.shrinking import shrunk

ELSEWHERE = "it holds wherever it is defined"


def sampled(text, rounds=10):
    """The first failure that sampling alone finds, and the falsifier."""
    statement = Claim(text).parsed
    falsifier = Falsifier(statement)
    with limits.budget():
        found = next((point for _ in range(rounds) for point in falsifier.failures(32)), None)
        assert found is None or decide(statement.fails_at(found))
    return found, falsifier


@pytest.mark.parametrize(
    "statement",
    [
        "forall n in 1..inf, x in [0, 1]^n: sum(x) <= 9",  # a larger size
        "forall x in reals^4: max(x) > min(x)",  # a tie
        "forall x in [2, 7], y in [3, 5]: x*y < 35",  # two ends
        "forall x in [0, 1], y in [0, 1], z in [0, 1]: (x - 0.3)^2 + (y - 0.7)^2 + (z - 0.41)^2 > 1/2000",  # a descent
        "forall n in 3..inf, p in (0, 1)^n where sum(p) == 1: prod(p) < 1/40",
        "forall t in 4..inf, w in reals^t where w[1] == 1 and all(w[s] == w[s - 1]/2 + s for s in 2..t): w[t] < 11",
        "forall x in reals, y in reals where y == exp(x) + sqrt(2): y > 2",
        "forall a in -inf..inf, b in -inf..inf: a^3 + 7*b != 1001",
    ],
)
def test_sampling_alone_finds_the_failure(statement):
    assert sampled(statement)[0] is not None


def test_only_points_in_scope_are_counted():
    found, falsifier = sampled("forall n in 2..inf, p in (0, 1)^n where sum(p) == 1: max(p) < 1", rounds=2)
    points = [read_constant(repr(p)) for _, p in falsifier.tried]
    assert found is None and len(points) > 20 and all(sum(p) == 1 and min(p) > 0 for p in points)
    assert falsifier.least[0] == pytest.approx(float(min(1 - max(p) for p in points)))


def test_the_shrinker_keeps_a_tie_and_clears_what_does_not_matter():
    def fails(point):
        a, c = point["a"].data, point["v"].args[1].data
        return 0 < a == -c < 1

    odd = number(123456) / 10**9
    with limits.budget():
        found = shrunk({"a": odd, "v": vector(number(977), -odd)}, fails)
    assert [read_constant(repr(x)) for x in found.values()] == [Fraction(1, 2), [0, Fraction(-1, 2)]]


def test_a_true_counterexample_is_preferred_to_an_undefined_point():
    found = certificate("forall p in [0, 1]: -p*log(p) <= 0.3678")  # the maximum is 1/e = 0.36788
    assert found.undefined is None and found.sides and ELSEWHERE not in details(found)


def test_a_claim_that_is_only_undefined_is_shown_to_hold_elsewhere():
    found = certificate("forall p in [0, 1]: -p*log(p) <= 1")
    assert (found.verdict, found.counterexample, found.undefined) == ("refuted", {"p": "0"}, "log(p)")
    assert ELSEWHERE in details(found)


def test_nothing_is_said_of_a_claim_that_is_defined_nowhere():
    assert ELSEWHERE not in details(certificate("forall p in [-1, 0]: log(p) <= 1"))


@pytest.mark.parametrize(
    ("lemma", "says_so"),
    [
        ("forall p in [0, 1] where p > 0: log(p) <= 1", True),
        ("forall p in [0, 1] where p > 1/2: log(p) <= 1", False),
        ("forall p in [1/2, 1] where p > 0: log(p) <= 1", False),
        ("forall p in [0, 1] where p > 0: log(p) <= 2", False),
    ],
)
def test_only_the_claim_itself_as_a_lemma_says_that_it_holds_elsewhere(lemma, says_so):
    lemmas = [{"name": "wherever defined", "statement": lemma, "proof": {"rule": "enclose"}}]
    fields = {"counterexample": {"p": "0"}, "undefined": "log(p)", "evidence": {"lemmas": lemmas}}
    found = replay("forall p in [0, 1]: log(p) <= 1", {"rule": "evaluate"}, "refuted", **fields)
    assert (ELSEWHERE in details(found)) == says_so, json.dumps(found.evidence)
