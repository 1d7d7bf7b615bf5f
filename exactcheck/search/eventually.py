"""Search for the verdict on `eventually`: guess it from samples, then prove it, and learn from each counterexample."""

from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import islice

from ..derived import Goal
from ..kernel import INDEX, INFINITY, Json, Statement, Value, fmpz, integers, negate, number, read_term
from .prover import STRATEGIES, Counterexample, Prover, Stuck

_ROUNDS = 12
_TAIL_FIRST = tuple(sorted(STRATEGIES, key=lambda name: name not in ("lemma.stepping_stones", "analysis.attempt")))


def settle(prover: Prover) -> Json:
    """The certificate's verdict and evidence, with its threshold or its `fails_at`."""
    from .analysis.thresholds import Sequence

    statement = prover.claim.parsed
    sequence = Sequence(statement.binders[0].term, statement.body.holds)
    reason = "it fails at very large n, but no failure for arbitrarily large n was proved"
    for attempt in range(_ROUNDS):
        is_doubtful = sequence.fails_far_out() or attempt == 2  # failures that keep coming may come for ever
        if is_doubtful and (refutation := _refutation(prover, statement, sequence.failing_terms())):
            return refutation
        if sequence.fails_far_out() and not sequence.look_further():
            raise Stuck(reason)
        try:
            return _from_threshold(prover, statement, sequence.threshold())
        except Counterexample as found:
            sequence.fails_at(found.point[statement.names[0]])
        except Stuck as obstacle:
            reason = str(obstacle)
            break
    later = _from_later(prover, statement, sequence.later_starts())
    if result := later or _refutation(prover, statement, sequence.failing_terms()):
        return result
    raise Stuck(reason)


def _from_threshold(prover: Prover, statement: Statement, threshold: fmpz) -> Json:
    goal = statement.tail_goal(number(threshold))
    with prover.testing(_tail(statement, threshold)):
        evidence = {"proof": prover.prove(goal, _TAIL_FIRST)}
    if threshold > 1:
        with suppress(Stuck), prover.testing(None):
            failure = statement.fails_at({statement.names[0]: number(threshold - 1)})
            evidence["before"] = prover.prove(Goal().given(negate(failure)))
    return {"verdict": "proved", "threshold": str(threshold), "evidence": evidence}


def _tail(statement: Statement, threshold: fmpz) -> Statement:
    """The statement for n from the threshold on, against which points are tested."""
    tail = copy(statement)
    tail.binders = [replace(statement.binders[0], domain=Value(integers(number(threshold), INFINITY)))]
    return tail


def _from_later(prover: Prover, statement: Statement, starts: list[fmpz]) -> Json | None:
    """A threshold that is not shown to be the least."""
    for start in starts:
        with suppress(Stuck, Counterexample):
            return _from_threshold(prover, statement, start)
    return None


def _refutation(prover: Prover, statement: Statement, candidates: Iterable[tuple[str, fmpz]]) -> Json | None:
    for text, start in islice(candidates, 4):
        goal = statement.recurring_failure_goal(INDEX, number(start), read_term(text, {"m": INDEX}, "number"))
        with suppress(Stuck), prover.testing(None):
            evidence = {"proof": prover.prove(goal)}
            return {"verdict": "refuted", "fails_at": {"term": text, "from": str(start)}, "evidence": evidence}
    return None
