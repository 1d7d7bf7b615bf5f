"""The facts that a proof may cite are true at samples: those on numbers by mpmath."""

from fractions import Fraction
from itertools import product

import pytest
from support import verdict
from total_values import value

from exactcheck.kernel import Statement
from exactcheck.kernel.facts import FACTS

SAMPLES = {"n": "1 2 3 7 14", "k": "1 2 3 7", "t": "1/99 1 3 6", "p": "1e-9 1/3 1/2"}


A, U, V = "[[1, 2, 0], [-3, 1/2, 4], [2, 0, 5]]", "[[1, 2], [0, -1], [3, 1/2]]", "[[2, 0, 1], [-1, 4, 1]]"
WIDE = "m = 2; d = 3; A = [[3, 0, 4], [0, -2, 0]]"  # its norm is 5
MATRICES = {
    "inverse": f"d = 3; A = {A}",
    "determinant of a product": f"d = 3; A = {A}; B = transpose(A) + eye(3); C = A @ B",
    "determinant of a transpose": f"d = 3; A = {A}",
    "determinant of a triangle": "d = 3; A = [[2, 7, 1], [0, -3, 5], [0, 0, 1/2]]",
    "sylvester": f"d = 3; k = 2; U = {U}; V = {V}; M = eye(3) + U @ V",
    "operator norm": f"{WIDE}; x = [1, -2, 2]",
    "operator norm is attained": f"{WIDE}; x = [3/5, 0, 4/5]",
}


@pytest.mark.parametrize("name", [name for name in FACTS if name in MATRICES])
def test_a_fact_on_matrices_evaluates_to_true_at_a_sample(name):
    head, *_, body = FACTS[name].split(":")
    for formula in [*head.split(" where ")[1:], body]:
        assert verdict(formula, MATRICES[name].split("; ")) == "proved", formula


@pytest.mark.parametrize("name", [name for name in FACTS if name not in MATRICES])
def test_a_classical_fact_holds_at_samples(name):
    fact = Statement(FACTS[name], {})
    for numbers in product(*(map(Fraction, SAMPLES[name].split()) for name in fact.names)):
        if numbers[-1] <= numbers[0]:  # k <= n
            assert value(fact.body.term, tuple(zip(fact.names, numbers, strict=True))), numbers
