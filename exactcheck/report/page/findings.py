"""What is wrong as printed: where, at which point, what it costs, how it is repaired, and what depends on it."""

from itertools import chain

from ...ledger.model import Finding, Outcome
from ..argument import facts
from ..document import Block, Group, Heading, Inline, Item, Lines, Link, Listing, Paragraph, Span, Table, joined
from . import entry as parts
from .context import Context, badge, certificate_link

_MOST_WITHOUT_INDEX = 3
_SLIPS = "These are faults of wording or gaps in an argument. They come from reading, and have no certificate."
_DAMAGE = "These fail in the text checked, but are probably faults of that copy and not the authors'."


def refuted(context: Context, finding: Finding) -> list[str]:
    """One entry for each fault. A refutation that the claim file did not expect counts as an error."""
    ids = [id for id in context.entries if context.is_refuted(id)]
    heads = [id for id in ids if context.entries[id].same_fault_as not in ids]
    return [id for id in heads if (context.entries[id].finding or "error") == finding]


def slips(context: Context) -> list[str]:
    return [id for id, entry in context.entries.items() if entry.kind == "prose" and entry.cost]


def section(context: Context) -> list[Block]:
    errors, noted, damage = refuted(context, "error"), slips(context), refuted(context, "damage")
    counts = _numbered(context)
    blocks: list[Block] = [_index(context, errors + noted)] if len(errors + noted) > _MOST_WITHOUT_INDEX else []
    blocks += [_finding(context, id, counts[id], level=3) for id in errors]
    if not errors:
        blocks.append(Paragraph("No error was found in the statements that were decided."))
    if noted:
        blocks += [Heading(3, "Slips without a certificate"), Paragraph(_SLIPS)]
        blocks += [_slip(context, id, counts[id]) for id in noted]
    if damage:
        blocks += [Heading(3, "Likely extraction damage"), Paragraph(_DAMAGE)]
        blocks += [_finding(context, id, counts[id], level=4) for id in damage]
    return blocks


def overview(context: Context, page: str) -> list[Block]:
    """The errors and slips in a line each, linked to the page that tells them."""
    counts = _numbered(context)
    items = [
        Item(
            [
                Link(context.entries[id].place or id, f"{page}#finding-{counts[id]}"),
                [" (", _status(context, id), "). "],
                joined([_charge(context, id), _cost(context, id)], " "),
            ]
        )
        for id in refuted(context, "error") + slips(context)
    ]
    return [Listing(items)]


def _numbered(context: Context) -> dict[str, int]:
    ids = chain(refuted(context, "error"), slips(context), refuted(context, "damage"))
    return {id: count for count, id in enumerate(ids, 1)}


def _index(context: Context, ids: list[str]) -> Block:
    rows: list[list[Inline]] = [
        [
            Lines([Link(_heading(context, id, count), f"#finding-{count}"), _status(context, id)]),
            Lines([line for line in (_charge(context, id), _cost(context, id)) if line]),
        ]
        for count, id in enumerate(ids, 1)
    ]
    return Table(["Place", "Finding, in our words"], rows, "index stacked")


def _heading(context: Context, id: str, count: int) -> str:
    return f"{count}. {context.entries[id].place or context.name(id)}"


def _status(context: Context, id: str) -> Inline:
    return badge(context.own(id)) if context.is_refuted(id) else Span("quiet", "slip; no certificate")


def _charge(context: Context, id: str) -> Inline:
    label = _failures(context, id)[0].heading.capitalize() if context.is_refuted(id) else "Slip"
    title = context.title(id)
    return [Span("strong", f"{label}:"), " ", title, "" if title[-1] in ".?!" else "."]


def _cost(context: Context, id: str) -> Inline:
    cost = " ".join(context.entries[id].cost.split())
    return cost and [Span("strong", "Cost:"), " ", cost]


def _failures(context: Context, id: str) -> list[Outcome]:
    """A true counterexample comes before an undefined term."""
    failures = [outcome for outcome in context.run.outcomes[id] if outcome.verdict == "refuted"]
    return sorted(failures, key=lambda outcome: outcome.heading != "refuted")


def _finding(context: Context, id: str, count: int, level: int) -> Block:
    entry, first = context.entries[id], _failures(context, id)[0]
    others = [one.id for one in context.entries.values() if one.same_fault_as == id and context.is_refuted(one.id)]
    meta = [context.badge(id), parts.reconstruction(entry), context.link(id), certificate_link(first)]
    blocks: list[Block] = [
        Heading(level, _heading(context, id, count), f"finding-{count}"),
        Paragraph(joined(meta, " · "), "meta"),
        *_told(context, id, [*parts.statement(context, first), _counterexample(context, id)]),
    ]
    if others:
        blocks.append(Paragraph(Span("strong", "The same fault shows again, and is counted once:")))
        blocks.append(Listing([_instance(context, other) for other in others]))
    for repair in dict.fromkeys(repair for one in (id, *others) for repair in context.repairs[one]):
        blocks += _repair(context, repair)
    return Group(f"finding {context.status(id).tone}", blocks + _users(context, [id, *others]))


def _slip(context: Context, id: str, count: int) -> Block:
    blocks: list[Block] = [
        Heading(4, _heading(context, id, count), f"finding-{count}"),
        Paragraph([_status(context, id), " · ", context.link(id)], "meta"),
        *_told(context, id, []),
    ]
    return Group("finding plain", blocks + _users(context, [id]))


def _told(context: Context, id: str, evidence: list[Block]) -> list[Block]:
    """The paper's words, ours, the evidence and the cost."""
    entry = context.entries[id]
    cost = [Paragraph(_cost(context, id))] if entry.cost else []
    return [*parts.quotation(entry), Paragraph(_charge(context, id)), *evidence, *parts.note(entry), *cost]


def _counterexample(context: Context, id: str) -> Block:
    first, *others = _failures(context, id)
    assert first.certificate
    sentences: list[Inline] = [
        Span("strong", "Counterexample." if first.heading == "refuted" else "Where."),
        ["Take ", facts.point(first.task.sweep), "."] if first.task.sweep else "",
        *facts.sentences(first.certificate),
        f"It fails at {len(others):,} more of the listed values." if others else "",
    ]
    return Paragraph(joined(sentences, " "))


def _instance(context: Context, id: str) -> Item:
    link = context.link(id, context.entries[id].place)
    return Item([link, ". ", _charge(context, id), " (", certificate_link(_failures(context, id)[0]), ")"])


def _repair(context: Context, id: str) -> list[Block]:
    meta = joined([context.badge(id), context.scope(id), context.link(id)], " · ")
    return [
        Paragraph([Span("strong", "Repair:"), " ", context.entries[id].title]),
        *(block for outcome in context.run.outcomes[id][:1] for block in parts.statement(context, outcome)),
        Paragraph(meta, "meta"),
    ]


def _users(context: Context, ids: list[str]) -> list[Block]:
    users = [result.id for result in context.results if not set(ids).isdisjoint(context.rests_on(result.id))]
    return [Paragraph([Span("strong", "Used by"), " ", context.links(users, most=30), "."])] if users else []
