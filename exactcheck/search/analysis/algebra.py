"""Clearing denominators, and factoring the slack as a polynomial in its atoms."""

from math import lcm
from typing import TYPE_CHECKING

from flint import fmpq_mpoly_ctx

from ...kernel import ZERO, Json, Polynomial, Term, fmpq, mul, number, subterms, to_term
from .view import View

if TYPE_CHECKING:
    from .solver import Solver

_LONGEST = 80  # monomials
_GLANCE = 20_000
_HIGHEST_DEGREE = 60


def denominator(view: View) -> Term:
    """A positive factor that leaves the slack no negative power, and no power that all its monomials hold."""
    monomials, factors = [dict(monomial) for monomial in view.polynomial], []
    for base in dict.fromkeys(base for monomial in monomials for base in monomial if base.free):
        lowest = min(monomial.get(base, 0) for monomial in monomials)
        if lowest and (sign := view.region.bounds(factor := to_term({((base, -lowest),): fmpq(1)}))).nonzero:
            factors.append(factor if sign.positive else -factor)
    return mul(*factors)


def cleared(solver: "Solver", view: View, depth: int) -> Json | None:
    """Without its denominators and common factors, the inequality has fewer variables, or one enclosure shows it."""
    if len(view.polynomial) > _LONGEST or not (factor := denominator(view)).free:
        return None
    scaled = view.normal.term(factor * view.slack)
    step = {"rule": "scale", "shows": view.tidy(view.polynomial), "by": view.text(factor)}
    if len(scaled.free - solver.remainders) < len(view.main):
        return solver.by(view.whole, step, depth)
    return solver.by(view.whole, step, 0, solver.at_once) if view.region.sharp_bounds(scaled).nonnegative else None


def factored(solver: "Solver", view: View, depth: int) -> Json | None:
    """The slack is a product whose sign is plain, or it has a factor of one sign to divide by."""
    if not 1 < len(view.polynomial) <= _LONGEST:
        return None
    multiplier = denominator(view)
    factors = _factors(view.normal.polynomial(multiplier * view.slack))
    sums = [(base, k) for base, k in factors if base.op == "add"]
    if len(factors) < 3 and sum(k for _, k in sums) < 2:
        return None
    product = mul(*(base**k for base, k in factors), 1 / multiplier)
    if view.region.bounds(product).nonnegative:
        return solver.by(view.whole, {"rule": "enclose", "shows": view.claim(product, ZERO)}, 0)
    signed = [base**k for base, k in sums if base.free and view.region.bounds(base**k).nonzero]
    if not signed or len(signed) == len(sums):
        return None
    divisor = mul(*(each if view.region.bounds(each).positive else -each for each in signed))
    step = {"rule": "scale", "shows": view.claim(product, ZERO), "by": view.text(multiplier / divisor)}
    return solver.by(view.whole, step, depth)


def combined(solver: "Solver", view: View, depth: int) -> Json | None:
    """Where other facts tie the variables together, a short try at linear reasoning over the atoms."""
    tied = any(len(fact.free) > 1 for fact in view.goal.facts)
    if not tied or view.whole is solver.root:
        return None
    from ..combine import refutation

    with solver.prover.testing(None):
        return refutation(solver.prover, view.whole, _GLANCE)


def squared_if_algebraic(solver: "Solver", view: View, depth: int) -> Json | None:
    numerator = view.normal.polynomial(denominator(view) * view.slack) if len(view.polynomial) <= _LONGEST else {}
    bases = (part for monomial in numerator for base, _ in monomial for part in subterms(base) if part.free)
    return squared(solver, view, depth) if all(part.op in ("var", "add", "mul", "pow") for part in bases) else None


def squared(solver: "Solver", view: View, depth: int) -> Json | None:
    """For a slack a - b*sqrt(s), multiply by a + b*sqrt(s)."""
    if len(view.polynomial) > _LONGEST or not depth or any(part.op == "factorial" for part in subterms(view.slack)):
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
            return solver.by(
                view.whole, {"rule": "scale", "shows": view.tidy(view.polynomial), "by": factor}, depth - 1
            )
    return None


def _factors(polynomial: Polynomial) -> list[tuple[Term, int]]:
    """A constant, and the irreducible factors with their multiplicities."""
    monomials = [dict(monomial) for monomial in polynomial]
    atoms = list(dict.fromkeys(base for monomial in monomials for base in monomial))
    units = [fmpq(1, lcm(*(int(fmpq(monomial.get(x, 0)).q) for monomial in monomials))) for x in atoms]
    degrees = [
        tuple(int((each.get(x, 0) / unit).p) for x, unit in zip(atoms, units, strict=True)) for each in monomials
    ]
    if not atoms or not all(0 <= k <= _HIGHEST_DEGREE for row in degrees for k in row):
        return []
    ring = fmpq_mpoly_ctx.get(("x", len(atoms)))
    content, factors = ring.from_dict(dict(zip(degrees, polynomial.values(), strict=True))).factor()

    def monomial(row: tuple[int, ...]) -> tuple[tuple[Term, fmpq], ...]:
        return tuple((x, k * unit) for x, k, unit in zip(atoms, row, units, strict=True) if k)

    found = [(to_term({monomial(row): c for row, c in factor.to_dict().items()}), int(k)) for factor, k in factors]
    return [(number(content), 1), *found]
