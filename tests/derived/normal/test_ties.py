"""Exact equality of algebraic numbers."""

import pytest
from mpmath import mp
from support import shows_zero, verdict

from campaigns.trials import run
from campaigns.verdicts import ties
from exactcheck import value
from exactcheck.derived.normal import algebraic
from exactcheck.derived.normal.algebraic.field import Field
from exactcheck.derived.normal.canonical import PLAIN
from exactcheck.derived.normal.ties import zero
from exactcheck.kernel import limits
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.terms.graph import Sort, variable


def term_of(text):
    return read_term(text, {}).term


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("node(3, 3)", "sqrt(3)"),
        ("weight(5, 1)", "(7 - 2*sqrt(10))/60"),
        ("node(41, 2) + node(41, 40)", "0"),
        ("He(120, node(120, 7))", "0"),
        ("sum(weight(60, i) for i in 1..60)", "1"),
        ("prod(node(10, i) for i in 1..10)", "-945"),
        ("prod(2 - node(30, i) for i in 1..30)", "He(30, 2)"),
        ("sum(weight(6, i)*weight(6, j)*(node(6, i) - node(6, j))^4 for i in 1..6 for j in 1..6)", "12"),
        ("abs(node(2, 1) - node(1, 1))/sqrt(2)", "1/sqrt(2)"),
        ("sqrt(3 + 2*sqrt(2))", "1 + sqrt(2)"),
        ("(2^(1/3) - 1)^(1/3)", "(1/9)^(1/3) - (2/9)^(1/3) + (4/9)^(1/3)"),
        ("sum(1/(sqrt(i) + sqrt(i + 1)) for i in 1..99)", "9"),
        ("floor(node(3, 3)^2) + sqrt(node(3, 3)^2 - 3)", "3"),
        ("pi*exp(node(3, 3)^2) + sin(node(3, 3))", "pi*e^3 + sin(sqrt(3))"),
        ("chi2(smooth(gauss_hermite(2), 1/4))", "2/sqrt(7)*(exp(3/7) + exp(-3)) - 1"),
    ],
)
def test_a_tie_and_a_near_miss(left, right):
    assert verdict(f"{left} == {right}") == "proved"
    assert verdict(f"{left} == {right} + 1e-400") == "refuted"


def test_random_identities_and_near_misses():
    assert run(ties.trial, range(30)).keys() == {"proved", "refuted"}


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("prod(t - node(4, i) for i in 1..4)", "He(4, t)"),
        ("t^2*sqrt(3 + 2*sqrt(2))", "t^2*(1 + sqrt(2))"),
        ("exp(t*node(3, 1))", "1/exp(sqrt(3)*t)"),
    ],
)
def test_ties_among_the_coefficients_of_a_variable(left, right):
    scope = {"t": variable("t", Sort.REAL)}
    miss = "prod(7*t - i for i in 0..7)*node(5, 1)"  # 0 wherever it is sampled
    with limits.budget():
        assert shows_zero(zero, read_term(f"{left} - {right}", scope).term)
        assert not zero(read_term(f"{left} - {right} + {miss}", scope).term)


def test_an_immensely_small_value_is_not_taken_for_zero():
    assert not value("exp(-1e30)*node(3, 3)").exact


def test_dividing_by_a_tie_is_undefined():
    assert verdict("1/(node(3, 3)^2 - 3) != 7") == "refuted"


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        ("sqrt(3 + 2*sqrt(2)) - sqrt(2)", "1"),
        ("weight(4, 1) + weight(4, 2)", "1/2"),
        ("sum(weight(12, i)*node(12, i)^20 for i in 1..12)", "654729075"),
        ("pi*(node(3, 3) - sqrt(3)) - 22/7", "-22/7"),
    ],
)
def test_a_rational_value_is_exact(text, exact):
    assert (value(text).text, value(text).exact) == (exact, True)


def test_a_value_next_to_a_rational_is_not_exact():
    assert not value("1/3 + (sqrt(2) - 1)^1000").exact


@pytest.mark.parametrize(
    "texts",
    [
        ["1", "sqrt(2)"],
        ["1", "2^(1/3)", "2^(2/3)"],
        ["1", "sqrt(2)", "sqrt(3)", "sqrt(1 + sqrt(2))"],
        ["1", "1/(3 + sqrt(2) + sqrt(3))", "1/(7 + sqrt(2))"],
        ["1", "node(6, 4)", "node(6, 5)", "node(6, 6)"],
        ["1", "weight(8, 5)", "weight(8, 6)", "weight(8, 7)"],
        ["1", "node(6, 4) + node(6, 5) + node(6, 6)", "(node(6, 4) + node(6, 5) + node(6, 6))^2"],
        ["1", "sqrt(1 + node(4, 3)^2) + sqrt(1 + node(4, 4)^2)", "node(4, 3)*node(4, 4)"],
        ["1", "node(4, 3)^2", "node(5, 4)^2"],
    ],
)
def test_the_smallest_combinations_are_not_taken_for_zero(texts):
    """The numbers are independent over the rationals, and PSLQ finds a combination about as small as can be."""
    with mp.workdps(250):
        coefficients = mp.pslq(
            [mp.mpf(value(text, digits=240).text) for text in texts], mp.mpf("1e-100"), 10**110, 10**5
        )
    combination = " + ".join(f"({c})*({text})" for c, text in zip(coefficients, texts, strict=True))
    with limits.budget():
        assert not algebraic.vanishes(PLAIN.polynomial(term_of(combination)))
        assert not Field({}).zero(term_of(combination))
