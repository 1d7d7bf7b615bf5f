"""Every entry, with its statement, its evidence and its certificates."""

from collections.abc import Callable

from ...kernel import Certificate
from ...ledger.model import Entry, Outcome
from ...ledger.telling import clipped
from ..argument import facts, steps
from ..document import (
    Badge,
    Block,
    Fold,
    Group,
    Heading,
    Inline,
    Item,
    Link,
    Listing,
    Math,
    Paragraph,
    Span,
    Table,
    joined,
)
from ..status import Status
from . import entry as parts
from .context import Context, certificate_link

_MOST_ROWS, _MOST_STEPS = 80, 10


def section(context: Context) -> list[Block]:
    return [_entry(context, entry) for entry in context.entries.values()]


def definitions(context: Context) -> list[Block]:
    items = [
        Item(facts.term(text, "definition"), anchor=context.shared_anchors[name])
        for name, text in context.shared.items()
    ]
    return [Group("definitions", [Listing(items)])] if items else []


def _entry(context: Context, entry: Entry) -> Block:
    id, outcomes = entry.id, context.run.outcomes[entry.id]
    meta: list[Inline] = [
        context.badge(id),
        context.scope(id),
        entry.place,
        parts.reconstruction(entry),
        "" if context.title(id).startswith(id) else id,
    ]
    if len(outcomes) == 1:
        meta.append(certificate_link(outcomes[0]))
    blocks: list[Block] = [Heading(3, context.title(id), context.anchors[id]), Paragraph(joined(meta, " · "), "meta")]
    blocks += parts.quotation(entry)
    if outcomes:
        blocks += _statement(context, outcomes)
    blocks += parts.note(entry)
    links = {"Uses": entry.uses, "Repairs": entry.repairs, "Repaired by": context.repairs[id]}
    if sentences := joined(([f"{words} ", context.marked(ids), "."] for words, ids in links.items() if ids), " "):
        blocks.append(Paragraph(sentences, "links"))
    if outcomes:
        blocks.append(_detail(outcomes))
    return Group(f"entry {entry.kind} {context.status(id).tone}", blocks)


def _statement(context: Context, outcomes: list[Outcome]) -> list[Block]:
    first = outcomes[0]
    certificates = [outcome.certificate for outcome in outcomes if outcome.certificate]
    blocks = parts.statement(context, first)
    if any(outcome.statement != first.statement for outcome in outcomes):
        blocks.append(
            Paragraph(["This is the statement at ", facts.point(first.task.sweep), "; the others are alike."], "where")
        )
    told: list[Inline] = []
    if len(outcomes) > 1:
        blocks.append(_sweep(outcomes))
    elif first.surprise or not first.certificate:
        blocks.append(Paragraph(_trouble(first)))
    if len(outcomes) == 1 and first.certificate:
        told += facts.sentences(first.certificate)
    else:
        told += facts.citations(certificates)
    if len(certificates) < len(outcomes):
        told.append(f"Only {len(certificates):,} of the {len(outcomes):,} values are decided.")
    if certificates:
        blocks.append(Paragraph(joined([*told, steps.method(certificates)], " "), "evidence"))
    return blocks


def _trouble(outcome: Outcome) -> Inline:
    return Badge(Status.UNEXPECTED if outcome.certificate else Status.UNKNOWN, parts.trouble(outcome))


def _detail(outcomes: list[Outcome]) -> Block:
    """The text that was checked, and the argument at the first value that has one."""
    first = next((outcome for outcome in outcomes if outcome.certificate), outcomes[0])
    blocks: list[Block] = [Paragraph(Span("code", clipped(first.statement)))]
    if first.certificate:
        if first.task.sweep:
            blocks.append(Paragraph(["At ", facts.point(first.task.sweep), ":"]))
        blocks.append(Listing(steps.argument(first.certificate, 0), numbered=True))
    return Fold("Text and argument" if first.certificate else "Text", blocks)


def _failure(certificate: Certificate) -> Inline:
    if certificate.fails_at:
        return [facts.term(certificate.fails_at["term"]), ", for all large ", Math("m")]
    return facts.point(certificate.counterexample or {}) if certificate.verdict == "refuted" else ""


def _side(position: int) -> Callable[[Certificate], Inline]:
    return lambda shown: facts.sides(shown.sides[0])[position] if shown.sides and shown.verdict == "refuted" else ""


_COLUMNS: dict[str, Callable[[Certificate], Inline]] = {
    "Holds from": lambda shown: (
        [facts.threshold(shown.threshold), "" if shown.least else " (not shown least)"] if shown.threshold else ""
    ),
    "Fails at": _failure,
    "Left side": _side(0),
    "Right side": _side(1),
}


def _sweep(outcomes: list[Outcome]) -> Block:
    """One table. Whatever is amiss is shown before the rows run out."""
    amiss = [outcome for outcome in outcomes if outcome.surprise or not outcome.certificate]
    shown = (
        outcomes
        if len(outcomes) <= _MOST_ROWS
        else [*amiss, *(one for one in outcomes if one.certificate and not one.surprise)][:_MOST_ROWS]
    )
    names = list(dict.fromkeys(name for outcome in outcomes for name in outcome.task.sweep))
    columns = {
        title: cells
        for title, cell in _COLUMNS.items()
        if any(cells := [cell(outcome.certificate) if outcome.certificate else "" for outcome in shown])
    }
    if not amiss and not columns and len({outcome.heading for outcome in shown}) == 1:
        table = _grid(shown)
    else:
        rows = [
            [
                *(facts.value(one.task.sweep[name]) if name in one.task.sweep else "" for name in names),
                *cells,
                _verdict(one),
            ]
            for one, *cells in zip(shown, *columns.values(), strict=True)
        ]
        table = Table([*map(Math, names), *columns, "Certificate"], rows, "sweep")
    rest: Inline = [f"{len(outcomes) - len(shown):,} more values are listed in ", Link("index.json", "index.json"), "."]
    return Group("sweep", [table, Paragraph(rest)]) if len(shown) < len(outcomes) else table


def _verdict(outcome: Outcome) -> Inline:
    link = Link(outcome.heading, outcome.task.file) if outcome.certificate else ""
    return joined([link, _trouble(outcome) if outcome.surprise or not link else ""], " ")


def _grid(outcomes: list[Outcome]) -> Table:
    """Where rows would differ in nothing but the last parameter, its values share a row, and link to their files."""
    rows: dict[tuple[tuple[str, str], ...], list[Inline]] = {}
    for outcome in outcomes:
        *others, (name, value) = outcome.task.sweep.items()
        rows.setdefault((*others, (name, "")), []).append(Link(value, outcome.task.file))
    cells = [
        [joined([facts.point(dict(key[:-1])), [Math(key[-1][0]), " = ", joined(links)]], "; ")]
        for key, links in rows.items()
    ]
    return Table([f"{outcomes[0].heading.capitalize()} at these values, each with its certificate"], cells, "sweep")
