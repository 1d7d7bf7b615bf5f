"""An explanation for the terminal. Mathematics stays claim-language text."""

import re
from collections.abc import Iterator, Sequence

from ...ledger.telling import shorten
from .. import document as d
from . import one_line

_RANGE = re.compile(r"\(([^()]*\.\.[^()]*)\)")  # which has brackets only so that it can be typeset


def page(blocks: Sequence[d.Block]) -> str:
    return "\n".join(line for block in blocks for line in _lines(block))


def _lines(block: d.Block) -> Iterator[str]:
    match block:
        case d.Paragraph(text, _):
            yield _inline(text)
        case d.Display(math):
            yield f"    {_inline(math)}"
        case d.Listing(items, _):
            yield from _list(items, "  ")


def _list(items: Sequence[d.Item], indent: str) -> Iterator[str]:
    for item in items:
        yield f"{indent}{item.label + '.' if item.label else '-'} {_inline(item.text)}"
        yield from _list(item.detail, indent + "   | ")
        yield from _list(item.below, indent + "   ")


def _inline(text: d.Inline) -> str:
    match text:
        case str():
            return one_line(text).replace("\xa0", " ")
        case d.Math(source) if bare := _RANGE.fullmatch(source):
            return shorten(bare[1])
        case d.Math() | d.Span():
            return shorten(one_line(text.text))
        case d.Number(digits, exact):
            return digits if exact else f"≈{digits}"
        case d.Link() | d.Strong() | d.Aside() | d.Badge() | d.Lines():
            raise TypeError("this belongs in a page, not in an explanation")
    return "".join(map(_inline, text))
