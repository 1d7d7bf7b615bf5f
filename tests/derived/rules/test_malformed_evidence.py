"""Certificates that are right but for one field, and so must be rejected for that field's reason."""

import pytest
from support import close, replay

from exactcheck.derived import decide, fixing
from exactcheck.derived.driver import Driver
from exactcheck.derived.goal import Goal, main_goal
from exactcheck.kernel import Claim, Rejected, limits, verify
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.terms.graph import number
from exactcheck.kernel.verdict import INDEX

EVALUATE = {"rule": "evaluate"}
LEMMA = {"name": "l", "statement": "0 < 1", "proof": EVALUATE}


@pytest.mark.parametrize(
    ("proof", "reason"),
    [
        (EVALUATE | {"let": {"a = 1": ""}}, "list of texts"),
        (EVALUATE | {"let": [1]}, "list of texts"),
        (EVALUATE | {"let": ["f(a) = 1"]}, "no parameters"),
        ({"rule": "cases", "on": "1 < 2", "then": None}, "needs a list"),
        ({"rule": "cases", "on": 1}, "is not a str"),
        ({"rule": "instance", "of": "all(i > 0 for i in 1..2)", "at": [1]}, "written as text"),
        ({"rule": "enumerate", "over": []}, "lists variables"),
    ],
)
def test_a_malformed_step(proof, reason):
    with pytest.raises(Rejected, match=reason):
        close("0 < 1", proof)


@pytest.mark.parametrize("lemma", ["l", LEMMA | {"name": 1}, LEMMA | {"statement": 1}])
def test_a_malformed_lemma(lemma):
    close("0 < 1", EVALUATE, [LEMMA])
    with pytest.raises(Rejected, match="a lemma"):
        close("0 < 1", EVALUATE, [lemma])


@pytest.mark.parametrize("fields", [{"definitions": [1]}, {"sweep": {"k": 1}}, {"sweep": ["k"]}])
def test_definitions_and_sweep_values_are_texts(fields):
    with pytest.raises(Rejected, match="are not texts"):
        replay("0 < 1", EVALUATE, **fields)


def test_the_evidence_is_an_object():
    with pytest.raises(Rejected, match="not an object"):
        verify(
            '{"format": "exactcheck/1", "statement": "0 < 1", "definitions": [], "verdict": "proved", "evidence": 1}'
        )


@pytest.mark.parametrize(
    ("statement", "example"),
    [
        ("forall n in 1..2, i in 1..0: 0 < 1", {"n": "1"}),
        ("forall a in 1..2, b in 3..4: 0 < 1", {"b": "1", "a": "3"}),
        ("forall x in {0, 1}^2: 0 < 1", {"x": "[0, 0, 0]"}),
    ],
)
def test_an_example_is_a_whole_point_of_the_domains(statement, example):
    with pytest.raises(Rejected, match="example|in order"):
        replay(statement, EVALUATE, example=example)


@pytest.mark.parametrize(
    ("statement", "point"),
    [("forall n in 0..1: n > 0", {"n": "1/0"}), ("forall n in 0..1/0: n > 0", {"n": "0"})],
)
def test_a_counterexample_and_its_domains_are_defined(statement, point):
    with pytest.raises(Rejected, match="rule evaluate"):
        replay(statement, EVALUATE, "refuted", counterexample=point)


def test_nothing_stands_before_the_threshold_1():
    with pytest.raises(Rejected, match="show nothing"):
        replay("eventually n: 0 < 1", EVALUATE, threshold="1", least=True, evidence={"before": EVALUATE})


@pytest.mark.parametrize("fails_at", [{"term": 1, "from": "1"}, {"term": "m"}, {"term": "m", "from": "1", "to": "2"}])
def test_fails_at_gives_a_term_and_a_start(fails_at):
    with pytest.raises(Rejected, match="must give"):
        replay("eventually n: 1 < 0", EVALUATE, "refuted", fails_at=fails_at)


@pytest.mark.parametrize(
    ("body", "term", "is_failure"),
    [
        ("n < 0", "m", True),
        ("n < 0", "m + 1/0", False),
        ("n < 0", "m + 1/2", False),
        ("n < 0", "m - 1", False),
        ("n > 0", "m", False),
    ],
)
def test_a_recurring_failure_is_at_a_defined_integer_no_less_than_m(body, term, is_failure):
    statement = Claim(f"eventually n: {body}").parsed
    goal = Goal.of(statement.failure_obligation(INDEX, number(1), read_term(term, {"m": INDEX})))
    assert decide(fixing(goal, {"m": number(3)}).formula) is not is_failure


@pytest.mark.parametrize(
    ("statement", "over", "reason"),
    [
        ("forall n in 1..9: n < 9", ["n"], "not found false at"),
        ("forall n in -inf..9: n > 0", ["n"], "finitely many"),
        ("forall n in -inf..inf: n^2 > 0", ["n"], "finitely many"),
        ("forall n in 1..2, x in {n, 7}: x < 7", ["n", "x"], "finitely many"),
    ],
)
def test_an_enumeration_says_why_it_fails(statement, over, reason):
    with pytest.raises(Rejected, match=reason):
        close(statement, {"rule": "enumerate", "over": over})


@pytest.mark.parametrize(
    ("statement", "firsts", "cases"),
    [
        ("forall n in {0, 1, 2, 9}, x in reals: n == 1 or x > 1 or pi*n > 9", [0, 2, 9], 4),
        ("forall n in {0, 9}, x in reals where 0 <= n <= 9: x > n", [0, 9], 2),
        ("forall n in 1..3, x in reals: x > factorial(n - 1)", [1, 3], 3),
        ("forall n in 1..3, x in reals: x > 0 or factorial(n) < 6", [3], 3),
    ],
)
def test_an_enumeration_leaves_each_goal_once_unless_it_folds_to_false(statement, firsts, cases):
    driver = Driver()
    with limits.budget():
        subgoals = driver.apply(main_goal(Claim(statement).parsed), {"rule": "enumerate", "over": ["n"]})
    assert ([dict(each.origin)["n"].data for each in subgoals], driver.cases) == (firsts, cases)
