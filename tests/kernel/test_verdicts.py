"""The driver and the certificate as a whole: what is accepted, and what must not be."""

import json

import mpmath
import pytest
from support import certificate, close, replay

from exactcheck.derived import value
from exactcheck.kernel import Rejected, verify

EVALUATE = {"rule": "evaluate"}
FALSE_LEMMA = {"name": "l", "statement": "forall i in 1..3: i < 3", "proof": {"rule": "enumerate", "over": ["i"]}}
TRUE_LEMMA = {**FALSE_LEMMA, "statement": "forall i in 1..3: i < 4"}


def test_one_certificate_nests_all_four_rules():
    lemma = {"name": "small", "statement": "forall i in 1..3: i^2 < 10", "proof": {"rule": "enumerate", "over": ["i"]}}
    use = {"rule": "lemma", "name": "small", "at": {"i": "n"}, "each": {"rule": "enumerate", "over": ["n"]}}
    proof = {"rule": "cases", "on": "n <= 3", "then": [use, EVALUATE]}
    found = replay(
        "forall n in 1..inf: n <= 3 implies n^2 < 10",
        proof,
        evidence={"lemmas": [lemma]},
        example={"n": "1"},
        cases="9",
    )
    assert found.verdict == "proved"


@pytest.mark.parametrize(
    ("statement", "proof"),
    [
        ("1 < 0", EVALUATE),
        ("pi < 3", EVALUATE),
        ("sin(pi) != 0", EVALUATE),
        ("exp(10^-30000) == 1", EVALUATE),
        ("forall x in reals: x < 1", EVALUATE),
        ("1 < 0", None),
        ("1 < 0", []),
        ("1 < 0", {}),
        ("1 < 0", {"rule": "__init__"}),
        ("1 < 0", {"rule": ["evaluate"]}),
        ("1 < 0", {"rule": "cases", "on": "1 < 2"}),
        ("1 < 0", {"rule": "cases", "on": "1 < 2", "then": []}),
        ("1 < 0", {"rule": "cases", "on": "2 < 1", "then": [EVALUATE]}),
        ("1 < 0", {"rule": "cases", "on": "2 < 1", "each": EVALUATE}),
        ("1 < 0", {"rule": "cases", "on": "2 < 1", "then": "ab"}),
        ("0 < 1", {"rule": "cases", "on": "2 < 1", "then": [], "each": EVALUATE}),
        ("0 < 1", {"rule": "evaluate", "each": {"rule": "nonsense"}}),
        ("0 < 1", {"rule": "evaluate", "because": "obvious"}),
        ("0 < 1", {"rule": "evaluate", "let": "a = 1"}),
        ("0 < 1", {"rule": "evaluate", "let": ["f(a) = 1"]}),
        ("forall n in 1..2: n > 0", {"rule": "enumerate", "over": ["n"], "let": ["n = 1"]}),
    ],
)
def test_absent_or_wrong_work_is_rejected(statement, proof):
    with pytest.raises(Rejected):
        close(statement, proof)


@pytest.mark.parametrize(
    "lemmas",
    [
        [FALSE_LEMMA],
        [TRUE_LEMMA, TRUE_LEMMA],
        [{**FALSE_LEMMA, "name": "stirling series"}],
        [{"name": "l", "statement": "1 < 0"}],
        [{"name": "l", "statement": "1 < 0", "proof": {"rule": "lemma", "name": "l", "each": EVALUATE}}],
        [{"name": "l", "statement": "eventually n: 0 < 1", "proof": EVALUATE}],
    ],
)
def test_a_lemma_must_be_proved_once_and_before_its_use(lemmas):
    with pytest.raises(Rejected):
        close("0 < 1", EVALUATE, lemmas)


def test_a_domain_that_may_be_undefined_needs_a_proof_of_its_own():
    with pytest.raises(Rejected, match="definedness"):
        replay("forall n in 0..1, i in 1..1/n: 0 < 1", EVALUATE, example={"n": "1", "i": "1"})
    with pytest.raises(Rejected, match="definedness"):
        replay("forall n in 0..1 where 1/n > 0: 0 < 1", EVALUATE, example={"n": "1"})


@pytest.mark.parametrize(
    "example",
    [None, {}, {"n": "0"}, {"n": "2"}, {"n": "3/2"}, {"n": "3 + 1/0"}, {"n": "[3]"}, {"m": "3"}, {"n": 3}, {"n": "n"}],
)
def test_nothing_is_proved_vacuously(example):
    assert replay("forall n in 1..5 where n != 2: 0 < 1", EVALUATE, example={"n": "3"})
    with pytest.raises(Rejected):
        replay("forall n in 1..5 where n != 2: 0 < 1", EVALUATE, example=example)


@pytest.mark.parametrize(
    ("statement", "point"),
    [
        ("forall n in 1..5: n < 6", {"n": "6"}),
        ("forall n in 1..5: n > 0", {"n": "0"}),
        ("forall n in 1..5: n != 3/2", {"n": "3/2"}),
        ("forall n in 1..5: n < 6", {}),
        ("forall n in 1..5 where n < 5: n < 5", {"n": "5"}),
        ("forall x in (0, 1): x > 0", {"x": "0"}),
        ("forall x in (0, 1): x < 1", {"x": "1"}),
        ("forall x in {1, 3}: x != 2", {"x": "2"}),
        ("forall x in {0,1}^2: sum(x) < 3", {"x": "[1, 2]"}),
        ("forall x in {0,1}^2: x[2] == x[2]^2", {"x": "[1, 1, 1]"}),
        ("forall S in hyperedges(3, 2): S[1] != S[2]", {"S": "[1, 1]"}),
        ("forall S in hyperedges(3, 2): S[1] < 4", {"S": "[4, 1]"}),
        ("forall a in 0..1, b in 2..3: a < b", {"b": "1", "a": "2"}),
        ("0 < 1", {}),
    ],
)
def test_a_counterexample_must_be_one(statement, point):
    with pytest.raises(Rejected, match="rule evaluate|in order"):
        replay(statement, EVALUATE, "refuted", counterexample=point)


