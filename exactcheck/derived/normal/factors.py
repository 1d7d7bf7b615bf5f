"""The factors that stand out in a polynomial."""

from collections.abc import Callable

from ...kernel import Monomial, Polynomial, Term, as_exponent, fmpq, order


def leading(polynomial: Polynomial) -> fmpq:
    return polynomial[min(polynomial, key=order)]


def common_factor(polynomial: Polynomial, allowed: Callable[[Term], bool]) -> tuple[Monomial, Polynomial]:
    """A sum as the powers that all of its monomials hold, times the rest."""
    monomials, common = [dict(monomial) for monomial in polynomial], {}
    for base in monomials[0] if len(monomials) > 1 else ():
        exponents = [monomial.get(base, 0) for monomial in monomials]
        if (min(exponents) > 0 or max(exponents) < 0) and allowed(base):
            common[base] = min(exponents) if exponents[0] > 0 else max(exponents)
    rests = ([(x, as_exponent(k - common.get(x, 0))) for x, k in monomial] for monomial in polynomial)
    keys = (tuple(pair for pair in rest if pair[1] != 0) for rest in rests)
    return tuple(common.items()), dict(zip(keys, polynomial.values(), strict=True))
