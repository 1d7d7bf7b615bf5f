"""Steps that the rules for series and limits must reject, or that leave what no one can prove."""

import pytest
from support import subgoals

from exactcheck.derived import decide
from exactcheck.derived.goal import main_goal
from exactcheck.kernel import Claim, Rejected, limits, number, substitute


def after(statement, *steps):
    """The subgoals of the last step. Each goes on from the last subgoal of the one before."""
    left = [main_goal(Claim(statement).parsed)]
    for step in steps:
        left = subgoals(left[-1], step)
    return left


def named(of, name="s"):
    return {"rule": "converges", "of": of, "name": name}


def tail(by, of="s", start="0", **more):
    return {"rule": "tail", "of": of, "name": "m", "from": start, "by": by, **more}


@pytest.mark.parametrize(
    "summand",
    ["2^i", "1/i", "1/(i*log(i + 1))", "(-1)^i", "(1 + (-1)^i)/i", "(-1)^i*(1 + 1/i)", "x^i", "1/i^(1 + x)", "sin(i)"],
)
def test_a_series_that_may_diverge_is_not_named(summand):
    whole = f"sum({summand} for i in 1..inf)"
    with pytest.raises(Rejected, match="no test shows"):
        after(f"forall x in [0, 1]: {whole} > 0", named(whole))


def test_a_closed_form_says_nothing_of_convergence():
    """The terms do telescope, but their closed form has no limit."""
    with pytest.raises(Rejected, match="no finite limit"):
        after("forall s in reals: sum(2^i for i in 0..inf) == s", tail("-2^(m + 1)", exactly=True))


def test_a_tail_keeps_the_limit_of_its_bound():
    """2^-m - 5 telescopes as well as 2^-m does, and must give the same sum."""
    whole = "sum(1/2^i for i in 1..inf)"
    (rest,) = after(f"{whole} == -4", named(whole), tail("2^-m - 5", exactly=True))
    (equation,) = (fact for fact in rest.facts if fact.op == "==")
    assert [decide(substitute(equation, {"s": number(each)})) for each in (1, -4)] == [True, False]


def test_a_tail_does_not_start_before_its_series():
    whole = "sum(1/2^i for i in 5..inf)"
    with pytest.raises(Rejected):
        after(f"{whole} == 1", named(whole), tail("2^-m", exactly=True))


def test_a_wrong_tail_leaves_a_false_subgoal():
    whole = "sum(1/i^2 for i in 1..inf)"
    side, _ = after(f"{whole} <= 1", named(whole), tail("1/(m + 1)"))
    assert decide(substitute(side.formula, {"m": number(1), "s": number(0)}))


def test_series_of_mixed_sign_are_not_swapped():
    """By rows these terms add up to 0, and by columns to 1."""
    entry = "(1 if j == i else -1 if j == i + 1 else 0)"
    rows = f"sum(sum({entry} for j in 1..inf) for i in 1..inf)"
    claim = f"{rows} == sum(sum({entry} for i in 1..inf) for j in 1..inf)"
    for step in ({"rule": "swap", "of": rows}, named(rows), {"rule": "limit", "of": rows}):
        with pytest.raises(Rejected):
            after(claim, step)


@pytest.mark.parametrize("body", ["x^n", "sin(n)", "n*x", "exp(x*n)"])
def test_a_limit_that_depends_on_an_open_case_is_not_settled(body):
    whole = f"limit({body} for n in 1..inf to inf)"
    with pytest.raises(Rejected, match="neither find"):
        after(f"forall x in [-1, 1]: {whole} == 0", {"rule": "limit", "of": whole})


def test_a_convergent_series_is_not_called_divergent():
    whole = "sum((-1)^i/sqrt(i) for i in 2..inf)"
    with pytest.raises(Rejected, match="neither find"):
        after(f"{whole} > 0", {"rule": "limit", "of": whole})


def test_a_squeeze_needs_one_limit():
    whole = "limit(sin(n) for n in 1..inf to inf)"
    with pytest.raises(Rejected, match="different limits"):
        after(f"{whole} == 1", {"rule": "squeeze", "of": whole, "name": "m", "from": "1", "between": ["-1", "1"]})


@pytest.mark.parametrize(
    "whole", ["sum(1/i for i in 1..inf)", "sum((-1)^i for i in 1..inf)", "sum(x/i^2 for i in 1..inf)"]
)
def test_only_a_closed_convergent_series_is_estimated(whole):
    with pytest.raises(Rejected):
        after(f"forall x in reals: {whole} < 100", {"rule": "estimate", "of": whole, "name": "s", "bits": 10})


def test_a_term_that_is_undefined_far_out_is_not_passed_over():
    with pytest.raises(Rejected, match="no such formula"), limits.budget():
        after("sum(1/(i - 1000)^2 for i in 1..inf) > 0", {"rule": "late"})


def logarithm(domain, **changes):
    whole = "sum(x^n/n for n in 1..inf)"
    slope = {"coefficient": "-1", "degree": "n", "weight": "1/(1 - x)", "at most": "1 + 1/(1 - x)"}
    step = {"rule": "maclaurin", "of": whole, "is": "-log(1 - x)", "in": "x", "name": "n", "from": "1", **slope}
    return after(f"forall x in {domain}: {whole} == -log(1 - x)", step | changes)


@pytest.mark.parametrize(
    ("domain", "changes", "cause"),
    [
        ("[-2, 1)", {}, "may not tend to 0"),
        ("[-1, 1]", {}, "may not be smooth"),
        ("[-1, 1)", {"is": "log(1 + x/2)"}, "do not show that slope"),
        ("[-1, 1)", {"degree": "n + 1"}, "do not show that slope"),
    ],
)
def test_a_maclaurin_series_needs_its_slope_and_its_radius(domain, changes, cause):
    with pytest.raises(Rejected, match=cause):
        logarithm(domain, **changes)


def test_a_weight_that_exceeds_its_bound_leaves_a_false_subgoal():
    side, _ = logarithm("[-1, 1)", **{"at most": "1"})
    with limits.budget():
        assert decide(substitute(side.formula, {"x": number(1) / 2, "n": number(1)}))
