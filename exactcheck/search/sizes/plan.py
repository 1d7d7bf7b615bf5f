"""The order in which to try things: the likely ways to a proof, then a counterexample, then the other ways."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ...derived import Goal
from ...kernel import Json, Rejected, Term, disjoin, negate, subterms
from ..prover import Prover, Stuck
from . import induction, small
from .direct import Direct
from .oracle import Oracle


class Way(NamedTuple):
    search: Callable[[Direct, Goal], Json | None]
    steps: int  # the oracle's
    thorough: bool = False


_FOR_DEFINEDNESS = 1_000_000
_FOR_VECTORS = (
    Way(Direct.prove, 8_000_000),
    Way(small.where_stuck, 500_000),
    Way(induction.on_partial_sums, 1_500_000),
    Way(Direct.prove, 3_000_000, thorough=True),
    Way(small.in_turn, 1_000_000),
    Way(induction.on_sizes, 1_000_000, thorough=True),
)
_FOR_RECURSIONS = (
    Way(Direct.prove, 1_000_000),
    Way(induction.on_partial_sums, 1_500_000),
    Way(induction.on_sizes, 1_500_000),
    Way(small.in_turn, 1_000_000),
    Way(Direct.prove, 3_000_000, thorough=True),
    Way(small.where_stuck, 500_000),
    Way(induction.on_sizes, 1_500_000, thorough=True),
)


def settle(prover: Prover, goal: Goal) -> Json:
    """That the claim is defined is shown apart, since it would only be in the way of an induction."""
    direct = Direct(prover, Oracle(prover, goal))
    undefined = negate((prover.target or prover.claim.parsed).body.defined)
    for fact in goal.facts:
        if fact.op == "or" and fact.args[0] is undefined:
            rest = partial(_by_any_way, direct)
            return direct.by_parts(goal, fact, {undefined: partial(_defined, direct), disjoin(*fact.args[1:]): rest})
    return _by_any_way(direct, goal)


def _defined(direct: Direct, goal: Goal) -> Json:
    direct.oracle.allow(_FOR_DEFINEDNESS)
    with suppress(Stuck, Rejected):
        return direct.by_witnesses(goal)
    return _by_any_way(direct, goal)


def _by_any_way(direct: Direct, goal: Goal) -> Json:
    """Raises Stuck, with the first way's reason."""
    obstacles = []
    for way in _FOR_RECURSIONS if _is_recursive(direct.live(goal).formula) else _FOR_VECTORS:
        direct.thorough = way.thorough
        direct.oracle.allow(way.steps)
        try:
            if (step := way.search(direct, goal)) is not None:
                return step
        except (Stuck, Rejected) as obstacle:
            obstacles.append(str(obstacle))
    raise Stuck(obstacles[0])


def _is_recursive(formula: Term) -> bool:
    """Whether induction is a likely way: there is a product, no vector, or a vector's entry at a shifted index."""
    parts = list(subterms(formula))
    indices = [part.args[1] for part in parts if part.op == "at" and not part.args[1].height]
    return not indices or any(part.op == "prod" for part in parts) or any(index.op == "add" for index in indices)
