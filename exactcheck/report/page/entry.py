"""The parts of an entry that more than one section shows."""

from collections.abc import Iterable

from ...derived import text_of
from ...kernel import free_names, parse
from ...ledger.model import Entry, Outcome
from ...ledger.telling import shorten
from ..argument import facts
from ..document import (
    Badge,
    Block,
    Fold,
    Group,
    Inline,
    Item,
    Link,
    Listing,
    Math,
    Paragraph,
    Span,
    Table,
    joined,
    listed,
)
from ..numbers import LONGEST
from ..status import Status
from .context import Context

_MOST_ROWS, _FIRST_ROWS = 48, 5
_LONGEST_IN_LINE = 160  # characters


def caveats(entry: Entry) -> Inline:
    words = {"reconstructed": entry.reconstructed, "drafted; the reading is not confirmed": entry.drafted}
    return joined((Span("strong", word) for word, applies in words.items() if applies), " · ")


def paragraphs(text: str, role: str) -> list[Block]:
    return [Paragraph(" ".join(part.split()), role) for part in text.split("\n\n") if part.strip()]


def note(entry: Entry) -> list[Block]:
    return paragraphs(entry.note, "note")


def quotation(entry: Entry) -> str:
    """The one place where a report sets words in quotation marks."""
    return entry.quote and f"“{' '.join(entry.quote.split())}”"


def correction(context: Context, id: str) -> Inline:
    """A finding's corrected statement. It is only words, unless the result that it corrects has a certificate."""
    entry = context.entries[id]
    words = " ".join(entry.corrected.split())
    if entry.refutes and context.own(entry.refutes) is Status.CORRECTED:
        scope = context.scope(entry.refutes)
        return [
            words,
            " ",
            Badge(Status.PROVED, "proved"),
            scope and Span("quiet", f" ({scope})"),
            " as ",
            context.link(entry.refutes),
        ]
    return [words, Span("quiet", " (Not itself proved here.)")]


def formula(context: Context, id: str) -> Inline:
    """The statement, for an entry without a title, if it is short enough to stand within a line."""
    short = [one for one in context.run.outcomes[id][:1] if len(one.statement) <= _LONGEST_IN_LINE]
    return [facts.with_notation(one.statement, one.task.definitions) for one in short]


def _used(outcome: Outcome) -> list[str]:
    """The definitions of the statement itself, and not those of the lemmas in its certificate."""
    texts = {str(tree.children[0]): tree for tree in (parse(text, "definition") for text in outcome.task.definitions)}
    names = free_names(parse(outcome.statement, "statement"))
    for name in reversed(texts):  # a definition uses only those before it
        names |= free_names(texts[name]) if name in names else set()
    return [text_of(tree) for name, tree in texts.items() if name in names]


def statement(context: Context, outcome: Outcome, whole: bool = False) -> list[Block]:
    """With the entry's own definitions. Those of the file are links, or with `whole` they stand in a fold."""
    shared, used = set(context.shared.values()), _used(outcome)
    own = [text for text in used if text not in shared]
    names = free_names(parse(outcome.statement, "statement")).union(*(free_names(parse(x, "definition")) for x in own))
    links = [Link(name, f"#{anchor}") for name, anchor in context.shared_anchors.items() if name in names]
    blocks = [facts.display(outcome.statement, outcome.task.definitions)]
    if formulas := [text for text in own if not _rows(text, context.entries[outcome.task.id])]:
        blocks.append(Group("where", [Paragraph("where"), definitions(formulas)]))
    if links and whole:
        blocks.append(Fold("The definitions in it", [definitions(text for text in used if text in shared)]))
    elif links:
        blocks.append(Paragraph(["with ", listed(links, 30), " as defined below."], "where"))
    return blocks


def definitions(texts: Iterable[str]) -> Block:
    return Group("definitions", [Listing([Item(facts.term(text, "definition")) for text in texts])])


def tables(context: Context, outcome: Outcome) -> list[Block]:
    """Each definition of the entry that lists many short rows. Of a long one, only the first few are shown."""
    entry, blocks = context.entries[outcome.task.id], list[Block]()
    for text in (text for text in _used(outcome) if text not in context.shared.values()):
        if rows := _rows(text, entry):
            name, width = text.partition(" ")[0], len(rows[0])
            head: list[Inline] = (
                [*entry.columns] if len(entry.columns) == width else [f"column {j + 1}" for j in range(width)]
            )
            is_rounded = any(len(cell) > LONGEST for row in rows for cell in row)
            shown = rows[:_FIRST_ROWS] if is_rounded or len(rows) > _MOST_ROWS else rows
            at: Inline = [" at ", facts.point(outcome.task.sweep)] if outcome.task.sweep else ""
            rest = f" All {len(rows):,} rows stand in full in the certificate." * (len(shown) < len(rows) or is_rounded)
            blocks.append(Table(head, [[facts.value(cell, 20) for cell in row] for row in shown]))
            blocks.append(Paragraph(["The statement", at, " calls these rows ", Math(name), ".", rest], "hint"))
    return blocks


def _rows(definition: str, entry: Entry) -> list[list[str]]:
    _, *parameters, body = parse(definition, "definition").children
    rows = body.children[0].children if body.data == "list" and not parameters else []
    widths = {len(row.children[0].children) if row.data == "list" else 0 for row in rows}
    if (
        len(widths) != 1
        or not 0 < (width := widths.pop()) <= 12
        or len(definition) < 200
        and width != len(entry.columns)
    ):
        return []
    return [[text_of(cell) for cell in row.children[0].children] for row in rows]


def trouble(outcome: Outcome) -> str:
    if outcome.certificate:
        return shorten(
            "a new finding" if outcome.verdict == "refuted" and not outcome.task.drafted else str(outcome.surprise)
        )
    return shorten(f"unknown: {outcome.reason}")
