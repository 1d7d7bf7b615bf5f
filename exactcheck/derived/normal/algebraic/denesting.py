"""Guessing that a root lies in the field of the generators before it, by lattice reduction."""

from operator import mul

from flint import fmpz_mat

from ....kernel import arb, fmpq, limits, precision
from .signs import enclosures
from .tower import Element, Tower, constant, degrees, generator, monomials

_LARGEST_BASIS = 54
_BITS = 32  # for each member of the basis


def denested(tower: Tower, level: int) -> Element | None:
    """An element that seems to equal a root, in its radicand's monomials, or its generators, or those and all surds."""
    radicand = [each for each in monomials(tower.relations[level].element) if not degrees(each)[level]]
    surds = [generator(j) for j, x in enumerate(tower.generators[:level]) if x.op == "pow" and x.args[0].op == "number"]
    held = [generator(j) for j in range(level) if any(degrees(each)[j] for each in radicand)]
    for factors in (radicand, held, [*held, *surds]):
        basis = _spanned(tower, factors)
        if basis and (found := _combination(tower, generator(level), basis)) is not None:
            return found
    return None


def _spanned(tower: Tower, factors: list[Element]) -> list[Element] | None:
    """The monomials in all products of these, unless they are too many."""
    basis = [constant(1)]
    for known in basis:
        for factor in factors:
            basis += [each for each in monomials(tower.remainder(known * factor)) if each not in basis]
            if len(basis) > _LARGEST_BASIS:
                return None
    return basis


def _combination(tower: Tower, target: Element, basis: list[Element]) -> Element | None:
    """The relation that LLL finds with half the bits, if it holds with all of them."""
    size = len(basis) + 1
    bits = 1 << (2 * _BITS * (size + 2)).bit_length()
    limits.spend(size**4 // 10)
    with precision(bits):
        balls = [enclosures(bits)(tower.at_sample(each)).ball() for each in (target, *basis)]
        if not all(ball.is_finite() and abs(ball) < arb(2) ** (bits // 4) for ball in balls):
            return None
        scaled = [(ball * arb(2) ** (_BITS * (size + 2))).mid().floor().unique_fmpz() for ball in balls]
        rows = fmpz_mat([[*(int(j == k) for j in range(size)), x] for k, x in enumerate(scaled)]).lll().tolist()
        for *relation, _ in rows:
            if relation[0] and sum(map(mul, relation, balls), arb(0)).contains(0):
                return sum(fmpq(-c, relation[0]) * each for c, each in zip(relation[1:], basis, strict=True))
    return None
