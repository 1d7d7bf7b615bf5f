"""Each step of the test for exact equality, called directly, so that no enclosure can decide in its place."""

import pytest
from support import shows_zero

from exactcheck.derived.normal import algebraic, ties
from exactcheck.derived.normal.canonical import PLAIN, unroll
from exactcheck.kernel import limits, to_term
from exactcheck.kernel.errors import LimitExceeded
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.numeric.numbers import fmpq
from exactcheck.kernel.terms.graph import Sort, node, number, variable

SCOPE = {"t": variable("t", Sort.REAL), "n": variable("n", Sort.INT), "x": variable("x", Sort.REAL, [number(2)])}
HIDDEN_ZERO = "(sqrt(3 + 2*sqrt(2)) - 1 - sqrt(2))"


@pytest.fixture(autouse=True)
def fresh_budget():
    with limits.budget(3_000_000):
        yield


def term_of(text):
    return read_term(text, SCOPE).term


@pytest.mark.parametrize(
    ("text", "is_zero"),
    [
        ("node(4, 4)^4 - 6*node(4, 4)^2 + 3", True),
        ("1/node(3, 3) - node(3, 3)/3", True),
        ("node(3, 3) - sqrt(3)", True),
        ("sqrt(node(3, 3)) - 1", False),
        ("3^100000 - 1", False),
        ("node(4, 3) - node(4, 4)", False),
        ("12*weight(4, 4) + node(4, 4)^2 - 6", True),  # the node is sqrt(3 + sqrt(6)), the weight (3 - sqrt(6))/12
        ("12*weight(4, 4) - node(4, 4)^2 + 6", False),
        ("144*weight(4, 4)^2 - 72*weight(4, 4) + 3", True),
        ("weight(4, 4) + node(4, 4)^4 - 6*node(4, 4)^2 + 3", False),
        (f"node(3, 3)/{HIDDEN_ZERO} + 1", False),
    ],
)
def test_a_polynomial_in_nodes_and_roots(text, is_zero):
    polynomial = PLAIN.polynomial(term_of(text))
    assert shows_zero(lambda _: algebraic.vanishes(polynomial), to_term(polynomial)) is is_zero


@pytest.mark.parametrize("text", ["node(4, 2)", "weight(4, 1)", "node(n, 3)", "node(4, n)", "2^pi", "sqrt(t)"])
def test_what_is_not_taken_as_algebraic(text):
    assert not algebraic.is_algebraic(term_of(text))


def test_the_middle_node_is_not_a_positive_one():
    assert not algebraic.is_algebraic(node("node", (number(3), number(2)), Sort.REAL))


@pytest.mark.parametrize(
    ("text", "is_zero"),
    [
        ("prod((2 - node(6, i))*(2 + node(6, i)) for i in 4..6) + 11", True),  # He_6(2) = 64 - 240 + 180 - 15
        ("prod((2 - node(6, i))*(2 + node(6, i)) for i in 4..6) + 11 + 1e-300", False),
        ("(node(4, 4) - node(4, 3))^200/2^200", False),  # about 2^-66
        ("(sqrt(2) - 1)^300", False),
        (f"1/{HIDDEN_ZERO} + 1", False),
    ],
)
def test_a_term_as_it_is_written(text, is_zero):
    assert shows_zero(algebraic.zero, unroll(term_of(text))) is is_zero


@pytest.mark.parametrize(
    "text",
    [
        "prod(pi + i*node(30, i) for i in 1..30) - prod(pi - i*node(30, 31 - i) for i in 1..30)*(1 + 1e-400)",
        "prod(t - node(30, i) for i in 1..30) - He(30, t) + prod(7*t - i for i in 0..7)",
        "(prod(2 - node(30, i) for i in 1..30) - He(30, 2)) + prod(7*t - i for i in 0..7)",
    ],
)
def test_a_long_product_is_given_up_within_a_small_budget(text):
    assert not ties.zero(term_of(text))


@pytest.mark.parametrize(
    "text",
    [
        "prod(pi - node(30, i) for i in 1..30) - He(30, pi)",
        "prod(t - node(30, i) for i in 1..30) - He(30, t)",
        "weight(4, 4)^2000*He(4, node(4, 4))",
    ],
)
def test_a_product_over_a_rule_or_a_high_power_is_worked_out_within_a_small_budget(text):
    assert shows_zero(ties.zero, term_of(text))


@pytest.mark.parametrize("power", ["node(4, 4)^1000000", "weight(4, 4)^2000000"])
def test_an_immense_power_is_refused_before_it_is_reduced(power):
    with pytest.raises(LimitExceeded):
        ties.zero(term_of(f"{power}*He(4, node(4, 4))"))


@pytest.mark.parametrize(
    ("text", "is_zero"),
    [
        (HIDDEN_ZERO, True),
        (f"sqrt(pi + 1 + {HIDDEN_ZERO}) - sqrt(pi + 1)", True),
        ("sqrt(3 + 2*sqrt(2)) - 1", False),
        ("node(4, 3) - node(4, 4)", False),
        (f"x[1]*{HIDDEN_ZERO}", True),
        (f"node(n, 1)*{HIDDEN_ZERO}", True),
        (f"correlation(smooth(gauss_hermite(n), 1/2), 1/2)*{HIDDEN_ZERO}", True),
        ("x[1]/(1 + sqrt(2) + sqrt(3)) - x[1]*(2 + sqrt(2) - sqrt(6))/4", True),
        (f"{HIDDEN_ZERO} + x[1]/(x[2] + 1) - x[1]*(x[2] - 1)/(x[2]^2 - 1)", False),  # at x[2] = 1
        (f"{HIDDEN_ZERO} + x[1]/(sqrt(8) + 2*sqrt(2))", False),  # the conjugate is 0
    ],
)
def test_hidden_zeros(text, is_zero):
    assert shows_zero(PLAIN.hidden_zero, term_of(text)) is is_zero


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("node(1002, 1) + node(1002, 1002)", fmpq(0)),
        ("node(1002, 1)", None),
        ("sum(weight(m, 1) for m in 2..3)", fmpq(2, 3)),
        ("sum(weight(m, m)*node(m, m)^2 for m in 2..3)", fmpq(1)),
    ],
)
def test_rational_values(text, value):
    with limits.budget():
        assert ties.rational_value(term_of(text)) == value


@pytest.mark.parametrize(("text", "is_written_out"), [("2, 1/2, 1", True), ("2, 0, 1", False), ("n, 1/2, 1", False)])
def test_a_correlation_is_written_out_only_where_its_formula_holds(text, is_written_out):
    assert bool(ties.small_rule(*term_of(f"[{text}]").args)) is is_written_out
