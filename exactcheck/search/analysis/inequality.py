"""A goal seen as one inequality, slack >= 0 or slack > 0, on intervals of its variables."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from ...derived import Goal, Normaliser, Region, pruned, region_of, show, unroll
from ...kernel import (
    INFINITY,
    MINUS_INFINITY,
    REALS,
    Exponent,
    Interval,
    Monomial,
    NotSmooth,
    Polynomial,
    Sort,
    Term,
    compare,
    differentiate,
    fmpq,
    negate,
    number,
    real_twin,
    reals,
    substitute,
    subterms,
    to_term,
)
from . import is_scalar


@dataclass(frozen=True)
class End:
    """One end of a variable's interval."""

    at: Term
    open: bool
    upper: bool

    @property
    def infinite(self) -> bool:
        return self.at in (INFINITY, MINUS_INFINITY)


def variables_of(goal: Goal) -> list[Term]:
    free = goal.formula.free
    return [term for term, _ in goal.variables if term.name in free and not term.rank]


def size_of(term: Term) -> int:
    return sum(1 for _ in subterms(term))


def is_natural_power(term: Term) -> bool:
    return term.op == "pow" and term.args[1].op == "number" and term.args[1].sort == Sort.INT and term.args[1].data > 0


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


class Space:
    """Where a goal's facts put its variables."""

    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self.region: Region = region_of(goal)
        self.normal = Normaliser(self.region.bounds)  # leaves sums unfactored, which reads better
        self._ends: dict[Term, tuple[list[End], list[End]]] = {}

    def all_ends(self, x: Term) -> tuple[list[End], list[End]]:
        """The lower and the upper bounds on x that single facts give."""
        if x not in self._ends:
            ends = [end for fact in self.goal.facts if x.name in fact.free for end in self._bounds(fact, x)]
            ends = self._box_ends(x) + [end for end in ends if self.concerns(end.at)]
            self._ends[x] = [end for end in ends if not end.upper], [end for end in ends if end.upper]
        return self._ends[x]

    def concerns(self, bound: Term) -> bool:
        return True

    def _box_ends(self, x: Term) -> list[End]:
        span = self.region.box.get(x, REALS)
        return [End(number(end.at), end.open, end is span.hi) for end in (span.lo, span.hi) if isinstance(end.at, fmpq)]

    def _bounds(self, fact: Term, x: Term) -> list[End]:
        if fact.op not in ("<", "<=", "==") or fact.depth > 8:
            return []
        line = solve_linear(self.normal.polynomial(fact.args[0] - fact.args[1]), x)
        if line is None or not (sign := self.region.products.region.bounds(line[0])).nonzero:
            return []
        at = self.normal.term(-line[1] / line[0])
        at = next((side for side in fact.args if x in fact.args and x.name not in side.free), at)
        return [End(at, fact.op == "<", upper) for upper in ((False, True) if fact.op == "==" else (sign.positive,))]

    def ends(self, x: Term) -> tuple[End, End]:
        """The tightest bounds. Of two that cannot be compared, the later."""
        lower, upper = self.all_ends(x)
        return self._tightest(x, lower, End(MINUS_INFINITY, True, False)), self._tightest(
            x, upper, End(INFINITY, True, True)
        )

    def estimate(self, term: Term) -> Interval:
        """Bounds that guide a choice, and need not be right."""
        return self.region.sharp_bounds(term)

    def _tightest(self, x: Term, ends: list[End], best: End) -> End:
        for end in ends:
            if not best.infinite:
                gain = self.estimate((best.at - end.at) * (1 if end.upper else -1))
                if gain.negative or (gain.nonpositive and (best.open or not end.open or not gain.nonnegative)):
                    continue
            best = end
        return best


class Inequality(Space):
    """The denial of one fact, which is to be shown from the others."""

    def __init__(self, goal: Goal, fact: Term, flipped: bool = False) -> None:
        super().__init__(replace(goal, facts=tuple(filter(is_scalar, pruned(goal).without(fact).facts))))
        self.whole, self.strict = goal, fact.op != "<"
        self.greater, self.smaller = fact.args[::-1] if flipped else fact.args
        self.written = unroll(self.greater - self.smaller)
        self.variables = [term for term, _ in goal.variables if term.name in fact.free]

    def concerns(self, bound: Term) -> bool:
        """A bound in variables that the inequality does not hold is of no use beyond the box."""
        return not bound.free or not bound.free.isdisjoint(x.name for x in self.variables)

    @cached_property
    def polynomial(self) -> Polynomial:
        return self.normal.polynomial(self.written)

    @cached_property
    def slack(self) -> Term:
        return to_term(self.polynomial)

    def text(self, term: Term) -> str:
        return show(term, self.whole.scope)

    def claim(self, greater: Term, smaller: Term) -> str:
        return self.text(negate(compare("<=" if self.strict else "<", greater, smaller)))

    def tidy(self, polynomial: Polynomial) -> str:
        """The inequality with this slack, and no minus sign in front of a monomial."""
        greater = {each: c for each, c in polynomial.items() if c > 0}
        return self.claim(to_term(greater), to_term({each: -c for each, c in polynomial.items() if c < 0}))

    def texts(self) -> list[str]:
        """As written and in normal form, the shorter first."""
        return sorted(dict.fromkeys([self.claim(self.greater, self.smaller), self.tidy(self.polynomial)]), key=len)


def slope_of(term: Term, x: Term) -> Term | None:
    """The derivative, as a term in x itself even if that is an integer."""
    twin = real_twin(x)
    try:
        return substitute(differentiate(substitute(term, {x.name: twin}), twin)[0], {x.name: x})
    except NotSmooth:
        return None


def interval_between(lo: End, hi: End) -> Term:
    return reals(lo.at, hi.at, lo.open, hi.open)
