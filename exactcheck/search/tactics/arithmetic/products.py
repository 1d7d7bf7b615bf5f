"""Contradictions among polynomial facts: sums of their products, with constant multipliers or with sums of squares."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice

from flint import fmpq_mpoly

from ....derived import PLAIN
from ....kernel import Term, combination, fmpq, number
from ...core import budget
from .proofs import Summand, Why
from .simplex import Bound, Simplex
from .system import Derived, System, square_of

Product = tuple[tuple[Derived, ...], fmpq_mpoly]  # some facts, and the product of their values
Combination = list[tuple[fmpq, tuple[Derived, ...]]]
Exponents = tuple[int, ...]
_AT_ONCE = 6  # products added to the linear program in one round


def degrees(system: System) -> list[int]:
    """Those of the facts, in order."""
    return sorted({int(each.value.total_degree()) for each in (*system.inequalities, *system.equations)}) or [0]


def products(system: System, facts: Sequence[Derived], most_degree: int, repeats: bool = True) -> Iterator[Product]:
    """The products of the facts up to a degree, those with fewer factors first. The first is the empty one."""
    level: list[tuple[int, Product]] = [(0, ((), system.ring.one))]
    costs = [max(int(fact.value.total_degree()), 1) for fact in facts]
    yield level[0][1]
    while level:
        previous, level = level, []
        for start, (factors, value) in previous:
            room = most_degree - max(int(value.total_degree()), len(factors))
            for place in (place for place in range(start, len(facts)) if costs[place] <= room):
                budget.spend(5 + len(value) * len(facts[place].value) // 4)
                level.append((place + (not repeats), ((*factors, facts[place]), value * facts[place].value)))
                yield level[-1][1]


def with_constants(system: System, most_degree: int, most: int) -> Combination | None:
    """A linear program over the monomials. It takes up a product only once its point makes that negative."""
    if absurd := [each for each in system.inequalities if each.value.is_constant()]:
        return [(fmpq(1), (absurd[0],))]
    simplex = Simplex[Exponents]()
    waiting = []
    taken: list[tuple[Bound, tuple[Derived, ...]]] = []
    for factors, value in _candidates(system, most_degree, most):
        form = system.remainder(value).to_dict()
        budget.spend(10 + 3 * len(form))
        constant, strict = form.pop((0,) * len(system.ring.units), fmpq(0)), all(each.strict for each in factors)
        if form:
            waiting.append((form, constant, strict, factors))
        elif constant < 0 or (constant == 0 and strict):
            return [(fmpq(1), factors)]
    while (farkas := simplex.conflict(taken)) is None:
        point, broken = simplex.point(), []
        for form, constant, strict, factors in waiting:
            budget.spend(1 + len(form) // 2)
            value = sum((c * point[monomial] for monomial, c in form.items() if monomial in point), constant)
            if value < 0 or (strict and value == 0):
                broken.append((simplex.bound(form, -constant, strict), factors))
                if len(broken) >= _AT_ONCE and len(factors) > 1:
                    break
        if not broken:
            return None
        taken += broken
    return farkas


def _candidates(system: System, most_degree: int, most: int) -> list[Product]:
    """So many products of the facts, and so many of a square with such a product."""
    plain, squares = list(islice(products(system, system.inequalities, most_degree), most)), _squares(system)
    low = ((factors, value) for factors, value in plain if value.total_degree() + 2 <= most_degree)
    squared = (((*factors, square), value * square.value) for factors, value in low for square in squares)
    return sorted([*plain[1:], *islice(squared, most // 2)], key=lambda product: len(product[0]))


def _squares(system: System) -> list[Derived]:
    """Squares that may help: those of the unknowns, and those that complete the square in a quadratic fact."""
    ring = system.ring
    roots = [ring.unknowns[place] for place in unknowns_in(system, least_degree=2)]
    for fact in system.inequalities:
        rest = -fact.value if fact.value.total_degree() == 2 else 0 * fact.value
        for place in range(len(ring.units)):
            slope = rest.derivative(place)
            if (curvature := slope.derivative(place)) != 0 and (curvature := curvature.leading_coefficient()) > 0:
                roots.append(slope / curvature)
                rest -= slope**2 / (2 * curvature)
    return [square_of(root) for root in {str(root): root for root in roots}.values()]


def unknowns_in(system: System, least_degree: int = 1) -> list[int]:
    degrees = [each.value.degrees() for each in (*system.inequalities, *system.equations)]
    return [place for place, column in enumerate(zip(*degrees, strict=True)) if max(column) >= least_degree]


def summands(system: System, found: Combination) -> tuple[Why, tuple[Summand, ...]] | None:
    """The combination in the goal's own terms, with the multiples of equations that it takes."""
    ring, why, parts = system.ring, 0, []
    multiples: dict[Term, fmpq_mpoly] = {}
    for coefficient, factors in found:
        product = system.reduced(reduce(Derived.times, factors, square_of(ring.one)))
        root = number(1) if product.root is None else ring.term(product.root)
        parts.append(Summand(number(coefficient) * root**2, product.factors))
        why |= product.why
        for equation, multiple in product.multiples.items():
            multiples[equation] = multiples.get(equation, 0) + coefficient * multiple
    for equation, multiple in multiples.items():
        if multiple != 0:
            parts.append(Summand(ring.term(multiple), (equation,)))
            why |= system.premises[equation]
    return (why, tuple(parts)) if all(k == 1 for _, k in ring.units) or _is_constant(parts) else None


def _is_constant(parts: list[Summand]) -> bool:
    """Whether the kernel's arithmetic agrees. It may not, where a root of a sum meets its reciprocal."""

    def value(part: Summand) -> Iterator[Term]:
        yield part.multiplier
        yield from (factor.args[1] - factor.args[0] for factor in part.factors)

    return not any(combination((1, PLAIN.product(map(PLAIN.polynomial, value(part)))) for part in parts))
