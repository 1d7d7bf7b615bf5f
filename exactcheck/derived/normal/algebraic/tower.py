"""Towers of algebraic numbers, with dynamic evaluation (Della Dora, Dicrescenzo and Duval).

Each generator is a simple root of its relation, a monic polynomial over the generators before it, or is a parameter,
whose relation is 0. A relation need not be irreducible. Where Euclid's algorithm meets a factor of one, an enclosure
shows which of the two factors is not 0, and the other becomes the relation. FLINT does the algebra, and the kernel sees
only products and their remainders.
"""

from collections.abc import Mapping
from math import isqrt
from typing import NamedTuple, TypeAlias

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from ....kernel import Term, Theorem, add, congruence, limits, mul, number, size, substitute
from ...logic.conversions import ring_identity
from ...logic.rules import chain, reflexive
from .lemmas import cancelled
from .signs import Undecided, is_nonzero_first

Element: TypeAlias = fmpq_mpoly  # a polynomial in the generators

_MOST_GENERATORS = 32
_MOST_PRODUCTS = 500_000  # of monomials, in one identity
_RING = fmpq_mpoly_ctx.get(("g", _MOST_GENERATORS), "lex")  # the first generator is the last variable


class Value(NamedTuple):
    element: Element
    theorem: Theorem  # some term ≡ the element's


def constant(value: object) -> Element:
    return _RING.constant(value)


def times(a: Element, b: Element) -> Element:
    _charge(a, b)
    return a * b


def divided(a: Element, b: Element) -> tuple[Element, Element]:
    """The quotient and the remainder. The work shows only in the quotient."""
    quotient, remainder = divmod(a, b)
    _charge(quotient, b)
    return quotient, remainder


def _charge(a: Element, b: Element) -> None:
    """For the products of their coefficients, and the gcds that keep those in lowest terms."""
    short, long = sorted(map(_words, (a, b)))
    limits.spend(10 + long * (len(a) * len(b) * short.bit_length() + 8 * (len(a) + len(b)) * isqrt(long)) // 10)


def _words(element: Element) -> int:
    """The length of its coefficients in 256 bits, judged by the first and the last."""
    return 1 + max(size(element.coefficient(k)) for k in (0, len(element) - 1)) // 256 if element else 0


def coefficients(element: Element, level: int) -> dict[int, Element]:
    """Those of the powers of one generator that are not 0."""
    limits.spend(5 * len(element))
    place, parts = _MOST_GENERATORS - 1 - level, dict[int, dict[tuple[int, ...], object]]()
    for exponents, c in element.terms():
        parts.setdefault(int(exponents[place]), {})[*exponents[:place], 0, *exponents[place + 1 :]] = c
    return {k: _RING.from_dict(part) for k, part in parts.items()}


def monomials(element: Element) -> list[Element]:
    limits.spend(5 * len(element))
    return [_RING.term(1, exponents) for exponents in element.monoms()]


def degrees(element: Element) -> list[int]:
    """In each generator, from the first."""
    return [*map(int, reversed(element.degrees()))]


def generator(level: int) -> Element:
    return _RING.gen(_MOST_GENERATORS - 1 - level)


class Tower:
    """Generators may hold variables. Factors are then chosen at the `sample`, and theorems assume what that showed."""

    def __init__(self, sample: Mapping[str, Term]) -> None:
        self.sample = sample
        self.generators: list[Term] = []
        self.relations: list[Value] = []  # each theorem says that the element's term is 0

    def adjoin(self, term: Term) -> Element:
        """A new generator. Its relation is to follow."""
        if len(self.generators) == _MOST_GENERATORS:
            raise Undecided
        self.generators.append(term)
        return generator(len(self.generators) - 1)

    def relate(self, relation: Element, zero: Theorem) -> None:
        self.relations.append(Value(relation, chain(reflexive(self.term(relation)), zero)))

    def degree(self, level: int) -> int:
        """Of a generator's relation. It is negative for a parameter."""
        return int(self.relations[level].element.degrees()[-1 - level])

    def term(self, element: Element) -> Term:
        limits.spend(10 * len(element))
        return add(
            *(
                mul(number(c), *(x ** int(k) for x, k in zip(self.generators, reversed(exponents), strict=False) if k))
                for exponents, c in element.terms()
            )
        )

    def at_sample(self, element: Element) -> Term:
        return substitute(self.term(element), self.sample)

    # Remainders

    def _divided(self, element: Element) -> tuple[list[tuple[Element, Value]], Element]:
        quotients, highest = [], degrees(element)
        for level, relation in reversed([*enumerate(self.relations)]):
            if highest[level] > 0 and highest[level] >= self.degree(level) > 0:
                quotient, element = divided(element, relation.element)
                quotients.append((quotient, relation))
                highest = degrees(element)
        limits.spend(10 + len(self.relations))
        return quotients, element

    def remainder(self, element: Element) -> Element:
        return self._divided(element)[1]

    def reduced(self, element: Element, theorem: Theorem) -> Value:
        """From a ≡ b, where b multiplies out to the element, a ≡ its remainder."""
        quotients, remainder = self._divided(element)
        if sum(len(quotient) * len(relation.element) for quotient, relation in quotients) > _MOST_PRODUCTS:
            raise Undecided
        rest = self.term(remainder)
        whole = add(*(self.term(quotient) * relation.theorem.term for quotient, relation in quotients), rest)
        zeros = [relation.theorem for _, relation in quotients]
        dropped = congruence(whole, [*zeros, reflexive(rest)] if zeros else [])
        return Value(remainder, chain(theorem, ring_identity(theorem.value, whole), dropped, reflexive(rest)))

    def product(self, a: Element, b: Element) -> Value:
        """Of the product of their terms."""
        if len(a) * len(b) > _MOST_PRODUCTS:
            raise Undecided
        return self.reduced(times(a, b), reflexive(self.term(a) * self.term(b)))

    # Dynamic evaluation

    def inverse(self, element: Element) -> Element | None:
        """None if the number is 0, and its remainder is then 0."""
        while not (element := self.remainder(element)).is_constant():
            level = max(level for level, k in enumerate(degrees(element)) if k)
            if self.degree(level) < 0:
                raise Undecided
            divisor, multiplier = self._euclid(element, level)
            if divisor.is_one():
                return multiplier
            cofactor = self.remainder(divided(self.relations[level].element, divisor)[0])
            if is_nonzero_first(self.at_sample(cofactor), self.at_sample(divisor)):
                self.narrow(level, divisor, cofactor)
            else:
                self.narrow(level, cofactor, divisor)
        return constant(1 / element.leading_coefficient()) if element else None

    def _euclid(self, element: Element, level: int) -> tuple[Element, Element]:
        """The monic gcd with a generator's relation, and the number that multiplies the element to give it."""
        (a, s), (b, t) = (self.relations[level].element, constant(0)), (element, constant(1))
        while not a.is_one() and (b := self.remainder(b)):
            if (scale := self.inverse(coefficients(b, level)[degrees(b)[level]])) is not None:
                b, t = self.remainder(times(b, scale)), self.remainder(times(t, scale))
                quotient, rest = divided(a, b)
                (a, s), (b, t) = (b, t), (rest, s if b.is_one() else self.remainder(s - times(quotient, t)))
        return a, s

    def narrow(self, level: int, factor: Element, cofactor: Element) -> None:
        """Make the factor a generator's relation, if its product with the cofactor, which is not 0, reduces to 0."""
        if not cofactor.is_one():
            zero = cancelled(self.term(factor), self.term(cofactor), self.product(factor, cofactor).theorem)
            self.relations[level] = Value(factor, zero)
