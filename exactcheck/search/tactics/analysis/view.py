"""An inequality with its samples: what the tactics look at."""

from collections.abc import Callable, Container, Iterator
from functools import cached_property, partial, wraps
from typing import Any

from ....derived import Goal, pruned, unroll
from ....kernel import (
    POSITIVE,
    ZERO,
    Evaluator,
    Interval,
    Json,
    Sort,
    Term,
    compare,
    fmpq,
    interval,
    precision,
    substitute,
    subterms,
)
from ...core.context import Context, Tactic
from ...core.evidence import unused_name
from ...shared.numeric import Sample, boundary, sign_at, sign_on, value_at
from .inequality import End, Inequality, is_bound, is_natural_power, is_scalar, slope_of, variables_of

_CANCELLED = 10  # times the slack
_FEW = 3  # variables, in which boxes may be unbounded
_STEPS = 100  # halvings to find the bottom of a dip


class View(Inequality):
    """`remainders` names the variables that stand for small errors. If one other is left, it is the `line`."""

    def __init__(self, goal: Goal, fact: Term, remainders: Container[str], flipped: bool = False) -> None:
        super().__init__(goal, fact, flipped)
        self.reduced = len(self.variables) > 1 and frozenset() < self.slack.free < self.written.free
        if self.reduced:  # a variable cancels
            self.variables, self.written = [x for x in self.variables if x.name in self.slack.free], self.slack
        self.forms: dict[Term, list[Any]] = {}  # what `slopes` has worked out, for each variable
        self.main = [x for x in self.variables if x.name not in remainders] or self.variables
        tied = len(self.main) == 1 and any(end.at.free for ends in self.all_ends(self.main[0]) for end in ends)
        self.line = self.main[0] if len(self.main) == 1 and not tied else None

    @cached_property
    def samples(self) -> list[Sample]:
        if self.line is None:
            return self.scattered(variables_of(self.whole))
        return self.along(self.line, [x for x in self.variables if x is not self.line], self.line.sort == Sort.INT)

    def estimate(self, term: Term) -> Interval:
        bounds = super().estimate(term)
        if bounds.nonnegative or bounds.nonpositive or not term.free or not (sign := sign_on(term, self.samples)):
            return bounds
        return POSITIVE if sign > 0 else -POSITIVE

    def sign_of(self, term: Term) -> int:
        """The sign that the term seems to have throughout, or 0."""
        if (bounds := self.region.bounds(term)).nonzero:
            return 1 if bounds.positive else -1
        first = sign_at(term, self.samples[0]) if self.samples else 0
        return first if all(sign_at(term, sample) == first for sample in self.samples) else 0

    @cached_property
    def signs(self) -> list[int]:
        return [sign_at(self.written, sample) for sample in self.samples]

    @cached_property
    def plausible(self) -> bool:
        """Whether the samples agree with the inequality. A slack that may be 0 at all of them is not positive."""
        signs = []
        for sample in self.samples:
            signs.append(sign_at(self.written, sample))
            if signs[-1] < 0 or (self.strict and not signs[-1] and value_at(self.written, sample, 0).nonpositive):
                return False
        return any(signs) or not (self.strict and signs)

    @cached_property
    def hard_ends(self) -> list[End]:
        """The ends of the line that boxes cannot reach: infinite ones, and those where the slack is 0 or singular."""
        x = self.line
        return [end for end in self.ends(x) if self._is_hard(x, end)] if x and len(self.samples) > 2 else []

    @cached_property
    def suits_boxes(self) -> bool:
        """Whether the slack stays clear of 0 on the region's boundary."""
        if self.line is not None:
            return not self.hard_ends
        if len(self.variables) > _FEW and not all(self.region.bounds(x).bounded for x in self.variables):
            return False
        return all(_is_clear(value_at(self.written, sample, 0)) for sample in self.samples)

    @cached_property
    def cancels(self) -> bool:
        """Whether on a thousandth of the line, one enclosure is much wider than the least slack."""
        x, samples = self.line, self.samples
        if x is None or x.sort == Sort.INT or not samples:
            return False
        slack, least = min(
            ((value_at(self.written, each, 0).lo.at, each) for each in samples), key=lambda pair: pair[0]
        )
        reach = (samples[-1][x] - samples[0][x]) / 2000
        near = self.region.box[x] & (interval(least[x] - reach) | interval(least[x] + reach))
        with precision(self.region.bits):
            return bool(Evaluator({**least, x: near}).bounds(self.written).lo.at < -_CANCELLED * slack)

    def _is_hard(self, x: Term, end: End) -> bool:
        if end.infinite or x.sort == Sort.INT:
            return end.infinite
        others = {y: at for y, at in self.samples[0].items() if y is not x}
        terms = (substitute(term, {x.name: end.at}) for term in (self.written, *self.singular_where_zero(x)))
        return any(not value_at(term, others, 1).nonzero for term in terms)

    def singular_where_zero(self, x: Term) -> list[Term]:
        """The arguments of the logarithms, roots and reciprocals, and the exponents of 0."""
        parts = (part for part in subterms(self.written) if part.op in ("log", "log2", "pow", "Phi_inv"))
        arguments = (
            part.args[-1 if self.normal.term(part.args[0]) is ZERO else 0]
            for part in parts
            if not is_natural_power(part)
        )
        bases = map(self.normal.term, arguments)
        return [base for base in bases if x.name in base.free]

    @cached_property
    def dips(self) -> list[fmpq]:
        """Where the slack has its inner minima along the line, as far as the samples show."""
        x = self.line
        if x is None or len(self.variables) > 1 or (slope := slope_of(self.slack, x)) is None:
            return []
        signs = [(sample[x], sign) for sample in self.samples if (sign := sign_at(slope, sample))]
        turns = [(a, b) for (a, before), (b, after) in zip(signs, signs[1:], strict=False) if before < 0 < after]

        def falling(at: fmpq) -> bool:
            return sign_at(slope, {x: at}, 2) < 0

        return [boundary(falling, a, b, _STEPS, x.sort == Sort.INT)[1] for a, b in turns[:12]]


