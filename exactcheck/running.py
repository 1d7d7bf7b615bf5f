"""Running claim files: settle every task, then write each set with its report."""

import dataclasses
import json
from collections.abc import Iterator, Sequence
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

from . import __version__, report
from .kernel import LOCK, Json
from .ledger import index
from .ledger.assembly import assembled, used_tasks
from .ledger.disk import text_at
from .ledger.model import ClaimFile, Outcome, Run, Task
from .ledger.names import plain
from .ledger.options import Options, Progress
from .ledger.ownership import PAPERS
from .ledger.reader import read_claim_file
from .ledger.schedule import Schedule
from .ledger.settle import Job, fingerprint, outcome_of, settle
from .ledger.spread import as_finished, in_batches
from .ledger.store import Store, listing, sealed

DEFAULT_OUT = Path("certificates")
_LINE = 200  # characters of an outline that take about as long as a claim without one


def run_file(
    path: Path,
    out: Path | None,
    options: Options,
    fresh: bool = False,
    progress: Progress | None = None,
    replace: bool = False,
) -> tuple[Run, Path]:
    """The run, and its folder: `out` itself, unless that is a folder of several sets."""
    file = read_claim_file(path)
    if out is None or listing(out).sets:
        out = (out or DEFAULT_OUT) / plain(file.name)
    return _run([(file, Store(out, file, replace))], options, fresh, progress)[0], out


def run_papers(
    out: Path, options: Options, fresh: bool = False, progress: Progress | None = None, replace: bool = False
) -> list[tuple[Run, Path]]:
    files = [read_claim_file(path) for path in sorted(PAPERS.glob("*.toml"), reverse=True)]
    above = Store(out)
    above.reserve(["README.md"])
    runs = _run([(file, Store(out / file.name, file, replace)) for file in files], options, fresh, progress)
    pages = {"README.md": sealed(report.overview(runs))}
    above.commit(index.of_sets([file.name for file in files], pages), pages)
    return [(run, out / run.file.name) for run in runs]


def _run(
    sets: Sequence[tuple[ClaimFile, Store]], options: Options, fresh: bool, progress: Progress | None
) -> list[Run]:
    for file, store in sets:
        store.reserve(["README.md", "index.html", *(task.file for task in file.tasks)])
    outcomes = _settle_in_order(sets, options, fresh, progress)
    runs = []
    for file, store in sets:
        run = Run(file, {id: [outcomes[store, task.file] for task in each.tasks] for id, each in file.entries.items()})
        _write(run, store, options, fresh)
        runs.append(run)
    return runs


def _settle_in_order(
    sets: Sequence[tuple[ClaimFile, Store]], options: Options, fresh: bool, progress: Progress | None
) -> dict[tuple[Store, str], Outcome]:
    """Each task as soon as those that it uses are settled. An outcome stands under its store and its file's name."""
    work = {(store, task.file): (task, file) for file, store in sets for task in file.tasks}
    needs = {key: [(key[0], used.file) for used in used_tasks(file, task)] for key, (task, file) in work.items()}
    schedule = Schedule(needs, {key: _LINE + len(task.outline) for key, (task, _) in work.items()})
    records = cache(lambda store: {} if fresh or options.trace else listing(store.folder).unknowns)
    outcomes: dict[tuple[Store, str], Outcome] = {}
    started: list[tuple[Task, Store]] = []

    def finish(store: Store, outcome: Outcome) -> None:
        outcomes[store, outcome.task.file] = outcome
        schedule.done((store, outcome.task.file))
        if outcome.certificate and not outcome.reused:
            store.keep(outcome.task.file, outcome.certificate.text())
        if progress:
            progress(len(outcomes), len(work))

    def jobs() -> Iterator[Job | None]:
        for key in schedule:
            if key is None:
                yield None
                continue
            store, task = key[0], assembled(work[key][0], [outcomes[used] for used in needs[key]])
            if records(store) and (outcome := _remembered(task, records(store).get(fingerprint(task, options)))):
                finish(store, outcome)
            else:
                started.append((task, store))
                yield task, [] if fresh else store.stored(task.file)

    with as_finished(settle, jobs(), schedule.width, options) as finished:
        for position, result in finished:
            task, store = started[position]
            finish(store, outcome_of(task, result))
    return outcomes


def _remembered(task: Task, record: Json | None) -> Outcome | None:
    """The unknown that the same search gave in the last run."""
    if record is None:
        return None
    found = {key: record[key] for key in ("statement", "reason", "diagnosis", "searched")}
    return Outcome(task, **found, reused=True)


def _write(run: Run, store: Store, options: Options, fresh: bool) -> None:
    """The pages that are there stay, if they are those that this very run would give."""
    texts = {outcome.task.file: outcome.certificate.text() for outcome in run.all_outcomes if outcome.certificate}
    old, sources = listing(store.folder), _sources(run, texts)
    pages = {name: text_at(store.folder / name) or "" for name in old.pages}
    if fresh or _digest(sources, pages) != old.report:
        with LOCK:  # the report evaluates terms and draws figures, and neither is safe from two threads at once
            pages = {name: sealed(page) for name, page in report.pages(run, partial(in_batches, options)).items()}
    unfinished = [outcome.task.file for outcome in run.all_outcomes if outcome.cut_short]
    store.commit(index.of_run(run, store.origin, pages, _digest(sources, pages)), texts | pages, unfinished)


def _sources(run: Run, certificates: dict[str, str]) -> str:
    """A digest of what a report depends on: its own code, the claim file, and what came of each task."""
    files = sorted(path for path in Path(report.__file__).parent.rglob("*") if path.suffix in (".py", ".css", ".js"))
    code = [__version__, *(path.read_text("utf-8") for path in files)]
    outcomes = [(each.statement, each.reason, each.diagnosis, each.task.withheld) for each in run.all_outcomes]
    return _digest(code, repr(dataclasses.replace(run.file, path=Path())), outcomes, certificates)


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:32]
