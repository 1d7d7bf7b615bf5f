"""Proofs that algebraic numbers are 0. The expected values are classical, or come from a rule's Jacobi matrix."""

from random import Random

import pytest
from flint import fmpq, fmpq_mat
from support import shows_zero

from exactcheck.derived.normal import algebraic, ties
from exactcheck.derived.normal.algebraic.field import Field
from exactcheck.derived.normal.algebraic.lemmas import vieta
from exactcheck.derived.normal.algebraic.signs import Undecided, discharged
from exactcheck.derived.normal.canonical import unroll
from exactcheck.kernel import ZERO, OutOfWork, Sort, limits, number, read_term, variable

MISS = "1e-1000"  # nearer than any enclosure that is tried before a proof


@pytest.fixture(autouse=True)
def fresh_budget():
    with limits.budget():
        yield


def term_of(text):
    return read_term(text, {"t": variable("t", Sort.REAL)}).term


def is_tie_but_no_miss(left, right):
    missed = ties.zero(term_of(f"{left} - ({right}) + {MISS}*sqrt(2)"))
    return shows_zero(ties.zero, term_of(f"{left} - ({right})")) and not missed


ROOTS = [
    ("(7*20^(1/3) - 19)^(1/6)", "(5/3)^(1/3) - (2/3)^(1/3)"),  # Ramanujan's
    ("((3 + 2*5^(1/4))/(3 - 2*5^(1/4)))^(1/4)", "(5^(1/4) + 1)/(5^(1/4) - 1)"),
    ("sqrt(5) + sqrt(22 + 2*sqrt(5))", "sqrt(11 + 2*sqrt(29)) + sqrt(16 - 2*sqrt(29) + 2*sqrt(55 - 10*sqrt(29)))"),
    ("(10 + sqrt(108))^(1/3) - (sqrt(108) - 10)^(1/3)", "2"),  # Cardano's root of x^3 + 6x = 20
    ("sqrt(2 + sqrt(3)) + sqrt(3 + sqrt(5))", "(sqrt(6) + sqrt(10))/2 + sqrt(2)"),
    ("(3 + 2*sqrt(2))^(-3/100)", "(sqrt(2) - 1)^(3/50)"),
    ("(1 + sqrt(2) + sqrt(3))^(-11)", "((2 + sqrt(2) - sqrt(6))/4)^11"),
    ("node(4, 3)*node(4, 4)", "sqrt(3)"),
    ("node(5, 5)", "sqrt(5 + sqrt(10))"),
]


@pytest.mark.parametrize(("left", "right"), ROOTS)
def test_nested_roots(left, right):
    assert is_tie_but_no_miss(left, right)


@pytest.mark.parametrize(("left", "right"), ROOTS)
def test_the_tower_alone_finds_the_difference_0_and_inverts_the_sum(left, right):
    term = term_of(f"{left} - ({right})")
    theorem = discharged(Field({}).zero(term))
    assert (theorem.hypotheses, theorem.term, theorem.value) == (frozenset(), term, ZERO)
    numbers = Field({})
    conjugate = numbers.value(term_of(f"{left} + ({right})")).element
    assert numbers.remainder(conjugate * numbers.inverse(conjugate)).is_one()


@pytest.mark.parametrize(
    "text", ["1/(node(3, 3)^2 - 3)", "sqrt(node(3, 3)^2 - 3)", "sqrt(1 - node(3, 3))", "(1 - node(3, 3))^(-2/3)"]
)
def test_a_term_that_is_undefined_is_0_as_in_the_kernel(text):
    assert shows_zero(algebraic.zero, term_of(text))


def test_a_long_sum_of_roots_that_denest():
    assert is_tie_but_no_miss("sum(1/sqrt(2*k + 1 + 2*sqrt(k*(k + 1))) for k in 1..15)", "3")


