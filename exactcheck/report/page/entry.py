"""The parts of an entry that more than one section shows."""

from ...kernel import Claim, free_names, parse, text_of
from ...ledger.model import Entry, Outcome
from ...ledger.telling import shorten
from ..argument import facts
from ..document import Block, Group, Inline, Item, Link, Listing, Math, Paragraph, Span, Table, listed
from .context import Context

_MOST_ROWS = 5


def reconstruction(entry: Entry) -> Inline:
    return Span("strong", "reconstructed") if entry.reconstructed else ""


def paragraphs(text: str, role: str) -> list[Block]:
    return [Paragraph(" ".join(part.split()), role) for part in text.split("\n\n") if part.strip()]


def note(entry: Entry) -> list[Block]:
    return paragraphs(entry.note, "note")


def quotation(entry: Entry) -> list[Block]:
    """The one place where a report sets words in quotation marks."""
    words = " ".join(entry.quote.split())
    return [Paragraph([Span("strong", "The text says"), f" “{words}”"], "quotation")] if words else []


def statement(context: Context, outcome: Outcome) -> list[Block]:
    """With the entry's own definitions in full, and links to those of the whole file that it names."""
    task, shared = outcome.task, set(context.shared.values())
    used = (outcome.certificate or Claim(task.statement, task.definitions, task.sweep)).definitions
    own = [text for text in used if text not in shared]
    names = free_names(parse(outcome.statement, "statement")).union(*(free_names(parse(x, "definition")) for x in own))
    links = [Link(name, f"#{anchor}") for name, anchor in context.shared_anchors.items() if name in names]
    tables = {text: _table(text) for text in own}
    blocks = [facts.display(outcome.statement, outcome.task.definitions)]
    if formulas := [Item(facts.term(text, "definition")) for text in own if not tables[text]]:
        blocks.append(Group("where definitions", [Paragraph("where"), Listing(formulas)]))
    if links:
        blocks.append(Paragraph(["with ", listed(links, 30), " as defined below."], "where"))
    return blocks + [block for table in tables.values() for block in table]


def _table(definition: str) -> list[Block]:
    """A definition that lists many short rows, as a table of the first few."""
    name, *parameters, body = parse(definition, "definition").children
    rows = body.children[0].children if body.data == "list" and not parameters else []
    widths = {len(row.children[0].children) if row.data == "list" else 0 for row in rows}
    if len(definition) < 200 or len(widths) != 1 or not 0 < (width := widths.pop()) <= 8:
        return []
    head = [Math(f"{name}[i, {column + 1}]") for column in range(width)]
    cells = [[facts.value(text_of(cell), 20) for cell in row.children[0].children] for row in rows[:_MOST_ROWS]]
    table = Table([Math("i"), *head], [[str(count), *row] for count, row in enumerate(cells, 1)], "sweep")
    rest = Paragraph(f"All {len(rows):,} rows stand in full in the certificate.", "where")
    return [table, rest]


def trouble(outcome: Outcome) -> str:
    reason = f" ({outcome.reason})" if outcome.reason else ""
    return shorten(f"{outcome.surprise or 'unknown, and listed as open'}{reason}")
