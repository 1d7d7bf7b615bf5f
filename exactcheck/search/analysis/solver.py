"""The order in which the tactics are tried, with a budget of goals and a depth that grows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count

from ...derived import Goal, bits_for, pruned, unroll
from ...kernel import Json, LimitExceeded, Term, limits, subterms
from ..prover import Prover, Stuck, above, describe, written
from . import (
    algebra,
    boxes,
    branches,
    bumps,
    changes,
    contacts,
    ends,
    estimates,
    expansions,
    is_scalar,
    periods,
    slopes,
)
from .inequality import size_of
from .view import View
from .witnesses import look_around

ENCLOSE: Json = {"rule": "enclose"}
_DEPTHS = (3, 5, 12)  # derivatives on one branch, in each round. Later rounds also try more of everything
_LONG = 12  # monomials
_LONG_END = 1000  # bits
_GOALS = 200  # in each round
_WORK = (2_400_000, 900_000, 600_000)  # in each round, for a short formula: a stop for goals that are long work
_SHORT = 150  # subterms

Tactic = Callable[["Solver", View, int], Json | None]
_TACTICS: Sequence[Tactic] = (
    # Shapes that the rest cannot handle
    bumps.centred_cover,
    periods.by_one_turn,
    boxes.over_kinks,
    branches.at_kink,
    # Quick finishes, and what makes the problem plainly smaller
    algebra.cleared,
    algebra.factored,
    slopes.at_first_sight,
    periods.by_residues,
    estimates.of_binomial,
    boxes.few_boxes,
    branches.at_singular_end,
    contacts.at_contact,
    changes.to_fewer_variables,
    algebra.combined,
    algebra.squared_if_algebraic,
    slopes.in_logs,
    expansions.from_settled,
    expansions.of_shifts,
    expansions.of_compounding,
    # Slopes, on the whole region and then on parts
    slopes.in_one_step,
    ends.enclosed_end,
    estimates.of_special_function,
    changes.to_quantile,
    slopes.throughout,
    algebra.squared,
    ends.near_ends,
    contacts.at_ridge,
    branches.between_ends,
    # Last resorts
    changes.to_ratio,
    boxes.many_boxes,
)


class _Exhausted(Exception):
    pass


class Solver:
    """The search for one goal, its `root`. A tactic returns a proof or None, and calls back for its subgoals."""

    def __init__(self, prover: Prover) -> None:
        self.prover, self.goals = prover, _GOALS
        self.remainders: set[str] = set()  # the names of the variables that stand for small errors
        self.root, self.round = Goal(), 0
        self._slacks: set[Term] = set()
        self.open: Goal | None = None  # the first part of the root's own region that was left open
        self._enclosed: dict[Goal, bool] = {}
        self._proofs: dict[Goal, Json] = {}
        self._failures: dict[Goal, tuple[int, int]] = {}  # the greatest depths that were tried
        self._views: dict[tuple[Goal, Term, bool], View] = {}

    def settle(self, goal: Goal) -> Json | None:
        self.root, comparisons = goal, (part for part in subterms(goal.formula) if part.op in ("<", "<=", "=="))
        self._slacks = {unroll(part.args[0] - part.args[1]) for part in comparisons}
        if proof := self._within(_WORK[0], lambda: self._as_argument(goal) or self._quickly(goal)):
            return proof
        for self.round, depth in enumerate(_DEPTHS):
            if self.round < 2 and look_around(self.prover, goal, far=self.round == 1):
                return None
            self.open, work = None, _WORK[self.round] * (1 + size_of(unroll(goal.formula)) // _SHORT)
            if proof := self._within(work, partial(self.solve, goal, depth)):
                return proof
        raise Stuck(f"no enclosure, slope or expansion decides the region where {describe(pruned(self.open or goal))}")

    def glance(self, goal: Goal) -> Json | None:
        """A short try at the one inequality on numbers, in a goal that has other kinds of fact."""
        view = next(self.views(goal), None)
        if view is None or not view.samples or not view.plausible:
            return None
        return self._within(_WORK[0] // 8, partial(self._by_view, view, _DEPTHS[0]))

    def _within(self, work: int, search: Callable[[], Json | None]) -> Json | None:
        self.goals = _GOALS
        with limits.budget(work), suppress(LimitExceeded, _Exhausted):
            return search()
        return None

    def solve(self, goal: Goal, depth: int) -> Json | None:
        if goal not in self._proofs and self._failures.get(goal, (0, -1)) < (self.round, depth):
            self.goals -= 1
            if self.goals < 0:
                raise _Exhausted
            self._failures[goal] = self.round, depth
            if proof := self._quickly(goal) or (goal.formula.free and self._by_tactics(goal, depth)):
                self._proofs[goal] = proof
            elif self.open is None and any(map(self.owns, self.views(goal))):
                self.open = goal
        return self._proofs.get(goal)

    def at_once(self, goal: Goal) -> Json | None:
        step = ENCLOSE if goal.formula.free else {"rule": "evaluate"}
        if goal not in self._enclosed:
            self._enclosed[goal] = self.prover.subgoals(goal, step) is not None
        return step if self._enclosed[goal] else None

    def _quickly(self, goal: Goal) -> Json | None:
        """One enclosure, unless that would be long work in vain."""
        view = next(self.views(goal), None)
        vain = view and expansions.are_needed(view) and not view.region.bounds(view.written).nonnegative
        return None if vain and not self.round else self.at_once(goal)

    def _as_argument(self, goal: Goal) -> Json | None:
        """A reader learns more from "increasing, and true at 41" than from one enclosure on an infinite interval."""
        view = next(self.views(goal), None)
        if view is None or view.line is None or len(view.polynomial) > _LONG:
            return None
        if bits_for(goal.formula) > _LONG_END and (proof := self._quickly(goal)):  # which spares repeating that end
            return proof
        return slopes.at_first_sight(self, view, 1) or slopes.at_second_sight(self, view)

    def _by_tactics(self, goal: Goal, depth: int) -> Json | None:
        if formula := branches.side_of_gap(goal.facts, simple=True):
            return self.split(goal, formula, depth)
        if step := changes.elimination(goal):
            return self.by(goal, step, depth)
        views = list(self.views(goal))
        is_plain = max(pruned(goal).facts, key=lambda fact: fact.depth).op not in ("or", "if")
        plausible = next((v for v in views if (v.samples or (is_plain and v is views[0])) and v.plausible), None)
        if plausible is None:
            return branches.of_logic(self, goal, views, depth)
        return self._by_view(plausible, depth) or branches.of_logic(self, goal, [], depth)

    def _by_view(self, view: View, depth: int) -> Json | None:
        """A tactic may find that the inequality is not plausible after all."""
        return next(filter(None, (tactic(self, view, depth) for tactic in _TACTICS if view.plausible)), None)

    def views(self, goal: Goal) -> Iterator[View]:
        """The goal as the denial of each of its inequalities, the likeliest first."""
        facts = [fact for fact in pruned(goal).facts if fact.op in ("<", "<=", "==") and fact.free and is_scalar(fact)]
        for fact in sorted(facts, key=lambda fact: min(fact.depth, 5))[::-1]:
            if len(fact.free) > 1 or {side.op for side in fact.args if side.free} != {"var"}:
                for flipped in (False, True) if fact.op == "==" else (False,):
                    if (key := (goal, fact, flipped)) not in self._views:
                        self._views[key] = View(goal, fact, self.remainders, flipped)
                    yield self._views[key]

    def by(self, goal: Goal, step: Json, depth: int, last: Callable[[Goal], Json | None] | None = None) -> Json | None:
        """The step with proofs of its subgoals. The last of them may have a tactic of its own."""
        if (subgoals := self.prover.subgoals(goal, step)) is None:
            return None
        proofs = []
        for subgoal in subgoals:
            if not (proof := last(subgoal) if last and subgoal is subgoals[-1] else self.solve(subgoal, depth)):
                return None
            proofs.append(proof)
        return above(step, proofs)

    def split(self, goal: Goal, formula: Term, depth: int) -> Json | None:
        return self.by(goal, {"rule": "cases", "on": written(formula, goal)}, depth)

    def owns(self, view: View) -> bool:
        """Whether this is an inequality of the root goal, so that a point where it fails may be a counterexample."""
        return view.written in self._slacks

    def new_name(self, goal: Goal, stem: str, remainder: bool = False) -> str:
        taken = goal.scope.keys() | self.root.scope.keys()
        name = next(name for name in (f"{stem}{i or ''}" for i in count()) if name not in taken)
        self.remainders |= {name} if remainder else set()
        return name
