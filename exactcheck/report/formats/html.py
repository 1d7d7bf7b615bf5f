"""One self-contained page: no font and no request, and it reads without its script. Mathematics is MathML."""

from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import pairwise
from xml.etree import ElementTree

from ...kernel import limits
from ...ledger.telling import shorten
from .. import document as d
from ..latex import BREAK, CLAUSE, breakable
from . import dollars, number_parts, one_line

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-{}'"
_FINDER = (
    '<form class="finder" role="search" hidden><input type="search" placeholder="Search titles, notes and formulas" '
    'aria-label="Search"><select aria-label="Show"><option value="">Every status</select><output></output></form>'
)
_PIECE = 24  # characters of LaTeX, at least, between the places where a formula may wrap
_UNSPACED = {"lspace": "0", "rspace": "0"}
_TAGS = {"strong": "strong", "quiet": "small"}


def page(title: str, blocks: Sequence[d.Block]) -> str:
    style, script = (files(__package__).joinpath(name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    policy = _POLICY.format(b64encode(sha256(script.encode()).digest()).decode())
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<title>{_text(title)}</title>
<style>
{style}</style>
</head>
<body id="top">
<main>
{_blocks(blocks)}
</main>
<script>{script}</script>
</body>
</html>
"""


def _blocks(blocks: Sequence[d.Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: d.Block) -> str:
    match block:
        case d.Heading(level, text, anchor):
            return f"<h{level}{_attribute('id', anchor)}>{_inline(text)}</h{level}>"
        case d.Paragraph(text, role):
            return f"<p{_attribute('class', role)}>{_inline(text)}</p>"
        case d.Display(math):
            return f'<div class="display">{_math(math, display=True)}</div>'
        case d.Listing(items, numbered):
            return _list(items, "ol" if numbered else "ul")
        case d.Table(head, rows, role):
            body = "\n".join(_row("td", row) for row in rows)
            return f'<div class="table {role}"><table><thead>{_row("th", head)}</thead>\n{body}</table></div>'
        case d.Picture(_, svg, _, True):
            return f'<div class="picture">{svg}</div>'
        case d.Picture(_, svg, description, _):
            return (
                f'<img alt="{_text(description)}" src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'
            )
        case d.Group(role, blocks):
            return f'<div class="{role}">\n{_blocks(blocks)}\n</div>'
        case d.Rows(rows, role):
            cells = (
                f"<div{_attribute('class', row.tone)}><dt>{_inline(row.label)}</dt><dd>{_blocks(row.blocks)}</dd></div>"
                for row in rows
            )
            return f"<dl{_attribute('class', role)}>{''.join(cells)}</dl>"
        case d.Navigation(links):
            return f"<nav>{_inline(links)}</nav>"
        case d.Finder():
            return _FINDER
        case d.Card(title, standing, blocks, anchor):
            line = (
                f'<span class="what">{_inline(title)}</span> <span class="standing">{_inline(d.Lines(standing))}</span>'
            )
            return _fold(line, _blocks(blocks), "entry", anchor)
    return _fold(_inline(block.label), _blocks(block.blocks), block.role, block.anchor)


def _fold(summary: str, body: str, role: str = "", anchor: str = "") -> str:
    """The anchor is inside, because a browser opens the folds around what a link leads to."""
    inside = f'<div class="body"{_attribute("id", anchor)}>{body}</div>'
    return f"<details{_attribute('class', role)}><summary>{summary}</summary>\n{inside}</details>"


def _text(text: str) -> str:
    return escape(one_line(text))


def _attribute(name: str, value: str) -> str:
    return f' {name}="{escape(value)}"' if value else ""


def _row(tag: str, cells: Sequence[d.Inline]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_inline(cell)}</{tag}>" for cell in cells) + "</tr>"


def _list(items: Sequence[d.Item], tag: str, typeset: bool = True) -> str:
    lines = "\n".join(f"<li{_attribute('id', item.anchor)}>{_item(item, tag, typeset)}</li>" for item in items)
    return f"<{tag}>{lines}</{tag}>" if items else ""


def _item(item: d.Item, tag: str, typeset: bool) -> str:
    """The detail stays claim-language text, which is a tenth the size."""
    label = item.label and f'<span class="label">{item.label}</span>'
    detail = _fold("steps", _list(item.detail, "ul", typeset=False), "detail") if item.detail else ""
    line = _inline(item.text if typeset else _as_typed(item.text))
    return f'{label}<div class="line">{line}</div>{detail}{_list(item.below, tag, typeset)}'


def _as_typed(text: d.Inline) -> d.Inline:
    if isinstance(text, d.Math):
        return d.Span("code", shorten(text.text))
    return list(map(_as_typed, text)) if isinstance(text, list | tuple) else text


def _inline(text: d.Inline) -> str:
    match text:
        case str():
            pieces = dollars.pieces(one_line(text))
            return "".join(_mathml(piece, False) if is_formula else escape(piece) for piece, is_formula in pieces)
        case d.Math():
            return f'<span class="math">{_math(text)}</span>'
        case d.Number():
            base, exponent = number_parts(text)
            return base + (f"<sup>{exponent.replace('-', '−')}</sup>" if exponent else "")
        case d.Span("code", content):
            return f"<code>{_text(content)}</code>"
        case d.Span(style, content):
            return f"<{_TAGS[style]}>{_inline(content)}</{_TAGS[style]}>"
        case d.Aside(content):
            return f'<span class="aside">{_inline(content)}</span>'
        case d.Strong(content):
            return f"<strong>{_inline(content)}</strong>"
        case d.Link(label, target, hint):
            return f'<a href="{escape(target)}"{_attribute("title", one_line(hint))}>{_inline(label)}</a>'
        case d.Lines(lines):
            return "<br>".join(map(_inline, lines))
        case d.Badge(status, label):
            words = f"<i>{status.sign}</i>{label and '&nbsp;'}{_inline(label)}"
            return f'<span class="badge {status.tone}" title="{status.label}">{words}</span>'
    return "".join(map(_inline, text))


def _math(math: d.Math, display: bool = False) -> str:
    """Browsers do not break a formula over lines, so it is set as several: clauses, and pieces within them."""
    with limits.budget():  # for its deep stack
        clauses = [_clause(clause, display) for clause in breakable(math.text, math.kind, math.defined).split(CLAUSE)]
    return "".join(f'<span class="clause">{clause}</span>' for clause in clauses) if clauses[1:] else clauses[0]


def _clause(latex: str, display: bool) -> str:
    pieces = [""]
    for piece in latex.split(BREAK):
        if len(pieces[-1]) >= _PIECE:
            pieces[-1] += "{}"
            pieces.append("{}")
        pieces[-1] += piece
    return "<wbr>".join(_mathml(piece, display) for piece in pieces)


@lru_cache(maxsize=4096)
def _mathml(latex: str, display: bool) -> str:
    """With TeX's spacing and upright Greek capitals, where a browser's defaults differ."""
    math = dollars.tree(latex, "block" if display else "inline")
    math.attrib = {"displaystyle": "true"} if display else {}
    for element in math.iter():
        for before, sign in pairwise(element):
            if before.text in ("(", "[", ",") and sign.text == "−":
                sign.attrib |= _UNSPACED
        if element.tag == "msup" and element[1].text == "′":  # that sign is raised already
            element.tag, element[1].attrib = "mrow", dict(_UNSPACED)
        elif element.tag in ("msub", "msup", "msubsup", "munder", "munderover"):
            for operator in (operator for script in element[1:] for operator in script.iter("mo")):
                operator.attrib |= _UNSPACED
        elif element.tag == "mo" and element.text in ("∞", "|"):
            element.attrib |= _UNSPACED
        elif element.tag == "mi" and "Γ" <= (element.text or "") <= "Ω":
            element.set("mathvariant", "normal")
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)
