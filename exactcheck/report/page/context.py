"""How the sections of a page refer to entries."""

import re
from collections import Counter
from collections.abc import Iterable

from ...kernel import parse, text_of
from ...ledger.model import RESULTS, Outcome, Run, label
from ..document import Badge, Inline, Link, Span, joined, listed
from ..scope import scope
from ..status import Standing, Status


def slugs(names: Iterable[str]) -> dict[str, str]:
    """For each name, a distinct one that is safe as an anchor and as a file name."""
    uses: Counter[str] = Counter()
    found = {}
    for name in names:
        slug = re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")[:60]
        uses[slug] += 1
        found[name] = slug if uses[slug] == 1 else f"{slug}--{uses[slug]}"
    return found


def badge(status: Status) -> Badge:
    return Badge(status, status.label)


def certificate_link(outcome: Outcome) -> Inline:
    return Link("certificate", outcome.task.file) if outcome.certificate else ""


class Context(Standing):
    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.anchors = {id: f"entry-{slug}" for id, slug in slugs(self.entries).items()}
        trees = [parse(text, "definition") for text in run.file.definitions]
        self.shared = {str(tree.children[0]): text_of(tree) for tree in trees}  # the definitions of the whole file
        self.shared_anchors = {name: f"definition-{slug}" for name, slug in slugs(self.shared).items()}

    def name(self, id: str) -> str:
        """The id; or if that is one word, the name that opens a result's title, as in "Lemma 2: ..."."""
        entry = self.entries[id]
        short = re.split(r": | \(", entry.title)[0]
        return short if entry.kind in RESULTS and " " not in id and 0 < len(short) <= 32 else id

    def title(self, id: str) -> str:
        """It opens with the name of a result, or with an id such as "Assumption 2"."""
        entry, name = self.entries[id], self.name(id)
        is_named = (entry.kind in RESULTS or " " in id) and entry.title and not entry.title.startswith(name)
        return f"{name}: {entry.title}" if is_named else entry.title or id

    def titled(self, id: str) -> Inline:
        """A result's title, with its name as a link."""
        return [self.link(id), self.title(id).removeprefix(self.name(id))]

    def link(self, id: str, text: str = "") -> Link:
        return Link(text or self.name(id), f"#{self.anchors[id]}")

    def links(self, ids: Iterable[str], most: int = 12) -> Inline:
        return listed(map(self.link, ids), most)

    def marked(self, ids: Iterable[str]) -> Inline:
        """Links, each after the sign of its status."""
        return joined([Badge(self.status(id), ""), "\xa0", self.link(id)] for id in ids)

    def link_to(self, outcome: Outcome) -> Inline:
        sweep = label(outcome.task.sweep)
        return [self.link(outcome.task.id), sweep and Span("quiet", f" at {sweep}")]

    def badge(self, id: str) -> Badge:
        return Badge(self.status(id), self.label(id))

    def scope(self, id: str) -> str:
        return scope(self.run.outcomes[id])

    def tally(self, ids: Iterable[str]) -> Inline:
        """How many have each status, by its sign."""
        counts = Counter(map(self.own, ids))
        return joined((Badge(status, f"{counts[status]:,}") for status in Status if counts[status]), " ")
