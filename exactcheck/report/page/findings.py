"""What is wrong as printed: where, at which point, what it should say, what that costs, and what depends on it."""

import re

from ...ledger.model import Outcome
from ..argument import facts
from ..document import (
    Aside,
    Block,
    Fold,
    Group,
    Heading,
    Inline,
    Item,
    Link,
    Listing,
    Paragraph,
    Row,
    Rows,
    Span,
    joined,
)
from ..status import Status
from . import entry as parts
from .context import Context, certificate_link

_LONGEST_COST = 72  # characters of it on the first screen
_NEW = "The claim file expects this to hold. Compare the statement with the paper before you report it."
_AS_READ = "These were drafted from the paper's source. Until the reading is confirmed, none is the paper's error."
_SLIPS = "These are faults of wording or gaps in an argument. They come from reading, and have no certificate."
_DAMAGE = "These fail in the text checked, but are probably faults of that copy and not the authors'."


def section(context: Context) -> list[Block]:
    found = Findings(context)
    blocks: list[Block] = [found.told(id, level=3) for id in found.errors]
    for ids, title, words in (
        (found.as_read, "Drafted claims that fail as read", _AS_READ),
        (found.slips, "Slips without a certificate", _SLIPS),
        (found.damage, "Likely extraction damage", _DAMAGE),
    ):
        blocks += [Heading(3, title), Paragraph(words, "hint"), *(found.told(id, level=4) for id in ids)] if ids else []
    return blocks


