"""Ties are written out wherever evaluation meets them, so that the kernel needs only enclosures."""

import pytest

from exactcheck.derived.normal.evaluating import EvaluatesToFalse, evaluated
from exactcheck.kernel import Claim, budget, negate

DEFINITIONS = [
    "two = floor(sqrt(2)^2)",
    "f(n) = 0 if n == 0 else f(n - 1) + floor(sqrt(n)^2)",
    "g(n) = 1 if n <= 0 else g(n - 1) + 1/floor(sqrt(n)^2 - 2)",
    "v(n) = [1, 0] if n == 0 else [v(n - 1)[1] + floor(sqrt(3)^2), v(n - 1)[1]]",
]
TERMS = {
    "two": 2,
    "1 if sqrt(2)^2 <= 2 < sqrt(3)^2 else 0": 1,
    "[5, floor(sqrt(7)^2), 9][two]": 7,
    "[[1, 2], [3, 4]][two, floor(log(e))]": 3,
    "factorial(sqrt(5)^2) + 17 % sqrt(7)^2": 123,
    "(-2)^(sqrt(3)^2)": -8,
    "sum(i for i in 1..sqrt(10)^2)": 55,
    "sum(floor(sqrt(i)^2) for i in 1..20)": 210,
    "prod(floor(sqrt(i)*sqrt(j)*sqrt(i*j)) for i in 1..3 for j in 2..3)": 6**2 * 6**3,
    "max(i for i in 1..9 if sqrt(i)^2 <= 6)": 6,
    "sum(floor(sqrt(x[1] + x[2])^2) for x in {1, 2}^two)": 12,
    "sum(floor(sqrt(sum(x))^2) for x in {0, 1}^8)": 4 * 2**8,
    "sum(floor(log(i)/log(2)) for i in 1..1500)": sum(i.bit_length() - 1 for i in range(1, 1501)),
    "min(i for i in 1..1200 if log(i) >= 7*log(2))": 128,
    "sum(two*i for i in 1..300000)": 300_000 * 300_001,
    "det([[floor(sqrt(i + j)^2) for j in 1..2] for i in 1..2])": -1,
    "f(6)": 21,
    "f(two + 1)": 6,
    "v(3)[2]": 7,
    "1 if defined(g(2)) else 0": 0,
    "1 if defined(g(1)) else 0": 1,
}


@pytest.mark.parametrize("text", TERMS)
def test_a_value_that_rests_on_a_tie(text):
    right, wrong = (Claim(f"({text}) == {TERMS[text] + off}", DEFINITIONS).parsed.body.holds for off in (0, 1))
    with budget():
        for formula in (right, negate(wrong)):
            theorem = evaluated(formula)
            assert theorem.formula is formula and not theorem.hypotheses
        with pytest.raises(EvaluatesToFalse):
            evaluated(wrong)
