"""The facts that a proof may cite are true at samples, by mpmath."""

from fractions import Fraction
from itertools import product

import pytest
from total_values import value

from exactcheck.kernel import Statement
from exactcheck.kernel.facts import FACTS

SAMPLES = {"n": "1 2 3 7 14", "k": "1 2 3 7", "t": "1/99 1 3 6", "p": "1e-9 1/3 1/2"}


@pytest.mark.parametrize("name", FACTS)
def test_a_classical_fact_holds_at_samples(name):
    fact = Statement(FACTS[name], {})
    for numbers in product(*(map(Fraction, SAMPLES[name].split()) for name in fact.names)):
        if numbers[-1] <= numbers[0]:  # k <= n
            assert value(fact.body.term, tuple(zip(fact.names, numbers, strict=True))), numbers
