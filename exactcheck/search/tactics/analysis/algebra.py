"""Clearing denominators, and factoring the slack as a polynomial in its atoms."""

from contextlib import suppress
from functools import partial

from ....kernel import MINUS_ONE, ZERO, Json, Polynomial, Term, compare, fmpq, mul, subterms, to_term
from ...core.context import Context, GaveUp
from ...core.evidence import above
from ...shared.numeric import sign_on
from ...shared.polynomials import factorised
from ..arithmetic.combine import refutation
from .boxes import enclosed
from .view import View, remainders_in

_LONGEST = 80  # monomials
_GLANCE = 30_000


def denominator(view: View, polynomial: Polynomial | None = None) -> Term:
    """A positive factor that leaves the slack, or this sum, no negative power, and none that all its monomials hold."""
    monomials, factors = [dict(monomial) for monomial in polynomial or view.polynomial], []
    for base in dict.fromkeys(base for monomial in monomials for base in monomial if base.free):
        lowest = min(monomial.get(base, 0) for monomial in monomials)
        if lowest and (sign := view.region.bounds(factor := to_term({((base, -lowest),): fmpq(1)}))).nonzero:
            factors.append(factor if sign.positive else -factor)
    return mul(*factors)


def cleared(context: Context, view: View) -> Json | None:
    """Without its denominators and common factors, the inequality has fewer variables, or one enclosure shows it."""
    if len(view.polynomial) > _LONGEST or not (factor := denominator(view)).free:
        return None
    scaled = view.normal.term(factor * view.slack)
    step = {"rule": "scale", "shows": view.tidy(view.polynomial), "by": view.text(factor)}
    if len(scaled.free - remainders_in(context, view.whole)) < len(view.main):
        return context.by(view.whole, step)
    return (
        context.at(0).by(view.whole, step, partial(enclosed, context))
        if view.region.sharp_bounds(scaled).nonnegative
        else None
    )


def factored(context: Context, view: View) -> Json | None:
    """The slack is a product whose sign is plain, or it has a factor of one sign to divide by."""
    if not 1 < len(view.polynomial) <= _LONGEST:
        return None
    multiplier = denominator(view)
    factors = factorised(view.normal.polynomial(multiplier * view.slack))
    sums = [(base, k) for base, k in factors if base.op == "add"]
    if len(factors) < 3 and sum(k for _, k in sums) < 2:
        return None
    product = mul(*(base**k for base, k in factors), 1 / multiplier)
    if view.region.bounds(product).nonnegative:
        return context.by(view.whole, {"rule": "enclose", "shows": view.claim(product, ZERO)})
    signed = [base**k for base, k in sums if base.free and view.region.bounds(base**k).nonzero]
    if not signed or len(signed) == len(sums):
        return _factor_by_factor(context, view, product, factors)
    divisor = mul(*(each if view.region.bounds(each).positive else -each for each in signed))
    step = {"rule": "scale", "shows": view.claim(product, ZERO), "by": view.text(multiplier / divisor)}
    return context.by(view.whole, step)


def factored_denominator(context: Context, view: View) -> Json | None:
    """A sum below the line, whose sign no enclosure shows, is written as a product of factors whose signs one does."""
    below = (part.args[0] for part in subterms(view.written) if part.op == "pow" and part.args[1] is MINUS_ONE)
    for base in (part for each in below for part in subterms(each, lambda x: x.op == "mul") if part.op == "add"):
        if not view.region.bounds(base).nonzero and len(polynomial := view.normal.polynomial(base)) <= _LONGEST:
            multiplier = denominator(view, polynomial)
            factors = factorised(view.normal.polynomial(multiplier * base)) or [(base * multiplier, 1)]
            product = mul(*(factor**k for factor, k in factors), 1 / multiplier)
            if view.region.bounds(product).nonzero:
                return context.by(view.whole, {"rule": "substitute", "term": view.text(base), "as": view.text(product)})
    return None


def _factor_by_factor(context: Context, view: View, product: Term, factors: list[tuple[Term, int]]) -> Json | None:
    """Where a factor may be 0, nothing divides by it. Then each is shown to have the sign that it seems to have."""
    odd = [base for base, k in factors if k % 2 and base.free and not view.region.bounds(base).nonzero]
    signs = [sign_on(base, view.samples) for base in odd]
    wrong = [
        compare("<=" if view.strict else "<", sign * base, 0) for base, sign in zip(odd, signs, strict=True) if sign
    ]
    if len(odd) < 2 or len(wrong) < len(odd) or not context.depth:
        return None
    step = {"rule": "cases", "first": [*map(view.text, wrong)]}
    *cases, signed = context.search.driver.apply(view.whole, step)
    if not (last := context.by(signed, {"rule": "enclose", "shows": view.claim(product, ZERO)})):
        return None
    with suppress(GaveUp):
        proofs = [context.prove_from(case, [*view.goal.facts, case.facts[-1]]) for case in cases]
        return above(step, [*proofs, last])
    return None


def combined(context: Context, view: View) -> Json | None:
    """Where other facts tie the variables together, a short try at linear reasoning over the atoms."""
    tied = any(len(fact.free) > 1 for fact in view.goal.facts)
    if not tied or view.whole is context.root:
        return None
    return refutation(context.testing(None), view.whole, _GLANCE)


def squared_if_algebraic(context: Context, view: View) -> Json | None:
    numerator = view.normal.polynomial(denominator(view) * view.slack) if len(view.polynomial) <= _LONGEST else {}
    bases = (part for monomial in numerator for base, _ in monomial for part in subterms(base) if part.free)
    return squared(context, view) if all(part.op in ("var", "add", "mul", "pow") for part in bases) else None


def squared(context: Context, view: View) -> Json | None:
    """For a slack a - b*sqrt(s), multiply by a + b*sqrt(s)."""
    if (
        len(view.polynomial) > _LONGEST
        or not context.depth
        or any(part.op == "factorial" for part in subterms(view.slack))
    ):
        return None
    multiplier = denominator(view)
    numerator = view.normal.polynomial(multiplier * view.slack)
    roots = (
        base for each in numerator for base, k in each if fmpq(k).q == 2 and base.free and base.op not in ("var", "exp")
    )
    for root in dict.fromkeys(roots):
        conjugate = to_term({each: -c if fmpq(dict(each).get(root, 0)).q == 2 else c for each, c in numerator.items()})
        if sign := view.sign_of(conjugate):
            factor = view.text(sign * conjugate * multiplier)
            return context.at(context.depth - 1).by(
                view.whole, {"rule": "scale", "shows": view.tidy(view.polynomial), "by": factor}
            )
    return None
