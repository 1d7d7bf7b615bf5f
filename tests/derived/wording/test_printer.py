"""The printer writes what the parser reads back."""

from fractions import Fraction
from random import Random

import pytest
from random_terms import Texts

from exactcheck.derived.normal.canonical import canonical
from exactcheck.derived.wording.printer import show
from exactcheck.kernel import LimitExceeded, limits
from exactcheck.kernel.evaluation.evaluator import Evaluator
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.numeric.numbers import fmpq, precision
from exactcheck.kernel.terms.graph import Sort, variable

N, X = variable("n", Sort.INT), variable("x", Sort.REAL)
SCOPE = {"n": N, "x": X, "i": variable("i", Sort.INT), "z": variable("z", Sort.INT, [N, N])}
SEEDS = range(40)


def term(text):
    return read_term(text, SCOPE).term


def test_random_terms_keep_their_values_in_print():
    for seed in SEEDS:
        text, value = Texts(Random(seed)).number(["i", "x"], 3)
        with precision(1024):
            found = Evaluator({SCOPE["i"]: fmpq(2), X: fmpq(-3, 2)})(term(show(term(text))))
        assert Fraction(str(found)) == value({"i": 2, "x": Fraction(-3, 2)}), text


@pytest.mark.parametrize(
    "text",
    ["-x - n", "x^(-n)*n", "x^(-2*n)", "n*x^-2*x^(1/2)", "max(x, 0, n)", "(x - n)*(-n)*x", "z[n, 1] - 1/2", "(-2)^n"],
)
def test_a_printed_term_reads_back(text):
    assert canonical(term(show(term(text)))) is canonical(term(text))


def test_a_named_subterm_is_printed_by_its_name():
    assert show(term("z[1, 2]*x^-1"), {"r": term("z[1]"), "y": term("1/x")}) == "r[2]*y"


@pytest.mark.parametrize("text", ["n*x^2", "x - n", "-x - n", "x + n - 1", "0^n", "(x*n)*x"])
def test_plain_text_is_printed_as_it_was_written(text):
    assert show(term(text)) == text


def test_a_sum_starts_without_a_sign_where_it_can():
    assert show(term("-x - 2*n + i + x^2")) == "i - x - 2*n + x^2"


def test_long_text_is_charged_for():
    long = term("10^2000")
    with pytest.raises(LimitExceeded), limits.budget(10):
        show(long)
