"""A certificate, told in sentences: what it shows (`facts`), and how (`steps`, in the words of `rules`)."""

from collections.abc import Sequence
from dataclasses import replace

from ...kernel import Certificate
from ...ledger.undefined import heading
from ..document import Block, Item, Listing, Paragraph, listed
from . import facts, steps

_MOST_STEPS = 100_000
_OPENINGS = {
    "proved": "The following statement is proved",
    "conditional": "The following statement is conditional: it is proved only from hypotheses",
    "refuted": "The following statement is refuted",
    "undefined": "Undefined: the following statement uses a term that has no value",
}


def explanation(certificate: Certificate, full: bool = False) -> list[Block]:
    """With `full`, each line of the outline has the steps that it folds away."""
    sweep = [" for ", facts.point(certificate.sweep)] if certificate.sweep else ""
    definitions = listed((facts.term(text, "definition") for text in certificate.definitions), most=30)
    blocks: list[Block] = [
        Paragraph([_OPENINGS[heading(certificate)], sweep, ":"]),
        facts.display(certificate.statement, certificate.definitions),
    ]
    if definitions:
        blocks.append(Paragraph(["Here ", definitions, "."]))
    blocks += map(Paragraph, facts.sentences(certificate))
    told = steps.argument(certificate, _MOST_STEPS, whole=True) if full else _bare(steps.argument(certificate, 0))
    blocks += [Paragraph("The argument:"), Listing(told, numbered=True)]
    if certificate.note:
        blocks.append(Paragraph(["Note, not checked: ", certificate.note]))
    return blocks


def _bare(items: Sequence[Item]) -> list[Item]:
    return [replace(item, below=_bare(item.below), detail=()) for item in items]
