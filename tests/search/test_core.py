"""The budget, the memo and the tacticals, with tactics that are made for the purpose."""

import pytest

from exactcheck.derived.goal import main_goal
from exactcheck.kernel import Claim, limits
from exactcheck.search.core import budget
from exactcheck.search.core.context import Context, GaveUp, Search
from exactcheck.search.core.tacticals import once, section, within

CLAIM = Claim("forall x in reals: x^2 >= 0")
GOAL, STEP = main_goal(CLAIM.parsed), {"rule": "enclose"}


def context_of(*table):
    return Context(Search(CLAIM, table), table)


def closes(context, goal):
    return STEP


def spends_all(context, goal):
    while True:
        budget.spend(1000)


def test_a_share_ends_its_block_and_leaves_the_rest():
    with limits.budget(10_000):
        with budget.share(3000):
            spends_all(None, None)
        assert budget.left() == 7000
        with budget.share(10**9):
            assert budget.left() == 7000
        with budget.share(1000, weight=2):
            budget.spend(500)
        assert budget.left() == 6000


def test_a_greedy_tactic_leaves_later_ones_their_share():
    with limits.budget(100_000):
        assert context_of(within(0.5, spends_all), closes).prove(GOAL) == STEP
    with limits.budget(100_000):
        assert context_of(spends_all, closes).attempt(GOAL) is None


def test_only_work_in_vain_is_charged():
    def costly(context, goal):
        budget.spend(60_000)
        return STEP

    with limits.budget(100_000):
        assert [context_of(costly).prove_part(GOAL) for _ in range(5)] == [STEP] * 5
        assert budget.left() == 100_000


def test_a_goal_is_tried_again_only_with_more_means():
    asked = []
    context = context_of(lambda context, goal: asked.append(context.depth))
    with limits.budget(100_000):
        for depth in (0, 0, 2, 1, 2):
            assert context.at(depth).attempt(GOAL) is None
    assert asked == [0, 2]


def test_a_tactic_that_asks_for_its_own_goal_does_not_loop():
    with limits.budget(100_000):
        assert context_of(lambda context, goal: context.attempt(goal), closes).prove(GOAL) == STEP


def test_a_final_answer_stops_the_table_and_gives_the_reason():
    def hopeless(context, goal):
        raise GaveUp("no way", final=True)

    with limits.budget(100_000), pytest.raises(GaveUp, match="no way"):
        context_of(hopeless, closes).prove(GOAL)


def test_a_tactic_in_a_section_can_reach_the_whole_table():
    def outwards(context, goal):
        assert not goal.facts or context.attempt(goal.with_facts()) is None  # the section alone cannot
        return context.whole().prove(goal.with_facts()) if goal.facts else None

    entry = once(section(lambda context, goal: context.prove(goal), outwards))
    with limits.budget(100_000):
        assert context_of(entry, lambda context, goal: None if goal.facts else STEP).prove(GOAL) == STEP
