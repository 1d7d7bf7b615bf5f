"""Search for proofs about real functions: by enclosures, slopes, limits and expansions.

inequality   what a goal asks, and the intervals of its variables
samples      points at which to look before trying a proof
witnesses    counterexamples
view         the two together, as the tactics see a goal
thresholds   guesses for `eventually`
solver       the order in which the tactics are tried. Each of the other modules holds some
"""

from ...derived import Goal, unroll
from ...kernel import Json, Term, subterms
from ..prover import Prover

_MOST_AT_ONCE = 300  # subterms
_FUNCTIONS = ("exp", "log", "log2", "Phi", "atan", "sin", "cos")


def at_once(prover: Prover, goal: Goal) -> Json | None:
    """One enclosure on the goal's box."""
    formula = goal.formula
    if not formula.free or formula.height or sum(1 for _ in subterms(formula)) > _MOST_AT_ONCE:
        return None
    return prover.by(goal, {"rule": "enclose"})


def attempt(prover: Prover, goal: Goal) -> Json | None:
    """For the facts on numbers alone. Beside facts on vectors or sums, only if one of them is transcendental."""
    facts = [fact for fact in goal.facts if fact.free and is_scalar(fact)]
    if not facts or "analysis.attempt" in prover.path[:-1]:
        return None
    whole = all(map(is_scalar, goal.facts))
    if not whole and not any(part.free and part.op in _FUNCTIONS for fact in facts for part in subterms(fact)):
        return None
    from .solver import Solver

    return Solver(prover).settle(goal) if whole else Solver(prover).glance(goal)


def is_scalar(fact: Term) -> bool:
    """Whether the fact holds no vector variable, and no comprehension of unknown size."""
    return not unroll(fact).height and not any(part.op == "var" and part.rank for part in subterms(fact))
