"""Steps on integrals that must be rejected, or must leave the goal that a false claim cannot close."""

import pytest
from support import close, subgoals

from exactcheck.derived import decide, show
from exactcheck.derived.goal import Goal, main_goal
from exactcheck.kernel import FALSE, Claim, Rejected, limits, read_term, substitute

ENCLOSE = {"rule": "enclose"}


def left_by(rule, inside, **fields):
    """The subgoals of a goal that says that the body is not integrable, or its integral is not 7."""
    whole = f"{'E' if '~' in inside else 'integral'}({inside})"
    with limits.budget():
        fact = read_term(f"not integrable({inside}) or {whole} != 7", {}).term
    return subgoals(Goal().given(fact), {"rule": rule, "of": whole, "name": "t", **fields})


def fails_at(goals, t):
    """Whether some side goal has a point there, so that no proof can close it."""
    with limits.budget():
        point = {"t": read_term(t, {}).term}
        return any(decide(substitute(goal.formula, point), most_bits=256) for goal in goals[:-1])


def test_an_antiderivative_gives_the_value_and_with_a_sign_convergence():
    step = {"rule": "antiderivative", "of": "integral(exp(-t) for t in (0, inf))", "name": "t", "is": "-exp(-t)"}
    close("integral(exp(-t) for t in (0, inf)) == 1", {**step, "sign": 1, "each": ENCLOSE})
    with pytest.raises(Rejected):
        close("integral(exp(-t) for t in (0, inf)) == 2", {**step, "sign": 1, "each": ENCLOSE})


@pytest.mark.parametrize(
    ("rule", "inside", "fields", "t"),
    [
        ("antiderivative", "1/t^2 for t in [-1, 1]", {"is": "-1/t", "sign": 1}, "0"),  # not smooth throughout
        ("antiderivative", "t for t in [0, 1]", {"is": "t^2"}, "1/2"),
        ("antiderivative", "cos(t)/t - sin(t)/t^2 for t in [1, inf)", {"is": "sin(t)/t", "sign": 1}, "3"),
        ("antiderivative", "1 for t in [1, 0]", {"is": "t", "sign": 1}, "0"),  # empty
        ("antiderivative", "1 for t in [pi, 0]", {"is": "t", "sign": 1, "perhaps_empty": True}, "0"),
        ("transform", "abs(t) for t in [-1, 1]", {"as": "t"}, "-1/2"),
        ("transform", "t for t in [0, 1]", {"at": "2"}, "0"),
        ("transform", "t for t in [1, 4]", {"by": "t^2", "in": "(-1, 2)"}, "-1/2"),  # not monotone
        ("transform", "t for t in [0, 1]", {"by": "t^2", "in": "(0, 2)"}, "1"),  # misses an end
        ("transform", "t for t ~ normal(0, var=-1)", {}, "0"),
        ("convergence", "1/t for t in (0, 1)", {}, "0"),
        ("convergence", "1/(t - 2)^2 for t in (1, inf)", {"like": "-1/t"}, "2"),
        ("dominate", "1/t for t in (1, inf)", {"like": "-1/t", "times": "100"}, "101"),
        ("dominate", "-1 for t in (0, 1)", {"like": "-t", "times": "1"}, "1/2"),
    ],
)
def test_a_wrong_step_leaves_a_side_goal_that_has_a_point(rule, inside, fields, t):
    assert fails_at(left_by(rule, inside, **fields), t)


@pytest.mark.parametrize(
    ("rule", "inside", "fields"),
    [
        ("antiderivative", "cos(t) for t in [0, inf)", {"is": "sin(t)"}),  # no limit
        ("antiderivative", "1 for t in [-1, 1]", {"is": "abs(t)"}),
        ("antiderivative", "1/t for t in [0, 1]", {"is": "log(t)", "sign": 1}),
        ("transform", "t for t in [0, inf)", {"by": "atan(t)", "in": "(0, inf)"}),
        ("convergence", "1/t for t in (1, inf)", {"like": "-1/t"}),
        ("convergence", "1/t^2 for t in (1, inf)", {"like": "log(t)"}),
        ("convergence", "1/t^2 for t in (1, inf)", {"like": "1/t"}),
        ("convergence", "floor(t) for t in (0, 2)", {}),
        ("convergence", "exp(-t) for t in reals", {"like": "-1/t"}),
        ("dominate", "1/t for t in (1, inf)", {"like": "log(t)", "times": "1"}),
        ("dominate", "1/t for t in (0, 1)", {"like": "t", "times": "1/t"}),
    ],
)
def test_a_wrong_step_is_rejected(rule, inside, fields):
    with pytest.raises(Rejected):
        left_by(rule, inside, **fields)


def test_a_closed_form_says_nothing_of_convergence():
    inside = "cos(t)/t - sin(t)/t^2 for t in [1, inf)"
    assert "not integrable(" in show(left_by("antiderivative", inside, **{"is": "sin(t)/t"})[-1].formula)


def test_an_infinite_limit_denies_convergence():
    assert left_by("antiderivative", "1/t for t in [0, 1]", **{"is": "log(t)"})[-1].facts == ()
    assert left_by("convergence", "-2/t for t in [1, inf)", like="log(t)")[-1].facts == ()


def test_what_is_discharged_must_be_shown():
    side, rest = subgoals(
        main_goal(Claim("forall x in reals: x^2 > 0").parsed), {"rule": "discharge", "that": "x^2 > 0"}
    )
    assert FALSE in rest.facts and show(side.formula) == "x^2 <= 0"
