"""The facts that rules and meanings give are those in the tables of docs/rules: no stronger, and no weaker."""

import pytest
from support import subgoals

from exactcheck.derived import assuming
from exactcheck.derived.facts.meanings import meaning
from exactcheck.derived.facts.propagation import bounds_form
from exactcheck.derived.goal import main_goal
from exactcheck.kernel import Claim
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.terms.formulas import conjoin

BINDERS = "x in reals, y in reals, n in -inf..inf, p in -inf..inf, q in -inf..inf, H in hyperedges(5, 3)^2"
GOAL = main_goal(Claim(f"forall {BINDERS}: 0 == 1").parsed)


def read(text, goal=GOAL):
    return read_term(text, goal.scope).term


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("max(x, y)", "{t} >= x and {t} >= y and (x < y or {t} <= x) and (y < x or {t} <= y)"),
        ("min(x, y, n)", "{t} <= x and {t} <= y and {t} <= n and ({t} >= x or {t} >= y or {t} >= n)"),
        ("floor(x)", "{t} <= x < {t} + 1"),
        ("1/x", "(x == 0 or x*{t} == 1) and (x >= 0 or {t} < 0) and (x <= 0 or {t} > 0) and (x != 0 or {t} == 0)"),
        ("x^(2/3)", "(x < 0 or {t}^3 == x^2) and ({t} > 0 if x > 0 else {t} == 0)"),
        ("x^(y + 2)", "x <= 0 or {t} > 0 and {t} == x^y*x^2"),
    ],
)
def test_the_meaning_of_a_term(text, meant):
    assert bounds_form(meaning(read(text), GOAL.variables)) is bounds_form(read(meant.format(t=f"({text})")))


def test_equal_entries_of_a_hyperedge_have_one_index_if_every_index_is_in_range():
    equal, in_range = "H[n, p] == H[n, q]", "1 <= n <= 2 and 1 <= p <= 3 and 1 <= q <= 3"
    meant = f"(p != q or {equal}) and ({in_range} and {equal} implies p == q)"
    assert bounds_form(meaning(read(equal), GOAL.variables)) is bounds_form(read(meant))


BEST, SOME = "max(sin(i) for i in 1..n if i != p)", "any(sin(i) > x for i in p..n)"


@pytest.mark.parametrize(
    ("step", "added"),
    [
        ({"rule": "witness", "of": SOME, "name": "w"}, [f"{SOME} implies p <= w <= n and sin(w) > x"]),
        (
            {"rule": "extremum", "of": BEST},
            [
                f"all(i == p or sin(i) <= {BEST} for i in 1..n)"
                f" and (any(i != p for i in 1..n) implies any(i != p and sin(i) == {BEST} for i in 1..n))"
            ],
        ),
        (
            {"rule": "induction", "of": "all(sin(i) > x for i in p..n)", "name": "m"},
            [
                "p <= n and sin(p) <= x",
                "p <= m < n and sin(m) > x and sin(m + 1) <= x",
                "all(sin(i) > x for i in p..n)",
            ],
        ),
        (
            {"rule": "split", "of": "sum(i for i in p..n)", "after": "q"},
            ["p - 1 <= q <= n implies sum(i for i in p..n) == sum(i for i in p..q) + sum(i for i in q + 1..n)"],
        ),
        ({"rule": "linear", "of": "sum(3 for i in 1..n)"}, ["n >= 0 implies sum(3 for i in 1..n) == 3*n"]),
    ],
    ids=str,
)
def test_the_facts_that_a_rule_adds(step, added):
    for subgoal, text in zip(subgoals(GOAL, step), added, strict=True):
        assert bounds_form(subgoal.formula) is bounds_form(read(text, subgoal))


@pytest.mark.parametrize(
    ("fact", "left"),
    [("0 <= x", "x + x + 0 > y"), ("x < 0", "-x + 0 + x > y")],
)
def test_a_split_resolves_each_function_whose_branch_it_decides(fact, left):
    goal = GOAL.given(read("abs(x) + max(x, 0) + min(0, x) > y"))
    assert bounds_form(assuming(goal, read(fact)).formula) is bounds_form(conjoin(read(fact), read(left)))