class Findings:
    """One entry for each fault. A refutation that the claim file did not expect counts as an error."""

    def __init__(self, context: Context) -> None:
        self._context, entries = context, context.entries
        refuted = [id for id in entries if context.is_refuted(id)]
        heads = [entries[id] for id in refuted if entries[id].same_fault_as not in refuted]
        self.errors = [entry.id for entry in heads if entry.finding in ("error", None) and not entry.drafted]
        self.as_read = [entry.id for entry in heads if entry.drafted]
        self.slips = [id for id, entry in entries.items() if entry.kind == "prose" and entry.cost]
        self.damage = [entry.id for entry in heads if entry.finding == "damage"]
        self._numbers = {id: count for count, id in enumerate(self.errors + self.as_read + self.slips + self.damage, 1)}

    def link(self, id: str, text: str = "") -> Link:
        """To the finding that tells this entry's fault."""
        head = id if id in self._numbers else self._context.entries[id].same_fault_as
        return Link(text or self._place(id), f"{self._context.page}#finding-{self._numbers[head]}")

    def line(self, id: str) -> Inline:
        """The place, the statement that fails, and the start of its cost."""
        context, entry = self._context, self._context.entries[id]
        cost = re.split(r"(?<=[.?!])\s+(?=[A-Z])", " ".join(entry.cost.split()))[0]
        place = f"{context.name(entry.refutes)} itself" if entry.refutes else self._place(id)
        claim = _sentence(entry.title) if entry.title else parts.formula(context, id)
        price = Span("quiet", f" Cost:\xa0{cost}") if 0 < len(cost) <= _LONGEST_COST else ""
        return [self.link(id, place), " (undefined)" * context.is_undefined(id), Aside([claim and ": ", claim, price])]

    def told(self, id: str, level: int) -> Block:
        context, entry = self._context, self._context.entries[id]
        others = [one.id for one in context.entries.values() if one.same_fault_as == id and context.is_refuted(one.id)]
        failures, rows = self._failures(id), list[Row]()

        def row(label: str, text: Inline) -> None:
            rows.extend([Row(label, [Paragraph(text)])] if text else [])

        row("The text says", parts.quotation(entry))
        if self._is_told_by_formula(id):
            rows.append(Row(self._charge(id), parts.statement(context, failures[0])))
        else:
            row(self._charge(id), _sentence(entry.title or id))
        row("Where" if context.is_undefined(id) else "Counterexample", _counterexample(failures) if failures else "")
        row("Again at", joined((self._instance(other) for other in others), " "))
        if corrections := self._corrections(id, others):
            rows.append(Row("Corrected", corrections))
        row("Cost", " ".join(entry.cost.split()))
        row("New", _NEW if failures and not (entry.finding or entry.drafted) else "")
        users = [result.id for result in context.results if {id, *others} & {*context.rests_on(result.id)}]
        row("Used by", context.links(users, most=30))
        status: Inline = context.badge(id) if failures else ""
        heading = Heading(level, [f"{self._numbers[id]}. {self._place(id)} ", status], f"finding-{self._numbers[id]}")
        return Group(f"finding {context.own(id).tone}", [heading, Rows(rows), self._formulas(id, others)])

    def _is_told_by_formula(self, id: str) -> bool:
        """It has no title, or is a draft, of which the reading is what matters."""
        return self._context.is_refuted(id) and (self._context.entries[id].drafted or not self._context.gist(id))

    def _place(self, id: str) -> str:
        return self._context.entries[id].place or self._context.name(id)

    def _charge(self, id: str) -> str:
        if not self._context.is_refuted(id):
            return "Slip"
        if self._context.own(id) is Status.AS_READ:
            return "Fails as read"
        return "Undefined" if self._context.is_undefined(id) else "Refuted"

    def _failures(self, id: str) -> list[Outcome]:
        """A true counterexample comes before an undefined term."""
        failures = [outcome for outcome in self._context.run.outcomes[id] if outcome.verdict == "refuted"]
        return sorted(failures, key=lambda outcome: outcome.heading != "refuted")

    def _instance(self, id: str) -> Inline:
        title = self._context.entries[id].title
        return [
            self._context.link(id, self._place(id)),
            f", {self._charge(id).lower()}",
            f": {_sentence(title)}" if title else ".",
        ]

    def _repairs(self, ids: list[str]) -> list[str]:
        return list(dict.fromkeys(repair for id in ids for repair in self._context.repairs[id]))

    def _corrections(self, id: str, others: list[str]) -> list[Block]:
        """The corrected statement in words, and then how far each repair is proved."""
        context, entry = self._context, self._context.entries[id]
        lines: list[Inline] = []
        for repair in (one for one in self._repairs([id, *others]) if not (entry.corrected and one == entry.refutes)):
            title, scope = context.entries[repair].title, context.scope(repair)
            words = _sentence(title) if title else parts.formula(context, repair) or repair
            limit = Span("quiet", f" ({scope})") if scope and context.own(repair) is Status.LISTED else ""
            lines.append([words, " ", context.badge(repair), limit, " ", context.link(repair, "see")])
        if entry.corrected:
            return [Paragraph(parts.correction(context, id)), *([Listing([*map(Item, lines)])] if lines else [])]
        return [Paragraph(line) for line in lines]

    def _formulas(self, id: str, others: list[str]) -> Block:
        context, entry, failures = self._context, self._context.entries[id], self._failures(id)
        meta = [context.link(id, id), certificate_link(failures[0]) if failures else "", parts.caveats(entry)]
        blocks = [
            *(parts.statement(context, failures[0]) if failures and not self._is_told_by_formula(id) else []),
            *parts.note(entry),
        ]
        closing = Paragraph(joined(meta, " · "), "meta")
        return Fold("The formula, and notes" if failures else "Notes", [*blocks, closing]) if blocks else closing


def _sentence(title: str) -> str:
    return title if title[-1] in ".?!" else f"{title}."


def _counterexample(failures: list[Outcome]) -> Inline:
    first, *others = failures
    assert first.certificate
    sentences: list[Inline] = [
        ["Take ", facts.point(first.task.sweep), "."] if first.task.sweep else "",
        *facts.outcome(first.certificate),
        f"It fails at {len(others):,} more of the listed values." if others else "",
    ]
    return joined(sentences, " ")
