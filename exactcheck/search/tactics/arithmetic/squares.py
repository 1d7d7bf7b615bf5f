"""Sums of squares as multipliers.

Each product of facts gets a Gram matrix over some polynomials, and the whole must add up to 0. A floating-point
solution shows which polynomials cannot take part, as happens wherever an inequality is tight. Once they are gone, the
solution is well inside the cone, and can be rounded and corrected exactly.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement, islice
from math import comb, prod

import numpy as np
from flint import fmpq_mat, fmpq_mpoly

from ....kernel import fmpq
from ...core import budget
from .products import Combination, Exponents, products, unknowns_in
from .semidefinite import Array, most_definite
from .system import Derived, System, square_of

_MOST_ENTRIES, _MOST_KEPT = 30_000, 4_000  # in all the Gram matrices, before and after the plainly idle ones go
_INSIDE = 1e-6  # a least eigenvalue from which on a solution counts as definite
Entry = tuple[int, int, int]  # a block, a row and a column
Equations = dict[Exponents, dict[Entry, fmpq]]


@dataclass(frozen=True)
class Block:
    factors: tuple[Derived, ...]
    scale: fmpq  # brings the product's coefficients to at most 1
    value: fmpq_mpoly
    basis: tuple[fmpq_mpoly, ...]
    is_strict: bool  # one of the blocks that are must take part


def with_squares(system: System, most_degree: int, most_factors: int) -> Combination | None:
    blocks = _blocks(system, most_degree, most_factors)
    while blocks and any(block.is_strict for block in blocks):
        equations = _equations(system, blocks)
        if idle := _idle(equations):
            kept = (tuple(w for i, w in enumerate(block.basis) if (b, i) not in idle) for b, block in enumerate(blocks))
            blocks = [replace(block, basis=basis) for block, basis in zip(blocks, kept, strict=True) if basis]
            continue
        sizes = [len(block.basis) for block in blocks]
        if (entries := sum(size * size for size in sizes)) > _MOST_KEPT:
            return None
        budget.spend(10_000 + len(equations) * entries * (300 + len(equations)) // 300)
        least, grams = most_definite(_matrix(equations, sizes), sizes)
        if least > _INSIDE:
            return _rounded(system, blocks, equations, grams)
        if least < -_INSIDE:
            return None
        blocks = [block for block in map(_on_range, blocks, grams) if block.basis]
        if [len(block.basis) for block in blocks] == sizes:
            return None
    return None


def _blocks(system: System, most_degree: int, most_factors: int) -> list[Block]:
    ring, blocks, entries = system.ring, [], 0
    unknowns = [ring.unknowns[place] for place in unknowns_in(system)]
    for factors, value in products(system, system.inequalities, most_degree, repeats=False):
        if len(factors) > most_factors:
            break
        if value == 0:  # 0 > 0 is for `with_constants` to find
            continue
        half = (most_degree - int(value.total_degree())) // 2
        if (entries := entries + comb(len(unknowns) + half, half) ** 2 + 20) > _MOST_ENTRIES:
            return []
        monomials = (prod(each, start=ring.one) for each in combinations_with_replacement([ring.one, *unknowns], half))
        basis = tuple(monomial for monomial in monomials if system.remainder(monomial) == monomial)
        scale, is_strict = 1 / max(map(abs, value.coeffs())), all(factor.strict for factor in factors)
        if is_strict:
            blocks.append(Block(factors, scale, scale * value, (ring.one,), True))
        if half or not is_strict:
            blocks.append(Block(factors, scale, scale * value, basis, False))
    return blocks


def _equations(system: System, blocks: list[Block]) -> Equations:
    """For each monomial, what each entry on or above a diagonal adds to its coefficient."""
    equations: Equations = {}
    for b, block in enumerate(blocks):
        budget.spend(len(block.basis) ** 2 * (4 + len(block.value)))
        for (i, u), (j, v) in combinations_with_replacement(enumerate(block.basis), 2):
            for monomial, c in system.remainder(block.value * u * v).terms():
                equations.setdefault(monomial, {})[b, i, j] = c if i == j else 2 * c
    return equations


def _idle(equations: Equations) -> set[tuple[int, int]]:
    """Rows that must be 0: diagonal entries that add up to 0 with coefficients of one sign."""
    idle: set[tuple[int, int]] = set()
    size = -1
    while size < len(idle):
        size = len(idle)
        for equation in equations.values():
            live = [(b, i, j) for b, i, j in equation if (b, i) not in idle and (b, j) not in idle]
            if all(i == j for _, i, j in live) and len({equation[entry] > 0 for entry in live}) == 1:
                idle.update((b, i) for b, i, _ in live)
    return idle


def _matrix(equations: Equations, sizes: list[int]) -> Array:
    starts = np.cumsum([0, *(size * size for size in sizes)])
    matrix = np.zeros((max(len(equations), 1), starts[-1]))
    for row, equation in zip(matrix, equations.values(), strict=False):
        largest = max(map(abs, equation.values()))
        for (b, i, j), c in equation.items():
            row[starts[b] + i * sizes[b] + j] += float(c / largest) / 2
            row[starts[b] + j * sizes[b] + i] += float(c / largest) / 2
    return matrix


def _on_range(block: Block, gram: Array) -> Block:
    """The block over a rational basis of what its Gram matrix really uses."""
    values, vectors = np.linalg.eigh(gram)
    rows = vectors[:, values > 1e-4].T.copy()
    if len(rows) == len(block.basis):
        return block
    for i, row in enumerate(rows):  # to reduced echelon form, in which a rational subspace has rational entries
        sizes = np.abs(row)
        pivot = int(np.argmax(sizes > 0.5 * sizes.max()))
        row /= row[pivot]
        rows[np.arange(len(rows)) != i] -= np.outer(np.delete(rows[:, pivot], i), row)
    zero = 0 * block.value
    return replace(block, basis=tuple(sum(map(lambda c, w: _simplest(c) * w, row, block.basis), zero) for row in rows))


def _simplest(value: float) -> fmpq:
    for most, error in ((12, 2e-3), (100, 1e-4), (3000, 2e-6), (10**6, 1.0)):
        if abs((near := Fraction(value).limit_denominator(most)) - value) < error:
            break
    return fmpq(near.numerator, near.denominator)


def _rounded(system: System, blocks: list[Block], equations: Equations, grams: list[Array]) -> Combination | None:
    """Round the entries that the equations leave free, as coarsely as keeps the matrices semidefinite."""
    entries = [(b, i, j) for b, gram in enumerate(grams) for i in range(len(gram)) for j in range(i, len(gram))]
    budget.spend(len(equations) * len(entries) * (1 + len(equations) // 10))
    coefficients = [equation.get(entry, 0) for equation in equations.values() for entry in entries]
    echelon, rank = fmpq_mat(len(equations), len(entries), coefficients).rref()  # there may be no equation
    pivots = [next(place for place, c in enumerate(row) if c) for row in islice(echelon.table(), rank)]
    for unit in (1, 2, 6, 24, 120, 10**3, 10**4, 10**6, 10**9):
        values = [fmpq(round(grams[b][i, j] * unit)) for b, i, j in entries]
        for place, excess in zip(pivots, (echelon * fmpq_mat([[value] for value in values])).entries(), strict=False):
            values[place] -= excess
        if (found := _as_squares(system, blocks, dict(zip(entries, values, strict=True)))) is not None:
            return found
    return None


def _as_squares(system: System, blocks: list[Block], gram: dict[Entry, fmpq]) -> Combination | None:
    found, is_strict = [], False
    for b, block in enumerate(blocks):
        for weight, root in _completed_squares(block, b, gram):
            if weight <= 0:
                return None
            found.append((weight * block.scale, (*block.factors, square_of(root))))
            is_strict |= block.is_strict
    return found if is_strict else None


def _completed_squares(block: Block, b: int, gram: dict[Entry, fmpq]) -> Iterator[tuple[fmpq, fmpq_mpoly]]:
    """The LDL decomposition. The matrix is semidefinite if every weight is positive."""
    size = len(block.basis)
    for i in range(size):
        pivot, row = gram[b, i, i], [(j, gram[b, i, j]) for j in range(i, size) if gram[b, i, j]]
        if row:
            yield pivot, sum((c / (pivot or 1) * block.basis[j] for j, c in row), 0 * block.value)
            for (j, c), (k, d) in combinations_with_replacement(row[1:], 2):
                gram[b, j, k] -= c * d / pivot
