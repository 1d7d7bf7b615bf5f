"""The evaluator, against plain Python and against values worked out by hand."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from mpmath import mp
from random_terms import Texts

from exactcheck.derived import decide, precisions
from exactcheck.derived.normal.canonical import unroll
from exactcheck.derived.wording.digits import certified
from exactcheck.kernel import limits
from exactcheck.kernel.evaluation import evaluator
from exactcheck.kernel.evaluation.evaluator import Evaluator
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.numeric.intervals import interval
from exactcheck.kernel.numeric.numbers import fmpq, precision
from exactcheck.kernel.terms.binders import substitute
from exactcheck.kernel.terms.graph import Sort, number, variable

N, X = variable("n", Sort.INT), variable("x", Sort.REAL)
SCOPE = {"n": N, "x": X, "v": variable("v", Sort.INT, [N])}
SEEDS = range(40)


def term(text):
    return read_term(text, SCOPE).term


def exact(value):
    return fmpq(value.numerator, value.denominator)


def span(lo, hi):
    return interval(fmpq(lo)) | interval(fmpq(hi))


@pytest.mark.parametrize("on_arrays", [False, True])
def test_random_terms_have_their_values(monkeypatch, on_arrays):
    if on_arrays:
        monkeypatch.setattr(evaluator, "_SHORT_LOOP", 0)
        monkeypatch.setattr(evaluator, "_MOST_WRITTEN_OUT", 0)
    for seed in SEEDS:
        text, value = Texts(Random(seed)).number(["n", "x"], 3)
        for n, x in [(0, Fraction(-1, 2)), (2, Fraction(1)), (-1, Fraction(5, 3))]:
            expected = exact(value({"n": n, "x": x}))
            with precision(1024):
                assert Evaluator({N: fmpq(n), X: exact(x)})(term(text)) == expected, text
                closed = substitute(term(text), {"n": number(n), "x": number(exact(x))})
                assert Evaluator()(unroll(closed)) == expected, text


def test_bounds_on_a_box_hold_at_each_of_its_points():
    for seed in SEEDS:
        text, value = Texts(Random(seed)).number(["n", "x"], 2)
        for lo, hi in [(-1, 1), (1, 2)]:
            with precision(1024):
                bounds = Evaluator({N: span(lo, hi), X: span(lo, hi)}).bounds(term(text))
                for n, x in product((lo, 1, hi), (lo, Fraction(lo + hi, 2), hi)):
                    assert not (bounds & interval(exact(value({"n": n, "x": x})))).empty, text


@pytest.mark.parametrize(
    ("formula", "truth"),
    [
        ("floor(1 - exp(-10^6)) == 1", None),
        ("floor(1 + 10^-30*pi) == 1 and ceil(1 + 10^-30*pi) == 2", True),
        ("floor(1 - 10^-100*pi) == 0", True),
        ("sum(i for i in {1/2, 3/2}) == 2 and sum(i for i in {1/2, 1}) == 3/2", True),
        ("sum(1 for i in {1/2, 1/3, 2}) == 3", True),
        ("min(i for i in {1, 3} if i > 2) == 3", True),
        ("any(i == 1 for i in {1, 3} if i > 2)", False),
        ("sum(1 + y[1] for y in {2, sqrt(2)^2}^8) == 3", True),
        ("sum(y[1]*pi for y in {0,1}^8) > 402", True),
        ("max(y[1] for y in {0,1}^8 if pi*y[1] < 1) == 0", True),
        ("prod(1 + y[1] for y in {0,1}^8) == 2^128", True),
        ("sum(1/(1 + y[1]) for y in {0,1}^8) == 192", True),
        ("sum(2^47 if i <= 70000 else 0 for i in 1..2^17) == 70000*2^47", True),
        ("floor(2^(10^20) + 1/2) > 0", True),
        ("floor(sqrt(2)*sqrt(8)) > 7/2", True),
        ("sum(1 for y in {2, sqrt(2)^2}^8) == 1", True),
        ("all(y[1] == 1 for y in {0,1}^8 if pi*y[1] > 1)", True),
        ("any(y[1] == 1 for y in {1, sqrt(2)^2/2, 2}^5 if y[1] == 2)", False),
        ("all(y[1] == y[2] for y in {1, sqrt(4*pi/pi)/2}^8)", True),
        ("sum(y[1] for y in {0,1}^24) == 2^23", True),
    ],
)
def test_closed_formulas(formula, truth):
    assert decide(term(formula), most_bits=1024) is truth


@pytest.mark.parametrize(
    ("formula", "lo", "hi", "truth"),
    [
        ("[5, 6][n] >= 5", 1, 2, True),
        ("[5, 6][n] >= 5", 0, 2, None),
        ("[5, 6][n] >= 5", 1, 3, None),
        ("floor(n/2) == 0", 0, 2, None),
        ("sqrt(n)^2 == 2", 2, 3, None),
        ("sum(i for i in 1..n) >= 1", 0, 3, None),
        ("any(i > 0 for i in 1..n)", 0, 3, None),
        ("all(i < 0 for i in 1..n)", 0, 3, None),
        ("min(i for i in 1..n) >= 1", 0, 3, None),
        ("all(i < 3 for i in 1..n)", 1, 3, None),
        ("all(i < 4 for i in 1..n)", 1, 3, True),
        ("all(i > 1 for i in n..4)", 1, 3, None),
        ("sum(1 for i in 1..n) < 3", 1, 3, None),
        ("1 <= sum(1 for i in 1..n) <= 3", 1, 3, True),
    ],
)
def test_a_formula_on_an_interval_is_decided_only_if_it_is_so_throughout(formula, lo, hi, truth):
    assert decide(term(formula), {N: span(lo, hi)}, most_bits=256) is truth


def test_only_variables_with_exact_values_make_up_the_point():
    with precision(64):
        assert Evaluator({N: fmpq(2), X: span(0, 1), term("v[1]"): fmpq(1)}).point() == {"n": number(2)}


def test_the_charge_for_a_step_grows_faster_than_the_precision():
    costs = []
    for bits in (64, 1 << 12, 1 << 16):
        with precision(bits):
            costs.append(Evaluator().cost)
    assert 0 < costs[0] < costs[1] < costs[2] / 16


def test_each_precision_is_tried_once():
    assert [list(precisions(most)) for most in (64, 256, 300)] == [[64], [64, 256], [64, 256, 300]]


def test_a_long_rational_is_exact():
    with limits.budget():
        found = certified(term("3^100000 + 1"), 5)
    assert found.exact
    assert found.text.endswith(str(pow(3, 100000, 10**9) + 1))


@pytest.mark.parametrize("digits", [3, 30])
def test_the_bounds_of_a_value_are_closer_than_its_last_digit(digits):
    with limits.budget():
        found = certified(term("pi"), digits)
    with mp.workdps(80):
        lower, upper, unit = mp.mpf(found.lower), mp.mpf(found.upper), mp.mpf(10) ** (1 - digits)
        assert lower < mp.pi < upper < lower + unit / 10
        assert abs(mp.mpf(found.text) - mp.pi) < unit
        assert min(len(found.lower), len(found.upper)) > len(found.text)
