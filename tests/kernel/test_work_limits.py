"""The stated limits and the work budget: what is within them is done, and what is past them is refused."""

import sys

import pytest
from support import close, verdict

from exactcheck.derived import value
from exactcheck.derived.driver import Driver
from exactcheck.derived.goal import Goal, main_goal
from exactcheck.kernel import Claim, LimitExceeded, Rejected, limits
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.language.names import Definition, needed
from exactcheck.kernel.language.syntax import parse
from exactcheck.kernel.terms.graph import TRUE


def test_a_limit_itself_is_allowed():
    limit = limits.Limit(3, "things")
    limit.check(3)
    with pytest.raises(LimitExceeded, match="limit of 3 things"):
        limit.check(4)


def test_a_claims_words_are_counted_together_before_any_is_parsed(monkeypatch):
    monkeypatch.setattr(limits, "WORDS", limits.WORDS._replace(most=8))
    assert Claim("ab > k", ["ab = 10"], {"k": "2"}).definitions == ["ab = 10"]
    with pytest.raises(LimitExceeded, match="words and signs"):
        Claim("ab > k", ["ab = 10", "("], {"k": "2"})


@pytest.mark.parametrize(
    ("limit", "text"),
    [("NESTING", "((((917))))"), ("VARIABLES", "f(1 for i in D) + f(1 for i in D if a if b)")],
)
def test_a_text_is_refused_for_its_deepest_or_widest_part(monkeypatch, limit, text):
    monkeypatch.setattr(limits, limit, limits.Limit(3, "of these"))
    with pytest.raises(LimitExceeded, match="of these"):
        parse(text, "term")


def test_definitions_that_share_their_parts_are_traced_once():
    scope = {}
    for _ in range(60):
        scope = dict.fromkeys("ab", Definition("", None, (), scope))
    assert len(needed("a", scope)) == 60


def test_the_stack_is_deep_enough_within_a_budget_and_as_before_after_it():
    before = sys.getrecursionlimit()
    with limits.budget():
        assert sys.getrecursionlimit() > 2 * limits.TERM_DEPTH.most
    assert sys.getrecursionlimit() == before


def test_a_long_chain_of_definitions_has_stack_enough():
    assert value("a600", ["a0 = 0", *(f"a{i + 1} = a{i} + 1" for i in range(600))]).text == "600"


def test_an_outer_budget_pays_for_an_inner_one():
    with limits.budget(100):
        with limits.budget(1000):
            limits.spend(60)
        limits.spend(40)
        with pytest.raises(LimitExceeded):
            limits.spend(1)


def test_a_loop_that_just_fits_is_not_refused_for_its_pace():
    with limits.budget():
        assert len([limits.spend(limits.WORK // 1024) for _ in limits.paced(range(1024), 1024)]) == 1024


def test_a_step_is_charged_by_its_length_even_when_its_result_is_remembered():
    driver, goal, step = Driver(), main_goal(Claim("0 < 1").parsed), {"rule": "cases", "first": ["0 < 1"] * 50}
    driver.apply(goal, step)
    with pytest.raises(LimitExceeded), limits.budget(200):
        driver.apply(goal, step)


def test_a_split_by_value_counts_the_values_and_not_their_size():
    close("forall n in 10^9..10^9 + 2: n^2 > n", {"rule": "cases", "value": "n"})


@pytest.mark.parametrize("what", ["facts", "names"])
def test_a_step_is_charged_by_the_size_of_its_goal(what):
    goal = Goal(**{what: (TRUE if what == "facts" else ("a", TRUE),) * 10_000})
    with pytest.raises(LimitExceeded), limits.budget(200):
        Driver().apply(goal, {"rule": "evaluate"})


def test_a_comprehension_is_charged_for_the_names_that_it_sees():
    scope = {f"a{i}": TRUE for i in range(100_000)}
    with pytest.raises(LimitExceeded), limits.budget(1000):
        read_term("sum(i for i in 1..2)", scope)


def test_work_is_refused_once_the_budget_is_spent():
    with limits.budget(10):
        limits.spend(10)
        with pytest.raises(LimitExceeded):
            limits.spend(1)


def test_a_loop_is_refused_as_soon_as_its_pace_is_known():
    done = []
    with limits.budget(), pytest.raises(LimitExceeded):
        for item in limits.paced(range(10**4), 10**4):
            limits.spend(limits.WORK // 1000)
            done.append(item)
    assert len(done) < 20
    assert list(limits.paced("abc", 3)) == list("abc")


def test_a_sum_of_a_billion_terms_is_not_added_up():
    """It is π²/6 less about 1e-9, so the claim is true. Adding it up would cost far more than the limit on work."""
    total = "sum(1/i^2 for i in 1..10^9)"
    result, cost = limits.measured(lambda: verdict(f"{total} < 1.645"))
    assert result in ("proved", "unknown") and cost < limits.WORK // 4
    with pytest.raises(Rejected, match="within the limit"):
        close(f"{total} < 1.645", {"rule": "evaluate"})
