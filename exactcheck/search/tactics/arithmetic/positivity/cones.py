"""Successive difference substitution: cones are cut in two until, in each, some fact has no positive coefficient.

A cone has linear facets, none negative, and one more of them than there are unknowns: at first that one is 1. In the
facets each fact is a homogeneous form. A cut compares two facets, and puts their difference for the greater.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb

from flint import fmpq_mat, fmpq_mpoly, fmpq_mpoly_ctx

from .....kernel import fmpq
from ....core import budget
from ....shared.polynomials import Ring
from .forms import Fact

_DEEPEST, _MOST_CUTS, _MOST_TERMS = 40, 120, 4000


class Stuck(Exception):
    """A cone in which the facts may well hold."""


@dataclass(frozen=True)
class Cone:
    facets: tuple[Fact, ...]
    forms: tuple[fmpq_mpoly, ...]  # of the facts


@dataclass(frozen=True)
class Cut:
    """Between weight*facets[i] < facets[j] and the rest."""

    i: int
    j: int
    weight: fmpq = fmpq(1)


@dataclass(frozen=True)
class Empty:
    """A cone in which a fact fails. If it is not strict, its form is below a negative multiple of the `excess`."""

    facets: tuple[Fact, ...]
    fact: Fact
    form: fmpq_mpoly
    excess: fmpq_mpoly
    positives: list[Fact]  # whose product the excess is


@dataclass(frozen=True)
class Halved:
    facet: Fact
    then: "Tree"
    otherwise: "Tree"


Tree = Empty | Halved


class Subdivision:
    def __init__(self, ring: Ring, facts: Sequence[Fact]) -> None:
        """The first fact is the one that guides the cuts."""
        self.ring, self.facts = ring, [*facts, Fact(ring.one, True)]
        self._cuts = 0

    def tree(self) -> Tree:
        """Raises Stuck."""
        return self._closed(self._first_cone(), 0)

    def _first_cone(self) -> Cone:
        """Its facets are linear facts, those in fewest unknowns first."""
        values = [fact.value for fact in self.facts]
        places = [place for place in range(len(self.ring.units)) if any(each.degrees()[place] > 0 for each in values)]
        monomials = [self.ring.one.monomial(0), *(self.ring.unknowns[place].monomial(0) for place in places)]
        facets, rows = list[Fact](), list[list[fmpq]]()
        for fact in sorted(self.facts, key=lambda fact: (fact.value.total_degree(), len(fact.value), not fact.strict)):
            row = [fact.value[monomial] for monomial in monomials]
            if fact.value.total_degree() <= 1 and fmpq_mat([*rows, row]).rank() > len(rows) and (rows or row[0] > 0):
                facets, rows = [*facets, fact], [*rows, row]
        degree = int(values[0].total_degree())
        if len(facets) <= len(places) or comb(degree + len(places) - 1, degree) > _MOST_TERMS:
            raise Stuck
        context = fmpq_mpoly_ctx.get(("f", len(facets)), "deglex")
        images = [sum(c * u for c, u in zip(row, context.gens(), strict=True)) for row in fmpq_mat(rows).inv().table()]

        def form(value: fmpq_mpoly) -> fmpq_mpoly:
            top = max(int(value.total_degree()), 1)
            terms = {(top - sum(k), *(k[place] for place in places)): c for k, c in value.terms()}
            budget.spend(10 * len(terms))
            return context.from_dict(terms).compose(*images)

        return Cone(tuple(facets), tuple(map(form, values)))

    def _closed(self, cone: Cone, depth: int) -> Tree:
        budget.spend(100 + len(cone.forms[0]))
        for fact, form in sorted(zip(self.facts, cone.forms, strict=True), key=lambda pair: len(pair[1])):
            if _is_negative(form) and (excess := self._excess(cone, fact, form)) is not None:
                return Empty(cone.facets, fact, form, *excess)
        self._cuts += 1
        if depth > _DEEPEST or self._cuts > _MOST_CUTS:
            raise Stuck
        halves = self._halves(cone, self._along_a_fact(cone) or self._best_cut(cone))
        first, second = (self._closed(half, depth + 1) for half, _ in halves)
        return Halved(halves[0][1], first, second)

    def _excess(self, cone: Cone, fact: Fact, form: fmpq_mpoly) -> tuple[fmpq_mpoly, list[Fact]] | None:
        """A positive part of -form, with the strict facts whose product it is. A strict fact needs none."""
        if fact.strict:
            return 0 * form, []
        for exponents in form.monoms():
            if all(facet.strict for facet, k in zip(cone.facets, exponents, strict=True) if k):
                factors = [facet for facet, k in zip(cone.facets, exponents, strict=True) for _ in range(k)]
                return form.context().term(1, exponents), factors
        for other, linear in zip(self.facts, cone.forms, strict=True):
            if form != 0 and other.strict and linear.total_degree() == 1 and _is_negative(-linear):
                power = linear ** (degree := int(form.total_degree()))
                if all(form[monomial] != 0 for monomial in power.monoms()):
                    return power, [other] * degree
        return None

    def _along_a_fact(self, cone: Cone) -> Cut | None:
        """Where a linear fact changes its sign on an edge."""
        for fact, form in zip(self.facts, cone.forms, strict=True):
            if form.total_degree() == 1:
                slopes = _at_corners(form)
                i, j = slopes.index(min(slopes)), slopes.index(max(slopes))
                if slopes[i] < 0 < slopes[j]:
                    return Cut(i, j, -slopes[i] / slopes[j]) if fact.strict else Cut(j, i, -slopes[j] / slopes[i])
        return None

    def _best_cut(self, cone: Cone) -> Cut:
        """The one that leaves the least weight in coefficients of the wrong sign."""
        form, corners = cone.forms[0], [*map(_at_corners, cone.forms)]
        if any(own > 0 and min(others) >= 0 for own, *others in zip(*corners, strict=True)):
            raise Stuck
        live = [place for place, degree in enumerate(form.degrees()) if degree > 0]
        if len(live) < 2 or _is_negative(form):
            raise Stuck
        cut = min(
            (Cut(i, j) for i, j in combinations(live, 2)),
            key=lambda cut: sum(_badness(_moved(form, *move)) for move in _moves(cut)),
        )
        return Cut(cut.j, cut.i) if cone.facets[cut.i].strict < cone.facets[cut.j].strict else cut

    def _halves(self, cone: Cone, cut: Cut) -> list[tuple[Cone, Fact]]:
        """Each with its new facet."""
        halves = []
        for (i, j, weight), strict in zip(_moves(cut), (True, False), strict=True):
            facet = Fact(cone.facets[j].value - weight * cone.facets[i].value, strict)
            facets = (*cone.facets[:j], facet, *cone.facets[j + 1 :])
            halves.append((Cone(facets, tuple(_moved(form, i, j, weight) for form in cone.forms)), facet))
        return halves


def _moves(cut: Cut) -> Iterator[tuple[int, int, fmpq]]:
    yield cut.i, cut.j, cut.weight
    yield cut.j, cut.i, 1 / cut.weight


def _moved(form: fmpq_mpoly, i: int, j: int, weight: fmpq) -> fmpq_mpoly:
    """The form in facets of which the jth has lost a multiple of the ith."""
    images = list(form.context().gens())
    images[j] += weight * images[i]
    budget.spend(20 + len(form) * (8 + int(form.total_degree())) // 4)
    return form.compose(*images)


def _is_negative(form: fmpq_mpoly) -> bool:
    return all(c < 0 for c in form.coeffs())


def _at_corners(form: fmpq_mpoly) -> list[fmpq]:
    count, degree = form.context().nvars(), max(int(form.total_degree()), 0)
    return [form[tuple(degree * (i == j) for j in range(count))] for i in range(count)]


def _badness(form: fmpq_mpoly) -> float:
    """A root of the share that positive coefficients have, so that a half which is nearly done counts for much."""
    coefficients = form.coeffs()
    return float(sum(c for c in coefficients if c > 0) / sum(map(abs, coefficients))) ** 0.25
