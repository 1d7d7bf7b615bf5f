"""The first screen of a report, its legend, and the page above several reports."""

from collections import Counter
from collections.abc import Sequence
from urllib.parse import quote

from ...ledger.model import Run
from ..document import Block, Group, Heading, Inline, Item, Link, Listing, Paragraph, Span, Table, counted, listed
from ..status import HOLDING, UNCHECKED, WITH_REPAIR, Status
from .context import Context, badge
from .entry import paragraphs, trouble
from .findings import overview, refuted, slips

_MOST_ALERTS = 20
_MEANINGS = {
    Status.ALL: "Its statement has a certificate, and puts no upper bound on any size in it.",
    Status.PROVED: "Its statement has a certificate. It ranges over no size: it is about fixed numbers, or reals.",
    Status.LISTED: "Its statement has certificates for the sizes or parameter values shown, and for no others.",
    Status.STEPS: "It has no statement of its own here. That its steps add up to it is not checked.",
    Status.MENDED: "It fails as the text reads, probably through a fault of the copy. The intended reading is proved.",
    Status.REPAIRED: "Refuted as printed in the text checked. A replacement is proved, as far as its own status says.",
    Status.GUARDED: "As printed in the text checked, a term has no value somewhere. A replacement is proved.",
    Status.CITED: "Taken from elsewhere, and not checked.",
    Status.ASSUMED: "A hypothesis.",
    Status.PROSE: "An argument in words, or a result of which no step is checked.",
    Status.DAMAGED: "It fails as the text reads, probably through a fault of the copy.",
    Status.UNDEFINED: "As printed in the text checked, a term has no value somewhere. It may hold everywhere else.",
    Status.PATCHED: "Refuted as printed in the text checked. A replacement is proposed, but has no certificate.",
    Status.UNKNOWN: "Neither proved nor refuted, for at least one value. It may be true or false.",
    Status.FALSE: "Refuted as printed in the text checked. No replacement is listed.",
    Status.UNEXPECTED: "The verdict or the threshold is not the one that the claim file expects.",
    Status.SHARP: "Not a claim of the paper: it shows that a constant or a hypothesis cannot be improved.",
    Status.SHARP_UNDEFINED: "Not a claim of the paper: it shows that without a hypothesis a term has no value.",
    Status.DEFINITION: "An object of the paper. It claims nothing.",
}
_TRUST = (
    "A certificate vouches for the statement shown, with its definitions, and for nothing else. That a statement says "
    "what the paper says is not checked. Titles, places, notes, costs, repairs and links are the claim file's own "
    "words. What it gives as the paper's words stands in quotation marks."
)
_REPLAY = Paragraph(
    ["To replay every certificate in this folder, run ", Span("code", "exactcheck verify ."), " in it."]
)


def head(context: Context) -> list[Block]:
    file = context.run.file
    return [
        Heading(1, file.title),
        *([Paragraph(file.source, "source")] if file.source else []),
        *_alert(context),
        Group("verdicts", [Paragraph(line, role) for role, line in _verdicts(context).items()]),
        *paragraphs(file.note, "note"),
    ]


def legend(context: Context) -> list[Block]:
    shown = {status for id in context.entries for status in (context.own(id), context.status(id))}
    weakest = "A lemma or theorem takes the status of its weakest step, where that is weaker than its own."
    return [
        Table(["Status", "Meaning"], [[badge(status), text] for status, text in _MEANINGS.items() if status in shown]),
        Paragraph(f"{weakest} {_TRUST}"),
        _REPLAY,
    ]


def of_several(runs: Sequence[Run]) -> list[Block]:
    blocks: list[Block] = [Heading(1, "Certificates"), Paragraph(_TRUST)]
    for run in runs:
        context, folder = Context(run), quote(run.file.name)
        pages: Inline = [
            Link("Report", f"{folder}/README.md"),
            " (",
            Link("as one HTML page", f"{folder}/index.html"),
            ")",
        ]
        blocks += [Heading(2, run.file.title), Paragraph([run.file.source and f"{run.file.source} · ", pages])]
        if run.surprises:
            blocks.append(Group("alert", [Paragraph(f"{counted(len(run.surprises), 'result')} not as expected.")]))
        blocks += [*map(Paragraph, _verdicts(context).values()), *overview(context, f"{folder}/README.md")]
    return [*blocks, Heading(2, "Checking them"), _REPLAY]


def _alert(context: Context) -> list[Block]:
    outcomes = [outcome for outcome in context.run.all_outcomes if outcome.surprise or not outcome.certificate]
    if not outcomes:
        return []
    items = [Item([context.link_to(outcome), ": ", trouble(outcome)]) for outcome in outcomes[:_MOST_ALERTS]]
    if later := dict.fromkeys(outcome.task.id for outcome in outcomes[_MOST_ALERTS:]):
        items.append(Item([f"{len(outcomes) - _MOST_ALERTS:,} more, in ", context.links(later, most=50)]))
    title = f"{counted(len(outcomes), 'result is', 'results are')} unknown or not as expected."
    return [Group("alert", [Paragraph(Span("strong", title)), Listing(items)])]


def _verdicts(context: Context) -> dict[str, Inline]:
    """What holds, what is wrong and what was not checked."""
    counts = Counter(map(context.own, context.entries))
    certificates = sum(
        outcome.verdict == "proved" for id in context.having(*HOLDING) for outcome in context.run.outcomes[id]
    )
    faults, damage = refuted(context, "error"), refuted(context, "damage")
    undefined = [id for id in faults if context.is_undefined(id)]
    errors = [id for id in faults if id not in undefined]
    holds = _counts(
        (counts[Status.ALL], "for all sizes"),
        (counts[Status.LISTED], "for listed sizes"),
        (counts[Status.PROVED], "without a size"),
    )
    unchecked = _counts(
        (counts[Status.UNKNOWN], "unknown"),
        (counts[Status.ASSUMED], "assumed"),
        (counts[Status.CITED], "cited"),
        (counts[Status.PROSE], "in prose"),
        (counts[Status.STEPS], "with listed steps checked, but not their assembly"),
    )
    proved = counted(sum(counts[status] for status in HOLDING), "statement")
    others = counted(sum(counts[status] for status in (*UNCHECKED, Status.STEPS, Status.UNKNOWN)), "entry", "entries")
    lines: dict[str, Inline] = {
        "good": _line(f"{proved} proved", holds and [holds, f", in {counted(certificates, 'certificate')}"]),
        "bad" if errors else "plain none": [
            Span("strong", f"{len(errors):,} refuted" + ("" if errors else ".")),
            _as_stated(context, errors),
            f" {len(damage):,} {'more ' if errors else ''}likely garbled in extraction." if damage else "",
            f" {counted(len(noted), 'slip')} noted without a certificate." if (noted := slips(context)) else "",
        ],
    }
    if undefined:
        lines["bad undefined"] = [Span("strong", f"{len(undefined):,} undefined"), _as_stated(context, undefined)]
    return lines | {"plain": _line(f"{others} not checked", unchecked)}


def _as_stated(context: Context, ids: list[str]) -> Inline:
    repaired = len(context.having(*WITH_REPAIR, among=ids))
    parts = _counts((repaired, "with a proved repair"), (len(ids) - repaired, "without a proved repair"))
    return parts and [" as stated in the text checked: ", parts, "."]


def _line(total: str, parts: Inline) -> Inline:
    return [Span("strong", f"{total}:"), " ", parts, "."] if parts else Span("strong", f"{total}.")


def _counts(*parts: tuple[int, str]) -> list[Inline]:
    return listed(f"{count:,} {words}" for count, words in parts if count)
