"""The list of lemmas that ends the manual's page."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from .sources import FOLDER, Source

PAGE, _HEADING = FOLDER.parent / "docs/library.md", "## The lemmas\n"


def page(sources: Iterable[Source]) -> str:
    lines = [PAGE.read_text(encoding="utf-8").partition(_HEADING)[0] + _HEADING]
    for subject, some in groupby(sources, attrgetter("subject")):
        lines += [f"### {subject.capitalize()}\n", "| Name | Statement |", "|---|---|"]
        lines += [*(f"| `{source.name}` | `{' '.join(source.statement.split())}` |" for source in some), ""]
    return "\n".join(lines)
