"""What the rules of analysis must refuse to read from a step, and what they must leave in a goal."""

import pytest
from support import close, subgoals

from exactcheck.derived.goal import main_goal
from exactcheck.kernel import Claim, Rejected

ENCLOSE = {"rule": "enclose"}
MONOTONE = {"rule": "monotone", "shows": "x^2 >= 0", "slack": "increasing", "in": "x", "on": "[0, 2]"}
TAYLOR = {"rule": "taylor", "term": "x^2", "about": "0", "order": 1, "new": "r", "in": "[0, 4]"}


def applied(body, step):
    return subgoals(main_goal(Claim(f"forall x in [0, 2], v in [0, 1]^2: {body}").parsed), step)


@pytest.mark.parametrize(
    ("body", "step", "message"),
    [
        ("x^2 != 1", MONOTONE | {"shows": "x^2 != 1"}, "must be an inequality"),
        ("x^2 == 1", MONOTONE | {"shows": "x^2 > 1"}, "no fact denies"),
        ("x^2 != 0", MONOTONE, "no fact denies"),
        ("x^2 <= 1", MONOTONE | {"shows": "x <= 1"}, "no fact denies"),  # the two slacks agree midway
        ("x^2 >= 0", MONOTONE | {"in": "v"}, "must name a variable"),
        ("x^2 >= 0", MONOTONE | {"in": "w"}, "must name a variable"),
        ("x^2 >= 0", MONOTONE | {"slack": "up"}, "increasing or decreasing"),
        ("x^2 >= 0", MONOTONE | {"strictly": True}, "needs an open end"),
        ("x^2 >= 0", MONOTONE | {"slack": "decreasing", "on": "[0, inf)"}, "no finite limit"),
        ("x^2 >= 0", TAYLOR | {"new": "r + 1"}, "must be a plain name"),
        ("x^2 >= 0", TAYLOR | {"term": "pi"}, "a function of some argument"),
        ("x^2 >= 0", TAYLOR | {"term": "v[1]"}, "a function of some argument"),
        ("x^2 >= 0", TAYLOR | {"order": 0}, "the order must be"),
        ("x^2 >= 0", TAYLOR | {"order": 41}, "the order must be"),
        ("x^2 >= 0", TAYLOR | {"in": "[0, 3]"}, "outside its interval"),
        ("x^2 >= 0", TAYLOR | {"term": "log(x)", "about": "1", "in": "(-inf, inf)"}, "may not be smooth"),
    ],
)
def test_refused(body, step, message):
    with pytest.raises(Rejected, match=message):
        applied(body, step)


@pytest.mark.parametrize("shows", ["x^2 + 1 > 0", "x^2 + 1 < 0"])
def test_an_equation_denies_both_strict_inequalities(shows):
    assert len(applied("x^2 + 1 != 0", {"rule": "scale", "shows": shows, "by": "2"})) == 1


def test_only_equal_terms_are_replaced():
    step = {"rule": "substitute", "term": "exp(x)", "as": "exp(x)", "each": ENCLOSE}
    with pytest.raises(Rejected, match="rule enclose"):
        close("forall x in [0, 1]: exp(2*x) <= 3", step)


def test_a_variable_is_replaced_beside_a_vector_that_does_not_depend_on_it():
    assert len(applied("x^2 >= 0", {"rule": "substitute", "term": "x", "as": "abs(x)"})) == 2


def test_a_factor_that_may_be_zero_cannot_scale():
    """At x = 0 the scaled denial, 0 < 0, would be false though the claim is."""
    with pytest.raises(Rejected):
        close("forall x in [0, 0]: x >= 1", {"rule": "scale", "shows": "x >= 1", "by": "x", "each": ENCLOSE})
