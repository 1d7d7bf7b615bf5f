import pytest
import sympy

from exactcheck.derived import canonical
from exactcheck.derived.goal import main_goal
from exactcheck.kernel import LimitExceeded, Statement, limits, read_term
from exactcheck.search.shared.symbolic import Bridge

GOAL = main_goal(Statement("forall n in 1..inf, x in reals^n, a in (0, inf), b in reals: a + b + x[n] > 0", {}))


def term(text):
    return read_term(text, GOAL.scope, "number").term


@pytest.mark.parametrize("text", ["a^b/3 - exp(b)*pi", "binomial(n, 2) + factorial(n)", "x[n]*sum(x)", "max(a, b)"])
def test_a_term_comes_back(text):
    assert canonical(Bridge(GOAL).ask(lambda same: same, term(text)) - term(text)) is term("0")


def test_an_entry_is_a_function_of_its_index():
    assert Bridge(GOAL).ask(lambda entry, n: entry.subs(n, 1), term("x[n]"), term("n")) is term("x[1]")


def test_symbols_have_only_the_signs_of_the_goal():
    assert Bridge(GOAL).ask(sympy.sqrt, term("a^2")) is term("a")
    assert Bridge(GOAL).ask(sympy.sqrt, term("b^2")) is term("abs(b)")


def test_an_answer_that_is_no_term_is_none():
    assert Bridge(GOAL).ask(sympy.zeta, term("a")) is None


def test_the_budget_stops_sympy():
    with pytest.raises(LimitExceeded), limits.budget(20_000):
        Bridge(GOAL).ask(sympy.expand, term("(a + b + n + 1)^30"))
