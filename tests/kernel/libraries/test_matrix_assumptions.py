"""What `det` and `opnorm` assume of FLINT's matrices, on matrices whose eigenvalues are known by construction."""

import random
from fractions import Fraction
from math import prod

import pytest
from flint import ctx, fmpq, fmpq_mat, fmpq_poly


def _exact(value):
    return fmpq(value.numerator, value.denominator)


def _fraction(ball):
    mantissa, exponent = ball.man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


@pytest.mark.parametrize("seed", range(20))
def test_a_reflected_diagonal_keeps_its_determinant_and_its_eigenvalues(seed):
    draw = random.Random(seed)
    n, tiny = draw.randint(1, 6), Fraction(1, 10**40)
    diagonal = [Fraction(draw.randint(-2, 2), 3) + draw.randint(0, 1) * tiny for _ in range(n)]
    v = [draw.randint(1, 9) for _ in range(n)]
    mirror = [[(i == j) - Fraction(2 * v[i] * v[j], sum(x * x for x in v)) for j in range(n)] for i in range(n)]
    rows = [[sum(a * d * b for a, d, b in zip(p, diagonal, q, strict=True)) for q in mirror] for p in mirror]
    matrix = fmpq_mat([[_exact(x) for x in row] for row in rows])
    assert matrix.det() == _exact(prod(diagonal))
    assert dict(matrix.charpoly().roots()) == {_exact(d): diagonal.count(d) for d in diagonal}


@pytest.mark.parametrize("bits", [16, 64, 300])
def test_each_distinct_root_has_a_ball_of_its_own(bits):
    squares = [Fraction(2), 2 + Fraction(1, 10**40), Fraction(9, 4)]
    polynomial = prod(fmpq_poly([-_exact(s), 0, 1]) ** (1 + i) for i, s in enumerate(squares))
    with ctx.workprec(bits):
        balls = [root.real for root, _ in polynomial.complex_roots()]
    ends = sorted((_fraction(x.mid()) - _fraction(x.rad()), _fraction(x.mid()) + _fraction(x.rad())) for x in balls)
    signed = [-s for s in reversed(squares)] + squares  # x·|x| at each root, in order
    assert all(lo * abs(lo) <= s <= hi * abs(hi) for (lo, hi), s in zip(ends, signed, strict=True))
