"""Search for `lemma` and `rewrite`: the stepping stones that a claim offers are proved, and then put to use."""

from ..derived import Goal
from ..kernel import Json
from .prover import Prover


def offered_point(prover: Prover, goal: Goal) -> None:
    """A strategy that proves nothing: witnesses that give values to the claim's variables are tried as a point."""
    if prover.hints.witnesses and prover.target is prover.claim.parsed and len(prover.path) == 1:
        values = {name: term for name, term in prover.witnesses(goal).items() if name in goal.scope and not term.free}
        if values:
            prover.offer(values)


def stepping_stones(prover: Prover, goal: Goal) -> Json | None:
    """Use the lemmas proved so far, on a statement's first goals and on those that enumeration leaves of them."""
    if not prover.hints.lemmas or not all(name.startswith("enumerate.") for name in prover.path[:-1]):
        return None
    from .stones import with_lemmas

    return with_lemmas(prover, goal)
