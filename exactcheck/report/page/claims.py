"""Every entry as a card: its own status and its key figure, then its statement, its argument and its steps."""

from collections.abc import Callable, Iterator

from ...derived.citations import citation
from ...kernel import Certificate
from ...ledger.model import RESULTS, Entry, Outcome
from ...ledger.options import Mapper
from ...ledger.telling import clipped
from ..argument import facts, steps
from ..document import (
    Badge,
    Block,
    Card,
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
    Strong,
    Table,
    counted,
    joined,
)
from ..status import Status
from . import entry as parts
from . import foundations
from .context import Context, certificate_link
from .findings import Findings

_MOST_ROWS, _MOST_STEPS = 80, 400
_OTHERS = {
    "Assumptions and cited results": ("assumed", "cited"),
    "Objects of the paper": ("definition",),
    "Other checks and remarks": ("step", "prose"),
}


def section(context: Context, mapper: Mapper = map) -> list[Block]:
    """Telling the arguments is most of a report's work, so `mapper` may share it out."""
    jobs = dict(_to_tell(context))
    context.arguments = dict(zip(jobs, mapper(_told, list(jobs.values())), strict=True))
    if not context.results:
        return [_card(context, entry) for entry in context.entries.values()]
    blocks: list[Block] = [Group("cards", [_card(context, entry) for entry in context.results])]
    for title, kinds in _OTHERS.items():
        if entries := [
            entry for id, entry in context.entries.items() if entry.kind in kinds and id not in context.homes
        ]:
            cards = [_card(context, entry) for entry in entries]
            blocks.append(Fold(f"{title} ({len(cards):,})", cards, "others", f"others-{kinds[0]}"))
    return blocks


def definitions(context: Context) -> list[Block]:
    anchors = context.shared_anchors
    items = [Item(facts.term(text, "definition"), anchor=anchors[name]) for name, text in context.shared.items()]
    title = f"The definitions that the formulas use ({len(items):,})"
    return [Fold(title, [Listing(items)], "definitions", "definitions")] if items else []


def _card(context: Context, entry: Entry) -> Block:
    id, outcomes, is_result = entry.id, context.run.outcomes[entry.id], entry.kind in RESULTS
    blocks: list[Block] = [_verdict_line(context, entry), *_key_figures(context, entry)]
    blocks += [Paragraph([Strong("The text says"), f" {parts.quotation(entry)}"])] if entry.quote else []
    blocks += [Paragraph(["Read from ", Span("code", clipped(entry.latex))], "where")] if entry.latex else []
    blocks += _statement(context, outcomes, is_result) if outcomes else parts.paragraphs(entry.unread, "note")
    blocks += parts.note(entry)
    if outcomes:
        blocks.append(_argument(context, outcomes))
    blocks += _links(context, entry)
    if is_result:
        blocks += foundations.under(context, id)
    if own := [_card(context, step) for step in context.housed.get(id, ())]:
        blocks.append(Group("steps", [Heading(4, f"Its {counted(len(own), 'step')}"), *own]))
    title: Inline = context.titled(id, linked=False)
    if not is_result:
        title = [entry.title or parts.formula(context, id), " ", Span("quiet", id)] if entry.title or outcomes else id
    return Card(title, context.standing(id), blocks, context.anchors[id], 5 if id in context.homes else 3)


def _verdict_line(context: Context, entry: Entry) -> Block:
    """How the entry itself stands, before anything about its steps."""
    id, outcomes = entry.id, context.run.outcomes[entry.id]
    faults = context.refutations[id] + [id] * (context.is_refuted(id) and entry.finding != "sharpness")
    meta: list[Inline] = [
        context.badge(id),
        context.scope(id),
        joined(Findings(context).link(fault, "see the finding") for fault in faults[:1]),
        entry.place,
        parts.caveats(entry),
        certificate_link(outcomes[0]) if len(outcomes) == 1 else "",
    ]
    return Paragraph(joined(meta, " · "), "meta")


def _key_figures(context: Context, entry: Entry) -> list[Block]:
    """Its correction; its own threshold, counterexample or table; and those of the steps marked as key figures."""
    faults = [id for id in (entry.id, *context.refutations[entry.id]) if context.entries[id].corrected]
    blocks: list[Block] = [Paragraph([Strong("Corrected:"), " ", parts.correction(context, id)]) for id in faults]
    blocks += _figure(context, entry.id)
    for id in context.own_steps(entry.id) if entry.kind in RESULTS else ():
        if context.entries[id].key_figure and context.homes.get(id) == entry.id:
            blocks += [Paragraph([context.entries[id].title, " ", context.badge(id), " ", context.link(id, "see")])]
            blocks += _figure(context, id)
    return blocks


def _figure(context: Context, id: str) -> list[Block]:
    outcomes = context.run.outcomes[id]
    if not outcomes:
        return []
    first, blocks = outcomes[0], parts.tables(context, outcomes[0])
    if len(outcomes) > 1:
        return [_sweep(outcomes), *blocks]
    told = joined(
        [_trouble(first) if _is_amiss(first) else "", *(facts.outcome(first.certificate) if first.certificate else ())],
        " ",
    )
    return [Paragraph(told), *blocks] if told else blocks