def _is_clear(slack: Interval) -> bool:
    return bool(slack.lo.at > fmpq(1, 10**7))


def views_of(context: Context, goal: Goal) -> Iterator[View]:
    """The goal as the denial of each of its inequalities, the likeliest first."""
    facts = [fact for fact in pruned(goal).facts if fact.op in ("<", "<=", "==") and fact.free and is_scalar(fact)]
    for fact in sorted(facts, key=lambda fact: min(fact.depth, 5))[::-1]:
        if len(fact.free) > 1 or {side.op for side in fact.args if side.free} != {"var"}:
            for flipped in (False, True) if fact.op == "==" else (False,):
                view = partial(View, goal, fact, remainders_in(context, goal), flipped)
                yield context.cached((View, goal, fact, flipped), view)


def likeliest_view(context: Context, goal: Goal) -> View | None:
    """The first that the samples agree with."""

    def choose() -> View | None:
        views = list(views_of(context, goal))
        is_plain = views and max(pruned(goal).facts, key=lambda fact: fact.depth).op not in ("or", "if")
        views = [view for view in views if is_plain or not is_bound(compare("<", view.greater, view.smaller))]
        return next((v for v in views if (v.samples or (is_plain and v is views[0])) and v.plausible), None)

    return context.cached((View, goal, context.round, context.depth), choose)


def viewed(method: Callable[[Context, View], Json | None]) -> Tactic:
    """The tactic that puts a goal's likeliest inequality to the method, which may find it implausible after all."""

    @wraps(method)
    def tactic(context: Context, goal: Goal) -> Json | None:
        view = likeliest_view(context, goal)
        return method(context, view) if view and view.plausible else None

    return tactic


def is_own(context: Context, view: View) -> bool:
    """Whether this is an inequality of the root goal, so that a point where it fails may be a counterexample."""
    comparisons = (part for part in subterms(context.root.formula) if part.op in ("<", "<=", "=="))
    slacks = context.cached((is_own, context.root), lambda: {unroll(c.args[0] - c.args[1]) for c in comparisons})
    return view.written in slacks


def new_name(context: Context, goal: Goal, stem: str) -> str:
    """The stem "r" makes a remainder."""
    return unused_name(stem, goal.scope | context.root.scope)


def remainders_in(context: Context, goal: Goal) -> set[str]:
    return {name for name in goal.scope.keys() - context.root.scope.keys() if name.startswith("r")}
