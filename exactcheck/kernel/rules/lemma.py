"""lemma: what the earlier lemma or classical fact `name` says when terms stand for its variables.

`at`:         one point. First its terms must meet the lemma's domains and its `where`; then the body is a fact.
`instances`:  a list of points. For each, it is a fact that the body holds if the domains and the `where` are met.

A lemma is defined wherever it admits a point, so it reads no vector outside its indices: any vector term may be put in.
"""

from typing import Any

from ..errors import require
from ..goals.goal import Goal
from ..goals.step import Step
from ..terms.binders import substitute
from ..terms.formulas import implies, negate
from ..terms.graph import Term


def check(goal: Goal, step: Step) -> list[Goal]:
    lemma = step.lemma(step.take("name", str))

    def instance(texts: Any) -> tuple[Term, Term]:
        point, _ = lemma.read_point(texts, step.scope)
        require(len(point) == len(lemma.binders), "each of the lemma's variables needs a value")
        return lemma.admits(point), substitute(lemma.body.term, point)

    if "instances" in step:
        return [goal.given(*(implies(*instance(texts)) for texts in step.take("instances", list)))]
    premise, conclusion = instance(step.take("at", dict, {}))
    return [goal.given(negate(premise)), goal.given(conclusion)]
