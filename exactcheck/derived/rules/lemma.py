"""lemma: what the earlier lemma or classical fact `name` says when terms stand for its variables.

`at`:         one point. First its terms must meet the lemma's domains and its `where`; then the body is a fact.
`instances`:  a list of points. For each, it is a fact that the body holds if the domains and the `where` are met.

A lemma is defined wherever it admits a point, so it reads no vector outside its indices: any vector term may be put in.
"""

from functools import partial
from typing import Any

from ...kernel import Goal, Term, Theorem, implies, lemma, negate, require, substitute
from ..logic.rules import by_cases, detach, using
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    statement, theorems = step.cited = step.lemma(step.take("name", str)), []

    def instance(texts: Any) -> tuple[Term, Term, partial[Theorem]]:
        point, _ = statement.read_point(texts, step.scope)
        require(len(point) == len(statement.binders), "each of the lemma's variables needs a value")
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
    step.justify = lambda outside, closed: by_cases(
        premise, using(closed, detach(proof(), premise, conclusion)), outside
    )
    return [goal.given(negate(premise)), goal.given(conclusion)]