def test_a_threshold_is_least_only_with_a_failure_just_before():
    proof = {"rule": "cases", "on": "n < 5", "each": EVALUATE}
    assert replay("eventually n: n >= 5", proof, threshold="5", least=False).least is False
    for forged in ({"threshold": "5", "least": True}, {"threshold": "4", "least": False}):
        with pytest.raises(Rejected):
            replay("eventually n: n >= 5", proof, **forged)
    with pytest.raises(Rejected, match="rule evaluate"):
        replay("eventually n: 0 < 1", EVALUATE, threshold="7", least=True, evidence={"before": EVALUATE})


def test_a_least_threshold_shows_the_failure_just_before():
    proof, sides = {"rule": "combine"}, [{"comparison": "n >= 5", "left": "4", "right": "5"}]
    shown = {"threshold": "5", "least": True, "sides": sides, "evidence": {"before": EVALUATE}}
    assert replay("eventually n: n >= 5", proof, counterexample={"n": "4"}, **shown).least
    with pytest.raises(Rejected, match="counterexample"):
        replay("eventually n: n >= 5", proof, counterexample={"n": "3"}, **shown)


@pytest.mark.parametrize("threshold", ["0", "-1", "01", "1 2", "1.0", "٣", "", 1, None])
def test_a_threshold_is_a_positive_integer_in_digits(threshold):
    with pytest.raises(Rejected, match="positive integer"):
        replay("eventually n: 0 < 1", EVALUATE, threshold=threshold, least=False)


@pytest.mark.parametrize(
    ("statement", "term"),
    [("eventually n: n > 1", "1"), ("eventually n: n != 1/2", "1/2"), ("eventually n: 0 < 1", "m")],
)
def test_a_refuted_eventually_fails_at_ever_larger_integers(statement, term):
    with pytest.raises(Rejected):
        replay(statement, EVALUATE, "refuted", fails_at={"term": term, "from": "1"})


@pytest.fixture(scope="module")
def refutation():
    return json.loads(certificate("forall n in 1..a: n^2 < 9", ["a = 4"]).text())


@pytest.mark.parametrize(
    "change",
    [
        {"format": "exactcheck/2"},
        {"verdict": "proved"},
        {"verdict": "unknown"},
        {"statement": "forall n in 1..a: n^2 < 10"},
        {"statement": "forall n in 1..a:  n^2 < 9"},
        {"statement": None},
        {"definitions": ["a = 2"]},
        {"definitions": ["a = 4", "b = 1"]},
        {"definitions": "a = 4"},
        {"sweep": {"a": "4"}},
        {"sweep": {"k = 1 + 0*j": "4"}},
        {"sides": [{"comparison": "n^2 < 9", "left": "10", "right": "9"}]},
        {"sides": None},
        {"undefined": "n^2"},
        {"threshold": "3"},
        {"least": False},
        {"cases": "4"},
        {"facts": ["stirling series"]},
        {"example": {"n": "1"}},
        {"note": 1},
        {"reviewed": "yes"},
        {"evidence": []},
        {"evidence": {"proof": EVALUATE, "remark": "x"}},
        {"evidence": {"proof": EVALUATE, "lemmas": {}}},
    ],
)
def test_all_that_a_certificate_shows_is_checked(refutation, change):
    assert verify(json.dumps({**refutation, "note": "anything"})).verdict == "refuted"
    with pytest.raises(Rejected):
        verify(json.dumps({**refutation, **change}))


def test_a_damaged_file_is_rejected(refutation):
    text = json.dumps(refutation)
    damaged = [text[:cut] for cut in range(len(text))]
    damaged += [text[:-1] + tail for tail in (', "verdict": "refuted"}', ', "note": NaN}', ', "note": 1.0}')]
    for each in [*damaged, "[" * 100_000, "[]", text.replace('"verdict": "refuted", ', "")]:
        with pytest.raises(Rejected):
            verify(each)


def test_near_sides_get_enough_digits_to_tell_them_apart():
    (sides,) = certificate("exp(1/2) <= 1.64872127070012814684").sides
    assert sides["left"].startswith("≈1.648721270700128146848")


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("exp(pi*sqrt(163))", lambda mp: mp.exp(mp.pi * mp.sqrt(163))),
        ("1 - Phi(20)", lambda mp: mp.ncdf(-20)),
        ("-Phi_inv(1/3)^3", lambda mp: -((mp.sqrt(2) * mp.erfinv(-mp.mpf(1) / 3)) ** 3)),
        ("exp(1e-200) - 1", lambda mp: mp.expm1(mp.mpf(10) ** -200)),
    ],
)
def test_values_have_their_digits(term, expected):
    mp = mpmath.mp.clone()
    mp.dps = 100
    found, right = value(term, digits=50), expected(mp)
    assert mp.mpf(found.lower) <= right <= mp.mpf(found.upper)
    for text in (found.text, found.lower, found.upper):
        assert abs(mp.mpf(text) / right - 1) < 1e-49
