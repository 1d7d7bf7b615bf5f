"""Facts of algebra that are proved in variables, so that the kernel multiplies out none of the terms put in."""

from collections.abc import Callable, Sequence

from ....kernel import (
    ONE,
    ZERO,
    Term,
    Theorem,
    assume,
    compare,
    congruence,
    deny,
    identity,
    instantiate,
    limits,
    mul,
    symmetric,
)
from ...logic.linear import lifted
from ...logic.rules import as_equality, as_formula, chain, local, put_in, reflexive, rewritten, using


def in_letters(sides: Callable[..., Sequence[Term]], *values: Term) -> Theorem:
    """left ≡ right at these values, if `sides` gives (left, right, signs...) that multiply out alike in variables."""
    letters = _letters(len(values))
    left, right, *signs = sides(*letters)
    return instantiate(_identity(left, right, *signs), letters, values)


@limits.remembered
def _letters(count: int) -> list[Term]:
    return [local() for _ in range(count)]


@limits.remembered
def _identity(left: Term, right: Term, *signs: Term) -> Theorem:
    return identity(left, right, signs)


def cancelled(x: Term, y: Term, product: Theorem) -> Theorem:
    """x·y ≡ 0 gives x ≡ 0. It assumes y != 0."""
    a, b = _letters(2)
    quotient = identity(a, a * b / b, [compare("!=", b, 0)])
    return using(instantiate(rewritten(quotient, as_equality(a * b, ZERO)), [a, b], [x, y]), as_formula(product))


def reciprocal(x: Term, y: Term, product: Theorem) -> Theorem:
    """x·y ≡ n gives 1/x ≡ y/n, for a rational n other than 0."""
    return using(instantiate(_reciprocal(product.value), _letters(2), [x, y]), as_formula(product))


@limits.remembered
def _reciprocal(norm: Term) -> Theorem:
    a, b = _letters(2)
    product = as_equality(a * b, norm)
    nonzero = deny(compare("==", a, 0), put_in(assume(compare("==", a * b, norm)), as_equality(a, ZERO)))
    expanded = using(identity(a * b / a / norm, b / norm, [nonzero.term]), nonzero)
    return chain(reflexive(1 / a), symmetric(congruence(a * b / a / norm, [product])), expanded)


def horner(coefficients: Sequence[Term], t: Term) -> list[Term]:
    """The steps of Horner's scheme for t^n + c[0]·t^(n - 1) + ... + c[n - 1], from 1 to its value."""
    steps = [ONE]
    for c in coefficients:
        steps.append(steps[-1] * t + c)
    return steps


def vieta(coefficients: Sequence[Term], roots: Sequence[Term]) -> Theorem:
    """The product of n numbers is (-1)^n·c[n - 1]. It assumes that they are distinct roots of `horner`'s polynomial."""
    return instantiate(_vieta(len(roots)), _letters(2 * len(roots)), [*coefficients, *roots])


@limits.remembered
def _vieta(n: int) -> Theorem:
    letters, t = _letters(2 * n), local()
    coefficients, roots = letters[:n], letters[n:]
    left, factors = coefficients, ONE
    factored = reflexive(horner(left, t)[-1])  # the polynomial is `factors` times that of the coefficients `left`
    for y in roots:
        *quotient, remainder = horner(left, y)[1:]
        at_root = instantiate(factored, [t], [y])
        product = chain(symmetric(at_root), as_equality(at_root.term, ZERO))
        others = instantiate(reflexive(factors), [t], [y]).term
        swap = in_letters(lambda a, b: (a * b, b * a), remainder, others)
        exact = cancelled(remainder, others, chain(swap, product))
        divided = rewritten(_divided(left, t, y), exact, reflexive(rest := horner(quotient, t)[-1]))
        regrouped = in_letters(lambda a, b, c: (a * (b * c), a * b * c), factors, t - y, rest)
        factored = chain(rewritten(factored, divided, reflexive(factors)), regrouped)
        left, factors = quotient, factors * (t - y)
    at_zero = symmetric(instantiate(factored, [t], [ZERO]))
    return chain(reflexive(mul(*roots)), lifted(f"{(-1) ** n}*x", at_zero))


def _divided(coefficients: Sequence[Term], t: Term, y: Term) -> Theorem:
    """Synthetic division: p(t) ≡ (t - y)·q(t) + p(y)."""
    theorem, quotient = reflexive(ONE), ZERO
    for c, remainder in zip(coefficients, horner(coefficients, y), strict=False):
        step = in_letters(
            lambda t, y, q, r, c: (((t - y) * q + r) * t + c, (t - y) * (q * t + r) + (r * y + c)),
            *(t, y, quotient, remainder, c),
        )
        theorem = chain(congruence(theorem.term * t + c, [theorem, reflexive(c)]), step)
        quotient = quotient * t + remainder
    return theorem
