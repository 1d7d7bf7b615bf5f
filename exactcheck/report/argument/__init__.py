"""A certificate, told in sentences: what it shows (`facts`), and how (`steps`, in the words of `rules`)."""

from ...kernel import Certificate
from ...ledger.undefined import heading
from ..document import Block, Listing, Paragraph, listed
from . import facts, steps

_MOST_STEPS = 40
_OPENINGS = {
    "proved": "The following statement is proved",
    "refuted": "The following statement is refuted",
    "undefined": "Undefined: the following statement uses a term that has no value",
}


def explanation(certificate: Certificate) -> list[Block]:
    sweep = [" for ", facts.point(certificate.sweep)] if certificate.sweep else ""
    definitions = listed((facts.term(text, "definition") for text in certificate.definitions), most=30)
    blocks: list[Block] = [
        Paragraph([_OPENINGS[heading(certificate)], sweep, ":"]),
        facts.display(certificate.statement, certificate.definitions),
    ]
    if definitions:
        blocks.append(Paragraph(["Here ", definitions, "."]))
    blocks += map(Paragraph, facts.sentences(certificate))
    blocks += [Paragraph("The argument:"), Listing(steps.outline(certificate, _MOST_STEPS), numbered=True)]
    if certificate.note:
        blocks.append(Paragraph(["Note, not checked: ", certificate.note]))
    return blocks
