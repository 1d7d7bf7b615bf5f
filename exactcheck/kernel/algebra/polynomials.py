"""Polynomials over atoms, with rational exponents. `ring` multiplies them."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TypeAlias

from .. import limits
from ..numeric.numbers import SHORT_BITS, fmpq, size
from ..terms.graph import Term, add, call, mul, number

Exponent: TypeAlias = int | fmpq  # an int where it is whole, which hashes faster
Monomial = tuple[tuple[Term, Exponent], ...]  # in the order of the atoms' keys
Polynomial = dict[Monomial, fmpq]  # never changed once returned


def constant(value: fmpq | int) -> Polynomial:
    return {(): fmpq(value)} if value != 0 else {}


def atom(term: Term, exponent: Exponent = 1) -> Polynomial:
    return constant(term.data) if term.op == "number" and exponent == 1 else {((term, exponent),): fmpq(1)}


def combination(parts: Iterable[tuple[fmpq | int, Polynomial]]) -> Polynomial:
    """The sum of multiples of polynomials."""
    total: Polynomial = {}
    for factor, polynomial in parts:
        limits.spend(len(polynomial))
        for monomial, coefficient in polynomial.items():
            total[monomial] = total[monomial] + coefficient * factor if monomial in total else coefficient * factor
    if (longest := max(map(size, total.values()), default=0)) > SHORT_BITS:
        limits.NUMBER_BITS.check(longest)
        limits.spend(sum(map(size, total.values())) >> 7)
    return total if all(total.values()) else {monomial: c for monomial, c in total.items() if c}


def order(monomial: Monomial) -> tuple[bool, list[tuple[int, Exponent]]]:
    return not monomial, [(base.key, -exponent) for base, exponent in monomial]


def to_term(polynomial: Polynomial) -> Term:
    return add(*[mul(number(polynomial[each]), *_factors(each)) for each in sorted(polynomial, key=order)])


@limits.remembered
def _factors(monomial: Monomial) -> list[Term]:
    """Its exponentials are joined into one."""
    exponents = [k * base.args[0] for base, k in monomial if base.op == "exp"]
    return [base**k for base, k in monomial if base.op != "exp"] + ([call("exp", add(*exponents))] if exponents else [])


def as_exponent(exponent: Exponent) -> Exponent:
    return exponent if isinstance(exponent, (int, _Fraction)) else _exponent(int(exponent.p), int(exponent.q))


@lru_cache(maxsize=1024)
def _exponent(p: int, q: int) -> Exponent:
    return p if q == 1 else _Fraction(p, q)


class _Fraction(fmpq):
    """It keeps its hash, which takes FLINT longer than a product of monomials does."""

    @cached_property
    def hashed(self) -> int:
        return fmpq.__hash__(self)

    def __hash__(self) -> int:
        return self.hashed