@pytest.mark.parametrize("m", [5, 8, 13, 16])
@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("sum(2/({a} - {y}) for j in 1..{m} if j != 2)", "{a}"),  # Stieltjes'
        ("sum(12/({a} - {y})^2 for j in 1..{m} if j != 2)", "4*({m} - 1) - {a}^2"),  # Calogero's
        ("sum(8/({x} - {y})^2 for i in 1..{m} for j in 1..i - 1)", "{m}*({m} - 1)"),
        ("sum(sum(2/({x} - {y}) for j in 1..{m} if j != i)^2 for i in 1..{m})", "{m}*({m} - 1)"),
        ("prod({x} - {y} for i in 1..{m} for j in 1..i - 1)", "sqrt(prod(k^k for k in 1..{m}))"),  # the discriminant
        ("prod({y} - {x} for i in 1..{m} for j in 1..i - 1)^2", "prod(k^k for k in 1..{m})"),
        ("prod(weight({m}, i) for i in 1..{m})", "factorial({m})^{m}/prod(k^(2*k) for k in 1..{m})"),
        ("prod({a} - {y} for j in 1..{m} if j != 2)", "{m}*He({m} - 1, {a})"),
        ("prod(t - {x} for i in 1..{m})", "He({m}, t)"),
        ("sum(weight({m}, i)*(pi + {x})^4 for i in 1..{m})", "pi^4 + 6*pi^2 + 3"),
        ("sum(weight({m}, i)*weight({m}, j)*({x} + {y})^6 for i in 1..{m} for j in 1..{m})", "120"),
        ("sum(He(k, {a})*He(k, node({m}, 1))/factorial(k) for k in 0..{m} - 1)", "0"),  # Christoffel and Darboux's
    ],
)
def test_classical_identities_among_nodes(m, left, right):
    names = {"m": m, "a": f"node({m}, 2)", "x": f"node({m}, i)", "y": f"node({m}, j)"}
    assert is_tie_but_no_miss(left.format(**names), right.format(**names))


@pytest.mark.parametrize("seed", range(12))
def test_a_sum_and_a_product_over_the_nodes_are_a_trace_and_a_determinant(seed):
    rng = Random(seed)
    m, (a, b, c, d) = rng.randint(4, 30), (rng.randint(1, 9) for _ in range(4))
    jacobi = fmpq_mat([[int(j == i + 1) + i * (j == i - 1) for j in range(m)] for i in range(m)])
    one = fmpq_mat([[int(i == j) for j in range(m)] for i in range(m)])
    matrix = (jacobi**3 * a - jacobi * b + one * c) * (jacobi**2 + jacobi + one * d).inv()
    body = f"({a}*x^3 - {b}*x + {c})/(x^2 + x + {d})".replace("x", f"node({m}, i)")
    assert is_tie_but_no_miss(f"sum({body} for i in 1..{m})", sum((matrix[i, i] for i in range(m)), fmpq(0)))
    assert is_tie_but_no_miss(f"prod({body} for i in 1..{m})", matrix.det())


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("prod(node(18, i) for i in 10..18)", "sqrt(17*15*13*11*9*7*5*3)"),
        ("prod(node(18, i) for i in 1..9)", "-sqrt(17*15*13*11*9*7*5*3)"),
        ("sum(node(30, i)^2 for i in 3..30)", "870 - node(30, 1)^2 - node(30, 2)^2"),
        ("sum(sqrt(2) - node(12, i) for i in 1..12)", "12*sqrt(2)"),
        ("prod(1 + He(12, node(12, i)) for i in 1..12)", "1"),
    ],
)
def test_odd_constant_and_incomplete_orbits(left, right):
    assert is_tie_but_no_miss(left, right)


@pytest.mark.parametrize(
    "text",
    [
        "sum(node(12, i) for i in 7..12)",
        "sum(i*node(12, i)^2 for i in 7..12)",
        "sum(sqrt(1 + node(12, i)^2) for i in 7..12)",
        "prod(1 + node(12, i) for i in 7..12)",
        "sum(node(30, i)^2 for i in 16..22)",
    ],
)
def test_what_is_not_symmetric_in_the_squares_of_all_nodes_stays(text):
    term = unroll(term_of(text))
    assert algebraic.condensed(term).value is term


def test_vieta_needs_distinct_roots():
    coefficients = [number(-5), number(6)]
    assert not discharged(vieta(coefficients, [number(2), number(3)])).hypotheses
    with pytest.raises(Undecided):
        discharged(vieta(coefficients, [number(2), number(2)]))


def test_an_attempt_stops_at_its_own_limit_or_at_its_callers(monkeypatch):
    text = "weight(40, 40)*(40*He(39, node(40, 40)))^2 - factorial(40)"
    with limits.budget(20_000, afresh=True), pytest.raises(OutOfWork):
        algebraic.zero(term_of(text))
    monkeypatch.setattr(algebraic, "_MOST_WORK", 20_000)
    assert not algebraic.zero(term_of(text))
