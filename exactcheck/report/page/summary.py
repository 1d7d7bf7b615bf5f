"""The first screen of a report: what stands, what is wrong and what was not checked, each by name."""

from collections.abc import Sequence
from urllib.parse import quote

from ...ledger.model import RESULTS, Run
from ..document import (
    Aside,
    Badge,
    Block,
    Group,
    Heading,
    Inline,
    Item,
    Link,
    Listing,
    Paragraph,
    Row,
    Rows,
    Strong,
    counted,
    joined,
    listed,
)
from ..status import HOLDING, WITH_REPAIR, Status
from . import findings
from .context import Context, badge
from .entry import paragraphs, trouble
from .index import REPLAY

_MOST_LINES = 8
_LEDE = (
    "A machine check by exactcheck. Each proof and each refutation has a certificate that anyone can replay. A "
    "certificate vouches for a formula as shown on this page, and not that the formula says what the paper says."
)


def head(context: Context) -> list[Block]:
    file = context.run.file
    return [
        Heading(1, file.title),
        *([Paragraph(file.source, "source")] if file.source else []),
        Paragraph(_LEDE, "lede"),
        *_alert(context),
        _answers(context, Row("Notes", paragraphs(file.note, "note"), "plain")),
    ]


def of_several(runs: Sequence[Run]) -> list[Block]:
    """The page above several reports."""
    blocks: list[Block] = [Heading(1, "Certificates"), Paragraph(_LEDE.replace("on this page", "in a report"))]
    for run in runs:
        folder = quote(run.file.name)
        context = Context(run, page=f"{folder}/README.md")
        pages: list[Inline] = [
            Link("Report", context.page),
            " (",
            Link("as one HTML page", f"{folder}/index.html"),
            ")",
        ]
        blocks += [Heading(2, run.file.title), Paragraph([run.file.source and f"{run.file.source} · ", *pages])]
        blocks += [*_alert(context), _answers(context)]
    return [*blocks, Heading(2, "Checking them"), REPLAY]


def _answers(context: Context, *more: Row) -> Block:
    rows = (_theorems(context), _wrong(context), _proved(context), _open(context), _unchecked(context), *more)
    return Rows([row for row in rows if row.blocks], "answers")


def _alert(context: Context) -> list[Block]:
    """A refutation is a finding and an unknown is open. Any other surprise means that the claim file is out of date."""
    ids = context.having(Status.UNEXPECTED)
    outcomes = [one for id in ids for one in context.run.outcomes[id] if one.surprise and one.certificate]
    title = context.listing("unexpected", f"{counted(len(outcomes), 'result is', 'results are')} not as expected.")
    items = [[context.link_to(outcome), ": ", trouble(outcome)] for outcome in outcomes]
    return [Group("alert", [Paragraph(Strong(title)), _lines(items)])] if outcomes else []


def _lines(lines: Sequence[Inline], numbered: bool = False) -> Block:
    shown = [*lines[:_MOST_LINES], f"And {len(lines) - _MOST_LINES:,} more."] if lines[_MOST_LINES + 1 :] else lines
    return Listing([Item(line) for line in shown if line], numbered)


def _lemmas(context: Context) -> list[str]:
    return [entry.id for entry in context.results if entry.kind != "theorem"]


def _theorems(context: Context) -> Row:
    def named(id: str) -> Inline:
        return [context.link(id), Aside(f": {context.gist(id)}") if context.gist(id) else ""]

    ids = [entry.id for entry in context.results if entry.kind == "theorem"]
    tones = {context.own(id).tone if context.is_plainly_proved(id) else "plain" for id in ids}
    if len(ids) > 1 and context.having(Status.STEPS, Status.PROSE, among=ids) == ids:
        opening = Strong(f"{'Neither' if len(ids) == 2 else f'None of the {len(ids)}'} is checked as a whole.")
        below = " Below is what was checked of their proofs." if context.having(Status.STEPS, among=ids) else ""
        return Row("Theorems", [Paragraph([opening, below]), _lines([*map(named, ids)])], "plain")
    lines = [[named(id), "\u2003", joined(context.standing(id), " · ")] for id in ids]
    return Row("Theorems", [_lines(lines)] if ids else [], "good" if tones == {"good"} else "plain")


