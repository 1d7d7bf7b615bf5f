"""lemma: what the earlier lemma or classical fact `name` says when terms stand for its variables.

`at`:         one point. First its terms must meet the lemma's domains and its `where`; then the body is a fact.
`fitted`:     with `at`: each array is read at the lemma's own sizes, and a premise that is plain leaves no subgoal.
`instances`:  a list of points. For each, it is a fact that the body holds if the domains and the `where` are met.

A lemma is defined wherever it admits a point, so it reads no vector outside its indices: any vector term may be put in.
"""

from functools import partial
from typing import Any

from ...kernel import Term, Theorem, conjoin, conjuncts, implies, lemma, negate, require, substitute, tabulated
from ..facts.plain import SideGoal
from ..goal import Goal
from ..logic.rules import by_cases, detach, using
from ..step import Step
from .combine import evidence_in


def check(goal: Goal, step: Step) -> list[Goal]:
    statement, theorems = step.cited = step.lemma(step.take("name", str)), []

    is_fitted = step.take("fitted", bool, False)

    def instance(texts: Any) -> tuple[Term, Term, partial[Theorem]]:
        point, _ = statement.read_point(texts, step.scope)
        require(len(point) == len(statement.binders), "each of the lemma's variables needs a value")
        for array in (binder.term for binder in statement.binders if is_fitted and binder.term.rank):
            point[array.name] = tabulated(point[array.name], [substitute(size, point) for size in array.args])
        return (
            statement.admits(point),
            substitute(statement.body.term, point),
            partial(lemma, statement, theorems, [*point.values()]),
        )

    if "instances" in step:
        for premise, conclusion, proof in map(instance, step.take("instances", list)):
            goal = step.adding(goal, implies(premise, conclusion), proof)
        return [goal]
    premise, conclusion, proof = instance(step.take("at", dict, {}))
    if is_fitted:
        evident = evidence_in(goal)
        plain = [each for each in conjuncts(premise) if not each.height and evident(each)]
        side = SideGoal(goal, conjoin(*(each for each in conjuncts(premise) if each not in plain)))
        step.justify = lambda *closed: using(
            using(closed[-1], detach(proof(), premise, conclusion)),
            side.theorem(iter(closed)),
            *map(evident.proof, plain),
        )
        return [*side.subgoals, goal.given(conclusion)]
    step.justify = lambda outside, closed: by_cases(
        premise, using(closed, detach(proof(), premise, conclusion)), outside
    )
    return [goal.given(negate(premise)), goal.given(conclusion)]
