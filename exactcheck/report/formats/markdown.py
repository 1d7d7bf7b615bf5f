"""GitHub's Markdown. Displayed statements are typeset, and mathematics within a line stays claim-language text."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...ledger.telling import shorten
from .. import document as d
from ..latex import typeset
from . import dollars, number_text, one_line

_MOST_BYTES = 480_000  # GitHub shows no more of a README than 500 KiB
_MARKUP = re.compile(r"[\\`*\[\]<>|~$&#!]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|@|(?<=www)\.")
_OPENS_BLOCK = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))")


def page(blocks: Sequence[d.Block]) -> str:
    """If the whole is too long to be shown, the folded detail is left to the HTML page."""
    text = _blocks(blocks)
    if len(text.encode()) > _MOST_BYTES:
        rest = d.Paragraph(["Definitions and arguments in detail are in ", d.Link("index.html", "index.html"), "."])
        text = _blocks([*_without_folds(blocks), rest])
    return text + "\n"


def pictures(blocks: Sequence[d.Block]) -> dict[str, str]:
    """The files that the page refers to."""
    found = {}
    for block in blocks:
        if isinstance(block, d.Picture):
            found[block.file] = block.svg
        elif isinstance(block, d.Group | d.Fold):
            found |= pictures(block.blocks)
    return found


def _without_folds(blocks: Sequence[d.Block]) -> list[d.Block]:
    """One that links lead to stays."""
    kept = [block for block in blocks if not isinstance(block, d.Fold) or block.anchor]
    return [
        replace(one, blocks=_without_folds(one.blocks)) if isinstance(one, d.Group | d.Card) else one for one in kept
    ]


def _blocks(blocks: Sequence[d.Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(block: d.Block) -> str:
    match block:
        case d.Heading(level, text, anchor):
            return f"{'#' * level} {_anchor(anchor)}{_inline(text)}"
        case d.Paragraph(text, _):
            return _line(text)
        case d.Display(math):
            return f"```math\n{typeset(math.text, math.kind, math.defined)}\n```"
        case d.Listing(items, numbered):
            return "\n".join(_list(items, numbered))
        case d.Table(head, rows, _):
            return "\n".join([_row(head), "|---" * len(head) + "|", *map(_row, rows)])
        case d.Picture(file, _, description, _):
            return f"![{_inline(description)}]({file})"
        case d.Group("alert", blocks):
            return "\n".join(f"> {line}".rstrip() for line in ["[!WARNING]", *_blocks(blocks).split("\n")])
        case d.Rows(rows, _):
            return "\n\n".join(map(_labelled, rows))
        case d.Navigation(links):
            return _anchor("top") + _inline(d.joined(links[1:], " · "))
        case d.Finder():
            return ""
        case d.Card(title, standing, blocks, anchor, level):
            heading = d.Heading(level, title, anchor)
            return _blocks([heading, d.Paragraph(d.joined(standing, " · ")), *blocks])
        case d.Fold(label, blocks, _, anchor):
            return f"<details><summary>{_anchor(anchor)}{label}</summary>\n\n{_blocks(blocks)}\n\n</details>"
    return _blocks(block.blocks)


def _labelled(row: d.Row) -> str:
    separator = " " if isinstance(row.blocks[0], d.Paragraph) else "\n\n"
    return f"**{_inline(row.label)}:**{separator}{_blocks(row.blocks)}"


def _anchor(name: str) -> str:
    return name and f'<a name="{name}"></a>'


def _line(text: d.Inline) -> str:
    return _OPENS_BLOCK.sub(r"\1\\\2", _inline(text).strip())


def _row(cells: Sequence[d.Inline]) -> str:
    return "| " + " | ".join(map(_inline, cells)) + " |"


def _list(items: Sequence[d.Item], numbered: bool) -> list[str]:
    lines = []
    for count, item in enumerate(items, 1):
        mark = f"{count}. " if numbered and not item.label else "- "
        lines += [
            mark + _anchor(item.anchor) + _line([item.label and f"({item.label}) ", item.text]),
            *(" " * len(mark) + line for line in _list(item.below, numbered)),
        ]
    return lines


def _formula(latex: str) -> str:
    """Within a code span, where only a table's bar is still markup."""
    return "$`" + latex.replace(r"\|", r"\Vert ").replace("|", r"\vert ") + "`$"


def _inline(text: d.Inline) -> str:
    match text:
        case str():
            pieces = dollars.pieces(one_line(text))
            return "".join(
                _formula(piece) if is_formula else _MARKUP.sub(r"\\\g<0>", piece) for piece, is_formula in pieces
            )
        case d.Math(content, _) | d.Span("code", content):  # claim language, which has no ` or |
            return f"`{shorten(one_line(content))}`"
        case d.Number():
            return number_text(text)
        case d.Span(style, content):
            return f"**{_inline(content.strip())}**" if style == "strong" else _inline(content)
        case d.Aside(content):
            return _inline(content)
        case d.Strong(content):
            return f"**{_inline(content)}**"
        case d.Link(label, target):
            return f"[{_inline(label)}]({target})"
        case d.Lines(lines):
            return "<br>".join(map(_inline, lines))
        case d.Badge(status, label):
            words = status.sign + (label and f"\xa0{_inline(label)}")
            return f"**{words}**" if status.tone in ("bad", "loud") else words
    return "".join(map(_inline, text))
