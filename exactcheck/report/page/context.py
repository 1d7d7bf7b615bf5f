"""How the sections of a page refer to entries."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from ...derived import text_of
from ...kernel import parse
from ...ledger.model import RESULTS, Entry, Outcome, Run, label
from ..document import Badge, Inline, Item, Link, Span, Strong, joined, listed
from ..scope import scope
from ..status import Standing, Status

_MOST_BURDENS = 3
_JOINT = re.compile(r": | (?=\()|$")  # between a name and the rest of a title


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
    def __init__(self, run: Run, page: str = "") -> None:
        """`page` is the address of the report, for links from another page."""
        super().__init__(run)
        self.page, self.homes = page, self._homes()
        self.housed: dict[str, list[Entry]] = {}  # the steps under each result, in the file's order
        for step in (entry for id, entry in self.entries.items() if id in self.homes):
            self.housed.setdefault(self.homes[step.id], []).append(step)
        self.arguments: dict[str, list[Item]] = {}  # see `claims.section`
        self.anchors = {id: f"entry-{slug}" for id, slug in slugs(self.entries).items()}
        trees = [parse(text, "definition") for text in run.file.definitions]
        self.shared = {str(tree.children[0]): text_of(tree) for tree in trees}  # the definitions of the whole file
        self.shared_anchors = {name: f"definition-{slug}" for name, slug in slugs(self.shared).items()}

    def _homes(self) -> dict[str, str]:
        """The result under which each step stands: of those that use it, the last before it, or else the first."""
        homes: dict[str, str] = {}
        for result in (id for id, entry in self.entries.items() if entry.kind in RESULTS):
            for step in self.own_steps(result):
                is_step = self.entries[step].kind in ("step", "prose")
                if is_step and (step not in homes or self.position[result] < self.position[step]):
                    homes[step] = result
        return homes

    def _opening(self, id: str) -> str:
        """The name that opens a result's title, as in "Lemma 2: ...", if its id is one word. Or else the id."""
        entry = self.entries[id]
        short = re.split(r": | \(", entry.title)[0]
        is_name = entry.kind in RESULTS and " " not in id and 0 < len(short) <= 32 and "$" not in short
        return short if is_name else id

    def name(self, id: str) -> str:
        """A bare "Lemma" takes its id for a number."""
        opening = self._opening(id)
        return f"{opening} {id}" if opening != id and opening.lower() in RESULTS else opening

    def gist(self, id: str) -> str:
        """The title, without a name at its start."""
        title, opening = self.entries[id].title, self._opening(id)
        joint = title.startswith(opening) and _JOINT.match(title, len(opening))
        return title[joint.end() :] if joint else title

    def titled(self, id: str, linked: bool = True) -> Inline:
        name = self.link(id) if linked else Strong(self.name(id))
        return [name, self.gist(id) and f"{':' * linked} {self.gist(id)}"]

    def link(self, id: str, text: str = "") -> Link:
        return Link(text or self.name(id), f"{self.page}#{self.anchors[id]}", self.gist(id))

    def links(self, ids: Iterable[str], most: int = 12) -> Inline:
        """As in "Lemmas 1, 2 and 3"."""
        links = []
        for word, run in groupby(ids, lambda id: self.name(id).partition(" ")[0]):
            first, *rest = run
            if rest and word in ("Lemma", "Theorem", "Proposition", "Section", "Assumption"):
                names = [self.name(id).removeprefix(f"{word} ") for id in (first, *rest)]
                links += [self.link(first, f"{word}s\xa0{names[0]}"), *map(self.link, rest, names[1:])]
            else:
                links += map(self.link, (first, *rest))
        return listed(links, most)

    def listing(self, name: str, words: str) -> Link:
        """A count, which leads to the list of all entries of that kind."""
        return Link(words, f"{self.page}#list-{name}")

    def marked(self, ids: Iterable[str]) -> Inline:
        """Links, each after the sign of its status."""
        return joined([Badge(self.own(id), ""), "\xa0", self.link(id)] for id in ids)

    def link_to(self, outcome: Outcome) -> Inline:
        sweep = label(outcome.task.sweep)
        return [self.link(outcome.task.id), sweep and Span("quiet", f" at {sweep}")]

    def badge(self, id: str) -> Badge:
        return badge(self.own(id))

    def burden(self, id: str) -> str:
        """What a result rests on that is not proved, in a few words."""
        inherited = self.inherited(id) if self.entries[id].kind in RESULTS else {}
        counts = [status.counted(len(ids)).replace(" ", "\xa0", 1) for status, ids in inherited.items()]
        opening = "its listed steps include " if self.is_plainly_proved(id) else "rests on "  # a proof stands alone
        return (
            opening + ", ".join(counts[:_MOST_BURDENS]) + " and more" * bool(counts[_MOST_BURDENS:]) if counts else ""
        )

    def standing(self, id: str) -> list[Inline]:
        """Its own status, and apart from that what it assumes or inherits."""
        words = f"assuming {', '.join(map(self.name, ids))}" if (ids := self.hypotheses(id)) else self.burden(id)
        return [self.badge(id), *([Span("quiet", words)] if words else [])]

    def scope(self, id: str) -> str:
        return scope(self.run.outcomes[id])
