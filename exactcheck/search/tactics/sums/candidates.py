"""Comparisons of terms at one index, which would be useful when added up over a range."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, permutations
from typing import NamedTuple

from ....derived import PLAIN, canonical, span
from ....kernel import BINDERS, ZERO, Monomial, Polynomial, Sort, Term, add, call, fmpq, rewrite, subterms, to_term
from .occurrences import varying_part

Summands = Mapping[Term, Term]  # for the canonical form of each sum over the range, its term at the index
Pair = tuple[Term, Term]
_MOST_VARIANTS = 8
_MOST_PAIRED = 6


class Suggestion(NamedTuple):
    """The two sides of a comparison of sums, at one index. What is not a sum is shared out in three ways."""

    with_multiples: Pair  # of the size
    bare: Pair
    with_rest: Pair  # an even share of all of it


def from_comparisons(comparisons: Sequence[Term], summands: Summands, indices: Term) -> Iterator[Suggestion]:
    """For a comparison that is linear in the sums, the same between their terms."""
    size = varying_part(span(indices))
    for comparison in comparisons:
        for difference in islice(variants(comparison.args[0] - comparison.args[1], size), _MOST_VARIANTS):
            polynomial = PLAIN.polynomial(difference)
            if any(base in summands for monomial in polynomial for base, _ in monomial):
                for form in filter(None, (polynomial, _cleared(polynomial, size))):
                    yield _termwise(form, summands, indices)


def variants(term: Term, size: Term = ZERO) -> Iterator[Term]:
    """The term with one branch in place of each abs, max, min, floor and `if` that has a sum or the size in it."""
    outer = subterms(term, lambda part: part.op not in (*BINDERS, "var", "at") and part.sort != Sort.BOOL)
    kinks = (part for part in outer if part.op in ("abs", "max", "min", "if", "floor"))
    kink = next((part for part in kinks if part.height or part.free & size.free), None)
    if kink is None:
        yield term
        return
    for branch in (kink.args[0], -kink.args[0]) if kink.op == "abs" else kink.args[kink.op == "if" :]:
        yield from variants(replaced(term, kink, branch), size)


def replaced(term: Term, old: Term, new: Term) -> Term:
    return rewrite(term, lambda part: new if part is old else part)


def _cleared(polynomial: Polynomial, size: Term) -> Polynomial | None:
    """The size times a polynomial that divides by it."""
    inverse = canonical(1 / size)
    if not any(base is inverse for monomial in polynomial for base, _ in monomial):
        return None
    times = (_without(m, inverse) or to_term({m: fmpq(1)}) * size for m in polynomial)
    return PLAIN.polynomial(add(*(c * term for c, term in zip(polynomial.values(), times, strict=True))))


def _without(monomial: Monomial, factor: Term) -> Term | None:
    """The monomial divided by a factor, if that is a monomial which divides it."""
    powers, divisor = dict(monomial), PLAIN.polynomial(factor)
    if len(divisor) != 1 or any(powers.get(base, 0) < k for base, k in next(iter(divisor))):
        return None
    ((lowered, coefficient),) = divisor.items()
    return to_term({tuple((base, j) for base, k in monomial if (j := k - dict(lowered).get(base, 0))): 1 / coefficient})


def _termwise(polynomial: Polynomial, summands: Summands, indices: Term) -> Suggestion:
    terms, multiples, others, scale = [], [], [], fmpq(1)
    for monomial, c in polynomial.items():
        if total := next((base for base, _ in monomial if base in summands), None):
            terms.append((c, (_without(monomial, total) or ZERO) * summands[total]))
            scale = abs(c)
        elif (share := _without(monomial, varying_part(span(indices)))) is not None:
            multiples.append((c, share))
        else:
            others.append((c, to_term({monomial: fmpq(1)}) / span(indices)))

    def side(parts: list[tuple[fmpq, Term]], sign: int) -> Term:
        return add(*(abs(c) / scale * term for c, term in parts if sign * c > 0))

    ways = ([*terms, *multiples], terms, [*terms, *multiples, *others])
    return Suggestion(*((side(parts, 1), side(parts, -1)) for parts in ways))


def from_pairs(terms: Sequence[Term]) -> Iterator[Pair]:
    for first, second in combinations(terms[:_MOST_PAIRED], 2):
        yield from ((first, second), (-first, second))


def from_products(terms: Sequence[Term], bounds: Sequence[Pair]) -> Iterator[Pair]:
    """Where a term is a product with a bounded factor, the product with the bound in that factor's place."""
    for term in terms:
        for monomial in PLAIN.polynomial(term):
            for factor, bound in bounds:
                plain = canonical(factor.args[0] if factor.op == "abs" else factor)
                if (rest := _without(monomial, plain)) is not None and rest.free:
                    whole = to_term({monomial: fmpq(1)})
                    yield whole, bound * rest
                    if any(canonical(other) is canonical(call("abs", rest)) for other in terms):
                        yield from ((sign * whole, bound * call("abs", rest)) for sign in (1, -1))


def squares(summands: Summands, index: Term, indices: Term) -> Iterator[Term]:
    """Cauchy-Schwarz: with B the sum of g^2 and C that of f*g, the square of B*f - C*g. g may be 1."""
    totals = {canonical(term): total for total, term in summands.items()} | {canonical(index**0): span(indices)}
    roots = [root for term in totals if (root := _root(term)) is not None]
    for f, g in combinations(roots, 2):
        if (mixed := totals.get(canonical(f * g))) is not None:
            yield (totals[canonical(g * g)] * f - mixed * g) ** 2


def _root(term: Term) -> Term | None:
    polynomial = PLAIN.polynomial(term)
    if list(polynomial.values()) != [1] or any(k % 2 for monomial in polynomial for _, k in monomial if k == int(k)):
        return None
    return to_term({tuple((base, int(k) // 2) for base, k in monomial): fmpq(1) for monomial in polynomial})


def in_proportion(suggestions: Sequence[Suggestion]) -> Iterator[Pair]:
    """Where one comparison's share is a multiple of another's, their terms in that proportion."""
    parts = [(each.bare[0] - each.bare[1], each.with_rest[0] - each.with_rest[1]) for each in suggestions]
    shares = dict.fromkeys((terms, canonical(whole - terms)) for terms, whole in parts)
    for (first, share), (second, other) in permutations(shares, 2):
        for monomial, c in PLAIN.polynomial(share).items() if share.op != "add" and other is not ZERO else ():
            if (ratio := _without(monomial, other)) is not None and ratio.free:
                yield first, c * ratio * second
