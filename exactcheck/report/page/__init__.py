"""The report on one run, as a document. First the answers, then the findings, and all else on demand."""

from ...ledger.model import Run
from ...ledger.options import Mapper
from ..document import Block, Heading, Link, Navigation
from . import claims, findings, index, summary
from .context import Context


def report(run: Run, mapper: Mapper = map) -> list[Block]:
    context = Context(run)
    cards = claims.section(context, mapper)
    sections = [  # each with its anchor, its heading, and its word in the navigation
        ("findings", "Findings", "Findings", findings.section(context)),
        ("results", "Lemmas and theorems" if context.results else "Statements", "Results", cards),
        ("graph", "What rests on what", "Graph", _graph(context)),
        ("figures", "Figures", "Figures", _figures(context)),
        ("legend", "How to read this", "Key", [*index.legend(context), *claims.definitions(context)]),
        ("index", "Find an entry", "Search", index.section(context)),
    ]
    links = [Link(word, f"#{anchor}") for anchor, _, word, blocks in sections if blocks]
    body = [block for anchor, title, _, blocks in sections if blocks for block in (Heading(2, title, anchor), *blocks)]
    return [Navigation([Link("Top", "#top"), *links]), *summary.head(context), *body]


def _graph(context: Context) -> list[Block]:
    if not any(entry.uses for entry in context.entries.values()):
        return []
    from .graph import section  # it loads networkx

    return section(context)


def _figures(context: Context) -> list[Block]:
    if not context.run.file.figures:
        return []
    from .figures import section  # it loads matplotlib

    return section(context)
