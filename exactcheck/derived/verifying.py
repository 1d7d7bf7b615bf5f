"""Verifying a file as the commands do: the kernel's verdict, and a spelling that misleads no reader."""

from .. import kernel
from ..kernel import EXPANDED_FORMAT, Certificate, budget, parse, require
from .wording.spelling import text_of


def verify(text: str) -> Certificate:
    """The kernel has no printer, and so takes an expanded proof's texts in any spelling. `5!=121` is no factorial."""
    certificate = kernel.verify(text)
    if certificate.format == EXPANDED_FORMAT:
        texts = {
            "statement": [certificate.statement, *(certificate.hypotheses or {}).values()],
            "definition": certificate.definitions,
            "term": [*(certificate.sweep or {}).values()],
        }
        with budget():
            for kind, some in texts.items():
                for each in some:
                    regular = text_of(parse(each, kind))
                    require(each == regular, f"a {kind} should be spelled {regular[:300]}")
    return certificate
