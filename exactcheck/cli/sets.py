"""The commands that write and replay sets of certificates."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..kernel import InputError
from ..ledger import index, telling
from ..ledger.expanding import replay_expanding
from ..ledger.model import FAILS_AS_READ, Outcome, Run
from ..ledger.replay import Listed, Replay, replay
from .claims import verdict_fields
from .terminal import Reply, Status, count, present, progress

_THRESHOLDS_SHOWN = 8


def papers(arguments: Namespace) -> Reply:
    from ..running import DEFAULT_OUT, run_papers

    with progress("Checking both papers") as update:
        runs = run_papers(arguments.out or DEFAULT_OUT, arguments.options, arguments.fresh, update, arguments.replace)
    lines = [line for run, folder in runs for line in (run.file.title, *_conclusion(run, folder), "")]
    surprises = [outcome for run, _ in runs for outcome in run.surprises]
    return Reply(_status(surprises), lines[:-1], {"as_expected": not surprises, "sets": [_fields(*r) for r in runs]})


def run(arguments: Namespace) -> Reply:
    """Decide every claim of a claim file, and write its certificates and its report."""
    from ..running import run_file

    with progress("Checking") as update:
        done, folder = run_file(
            arguments.file, arguments.out, arguments.options, arguments.fresh, update, arguments.replace
        )
    lines = [done.file.title, *_entry_lines(done), *_conclusion(done, folder)]
    return Reply(_status(done.surprises), lines, _fields(done, folder))


def _status(surprises: list[Outcome]) -> Status:
    if any(outcome.certificate for outcome in surprises):
        return Status.NO
    return Status.UNKNOWN if surprises else Status.YES


def _entry_lines(run: Run) -> Iterator[str]:
    """What was read from LaTeX is echoed."""
    for entry in run.file.entries.values():
        if entry.tasks:
            yield _entry_line(run.outcomes[entry.id])
        if entry.tasks and entry.latex:
            yield f"  read as: {entry.tasks[0].statement}"
        if entry.unread:
            yield from (_line("unread", entry.id, []), f"  {entry.unread}")


def _entry_line(outcomes: list[Outcome]) -> str:
    """One entry, however long its sweep."""
    task = outcomes[0].task
    remarks = [count(len(outcomes), "value")] if task.sweep else []
    if any(outcome.surprise for outcome in outcomes):
        wrong = [outcome for outcome in outcomes if outcome.surprise]
        verdict = "FAILED" if _status(wrong) == Status.NO else "unknown"
        if found := [outcome for outcome in wrong if outcome.verdict == "refuted"]:
            wrong, verdict = found, min(outcome.heading for outcome in found)  # "refuted" before "undefined"
        remarks = [f"{len(wrong)} of {remarks[0]}"] if remarks else []
        remarks += [FAILS_AS_READ if task.drafted else "a new finding"] if found else []
        return _line(verdict, task.id, remarks)
    thresholds = [_threshold(outcome) for outcome in outcomes]
    if any(thresholds) and len(thresholds) <= _THRESHOLDS_SHOWN:
        remarks.append(telling.shorten("from " + ", ".join(thresholds)))
    if assumed := dict.fromkeys(id for outcome in outcomes for id in outcome.hypotheses):
        remarks.append("assuming " + ", ".join(assumed))
    if task.is_hypothesis and task.expect == "unknown":
        verdict = max((outcome.verdict for outcome in outcomes), key=["proved", "conditional", "unknown"].index)
        return _line("assumed" if verdict == "unknown" else verdict, task.id, remarks)
    if task.expect not in ("proved", "conditional"):
        remarks.append("as expected")
    is_undefined = all(outcome.heading == "undefined" for outcome in outcomes)
    return _line("undefined" if is_undefined else task.expect, task.id, remarks)


def _line(verdict: str, id: str, remarks: list[str]) -> str:
    return f"{verdict:8} {id}" + (f" ({'; '.join(remarks)})" if remarks else "")


def _threshold(outcome: Outcome) -> str:
    if not outcome.certificate or not outcome.certificate.threshold:
        return ""
    return outcome.certificate.threshold + ("" if outcome.certificate.least else " or earlier")


def _conclusion(run: Run, folder: Path) -> Iterator[str]:
    for outcome in run.surprises:
        yield from ["", *telling.surprise(outcome)]
    if run.surprises:
        yield ""
    verdicts = Counter(outcome.heading for outcome in run.all_outcomes)
    tally = ", ".join(f"{number:,} {verdict}" for verdict, number in sorted(verdicts.items())) or "no statement"
    ending = f"{len(run.surprises):,} not as expected" if run.surprises else "all as expected"
    unchecked = sum(not outcomes for outcomes in run.outcomes.values())
    yield f"{tally}: {ending}." + (f" Entries without a statement, and so unchecked: {unchecked}." if unchecked else "")
    yield f"report: {folder / 'index.html'}"


def _fields(run: Run, folder: Path) -> dict[str, Any]:
    checked = {id: run.checked_uses(id) for id in run.outcomes}
    claims = [
        {"id": outcome.task.id}
        | verdict_fields(outcome.statement, outcome.certificate, outcome.reason, outcome.diagnosis)
        | present(
            sweep=outcome.task.sweep or None,
            latex=outcome.task.latex or None,
            drafted=outcome.task.drafted or None,
            expect=outcome.task.expect,
            as_expected=not outcome.surprise,
            checked_uses=checked[outcome.task.id] or None,
            reused=outcome.reused,
            file=outcome.task.file if outcome.certificate else None,
        )
        for outcome in run.all_outcomes
    ]
    return {"title": run.file.title, "out": str(folder), "as_expected": bool(run), "claims": claims}


def verify(arguments: Namespace) -> Reply:
    """Replay certificate files or folders, without search."""
    with progress("Verifying") as update:
        if arguments.expanded:
            replays, sets = replay_expanding(arguments.paths, arguments.expanded, arguments.options)
        else:
            replays, sets = replay(arguments.paths, arguments.options, update)
    faults = [found for found in replays if not found.certificate]
    lines = [line for found in replays if found.certificate for line in _valid_lines(found)]
    lines += map(_fault_line, faults)
    lines += (line for listed in sets for line in _loose_lines(listed))
    loose = _loose_fields(sets)
    tally = count(len(replays) - len(faults), "valid certificate") + (f", {len(faults):,} not." if faults else ".")
    for key, words in {"unknown": "Unknown claims", "unexpected": "Results not as expected"}.items():
        tally += f" {words}: {len(loose[key]):,}." if key in loose else ""
    fields = {"valid": not faults, "certificates": [_replay_fields(found) for found in replays], **loose}
    if arguments.expanded and not faults:
        lines.append(f"expanded proof: {arguments.expanded}")
        fields["expanded"] = str(arguments.expanded)
    return Reply(_replay_status(faults), [*lines, tally], fields)


def _loose_lines(listed: Listed) -> Iterator[str]:
    """What a set's index says that its valid certificates would hide."""
    folder, listing = listed
    for claim in listing.loose:
        opening = "unknown" if claim.verdict == "unknown" else "not as expected"
        yield f"{opening}: {claim.id}" + (f" [{claim.at}]" if claim.at else "")
        yield from (f"  {telling.shorten(str(line))}" for line in (claim.statement, claim.surprise) if line)
        yield f"  in {folder / index.NAME}"
    if listing.certificates and not listing.origin:
        yield f"note: {folder / index.NAME} is too old to say what was expected; see the set's report, or run it again"


