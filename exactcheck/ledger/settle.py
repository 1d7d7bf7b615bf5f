"""From a task to its outcome: stored evidence if the kernel accepts it again, else a search."""

import json
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from hashlib import sha256

from .. import __version__
from ..derived import text_of
from ..doubts import refuse_doubtful
from ..kernel import (
    EXPANDED_FORMAT,
    Certificate,
    Claim,
    ExactcheckError,
    InputError,
    LimitExceeded,
    budget,
    parse,
    read_certificate,
    verify,
)
from ..search import Hints, Unknown, all_lines, decide, read_outline
from .assembly import still_given
from .fields import located
from .model import Outcome, Task
from .options import NoAnswer, Options
from .spread import chunks_shared, run_job

Job = tuple[Task, Sequence[str]]  # with the texts of stored certificates that may still fit it


def settle(options: Options, job: Job) -> Outcome:
    task, stored = job
    with chunks_shared(options), _located(task):
        claim = Claim(task.statement, task.definitions, task.sweep)
        for text in stored:
            if (certificate := _reused(claim, text)) and still_given(task, certificate):
                return Outcome(task, claim.statement, replace(certificate, note=task.note), reused=True)
        try:
            hints = Hints(task.lemmas, task.witnesses, task.outline, task.given)
            trace = partial(_trace, task) if options.trace else None
            found = decide(claim, hints, task.note, task.effort * options.effort, trace)
        except (LimitExceeded, InputError) as limit:
            if isinstance(limit, InputError) and not task.drafted:  # one vacuous draft does not end a run
                raise
            return Outcome(task, claim.statement, reason=str(limit))
    if isinstance(found, Unknown):
        reason = "; ".join([found.reason, *task.withheld])
        return Outcome(task, claim.statement, None, reason, found.diagnosis(), fingerprint(task, options))
    return Outcome(task, claim.statement, found)


def fingerprint(task: Task, options: Options) -> str:
    """The search is deterministic, so while this stays the same, an unknown stays unknown."""
    asked: list[object] = [task.statement, task.definitions, task.sweep, task.lemmas, task.witnesses, task.outline]
    asked += [task.withheld, [(each.name, each.statement, each.hypotheses) for each in task.given]]
    return sha256(json.dumps([__version__, float(task.effort * options.effort), asked]).encode()).hexdigest()[:32]


def _trace(task: Task, line: str) -> None:
    print(f"{task.name}: {line}" if task.id else line, file=sys.stderr, flush=True)


def check_hints(task: Task) -> None:
    """The search passes over a hint that it cannot use, so a mistyped one is refused beforehand."""
    for lemma in task.lemmas:
        with located("lemma"):
            parse(lemma, "statement")
    for witness in task.witnesses:
        with located("witness"):
            parse(witness, "definition")
    for line in all_lines(read_outline(task.outline)):
        with located(str(line)):
            refuse_doubtful(line.formula)


def settle_one(task: Task, options: Options) -> Outcome:
    check_hints(task)
    return outcome_of(task, run_job(settle, (task, []), options))


def outcome_of(task: Task, result: Outcome | NoAnswer) -> Outcome:
    """A worker that gave no answer leaves the claim unknown."""
    if isinstance(result, Outcome):
        return result
    with _located(task), budget():
        statement = text_of(parse(task.statement, "statement"))  # no more, since expanding it may be what timed out
    return Outcome(task, statement, reason=str(result), cut_short=True)


def _located(task: Task) -> AbstractContextManager:
    return located(f"claim {task.name!r}") if task.id else nullcontext()


def _reused(claim: Claim, text: str) -> Certificate | None:
    """The stored certificate, if it is of this very claim, valid, and not one that a search might better."""
    try:
        stored = read_certificate(text)
        if (stored.statement, stored.sweep or {}) != (claim.statement, claim.sweep) or stored.least is False:
            return None
        if stored.format == EXPANDED_FORMAT:  # a set's reports tell the short steps
            return None
        certificate = verify(text)
        used = certificate.definitions
        if used != claim.definitions:  # some may be there only for its lemmas
            used = Claim(certificate.statement, used, certificate.sweep).definitions
        return certificate if used == claim.definitions else None
    except ExactcheckError:
        return None
