"""Search for the verdict on `eventually`: guess it from samples, then prove it, and learn from each counterexample."""

from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from itertools import islice

from ..derived import Goal, has_expectation
from ..kernel import (
    INDEX,
    INFINITY,
    Json,
    LimitExceeded,
    Sort,
    Statement,
    Value,
    bind,
    fmpz,
    fresh,
    integers,
    limits,
    negate,
    number,
    read_term,
)
from .core import budget
from .core.context import Context, Counterexample, GaveUp, name_of
from .shared.thresholds import Sequence
from .table import TABLE
from .tactics.quantifiers.prefix import is_testable

_ROUNDS = 12
_TAIL_FIRST = sorted(
    TABLE,
    key=lambda tactic: (
        not name_of(tactic).startswith(("outline.", "lemmas.", "logic.split_conjunction", "analysis.deepening"))
    ),
)


def settle(context: Context) -> Json:
    """The certificate's verdict and evidence, with its threshold or its `fails_at`."""
    statement = context.search.claim.parsed
    if has_expectation(statement.body.term):  # no sample of it is evaluated, so round thresholds are tried
        if result := _from_later(context, statement, [fmpz(10) ** digits for digits in (3, 6, 12)]):
            return result
        raise GaveUp("no bound was found that holds from some n on")
    if not is_testable(statement.body.holds):
        return _nested(context, statement)
    sequence = context.refunded(lambda: Sequence(statement.binders[0].term, statement.body.holds))
    reason = "it fails at very large n, but no failure for arbitrarily large n was proved"
    for attempt in range(_ROUNDS):
        is_doubtful = sequence.fails_far_out() or attempt == 2  # failures that keep coming may come for ever
        if is_doubtful and (refutation := _refutation(context, statement, sequence.failing_terms())):
            return refutation
        if sequence.fails_far_out() and not sequence.look_further():
            raise GaveUp(reason)
        try:
            threshold = context.refunded(sequence.threshold, limits.WORK)
            with limits.budget(budget.left() * 2 // 3):
                return _from_threshold(context, statement, threshold)
        except Counterexample as found:
            sequence.fails_at(found.point[statement.names[0]])
        except (GaveUp, LimitExceeded) as obstacle:
            reason = str(obstacle)
            break
    later = _from_later(context, statement, sequence.later_starts())
    if result := later or _refutation(context, statement, sequence.failing_terms()):
        return result
    raise GaveUp(reason)


def _nested(context: Context, statement: Statement) -> Json:
    """No sample decides a body that has quantifiers of its own, so the threshold is sought as a witness."""
    n, start = statement.binders[0].term, fresh(Sort.INT)
    tail = bind("all", n, integers(start, INFINITY), statement.body.holds)
    denial = Goal().given(negate(bind("any", start, statement.binders[0].domain.term, tail)))
    with suppress(GaveUp), budget.share(budget.left() // 2):
        found = context.prove_part(denial).get("value", "")
        starts = [fmpz(found)] if found.isdecimal() else [fmpz(10) ** digits for digits in (0, 3, 9)]
        if result := _from_later(context, statement, starts):
            return result
    failing = ((text, fmpz(first)) for text, first in (("m", 1), ("m", 10**6), ("2*m", 10**6), ("2*m + 1", 10**6)))
    if result := _refutation(context, statement, failing):
        return result
    raise GaveUp("neither a threshold nor a failure for arbitrarily large n was proved")


def _from_threshold(context: Context, statement: Statement, threshold: fmpz) -> Json:
    goal = Goal.of(statement.tail_obligation(number(threshold)))
    tactics = _TAIL_FIRST if is_testable(goal.formula) else TABLE
    evidence = {"proof": context.testing(_tail(statement, threshold)).using(*tactics).prove_part(goal)}
    if threshold > 1:
        with suppress(GaveUp):
            failure = statement.fails_at({statement.names[0]: number(threshold - 1)})
            evidence["before"] = context.prove(Goal().given(negate(failure)))
    return {"verdict": "proved", "threshold": str(threshold), "evidence": evidence}


def _tail(statement: Statement, threshold: fmpz) -> Statement:
    """The statement for n from the threshold on, against which points are tested."""
    tail = copy(statement)
    tail.binders = [statement.binders[0]._replace(domain=Value(integers(number(threshold), INFINITY)))]
    return tail


def _from_later(context: Context, statement: Statement, starts: list[fmpz]) -> Json | None:
    """A threshold that is not shown to be the least."""
    for start in starts:
        with suppress(GaveUp, Counterexample), budget.share(budget.left() // 2):
            return _from_threshold(context, statement, start)
    return None


def _refutation(context: Context, statement: Statement, candidates: Iterable[tuple[str, fmpz]]) -> Json | None:
    for text, start in islice(candidates, 4):
        goal = Goal.of(statement.failure_obligation(INDEX, number(start), read_term(text, {"m": INDEX}, "number")))
        with suppress(GaveUp), budget.share(budget.left() // 2):
            evidence = {"proof": context.prove(goal)}
            return {"verdict": "refuted", "fails_at": {"term": text, "from": str(start)}, "evidence": evidence}
    return None
