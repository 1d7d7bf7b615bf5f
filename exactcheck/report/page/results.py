"""The table of lemmas and theorems, and what each theorem rests on."""

from ...kernel import Certificate
from ...ledger.model import RESULTS, Entry, Outcome
from .. import thresholds
from ..argument import facts
from ..document import (
    Badge,
    Block,
    Heading,
    Inline,
    Item,
    Lines,
    Listing,
    Math,
    Paragraph,
    Span,
    Table,
    counted,
    joined,
)
from ..status import HOLDING, ON_PURPOSE, UNCHECKED, Status
from .context import Context, badge

_FALSE = (Status.FALSE, Status.PATCHED, Status.REPAIRED)
_UNDEFINED = (Status.UNDEFINED, Status.GUARDED)


def table(context: Context) -> list[Block]:
    if not context.results:
        return []
    rows = [
        [
            context.titled(entry.id),
            _status(context, entry),
            context.tally(_steps(context, entry.id)),
        ]
        for entry in context.results
    ]
    shown = {context.own(id) for entry in context.results for id in _steps(context, entry.id)}
    return [
        Paragraph("Each is shown no stronger than the weakest of all the steps that it rests on, directly or not."),
        Table(["Result", "Status", "Steps"], rows, "results stacked"),
        Paragraph(joined((badge(status) for status in Status if status in shown), " · "), "key"),
    ]


def _steps(context: Context, id: str) -> list[str]:
    return [
        step for step in context.rests_on(id) if context.own(step) not in (Status.DEFINITION, *ON_PURPOSE, Status.STEPS)
    ]


def _status(context: Context, entry: Entry) -> Inline:
    """What sets it, how the result's own statement stands, and any error of its own that a weaker step would hide."""
    status, own, scope = context.status(entry.id), context.own(entry.id), context.scope(entry.id)
    scope = scope and f" ({scope})"
    lines: list[Inline] = [[badge(own), scope and Span("quiet", scope)]]
    if status is not own:
        weakest = context.links(context.having(status, among=context.rests_on(entry.id)), most=2)
        assembly = Span("quiet", "Its assembly from its steps is not checked.")
        itself = Badge(own, f"Its own statement is {own.label}{scope}.") if own in HOLDING else assembly
        lines = [[context.badge(entry.id), ": ", weakest, "."], itself]
    for fault in (*_FALSE, *_UNDEFINED):
        if fault is not status and (errors := context.having(fault, among=context.own_steps(entry.id))):
            lines.append([badge(fault), ": ", context.links(errors, most=3), "."])
    return Lines(lines)


def foundations(context: Context) -> list[Block]:
    """For the theorems, and for the other results that no result uses."""
    below = {id for entry in context.results for id in context.rests_on(entry.id)}
    tops = [entry for entry in context.results if entry.kind == "theorem" or entry.id not in below]
    return [block for entry in tops if entry.uses for block in _foundation(context, entry.id)]


def _foundation(context: Context, id: str) -> list[Block]:
    under = context.rests_on(id)
    proved = context.having(*HOLDING, among=under)
    facts_used = sorted(
        {
            name
            for step in [id, *under]
            for one in context.run.outcomes[step]
            if one.certificate
            for name in one.certificate.facts or ()
        }
    )
    kinds: dict[str, Inline] = {
        "Unknown or not as expected": context.marked(context.having(Status.UNKNOWN, Status.UNEXPECTED, among=under)),
        "Results": context.marked(step for step in under if context.entries[step].kind in RESULTS),
        "Proved steps": context.tally(proved),
        "False as printed": context.marked(context.having(*_FALSE, among=under)),
        "Undefined as printed": context.marked(context.having(*_UNDEFINED, among=under)),
        "Likely extraction damage": context.marked(context.having(Status.DAMAGED, Status.MENDED, among=under)),
        **{status.label.capitalize(): context.links(context.having(status, among=under), 40) for status in UNCHECKED},
        "Reconstructed": context.links(step for step in under if context.entries[step].reconstructed),
        "Classical facts": joined(Span("code", name) for name in facts_used),
    }
    blocks: list[Block] = [
        Heading(3, context.title(id)),
        Listing([Item([Span("strong", f"{kind}:"), " ", ids]) for kind, ids in kinds.items() if ids]),
    ]
    for variable, steps in thresholds.large_steps(context, id).items():
        blocks += _least(context, variable, steps)
    return blocks


def _least(context: Context, variable: str, steps: list[str]) -> list[Block]:
    rows = thresholds.rows([context.run.outcomes[step] for step in steps])
    n, shown = Math(variable), rows[: thresholds.MOST_ROWS]
    these = (
        f"its {len(steps)} listed steps for sufficiently large values all hold"
        if steps[1:]
        else "its one listed step for sufficiently large values holds"
    )
    head: list[Inline] = [*map(Math, rows[0].sweep), ["Least ", n], "Set by", "Without that step"]
    cut = f" Only the first {counted(len(shown), 'combination')} are shown." if len(rows) > len(shown) else ""
    return [
        Paragraph(["The least ", n, f" from which {these}. This concerns those steps only.{cut}"]),
        Table(head, [[*map(facts.value, row.sweep.values()), *_cells(context, row)] for row in shown], "least"),
    ]


def _cells(context: Context, row: thresholds.Row) -> list[Inline]:
    if row.missing:
        so_far = ["; the others need ", _threshold(row.proved[0])] if row.proved else ""
        return [
            Badge(Status.UNKNOWN, "not established"),
            [context.links(row.missing, 3), " not proved here", so_far],
            "",
        ]
    first, *others = row.proved
    second = [_threshold(others[0]), " ", Span("quiet", "by "), context.link(others[0][0].task.id)] if others else ""
    is_shared = first[0].task.sweep.keys() <= row.sweep.keys()
    return [_threshold(first), context.link(first[0].task.id) if is_shared else context.link_to(first[0]), second]


def _threshold(shown: tuple[Outcome, Certificate]) -> Inline:
    return ["" if shown[1].least else "at most ", facts.threshold(shown[1].threshold or "")]
