"""The budget for work."""

import pytest

from exactcheck.kernel import LimitExceeded, limits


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
