"""Derivatives against difference quotients, and the conditions for smoothness at their edges."""

from fractions import Fraction

import pytest
from total_values import GRID, SCOPE, mp, rounded, term, value

from exactcheck.derived.normal.canonical import unroll
from exactcheck.kernel.algebra.calculus import NotSmooth, differentiate
from exactcheck.kernel.terms.binders import substitute
from exactcheck.kernel.terms.graph import number

X, STEP = SCOPE["x"], Fraction(1, 10**12)
SMOOTH_WHERE = {
    "exp(2*x)*sin(x) + cos(x^2)": lambda x, y: True,
    "atan(x*y) + Phi(x) + He(3, 2*x)": lambda x, y: True,
    "log(x)": lambda x, y: x > 0,
    "exp(log2(1 - x))": lambda x, y: x < 1,
    "Phi_inv(x)": lambda x, y: 0 < x < 1,
    "1/(x - 1)": lambda x, y: x != 1,
    "sqrt(x)": lambda x, y: x > 0,
    "x^y": lambda x, y: x > 0 or (y % 1 == 0 and (x != 0 or y >= 0)),
    "y^x": lambda x, y: y > 0,
    "log(x) if y > 0 else 1/x": lambda x, y: x > 0 if y > 0 else x != 0,
    "sum(1/(x - i) for i in 1..2)": lambda x, y: x not in (1, 2),
    "[x^2, log(x)][2]": lambda x, y: x > 0,
}


@pytest.mark.parametrize("text", SMOOTH_WHERE)
@pytest.mark.parametrize("order", [1, 2])
def test_a_derivative_is_the_limit_of_difference_quotients(text, order):
    function, lower = term(text), unroll(differentiate(term(text), X, order - 1)[0])
    slope, smooth = map(unroll, differentiate(function, X, order))
    for x, y in [(x, y) for x in GRID[1:-1] for y in (GRID[2:7:2] + GRID[9:10] if "y" in text else GRID[:1])]:
        assert value(smooth, (("x", x), ("y", y))) == SMOOTH_WHERE[text](x, y), (x, y)
        if SMOOTH_WHERE[text](x, y):
            before, after = (rounded(value(lower, (("x", x + step), ("y", y)))) for step in (-STEP, STEP))
            quotient = (after - before) / rounded(2 * STEP)
            assert mp.almosteq(rounded(value(slope, (("x", x), ("y", y)))), quotient, 1e-15), (x, y)


def test_an_entry_is_differentiated_in_its_place():
    slope, _ = differentiate(term("[x^2, 5*x][n]"), X)
    assert [substitute(slope, {"x": number(3), "n": number(n)}).data for n in range(4)] == [0, 6, 5, 0]


KINKS = ["abs(x)", "floor(x)", "max(x, 0)", "factorial(x)", "0 if x < 0 else 1", "He(x, 2)", "[1, 2][x]"]


@pytest.mark.parametrize("text", [*KINKS, "sum(1 for i in 1..floor(x))", "prod(x for i in 1..n)"])
def test_kinks_and_jumps_have_no_derivative(text):
    with pytest.raises(NotSmooth):
        differentiate(term(text), X)


def test_an_integer_variable_has_no_derivative():
    with pytest.raises(NotSmooth):
        differentiate(term("floor(n)"), SCOPE["n"])