def _is_amiss(outcome: Outcome) -> bool:
    return bool(outcome.surprise or not (outcome.certificate or outcome.task.is_hypothesis))


def _trouble(outcome: Outcome) -> Inline:
    is_unexpected = outcome.certificate and outcome.verdict != "refuted"
    return (
        Badge(Status.UNEXPECTED, parts.trouble(outcome))
        if is_unexpected
        else Span("quiet", f"({parts.trouble(outcome)})")
    )


def _statement(context: Context, outcomes: list[Outcome], whole: bool) -> list[Block]:
    first = outcomes[0]
    blocks = parts.statement(context, first, whole)
    if any(outcome.statement != first.statement for outcome in outcomes):
        words: Inline = ["This is the statement at ", facts.point(first.task.sweep), "; the others are alike."]
        blocks.append(Paragraph(words, "where"))
    if len(outcomes) > 1:  # or else it stands with the key figure
        blocks += [Paragraph(facts.hypothesis(citation(name), text)) for name, text in first.hypotheses.items()]
    return blocks


def _links(context: Context, entry: Entry) -> list[Block]:
    """An edge that the kernel checked stands apart from the claim file's own words."""
    checked = context.run.checked_uses(entry.id)
    others = [id for id in entry.uses if id not in checked and context.homes.get(id) != entry.id]
    links = {
        "Its proof cites these, and that is checked:": checked,
        f"By this report's own account, which is not checked, it {'also ' * bool(checked)}uses": others,
        "Repairs": entry.repairs,
        "Repaired by": context.repairs[entry.id],
    }
    return [Paragraph([f"{words} ", context.marked(ids), "."], "links") for words, ids in links.items() if ids]


def _argument(context: Context, outcomes: list[Outcome]) -> Block:
    """The argument at the first value that has one, and the text that was checked."""
    certificates = [outcome.certificate for outcome in outcomes if outcome.certificate]
    first = next((outcome for outcome in outcomes if outcome.certificate), outcomes[0])
    typed = Paragraph(["As typed: ", Span("code", clipped(first.statement))], "hint")
    if not first.certificate:
        return typed
    blocks: list[Block] = [Paragraph(["At ", facts.point(first.task.sweep), ":"])] if first.task.sweep else []
    blocks.append(Listing(context.arguments[first.task.id], numbered=True))
    blocks += [Paragraph(joined([*facts.citations(certificates), steps.method(certificates)], " "), "evidence"), typed]
    return Fold("The argument", blocks, "argument")


def _to_tell(context: Context) -> Iterator[tuple[str, tuple[Certificate, steps.Entries]]]:
    """For each entry, its first certificate, and how the page calls what that may cite."""
    for entry in context.entries.values():
        cited: steps.Entries = {
            citation(id): [context.link(id, citation(id)), context.gist(id) and Span("quiet", f" ({context.gist(id)})")]
            for id in entry.uses
        }
        if first := next((each.certificate for each in context.run.outcomes[entry.id] if each.certificate), None):
            yield entry.id, (first, cited)


def _told(job: tuple[Certificate, steps.Entries]) -> list[Item]:
    return steps.argument(job[0], _MOST_STEPS, entries=job[1])


def _failure(certificate: Certificate) -> Inline:
    if certificate.fails_at:
        return [facts.term(certificate.fails_at["term"]), ", for all large ", Math("m")]
    return facts.point(certificate.counterexample or {}) if certificate.verdict == "refuted" else ""


def _side(position: int) -> Callable[[Certificate], Inline]:
    return lambda shown: facts.sides(shown.sides[0])[position] if shown.sides and shown.verdict == "refuted" else ""


_COLUMNS: dict[str, Callable[[Certificate], Inline]] = {
    "Threshold": lambda shown: (
        [facts.threshold(shown.threshold), "" if shown.least else " (not shown least)"] if shown.threshold else ""
    ),
    "Fails at": _failure,
    "Left side": _side(0),
    "Right side": _side(1),
}


def _sweep(outcomes: list[Outcome]) -> Block:
    """One table. Whatever is amiss is shown before the rows run out."""
    amiss = [*filter(_is_amiss, outcomes)]
    shown = (
        outcomes
        if len(outcomes) <= _MOST_ROWS
        else [*amiss, *(one for one in outcomes if not _is_amiss(one))][:_MOST_ROWS]
    )
    names = list(dict.fromkeys(name for outcome in outcomes for name in outcome.task.sweep))
    columns = {
        title: cells
        for title, cell in _COLUMNS.items()
        if any(cells := [cell(outcome.certificate) if outcome.certificate else "" for outcome in shown])
    }
    if (
        all(one.certificate for one in shown)
        and not amiss
        and not columns
        and len({outcome.heading for outcome in shown}) == 1
    ):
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
    return joined([link, _trouble(outcome) if _is_amiss(outcome) else "" if link else "assumed"], " ")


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
