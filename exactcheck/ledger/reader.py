"""From a TOML file to a ClaimFile. Bad input is refused here, before any search starts."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from ..doubts import refuse_doubtful
from ..kernel import Claim, InputError, Limit, define, parse
from . import sweeps
from .disk import read_text, writable
from .fields import Faults, Fields, as_text, located, unknown
from .formulas import FILE_KEYS, FORMULA_KEYS, Formulas
from .graph import check_links
from .model import (
    DRAFTED,
    HYPOTHESES,
    RECONSTRUCTED,
    RESULTS,
    Answer,
    ClaimFile,
    Entry,
    Figure,
    Finding,
    Kind,
    Sweep,
    Task,
    label,
)
from .names import FileNames
from .options import checked_effort
from .settle import check_hints
from .toml import read_toml

TASKS = Limit(250_000, "certificates in one claim file")
_FILE_KEYS = ("title", "source", "note", "let", "claim", "figure", *FILE_KEYS)
_NOTE_KEYS = ("id", "kind", "title", "place", "note", "covers", "uses", "repairs", "reconstructed", "drafted")
_FAULT_KEYS = ("quote", "cost", "same_fault_as", "refutes", "corrected")
_DISPLAY_KEYS = ("key_figure", "columns")
_STATEMENT_KEYS = ("statement", "hermite")
_CHECK_KEYS = ("let", "sweep", "where", "expect", "threshold", "finding", "lemmas", "witnesses", "proof", "effort")
_ENTRY_KEYS = _NOTE_KEYS + _FAULT_KEYS + _STATEMENT_KEYS + _CHECK_KEYS + _DISPLAY_KEYS + FORMULA_KEYS
_RULE_COLUMNS = ("node", "to within", "weight", "to within")
_AXIS_KEYS = ("x_label", "y_label", "log_x", "log_y")
_FIGURE_KEYS = ("id", "title", "note", "about", "let", "variable", "interval", "points", "curves", "shade", *_AXIS_KEYS)


def read_claim_file(path: Path) -> ClaimFile:
    text = read_text(path)
    with located(str(path)):
        return replace(parse_claim_file(text, writable(path.stem.removesuffix(".claims"))), path=path.resolve())


def parse_claim_file(text: str, name: str) -> ClaimFile:
    """The faults of all entries and figures come in one message."""
    top, faults, names = Fields(read_toml(text)), Faults(), FileNames()
    with faults.gather():
        top.refuse(["id", "statement"], "needs a line [[claim]] above it")
        top.only(_FILE_KEYS)
    definitions, claims = _definitions(top, faults), _identified(top, "claim", faults)
    entries, figures, tasks, formulas = {}, [], 0, Formulas(top)
    for id, fields in claims.items():
        with faults.gather(f"claim {id!r}"):
            entries[id] = _entry(formulas.read(fields.only(_ENTRY_KEYS)), definitions, names)
            tasks += len(entries[id].tasks)
        TASKS.check(tasks)
    for id, fields in _identified(top, "figure", faults).items():
        with faults.gather(f"figure {id!r}"):
            figures.append(_figure(fields.only(_FIGURE_KEYS), definitions))
    file = ClaimFile(
        name=name,
        title=top.text("title", name),
        source=top.text("source"),
        note=top.text("note"),
        definitions=definitions,
        entries=entries,
        figures=tuple(figures),
    )
    check_links(file, claims, faults)
    faults.settle()
    if not entries:
        raise InputError("it holds no [[claim]]")
    return file


def _definitions(top: Fields, faults: Faults) -> tuple[str, ...]:
    """Every claim would repeat a fault of these, so one ends the reading."""
    definitions, earlier = top.texts("let"), faults.args
    for definition in definitions:
        with faults.gather("let"):
            refuse_doubtful(definition)
            parse(definition, "definition")
    if faults.args != earlier:
        faults.settle()
    with located("let"):
        define(definitions)
    return definitions


def _identified(top: Fields, key: str, faults: Faults) -> dict[str, Fields]:
    """The [[key]] tables by their ids."""
    tables: dict[str, Fields] = {}
    for number, table in enumerate(top.tables(key), 1):
        with faults.gather(f"{key} number {number}"):
            fields = Fields(table)
            if "id" not in fields:
                fields.only(_ENTRY_KEYS if key == "claim" else _FIGURE_KEYS)  # it may be misspelt
            if (id := fields.required("id")) in tables:
                raise InputError(f"two {key}s have the id {id!r}")
            if not id.replace("\xa0", " ").isprintable():
                raise InputError(f"the id {id!r} must be one line of text")
            tables[id] = fields
    return tables


def _entry(fields: Fields, definitions: tuple[str, ...], names: FileNames) -> Entry:
    id, kind, expect = fields.required("id"), fields.choice("kind", Kind), _expected(fields)
    if kind not in ("step", *RESULTS, *HYPOTHESES):
        fields.refuse(_STATEMENT_KEYS, f"has no place in an entry of kind {kind!r}, which is not checked")
    checked = (kind == "step" and "unread" not in fields) or any(key in fields for key in _STATEMENT_KEYS)
    if not checked and "unread" not in fields:
        fields.refuse(_CHECK_KEYS + _DISPLAY_KEYS, "needs a statement")
    if fields.flag("drafted") and expect == "refuted":
        raise InputError("a drafted claim cannot be a finding: compare it with the paper, then delete `drafted = true`")
    if expect != "refuted":
        fields.refuse(["finding", "same_fault_as", "refutes"], 'needs expect = "refuted"')
    if kind != "prose" and (expect != "refuted" or fields.text("finding") == "sharpness" or "same_fault_as" in fields):
        fields.refuse(["cost", "corrected"], "belongs to the entry that heads a finding, or to a slip of kind 'prose'")
    if expect not in ("proved", "conditional"):
        fields.refuse(["threshold"], 'needs expect = "proved"')
    return Entry(
        id=id,
        kind=kind,
        title=fields.text("title"),
        place=fields.text("place"),
        note=fields.text("note"),
        quote=fields.text("quote"),
        cost=fields.text("cost"),
        same_fault_as=fields.text("same_fault_as"),
        refutes=fields.text("refutes"),
        corrected=fields.text("corrected"),
        key_figure=fields.flag("key_figure"),
        columns=_RULE_COLUMNS if "hermite" in fields else fields.texts("columns"),
        covers=fields.texts("covers"),
        uses=fields.texts("uses"),
        repairs=fields.texts("repairs"),
        reconstructed=fields.flag("reconstructed"),
        drafted=fields.flag("drafted"),
        latex=fields.text("latex"),
        unread=fields.text("unread"),
        expect=expect,
        finding=fields.choice("finding", Finding) if expect == "refuted" else None,
        tasks=_tasks(fields, definitions + fields.texts("let"), names) if checked else (),
    )


def _expected(fields: Fields) -> Answer:
    """Nobody need be able to prove a hypothesis."""
    is_open = fields.text("kind") in HYPOTHESES and any(key in fields for key in _STATEMENT_KEYS)
    return "unknown" if is_open and "expect" not in fields else fields.choice("expect", Answer)


def _tasks(fields: Fields, definitions: tuple[str, ...], names: FileNames) -> tuple[Task, ...]:
    if "sweep" not in fields:
        fields.refuse(["where"], "filters a sweep, and there is none; a forall takes its where inside the statement")
    with located("sweep"):
        rows = sweeps.expand(fields.table.get("sweep", {}), fields.text("where"), definitions)
    common = Task(
        statement="",
        lemmas=fields.texts("lemmas"),
        witnesses=fields.texts("witnesses"),
        outline=_outline(fields),
        effort=_effort(fields.table.get("effort", 1)),
        note=_certificate_note(fields),
        id=fields.text("id"),
        latex=fields.text("latex"),
        drafted=fields.flag("drafted"),
        expect=_expected(fields),
        is_hypothesis=fields.text("kind") in HYPOTHESES,
    )
    for text in (fields.text("statement"), *fields.texts("let"), *common.lemmas, *common.witnesses):
        refuse_doubtful(text)
    check_hints(common)
    statements = _statements(fields, rows, definitions)
    tasks = tuple(
        replace(common, statement=text, definitions=scope, sweep=row, file=names.take(common.id, row), threshold=pin)
        for row, pin, (text, scope) in zip(rows, _thresholds(fields, rows), statements, strict=True)
    )
    for task in {frozenset(task.sweep): task for task in tasks[::-1]}.values():  # the first with each set of names
        _refuse_strays(fields, task)
        if Claim(task.statement, task.definitions, task.sweep).kind != "eventually":
            fields.refuse(["threshold"], "belongs to a statement that starts with eventually")
    return tasks


def _outline(fields: Fields) -> str:
    """As it was typed, since its indentation counts."""
    return str(fields.table["proof"]) if fields.text("proof") else ""


def _effort(given: object) -> float:
    """A decimal comes as its text."""
    with suppress(ValueError):
        given = float(given) if isinstance(given, str) else given
    return checked_effort(given)


def _refuse_strays(fields: Fields, task: Task) -> None:
    """TOML puts every key below a line [claim.sweep] into the sweep, where a pinned threshold would go unchecked."""
    for name in task.sweep:
        uses = (task.statement, *task.definitions, str([fields.table.get(key) for key in ("where", "hermite")]))
        if name in _ENTRY_KEYS and not any(name in text for text in uses):
            raise InputError(f"{name!r} has become a parameter of the sweep: move it above the line [claim.sweep]")


def _statements(fields: Fields, rows: list[Sweep], definitions: tuple[str, ...]) -> list[tuple[str, tuple[str, ...]]]:
    """For each row the statement as written, or the one which says that a Gauss-Hermite table is right."""
    if "hermite" not in fields:
        return [(fields.required("statement"), definitions)] * len(rows)
    from ..quadrature import table_claim

    fields.refuse(["statement"], "cannot stand beside 'hermite', which makes a statement of its own")
    with located("hermite"):
        table = Fields(fields.table["hermite"]).only(("points", "digits", "convention"))
        convention = table.choice("convention", Literal["normal", "physicist"])
        points, digits = table.required("points"), table.required("digits")
        sizes = [(sweeps.integer(points, row, definitions), sweeps.integer(digits, row, definitions)) for row in rows]
        sweeps.DIGITS.check(sum(2 * m * length for m, length in sizes))
        claims = [table_claim(*size, convention) for size in sizes]
    return [(statement, tuple(listing)) for statement, listing in claims]


def _thresholds(fields: Fields, rows: list[Sweep]) -> list[str | None]:
    """The pinned N for each row: one for all, a list in the sweep's order, or a table by the rows' labels."""
    pinned = fields.table.get("threshold")
    if isinstance(pinned, dict):
        by_row: dict[str, object] = dict.fromkeys(label(row).replace(" ", "") for row in rows)
        for key, threshold in pinned.items():
            if key.replace(" ", "") not in by_row:
                raise unknown("sweep value in 'threshold':", key, [label(row) for row in rows])
            by_row[key.replace(" ", "")] = threshold
        pinned = list(by_row.values())
    listed = pinned if isinstance(pinned, list) else [pinned] * len(rows)
    if len(listed) != len(rows):
        raise InputError(f"'threshold' lists {len(listed)} numbers, but the sweep has {len(rows)} values")
    thresholds = [None if item is None else as_text(item, "threshold") for item in listed]
    for threshold in thresholds:
        if threshold is not None and not re.fullmatch("[1-9][0-9]*", threshold):
            raise InputError(f"'threshold' takes a positive integer in full, not {threshold!r}")
    return thresholds


def _certificate_note(fields: Fields) -> str | None:
    caveats = [words for key, words in (("reconstructed", RECONSTRUCTED), ("drafted", DRAFTED)) if fields.flag(key)]
    parts = [" ".join(part.split()) for part in (fields.text("place"), fields.text("note"), *caveats) if part]
    return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts) or None


def _figure(fields: Fields, definitions: tuple[str, ...]) -> Figure:
    definitions += fields.texts("let")
    variable = fields.required("variable")
    figure = Figure(
        id=fields.required("id"),
        title=fields.text("title"),
        note=fields.text("note"),
        about=fields.texts("about"),
        definitions=definitions,
        variable=variable,
        interval=fields.texts("interval"),
        points=tuple(sweeps.limited(sweeps.values("points", fields.table.get("points", []), {}, definitions))),
        curves=fields.labelled("curves"),
        shade=fields.labelled("shade"),
        x_label=fields.text("x_label", variable),
        y_label=fields.text("y_label"),
        log_x=fields.flag("log_x"),
        log_y=fields.flag("log_y"),
    )
    if len(figure.interval) != (0 if figure.points else 2):
        raise InputError("give either interval = [from, to] or points")
    if not figure.curves:
        raise InputError("'curves' is missing")
    for text in (*fields.texts("let"), *figure.interval, *figure.curves.values(), *figure.shade.values()):
        refuse_doubtful(text, guard=True)
    for term in figure.curves.values():
        parse(term, "term")
    for formula in [*(f"({term}) > 0" for term in figure.curves.values()), *figure.shade.values()]:
        for point in figure.interval or figure.points[:1]:
            Claim(formula, definitions, {variable: point})
    return figure
