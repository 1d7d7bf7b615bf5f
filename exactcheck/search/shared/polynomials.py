"""Polynomials in the atoms of terms: their coefficients, and the bridge to FLINT's."""

from collections.abc import Callable, Iterable, Iterator
from math import lcm

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from ...derived import PLAIN
from ...kernel import MINUS_ONE, Exponent, Monomial, Polynomial, Term, add, fmpq, mul, number, to_term

_HIGHEST_DEGREE = 60


def grouped(polynomial: Polynomial, belongs: Callable[[Term, Exponent], bool]) -> dict[Monomial, Polynomial]:
    """The polynomial's coefficients, as a polynomial in the powers that belong."""
    groups: dict[Monomial, Polynomial] = {}
    for monomial, coefficient in polynomial.items():
        key = tuple(pair for pair in monomial if belongs(*pair))
        groups.setdefault(key, {})[tuple(pair for pair in monomial if pair not in key)] = coefficient
    return groups


def by_powers_of(polynomial: Polynomial, x: Term) -> dict[Monomial, Polynomial]:
    return grouped(polynomial, lambda base, _: x.name in base.free)


def solve_linear(polynomial: Polynomial, x: Term) -> tuple[Term, Term] | None:
    """(a, b), both without x, if the polynomial is a*x + b."""
    parts = by_powers_of(polynomial, x)
    if parts.keys() | {()} != {(), ((x, 1),)}:
        return None
    return to_term(parts[((x, 1),)]), to_term(parts.get((), {}))


class Ring:
    """Polynomials with one unknown for each atom, or for its least root, and one more for its reciprocal."""

    def __init__(self, polynomials: Iterable[Polynomial]) -> None:
        roots: dict[Term, int] = {}
        inverted: dict[Term, None] = {}
        pending = list(polynomials)
        for base, k in (pair for polynomial in pending for monomial in polynomial for pair in monomial):
            if base not in roots and (hidden := _hidden(base)) is not None:
                pending.append(PLAIN.polynomial(hidden))
            roots[base] = lcm(roots.get(base, 1), int(fmpq(k).q))
            if k < 0:
                inverted[base] = None
        units = [(base, fmpq(1, q)) for base, q in roots.items()] + [(base, fmpq(-1, roots[base])) for base in inverted]
        self.units = sorted(units, key=lambda unit: (-unit[0].depth, unit[1] > 0, unit[0].key))
        self.context = fmpq_mpoly_ctx.get(("u", len(self.units)), "deglex")
        self.unknowns = self.context.gens()
        self.one = self.context.constant(1)
        self._places = {(base, k > 0): (place, k) for place, (base, k) in enumerate(self.units)}

    def element(self, polynomial: Polynomial) -> fmpq_mpoly:
        coefficients = {}
        for monomial, coefficient in polynomial.items():
            exponents = [0] * len(self.units)
            for base, k in monomial:
                place, unit = self._places[base, k > 0]
                exponents[place] = int((k / unit).p)
            coefficients[tuple(exponents)] = coefficient
        return self.context.from_dict(coefficients)

    def term(self, element: fmpq_mpoly) -> Term:
        return to_term(PLAIN.polynomial(self.unexpanded(element)))

    def unexpanded(self, element: fmpq_mpoly) -> Term:
        def monomial(exponents: tuple[int, ...]) -> Term:
            return mul(*(base ** (k * times) for (base, k), times in zip(self.units, exponents, strict=True)))

        return add(*(number(c) * monomial(each) for each, c in element.terms()))

    def reciprocals(self) -> Iterator[tuple[int, Term]]:
        """The places of the unknowns that are reciprocals, the outermost first, each with its denominator."""
        for place, (base, k) in enumerate(self.units):
            if k < 0:
                yield place, base**-k
            elif k == 1 and base.op == "pow" and base.args[1] is MINUS_ONE:
                yield place, base.args[0]


def _hidden(base: Term) -> Term | None:
    """The polynomial inside an atom that is the base of a root or is a reciprocal."""
    if base.op == "pow" and base.args[1] is MINUS_ONE:
        return base.args[0]
    return base if base.op in ("add", "mul", "pow") else None


def factorised(polynomial: Polynomial) -> list[tuple[Term, int]]:
    """A constant, and the irreducible factors with their multiplicities. Nothing if a power is negative or high."""
    ring = Ring([polynomial])
    if not ring.units or any(k < 0 for monomial in polynomial for _, k in monomial):
        return []
    if max((element := ring.element(polynomial)).degrees()) > _HIGHEST_DEGREE:
        return []
    content, factors = element.factor()
    return [(number(content), 1), *((ring.unexpanded(factor), int(k)) for factor, k in factors)]
