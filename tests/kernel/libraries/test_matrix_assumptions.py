"""What `det` and `opnorm` assume of FLINT's matrices, on matrices whose eigenvalues are known by construction."""

import random
from fractions import Fraction
from math import prod

import pytest
from flint import fmpq, fmpq_mat, fmpq_poly


def _exact(value):
    return fmpq(value.numerator, value.denominator)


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
    p = matrix.charpoly()
    assert dict(p.roots()) == {_exact(d): diagonal.count(d) for d in diagonal}
    assert p // p.gcd(p.derivative()) == prod(fmpq_poly([-_exact(d), 1]) for d in set(diagonal))
