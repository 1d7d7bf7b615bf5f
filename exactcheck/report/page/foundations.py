"""What a result rests on, by name, and from which n on its steps for large n all hold."""

from ...kernel import Certificate
from ...ledger.model import Outcome
from .. import thresholds
from ..argument import facts
from ..document import Badge, Block, Fold, Heading, Inline, Math, Paragraph, Row, Rows, Span, Table, counted, joined
from ..status import Status
from .context import Context, badge


def under(context: Context, id: str) -> list[Block]:
    steps = context.rests_on(id)
    certificates = [one.certificate for step in (id, *steps) for one in context.run.outcomes[step] if one.certificate]
    classical = sorted({name for certificate in certificates for name in certificate.facts or ()})
    named: list[tuple[Inline, Inline]] = [
        (badge(status), context.links(ids, 40)) for status, ids in context.inherited(id).items()
    ]
    named += [
        ("reconstructed", context.links((step for step in steps if context.entries[step].reconstructed), 40)),
        ("library lemmas and classical facts", joined(Span("code", name) for name in classical)),
    ]
    rows = [Row(label, [Paragraph(names)]) for label, names in named if names]
    title = (
        "Its certificate stands alone. Listed under it"
        if context.is_plainly_proved(id)
        else "It rests on, directly or not"
    )
    blocks: list[Block] = [Heading(4, title), Rows(rows)] if rows else []
    for variable, large in thresholds.large_steps(context, id).items():
        if large != [id]:
            blocks.append(Fold("The threshold from which all its steps hold", _least(context, variable, large)))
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
