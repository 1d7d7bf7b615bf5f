"""contract: in every fact, each sum over 1..n becomes a polynomial in tensor networks. Quantified facts stay."""

from functools import cache, partial

from ...kernel import Term, Theorem, assume
from ..goal import Goal
from ..logic.rules import forwards, using
from ..normal.networks import Contraction
from ..step import Step
from .combine import evidence_in


def contraction_in(goal: Goal) -> Contraction:
    evident = evidence_in(goal)
    return Contraction(cache(lambda comparison: comparison in goal.hypotheses or evident(comparison)))


def check(goal: Goal, step: Step) -> list[Goal]:
    contracted, evident = contraction_in(goal), evidence_in(goal)

    def proof(fact: Term) -> Theorem:
        theorem = forwards(assume(fact), contracted.proof(fact))
        ranges = (each for each in theorem.hypotheses - goal.hypotheses if not each.height)
        return using(theorem, *map(evident.proof, sorted(ranges, key=lambda each: each.key)))

    for fact in goal.facts:
        step.reasons.add(contracted(fact), partial(proof, fact))
    return [goal.with_facts(*map(contracted, goal.facts))]