def _wrong(context: Context) -> Row:
    found = findings.Findings(context)
    undefined = [id for id in found.errors if context.is_undefined(id)]
    false = [id for id in found.errors if id not in undefined]
    counts = [
        context.listing("refuted", f"{counted(len(ids), 'statement')} {words}") if ids else ""
        for ids, words in ((false, "refuted"), (undefined, "undefined"))
    ]
    whole = [context.entries[id].refutes or id for id in found.errors]  # a result is repaired only once it is proved
    repaired = len(context.having(*WITH_REPAIR, Status.CORRECTED, among=whole))
    share = f"{repaired:,} " if repaired < len(whole) else "each " if repaired > 1 else ""
    partly = sum(bool(context.having(Status.LISTED, among=context.repairs[id])) for id in found.errors)
    source = (
        "stated in the claim file" if context.having(Status.REFUTED, among=false) else "printed in the text checked"
    )
    lead: list[Inline] = [
        Strong(joined(counts, " and ")),
        f" as {source}",
        f", {share}with a proved repair" * bool(repaired),
        f" ({partly:,} only at listed values)" * bool(partly),
        ".",
    ]
    if context.results and all(id in context.homes for id in whole):
        lead.append(" Each is a step within a proof." if whole[1:] else " It is a step within a proof.")
        if proved := context.having(*HOLDING, among=dict.fromkeys(context.homes[id] for id in whole)):
            lead += [" ", context.links(proved), f" {'are' if proved[1:] else 'is'} proved all the same."]
    lesser = [
        found.link(ids[0], counted(len(ids), *words))
        for ids, *words in (
            (found.slips, "slip noted without a certificate", "slips noted without a certificate"),
            (found.damage, "likely fault of text extraction", "likely faults of text extraction"),
        )
        if ids
    ]
    none = (
        "No error is established, but see what fails as read below."
        if found.as_read
        else "No error was found in what was decided."
    )
    blocks: list[Block] = [Paragraph(lead if found.errors else none)]
    blocks += [_lines([*map(found.line, found.errors)], numbered=True)] if found.errors else []
    blocks += [Paragraph(["Also ", listed(lesser), "."])] if lesser else []
    return Row("Wrong", blocks, "bad" if found.errors else "plain")


def _proved(context: Context) -> Row:
    lemmas, everything = _lemmas(context), context.having(*HOLDING)
    steps = [id for id in everything if context.entries[id].kind not in RESULTS]
    named = lemmas if context.results else list(context.entries)
    plain = [id for id in named if context.is_plainly_proved(id)]
    others = [id for id in context.having(*HOLDING, among=named) if id not in plain]
    lines: list[Inline] = [
        [badge(status), ": ", context.links(ids), "."]
        for status in HOLDING
        if (ids := context.having(status, among=plain))
    ]
    for status in HOLDING:
        if ids := context.having(status, among=others):
            lines.append([badge(status), ", but resting in part on what is not proved: ", context.links(ids), "."])
    if corrected := context.having(Status.CORRECTED):
        lines.append([Badge(Status.CORRECTED, "proved only as corrected"), ": ", context.links(corrected), "."])
    if conditional := context.having(Status.CONDITIONAL, among=named):
        hypotheses = dict.fromkeys(name for id in conditional for name in context.hypotheses(id))
        lines.append(
            [badge(Status.CONDITIONAL), ": ", context.links(conditional), ", assuming ", context.links(hypotheses), "."]
        )
    counts = [
        f"{len(plain + others):,} of the {counted(len(lemmas), 'lemma')}" if lemmas else "",
        counted(len(steps), "single step" if context.results else "statement") if steps or not lemmas else "",
    ]
    lead = listed(context.listing("proved", words) if everything else words for words in counts if words)
    drafted = sum(context.entries[id].drafted for id in everything)
    caveat = f" {counted(drafted, 'is', 'are')} drafted from LaTeX, in a reading that nobody has confirmed."
    return Row("Proved", [Paragraph([Strong(lead), ".", caveat if drafted else ""]), _lines(lines)], "good")


def _open(context: Context) -> Row:
    unknown, as_read = context.having(Status.UNKNOWN), context.having(Status.AS_READ)
    lines: list[Inline] = []
    if as_read:
        words = f"{counted(len(as_read), 'drafted claim fails', 'drafted claims fail')} as read"
        links = listed(findings.Findings(context).link(id) for id in as_read)
        lines.append([Strong(context.listing("open", words)), "; a hypothesis may be missing: ", links, "."])
    if unknown:
        words = f"{len(unknown):,} neither proved nor refuted"
        lines.append([Strong(context.listing("open", words)), ": ", context.links(unknown), "."])
    return Row("Open", [_lines(lines)] if lines else [], "open")


def _unchecked(context: Context) -> Row:
    def line(words: str, ids: list[str], rest: Inline = "") -> Inline:
        return [Strong(context.listing("unchecked", words)), rest or [": ", context.links(ids)], ". "] if ids else ""

    partly = context.having(Status.STEPS, among=_lemmas(context))
    unproved = context.having(Status.PROSE, among=_lemmas(context))
    assumed, cited, unread = map(context.having, (Status.ASSUMED, Status.CITED, Status.UNREAD))
    slips = findings.Findings(context).slips
    prose = [id for id in context.having(Status.PROSE) if context.entries[id].kind not in RESULTS and id not in slips]
    homes = [context.homes.get(id, id) for id in prose]
    lines = [
        line(
            f"{counted(len(partly), 'lemma')} as a whole",
            partly,
            [", though some steps are: ", context.links(partly, 20)],
        ),
        line(f"{counted(len(unproved), 'lemma')} with no step checked", unproved),
        [line(Status.ASSUMED.counted(len(assumed)), assumed), line(Status.CITED.counted(len(cited)), cited)]
        if assumed or cited
        else "",
        line(
            Status.PROSE.counted(len(prose)),
            prose,
            "" if homes == prose else [", in ", context.links(dict.fromkeys(homes))],
        ),
        line(Status.UNREAD.counted(len(unread)), unread),
    ]
    nothing = Paragraph("Whatever the claim file does not list.")
    return Row("Not checked", [_lines(lines) if any(lines) else nothing], "plain")
