"""Running claim files: settle every task, then write each set with its report."""

import dataclasses
import json
from collections.abc import Sequence
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

from . import __version__, report
from .kernel import LOCK, Json
from .ledger import index
from .ledger.assembly import assembled, generations, used_tasks
from .ledger.disk import text_at
from .ledger.model import ClaimFile, Outcome, Run, Task
from .ledger.names import plain
from .ledger.options import NoAnswer, Options, Progress
from .ledger.ownership import PAPERS
from .ledger.reader import read_claim_file
from .ledger.settle import fingerprint, outcome_of, settle
from .ledger.spread import in_batches, run_jobs
from .ledger.store import Store, listing, sealed

DEFAULT_OUT = Path("certificates")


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
    """Each task after those that it uses. An outcome stands under its store and the name of its certificate."""
    waves: dict[int, list[tuple[Task, ClaimFile, Store]]] = {}
    for file, store in sets:
        generation = generations(file)
        for task in file.tasks:
            waves.setdefault(generation[task.id], []).append((task, file, store))
    outcomes: dict[tuple[Store, str], Outcome] = {}
    total = sum(map(len, waves.values()))

    def report_progress(done: int, _: int) -> None:
        if progress:
            progress(len(outcomes) + done, total)

    for _, wave in sorted(waves.items()):
        work = [
            (assembled(task, [outcomes[store, used.file] for used in used_tasks(file, task)]), store)
            for task, file, store in wave
        ]
        settled = _settle_all(work, options, fresh, report_progress)
        outcomes |= {(store, task.file): outcome for (task, store), outcome in zip(work, settled, strict=True)}
    return outcomes


def _settle_all(
    work: Sequence[tuple[Task, Store]], options: Options, fresh: bool, progress: Progress | None
) -> list[Outcome]:
    def keep(position: int, result: Outcome | NoAnswer) -> None:
        task, store = rest[position]
        if isinstance(result, Outcome) and result.certificate and not result.reused:
            store.keep(task.file, result.certificate.text())

    records = cache(lambda store: {} if fresh or options.trace else listing(store.folder).unknowns)
    remembered = [_remembered(task, records(store).get(fingerprint(task, options))) for task, store in work]
    rest = [each for each, outcome in zip(work, remembered, strict=True) if not outcome]
    jobs = [(task, [] if fresh else store.stored(task.file)) for task, store in rest]
    results = iter(run_jobs(settle, jobs, options, progress, keep))
    return [outcome or outcome_of(task, next(results)) for (task, _), outcome in zip(work, remembered, strict=True)]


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