def _loose_fields(sets: list[Listed]) -> dict[str, Any]:
    claims = [
        present(set=str(folder), **vars(claim) | {"at": claim.at or None})
        for folder, listing in sets
        for claim in listing.loose
    ]
    return present(
        unknown=[claim for claim in claims if claim.get("verdict") == "unknown"] or None,
        unexpected=[claim for claim in claims if claim.get("verdict") != "unknown"] or None,
    )


def explain(arguments: Namespace) -> Reply:
    """Verify a certificate, and tell its argument step by step."""
    from .. import report

    if arguments.certificate.is_dir() or arguments.certificate.name == index.NAME:
        raise InputError("explain takes one certificate; the report of a whole set is its index.html")
    with progress("Verifying"):
        (found,) = replay([arguments.certificate], arguments.options).certificates
    if not found.certificate:
        return Reply(_replay_status([found]), [_fault_line(found)], _replay_fields(found))
    told = report.explain(found.certificate, arguments.latex, arguments.full)
    return Reply(Status.YES, [told], _replay_fields(found) | {"explanation": told})


def _replay_status(faults: list[Replay]) -> Status:
    if any(found.status != "unknown" for found in faults):
        return Status.NO
    return Status.UNKNOWN if faults else Status.YES


def _fault_line(found: Replay) -> str:
    return f"{found.status}: {found.path}: {found.reason}"


def _valid_lines(found: Replay) -> Iterator[str]:
    """A statement means nothing without its definitions, so they are shown too."""
    certificate = found.certificate
    assert certificate
    yield from telling.told(certificate.statement, certificate, definitions=certificate.definitions)
    yield f"  in {found.path}"


def _replay_fields(found: Replay) -> dict[str, Any]:
    fields = present(path=str(found.path), status=found.status, reason=found.reason)
    return fields | verdict_fields(found.certificate.statement, found.certificate) if found.certificate else fields
