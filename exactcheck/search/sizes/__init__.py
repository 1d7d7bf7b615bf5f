"""Search for proofs at every size.

plan                        the order of the ways: `direct`, `induction` (with `closed` forms) and `small` sizes
direct, refuting            split a goal into cases, and in each make `moves` until the facts contradict each other
situation, ranges, lemmas   the moves that need no thought
adding, ordinary            the `termwise` moves, from `candidates` and by `fitting`
oracle                      z3, which says when the facts contradict each other
writing                     evidence from the moves that were needed
"""

from ...derived import Goal
from ...kernel import Json
from ..prover import Prover
from .occurrences import exponent_variables, symbolic_domains


def attempt(prover: Prover, goal: Goal) -> Json | None:
    """For a goal with a comprehension of symbolic size."""
    if _is_at_work(prover) or not symbolic_domains(goal):
        return None
    from .plan import settle

    return settle(prover, goal)


def by_induction(prover: Prover, goal: Goal) -> Json | None:
    """For a goal with no such comprehension, but with an integer variable in an exponent or a factorial."""
    if _is_at_work(prover) or symbolic_domains(goal) or not exponent_variables(goal):
        return None
    from .plan import settle

    return settle(prover, goal)


def _is_at_work(prover: Prover) -> bool:
    return any(name.startswith("sizes.") for name in prover.path[:-1])
