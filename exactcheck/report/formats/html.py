"""One self-contained page: no script, no font, no request. Mathematics is MathML."""

from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from importlib.resources import files
from xml.etree import ElementTree

from latex2mathml.converter import convert

from ...kernel import limits
from .. import document as d
from ..latex import BREAK, CLAUSE, breakable
from . import number_parts, one_line

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_PIECE = 24  # characters of LaTeX, at least, between the places where a formula may wrap
_UNSPACED = {"lspace": "0", "rspace": "0"}
_TAGS = {"strong": "strong", "quiet": "small", "code": "code"}


def page(title: str, blocks: Sequence[d.Block]) -> str:
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<link rel="icon" href="data:,">
<title>{_inline(title)}</title>
<style>
{files(__package__).joinpath("page.css").read_text(encoding="utf-8")}</style>
</head>
<body>
<main>
{_blocks(blocks)}
</main>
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
                f'<img alt="{_inline(description)}" src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'
            )
        case d.Group(role, blocks):
            return f'<div class="{role}">\n{_blocks(blocks)}\n</div>'
    return f"<details><summary>{_inline(block.label)}</summary>\n{_blocks(block.blocks)}\n</details>"


def _attribute(name: str, value: str) -> str:
    return f' {name}="{escape(value)}"' if value else ""


def _row(tag: str, cells: Sequence[d.Inline]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_inline(cell)}</{tag}>" for cell in cells) + "</tr>"


def _list(items: Sequence[d.Item], tag: str) -> str:
    lines = "\n".join(
        f"<li{_attribute('id', item.anchor)}>{_inline(item.text)}{_list(item.below, tag)}</li>" for item in items
    )
    return f"<{tag}>{lines}</{tag}>" if items else ""


def _inline(text: d.Inline) -> str:
    match text:
        case str():
            return escape(one_line(text))
        case d.Math():
            return f'<span class="math">{_math(text)}</span>'
        case d.Number():
            base, exponent = number_parts(text)
            return base + (f"<sup>{exponent.replace('-', '−')}</sup>" if exponent else "")
        case d.Span(style, content):
            return f"<{_TAGS[style]}>{_inline(content)}</{_TAGS[style]}>"
        case d.Link(label, target):
            return f'<a href="{escape(target)}">{_inline(label)}</a>'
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
    math = ElementTree.fromstring(convert(latex, xmlns="", display="block" if display else "inline"))
    math.attrib = {"displaystyle": "true"} if display else {}
    for element in math.iter():
        if element.tag in ("msub", "msup", "msubsup", "munder", "munderover"):
            for operator in (operator for script in element[1:] for operator in script.iter("mo")):
                operator.attrib |= _UNSPACED
        elif element.tag == "mo" and element.text in ("∞", "|"):
            element.attrib |= _UNSPACED
        elif element.tag == "mi" and "Γ" <= (element.text or "") <= "Ω":
            element.set("mathvariant", "normal")
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)
