"""Proofs without induction: cases, and in each some moves that lead to a contradiction."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain

from ...derived import PLAIN, Goal, canonical
from ...kernel import Json, Term, at, compare, conjuncts, flattened, length, negate, over_indices, subterms
from ..prover import Prover, Stuck, above, describe, written
from .candidates import variants
from .occurrences import is_closed
from .oracle import Oracle
from .refuting import refute
from .situation import Situation
from .writing import Place, Writer, finish

_MOST_SPLITS = 3  # on the branches of a max, a min, an abs or a conditional


class Direct:
    def __init__(self, prover: Prover, oracle: Oracle) -> None:
        self.prover, self.oracle, self.thorough = prover, oracle, False
        self.unrefuted: list[Term] = []  # the facts of the last case that stayed open
        self._idle: frozenset[Term] = frozenset()
        self._proofs: dict[Goal, Json] = {}

    @contextmanager
    def heeding(self, goal: Goal, facts: Sequence[Term], spent: Term | None = None) -> Iterator[None]:
        """Within this, make no moves from the goal's other facts, nor from a `spent` one that says the same."""
        before, wanted = self._idle, set(map(canonical, facts))
        others = (fact for fact in goal.facts if fact is spent or fact in before or canonical(fact) not in wanted)
        self._idle = frozenset(fact for fact in others if fact.height and fact not in facts)
        try:
            yield
        finally:
            self._idle = before

    def live(self, goal: Goal) -> Goal:
        """The goal with only the facts that are heeded."""
        return replace(goal, facts=tuple(f for f in goal.facts if f not in self._idle))

    def _place(self, goal: Goal) -> Place:
        facts = self.live(goal).facts
        return Place(goal, facts, frozenset(goal.facts).difference(facts))

    def prove(self, goal: Goal, splits: int = _MOST_SPLITS) -> Json:
        """Raises Stuck."""
        if goal not in self._proofs:
            self._proofs[goal] = self._proof(goal, splits)
        return self._proofs[goal]

    def _proof(self, goal: Goal, splits: int) -> Json:
        live = self.live(goal)
        facts = live.facts
        if self.oracle.refutes(facts):
            return finish(self.prover, self._place(goal))
        if fact := next((fact for fact in facts if fact.op in ("or", "if") and fact.height), None):
            if fact.op == "if":
                return self._on(goal, fact.args[0], splits)
            parts = flattened("or", fact)
            return self.by_parts(goal, fact, dict.fromkeys(parts, partial(self.prove, splits=splits)))
        branches = chain(_open_branches(facts, self.oracle), _open_signs(facts, self.oracle) if self.thorough else ())
        if splits and (branch := next(branches, None)):
            return self._on(goal, branch, splits - 1)
        stones = self.prover.stepping_stones()
        situation = Situation(live, _suggested(self.prover, goal), stones, self.oracle.closed, thorough=self.thorough)
        if refute(situation, self.oracle):
            return Writer(self.prover, self.oracle).proof(self._place(goal), situation.moves)
        self.unrefuted = situation.facts
        raise Stuck(f"no proof for every size was found of the case where {describe(situation.goal)}")

    def by_witnesses(self, goal: Goal) -> Json:
        """With no cases and no instances, which is mostly enough to show that a claim is defined."""
        situation = Situation(self.live(goal), (), (), set(), thorough=False)
        situation.name_every_witness()
        return Writer(self.prover, self.oracle).proof(self._place(goal), situation.moves)

    def by_parts(self, goal: Goal, disjunction: Term, parts: Mapping[Term, Callable[[Goal], Json]]) -> Json:
        """One case for each part, with its own way of proof. It has no use for the failure of those before it."""
        step = {"rule": "cases", "first": [written(part, goal) for part in parts]}
        *cases, none = self.prover.driver.apply(goal, step)
        kept, proofs = [fact for fact in self.live(goal).facts if fact is not disjunction], []
        for part, case in zip(parts, cases, strict=True):
            with self.heeding(case, [*kept, *conjuncts(part)], disjunction):
                proofs.append(parts[part](case))
        return above(step, [*proofs, finish(self.prover, Place(none, none.facts))])

    def _on(self, goal: Goal, formula: Term, splits: int) -> Json:
        step = {"rule": "cases", "on": written(formula, goal)}
        subgoals = self.prover.driver.apply(goal, step)
        if goal in subgoals:
            raise Stuck(f"no rule takes apart {describe(goal)}")
        live, proofs = self.live(goal), []
        for case, side in zip(subgoals, (formula, negate(formula)), strict=True):
            with self.heeding(case, live.assume(side).facts):
                proofs.append(self.prove(case, splits))
        return above(step, proofs)


def _open_branches(facts: Sequence[Term], oracle: Oracle) -> Iterator[Term]:
    """Where a fact is a disjunction in disguise, such as max(a, b) > 0, and no branch is known, the undecided ones."""
    for fact in facts:
        if fact.op in ("<", "<=") and fact.height:
            branches = [compare(fact.op, each, 0) for each in variants(fact.args[0] - fact.args[1])]
            if len(branches) > 1 and not any(oracle.refutes([*facts, negate(each)]) for each in branches):
                yield from (each for each in branches if not oracle.refutes([*facts, each]))


def _open_signs(facts: Sequence[Term], oracle: Oracle) -> Iterator[Term]:
    """Where two sums are multiplied, that one of them is positive, if it may only just fail to be."""
    sides = (side for fact in facts if fact.op in ("<", "<=") for side in fact.args)
    for monomial in (monomial for side in sides for monomial in PLAIN.polynomial(side)):
        totals = [base for base, _ in monomial if base.op == "sum"]
        for total in totals if len(totals) > 1 else ():
            cases = (compare(">", total, 0), compare("<=", total, 0))
            if 0 in oracle.rational_ends(total) and not any(oracle.refutes([*facts, case]) for case in cases):
                yield cases[0]


def _suggested(prover: Prover, goal: Goal) -> list[Term]:
    """The witnesses that the claim offers, and the vectors x[S] whose entries occur."""
    entries = (part for part in subterms(goal.formula) if part.op == "at" == part.args[1].op and not part.rank)
    pairs = dict.fromkeys((entry.args[0], entry.args[1].args[0]) for entry in entries)
    selections = [_selection(*pair) for pair in pairs if all(map(is_closed, pair))]
    return [*prover.witnesses(goal).values(), *selections]


def _selection(array: Term, indices: Term) -> Term:
    return over_indices("build", length(indices), lambda j: at(array, at(indices, j)))
