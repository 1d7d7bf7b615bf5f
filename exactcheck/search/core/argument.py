"""Proofs written forwards: each step leaves its last subgoal to the next."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from ...derived import Goal
from ...kernel import TRUE, Json, Term, negate
from .context import Context
from .evidence import above, as_written

Prover = Callable[[Context, Goal], Json]  # raises GaveUp


@dataclass(frozen=True)
class Argument:
    """Side goals are proved last, and only once, so that a guess which is of no use costs little."""

    context: Context
    goal: Goal  # that is left
    steps: tuple[tuple[Json, tuple[Callable[[], Json], ...]], ...] = ()
    start: Goal | None = None  # the goal before the first step, once there is one

    def then(self, rule: str, fields: dict[str, Any], *provers: Prover) -> "Argument":
        """The provers take the side goals in turn, and the last of them any further ones. Raises Rejected."""
        step = {"rule": rule, **{key: as_written(value, self.goal.scope) for key, value in fields.items()}}
        *sides, rest = self.context.search.driver.apply(self.goal, step)
        turns = (provers[min(place, len(provers) - 1)] for place in range(len(sides)))
        proofs = tuple(cache(partial(prover, self.context, side)) for prover, side in zip(turns, sides, strict=True))
        return replace(self, goal=rest, steps=(*self.steps, (step, proofs)), start=self.start or self.goal)

    def have(self, formula: Term, prover: Prover) -> "Argument":
        return self if formula is TRUE else self.then("cases", {"first": [negate(formula)]}, prover)

    def show(self, formula: Term, prover: Prover) -> "Argument":
        """`have`, with the proof sought at once. Raises GaveUp."""
        return self.have(formula, prover).checked(since=self)

    def checked(self, since: "Argument") -> "Argument":
        """The side goals of the steps that it has added are proved now. Raises GaveUp."""
        for _, sides in self.steps[len(since.steps) :]:
            for proof in sides:
                proof()
        return self

    def closed_by(self, prover: Prover) -> Json:
        """Raises GaveUp."""
        proof = prover(self.context, self.goal)
        for step, sides in reversed(self.steps):
            proof = above(step, [*(side() for side in sides), proof])
        return proof
