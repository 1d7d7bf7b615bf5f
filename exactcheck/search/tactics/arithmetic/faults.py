"""What a point of the linear program may get wrong about products and functions."""

from collections.abc import Iterator
from itertools import combinations

from ....derived import bounds_form, meaning
from ....kernel import BINDERS, Monomial, Sort, Term, compare, fmpq
from ...core import budget
from .cell import Cell
from .problem import Known, Point, Problem, truth_at, value_at

HIGHEST_DEGREE = 60
_EXPLAINED = ("max", "min", "abs", "floor", "if")  # by their meanings, so that congruence adds nothing


def is_nonlinear(monomial: Monomial) -> bool:
    return len(monomial) > 1 or monomial[0][1] != 1


def misfits(point: Point) -> list[Monomial]:
    """The monomials whose values are not the products of their factors' values."""

    def fits(monomial: Monomial) -> bool:
        value = fmpq(1)
        for base, k in monomial:
            if not isinstance(k, int) or not 0 < k <= HIGHEST_DEGREE or ((base, 1),) not in point:
                return False
            value *= point[((base, 1),)] ** k
        return value == point[monomial]

    return [monomial for monomial in point if is_nonlinear(monomial) and not fits(monomial)]


def broken_products(problem: Problem, known: list[Known], point: Point) -> list[Known]:
    """McCormick's inequalities: bounds on a monomial, from the bounds on one factor and on the rest."""
    if not (nonlinear := [monomial for monomial in point if is_nonlinear(monomial)]):
        return []
    bounds, broken = _bounds_on_monomials(known), []
    budget.spend(len(known) + 10 * len(nonlinear))
    for left, right in (pair for monomial in nonlinear for pair in _halves(monomial)):
        for a, why_a in bounds.get(left, {}).values():
            for b, why_b in bounds.get(right, {}).values():
                budget.spend(10)
                product = problem.inequality(*a.factors, *b.factors)
                value = value_at(product.polynomial, point)
                if value < 0 or (value == 0 and product.bound.value[1] != 0):
                    broken.append((product, why_a | why_b))
    return broken


def _bounds_on_monomials(known: list[Known]) -> dict[Monomial, dict[bool, Known]]:
    """The best lower and upper bound on each."""
    bounds: dict[Monomial, dict[bool, Known]] = {}
    for each in known:
        monomials, bound = [monomial for monomial in each[0].polynomial if monomial], each[0].bound
        if len(monomials) == 1:
            sides = bounds.setdefault(monomials[0], {})
            old = sides.setdefault(bound.is_lower, each)[0].bound
            if bound.value > old.value if bound.is_lower else bound.value < old.value:
                sides[bound.is_lower] = each
    return bounds


def _halves(monomial: Monomial) -> Iterator[tuple[Monomial, Monomial]]:
    """The ways to take one factor off a monomial."""
    for i, (base, k) in enumerate(monomial[:1] if len(monomial) > 6 else monomial):
        if isinstance(k, int) and k > 1:
            yield ((base, 1),), (*monomial[:i], (base, k - 1), *monomial[i + 1 :])
        elif len(monomial) > 2 or (len(monomial) == 2 and i == 0):
            yield ((base, k),), (*monomial[:i], *monomial[i + 1 :])


def broken_congruences(problem: Problem, point: Point) -> list[Term]:
    """Equations whose meanings fail: a function has two values at one argument, or a hyperedge one value twice."""
    edges = {term.name for term, domain in problem.setting.goal.variables if domain.op == "hyperedges"}
    families: dict[str, list[Term]] = {}
    for term in problem.bits:
        if term.args and term.sort != Sort.BOOL and term.op not in (*BINDERS, *_EXPLAINED):
            families.setdefault(_function(term), []).append(term)
    pairs: list[tuple[Term, Term]] = []
    for function, terms in families.items():
        varying = {term: None for term in terms if function in edges or _varies(term)}
        pairs += [*combinations(varying, 2), *((a, b) for a in varying for b in terms if b not in varying)]
    budget.spend(100 * len(pairs))
    holds = truth_at(point, Cell())
    new = (equation for a, b in pairs if (equation := compare("==", a, b)) not in problem.bits)
    return [equation for equation in new if not holds(bounds_form(meaning(equation, problem.setting.goal.variables)))]


def _function(term: Term) -> str:
    return _function(term.args[0]) if term.op == "at" else term.name if term.op == "var" else term.op


def _varies(term: Term) -> bool:
    """Whether an argument or an index is more than a constant."""
    if term.op == "at":
        return bool(term.args[1].free) or _varies(term.args[0])
    return term.op != "var" and bool(term.args[1].free if term.op == "pow" else term.free)
