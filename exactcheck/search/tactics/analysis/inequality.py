"""A goal seen as one inequality, slack >= 0 or slack > 0, on intervals of its variables."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from ....derived import Goal, Normaliser, Region, pruned, real_twin, region_of, show, unroll
from ....kernel import (
    INFINITY,
    MINUS_INFINITY,
    REALS,
    Interval,
    NotSmooth,
    Polynomial,
    Sort,
    Term,
    compare,
    differentiate,
    fmpq,
    negate,
    number,
    reals,
    substitute,
    subterms,
    to_term,
)
from ...shared.numeric import Sample, value_at
from ...shared.polynomials import solve_linear
from ...shared.sampling import ladder, scattered

TRANSCENDENTAL = ("exp", "log", "log2", "Phi", "atan", "sin", "cos")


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

    def span_at(self, x: Term, sample: Sample) -> Interval:
        """The interval of x, given the values of some other variables."""
        span, names = self.region.box.get(x, REALS), {term.name for term in sample}
        for end in (end for ends in self.all_ends(x) for end in ends if end.at.free and end.at.free <= names):
            value = value_at(end.at, sample, 0)
            edge = value.hi._replace(open=end.open) if end.upper else value.lo._replace(open=end.open)
            span &= Interval(REALS.lo, edge) if end.upper else Interval(edge, REALS.hi)
        return span.integers() if x.sort == Sort.INT else span

    def along(self, x: Term, others: list[Term], whole: bool) -> list[Sample]:
        """Samples in the order of x, with the other variables, which have narrow intervals, at their ends by turns."""
        corners = [ladder(self.span_at(other, {}), other.sort == Sort.INT) for other in others]
        rng = Random(0)
        return [
            {
                x: point,
                **{other: values[rng.choice((0, -1))] for other, values in zip(others, corners, strict=True) if values},
            }
            for point in ladder(self.span_at(x, {}), whole)
            for _ in range(2 if others else 1)
        ]

    def scattered(self, variables: list[Term], count: int = 50) -> list[Sample]:
        return scattered(variables, self.span_at, self.goal.formula, count)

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
        """A rational bound in variables that the inequality does not hold is of no use beyond the box."""
        return not bound.free or not is_rational(bound) or not bound.free.isdisjoint(x.name for x in self.variables)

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


def is_bound(fact: Term) -> bool:
    return (
        fact.op in ("<", "<=", "==")
        and fact.depth <= 4
        and all(
            part.op in ("var", "number", "add", "mul") or not part.free for side in fact.args for part in subterms(side)
        )
    )


def is_scalar(fact: Term) -> bool:
    """Whether the fact holds no vector variable, and no comprehension of unknown size."""
    return not unroll(fact).height and not any(part.op == "var" and part.rank for part in subterms(fact))


def is_rational(term: Term) -> bool:
    """Whether no variable stands under a root, a real exponent or a transcendental function."""
    parts = (part for part in subterms(term) if part.free)
    return not any(part.op in TRANSCENDENTAL or (part.op == "pow" and not part.args[1].is_whole) for part in parts)
