"""Conditions that are plain: true by their canonical form, or facts already."""

from collections.abc import Iterator

from ...kernel import TRUE, Term, Theorem, assume, conjoin, conjuncts, negate, transitive
from ..goal import Goal
from ..logic.linear import derive
from ..logic.rules import by_contradiction, forwards, using
from ..normal.canonical import canonical, plain


def unsettled(goal: Goal, condition: Term) -> Term:
    """The condition less its plain parts."""
    parts = [part for part in conjuncts(condition) if part not in goal.facts and canonical(part) is not TRUE]
    known = {canonical(fact) for fact in goal.facts} if parts else set()
    return conjoin(*(part for part in parts if canonical(part) not in known))


def plainly(goal: Goal, formula: Term) -> Theorem:
    """A formula that has the canonical form of true or of a hypothesis, or follows from those by linear arithmetic."""
    normal = plain()
    if formula in goal.hypotheses or canonical(formula) is TRUE:
        return assume(formula) if formula in goal.hypotheses else normal.equality(formula)
    known = [*goal.facts, *sorted(goal.hypotheses.difference(goal.facts), key=lambda each: each.key)]
    same = next(([fact] for fact in known if canonical(fact) is canonical(formula)), None)
    facts = [
        forwards(assume(fact), normal.equality(fact)) for fact in same or known if same or fact.free <= formula.free
    ]
    return transitive(normal.equality(formula), derive(canonical(formula), *facts))


def settled(goal: Goal, condition: Term, theorem: Theorem) -> Theorem:
    """The theorem, without the plain parts of the condition among its hypotheses."""
    rest = {*conjuncts(unsettled(goal, condition)), *goal.facts}
    return using(
        theorem,
        *(plainly(goal, part) for part in conjuncts(condition) if part in theorem.hypotheses and part not in rest),
    )


class SideGoal:
    """That a condition follows from a goal's facts. There is no subgoal for it if it is plain."""

    def __init__(self, goal: Goal, condition: Term) -> None:
        self.goal, self.condition, self.rest = goal, condition, unsettled(goal, condition)
        self.subgoals = [] if self.rest is TRUE else [goal.given(negate(self.rest))]

    def theorem(self, closed: Iterator[Theorem]) -> Theorem:
        """The condition. It takes the next of the theorems that close subgoals, if it has one."""
        theorem = settled(self.goal, self.condition, assume(self.condition))
        return using(theorem, by_contradiction(self.rest, next(closed))) if self.subgoals else theorem
