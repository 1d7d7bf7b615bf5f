"""Guesses at a sum's partial sums, for induction to prove: closed forms, and the integral test for powers."""

from collections.abc import Callable, Iterator, Sequence
from math import comb
from typing import NamedTuple

from ....derived import PLAIN, canonical, normaliser_at, span
from ....kernel import (
    BINDERS,
    MINUS_ONE,
    ONE,
    TOP,
    TRUE,
    ZERO,
    End,
    Interval,
    Monomial,
    Term,
    add,
    body_at,
    call,
    choose,
    compare,
    fmpq,
    make,
    mul,
    number,
    over,
    rewrite,
    substitute,
    subterms,
    to_term,
)
from .candidates import replaced
from .occurrences import solved

_HIGHEST_DEGREE = 12


class Estimate(NamedTuple):
    """For m from `start` on, the sum up to m stands in this relation to the value."""

    start: Term
    relation: str
    value: Term


def estimates(total: Term, m: Term, simplified: Callable[[Term], Term]) -> Iterator[Estimate]:
    """`simplified` may use what is known of the variables other than m."""
    lo, body = total.args[1].args[0], body_at(total, m)
    if (value := _in_pieces(body, m, lo)) is not None:
        yield Estimate(lo - 1, "==", rewrite(simplified(value), _by_parity))
    else:
        yield from _integral_test(body, m, lo)


def product_bounds(product: Term, m: Term, others: Sequence[Term]) -> Iterator[Estimate]:
    """The product's sign, and its comparisons with 1, with the products over its range, and with the powers."""
    lo = product.args[1].args[0]
    rivals = [ONE]
    for other in others:
        if other.op == "pow" and canonical(other.args[1] - span(product.args[1])) is ZERO:
            rivals.append(other.args[0] ** (m + (1 - lo)))
        elif other.op == "prod" and other is not product and other.args[1] is product.args[1]:
            rivals.append(over(other, lo, m))
    yield from (Estimate(lo - 1, relation, ZERO) for relation in (">", ">="))
    yield from (Estimate(lo - 1, relation, rival) for rival in rivals for relation in ("<=", ">="))


def _by_parity(term: Term) -> Term:
    """A power of -1 as a conditional, on which later steps can split."""
    if term.op != "pow" or term.args[0] is not MINUS_ONE:
        return term
    return choose(compare("==", call("mod", term.args[1], number(2)), 0), ONE, MINUS_ONE)


def _at(term: Term, index: Term, value: Term) -> Term:
    return substitute(term, {index.name: value})


def _in_pieces(body: Term, i: Term, lo: Term) -> Term | None:
    """The sum up to i of a term that may change its form at one index, as relu(s - i) does."""
    parts = subterms(body, lambda part: part.op not in BINDERS)
    kink = next((part for part in parts if part.op in ("max", "min", "abs", "if") and i.name in part.free), None)
    if kink is None:
        whole = _antidifference(body, i)
        return whole and canonical(whole - _at(whole, i, lo - 1))
    if (pieces := _pieces(kink, i)) is None:
        return None
    last, *forms = pieces
    first, second = (_antidifference(replaced(body, kink, form), i) for form in forms)
    if first is None or second is None:
        return None
    last, start = canonical(call("max", last, lo - 1)), _at(first, i, lo - 1)
    return choose(
        compare("<=", i, last), canonical(first - start), canonical(_at(first - second, i, last) - start + second)
    )


def _pieces(kink: Term, i: Term) -> tuple[Term, Term, Term] | None:
    """The last index at which the term has its first form, and its two forms."""
    if kink.op == "if":
        condition, then, otherwise = kink.args
    else:
        then, otherwise, *more = (kink.args[0], -kink.args[0]) if kink.op == "abs" else kink.args
        condition = TRUE if more else compare("<=" if kink.op == "min" else ">=", then, otherwise)
    if condition.op not in ("<", "<=") or (root := solved(gap := condition.args[1] - condition.args[0], i)) is None:
        return None
    falls = canonical(_at(gap, i, root + 1)) is MINUS_ONE
    last = root if falls == (condition.op == "<=") else root - 1
    return (last, then, otherwise) if falls else (last, otherwise, then)


def _antidifference(body: Term, i: Term) -> Term | None:
    """F with F(i) - F(i - 1) = body, for a sum of powers of i times geometric sequences."""
    parts = [_of_monomial(monomial, i) for monomial in PLAIN.polynomial(body)]
    pairs = zip(PLAIN.polynomial(body).values(), parts, strict=True)
    return add(*(c * part for c, part in pairs if part)) if all(parts) else None


def _of_monomial(monomial: Monomial, i: Term) -> Term | None:
    degree = dict(monomial).get(i, 0)
    rest = to_term({tuple(factor for factor in monomial if factor[0] is not i): fmpq(1)})
    varying = [factor for factor in monomial if factor[0] is not i and i.name in factor[0].free]
    ratios = [_ratio(base, i) for base, _ in varying]
    if degree not in range(_HIGHEST_DEGREE) or not all(ratios):
        return None
    ratio = canonical(mul(*(r**k for r, (_, k) in zip(ratios, varying, strict=True) if r)))
    sums: list[Term] = []  # of i^d*rest, for each d in turn
    for d in range(int(degree) + 1):
        top = d + (ratio is ONE)
        lower = add(*(comb(top, j) * (-1) ** (top - j) * each for j, each in enumerate(sums)))
        sums.append((ratio * i**top * rest + lower) / (top if ratio is ONE else ratio - 1))
    return sums[-1]


def _ratio(atom: Term, i: Term) -> Term | None:
    """r, if the atom is a constant times r^i."""
    if atom.op not in ("exp", "pow") or any(i.name in base.free for base in atom.args[:-1]):
        return None
    slope = canonical(_at(atom.args[-1], i, i + 1) - atom.args[-1])
    return None if i.name in slope.free else make(atom.op, [*atom.args[:-1], slope])


def _integral_test(body: Term, i: Term, lo: Term) -> Iterator[Estimate]:
    """For c*i^a, which is monotone, the sum lies between two integrals."""
    positive = normaliser_at(128, {i: Interval(End(fmpq(1)), TOP)}).polynomial(body)
    if len(positive) != 1:
        return
    ((monomial, c),) = positive.items()
    a = fmpq(dict(monomial).get(i, 0))
    if a == 0 or any(base is not i and i.name in base.free for base, _ in monomial):
        return
    factor = to_term({tuple(each for each in monomial if each[0] is not i): c})
    integral = factor * (call("log", i) if a == -1 else i ** (a + 1) / (a + 1))
    start, falling = _at(integral, i, lo), (a < 0) == (c > 0)
    yield Estimate(lo, "<=" if falling else ">=", _at(body, i, lo) + integral - start)
    yield Estimate(lo, ">=" if falling else "<=", _at(integral, i, i + 1) - start)
