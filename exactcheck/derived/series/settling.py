"""What the laws alone say of a limit: its value, or that it has none."""

from functools import cache, partial
from typing import NamedTuple

from ...kernel import Term, body_at, compare, converges, deny, limit, negate
from ..analysis.limits import Limit
from ..goal import Goal
from ..logic.rules import Proof
from .convergence import Convergence
from .tails import INFINITIES, Tails, converging


class Settled(NamedTuple):
    value: Term | None
    truths: dict[Term, Proof]  # that it converges and equals the value, or that it does not converge


def settled_limit(goal: Goal, whole: Term) -> Settled | None:
    tails = Convergence(goal, whole)
    term = body_at(whole, tails.y)
    if found := tails.limit(term):
        return settled_by(tails, found)
    proof = tails.divergence(term)
    return proof and Settled(None, {negate(converges(tails.y, term)): lambda: tails.grounded(proof())})


def settled_by(tails: Tails, found: Limit) -> Settled:
    y, exists = tails.y, converges(tails.y, found.term)
    if found.value in INFINITIES:
        clash = partial(tails.clash, tails.assumed(found.term), found)
        return Settled(None, {negate(exists): lambda: tails.grounded(deny(exists, clash()))})
    both = cache(lambda: [*map(tails.grounded, converging(found, y))])
    same = compare("==", limit(y, found.term), found.value)
    return Settled(found.value, {exists: lambda: both()[0], same: lambda: both()[1]})
