"""An explanation as one LaTeX paragraph, in ASCII. It needs amsmath and amssymb."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from .. import document as d
from ..latex import BREAK, CLAUSE, LETTERS, breakable
from . import one_line

_ESCAPES = (
    {character: rf"\{character}" for character in "#$%&_{}"}
    | {character: f"${character}$" for character in "<>|"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "`": r"\`{}"}
    | {"–": "--", "—": "---", "−": "$-$", "‘": "`", "’": "'", "“": "``", "”": "''", "…": r"\dots{}", "ß": r"\ss{}"}
    | {"≤": r"$\le$", "≥": r"$\ge$", "≠": r"$\ne$", "≈": r"$\approx$", "×": r"$\times$", "·": r"$\cdot$", "§": r"\S{}"}
    | {"\xa0": "~", "√": r"$\surd$", "‖": r"$\|$", "∞": r"$\infty$", "∈": r"$\in$", "±": r"$\pm$", "′": "$'$"}
    | {letter: f"${command}$" for letter, command in LETTERS.items()}
)
_CHARACTER = re.compile(".[\u0300-\u036f]?")  # with its accent
_SCRIPTS = {"<super>": "textsuperscript", "<sub>": "textsubscript"}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030b\u030c\u0327", "`'^~\"Hvc", strict=True))


def page(blocks: Sequence[d.Block]) -> str:
    return "\n".join([r"\begin{sloppypar}", *(line for block in blocks for line in _lines(block)), r"\end{sloppypar}"])


def _lines(block: d.Block) -> Iterator[str]:
    match block:
        case d.Paragraph(text, _):
            yield _inline(text)
        case d.Display(math):
            yield rf"\begin{{center}}$\displaystyle {_math(math)}$\end{{center}}"
        case d.Listing(items, _):
            yield from _list(items)


def _list(items: Sequence[d.Item]) -> Iterator[str]:
    for item in items:
        yield (item.label and f"({item.label})~") + _inline(item.text)
        yield from ("[In detail:", *_list(item.detail), "]") if item.detail else ()
        yield from _list(item.below)


def _inline(text: d.Inline) -> str:
    match text:
        case str():
            return "".join(map(_character, _CHARACTER.findall(unicodedata.normalize("NFC", one_line(text)))))
        case d.Math():
            return f"${_math(text)}$"
        case d.Number():
            return f"${number(text)}$"
        case d.Span(style, content):
            return rf"\texttt{{{_inline(content)}}}" if style == "code" else _inline(content)
        case d.Link() | d.Strong() | d.Aside() | d.Badge() | d.Lines():
            raise TypeError("this belongs in a page, not in an explanation")
    return "".join(map(_inline, text))


def number(shown: d.Number) -> str:
    return ("" if shown.exact else r"\approx ") + re.sub("e(.*)", r" \\times 10^{\1}", shown.text)


def _math(math: d.Math) -> str:
    """TeX finds the places for a line break by itself, except those between clauses and after commas."""
    return re.sub(r"(?<!\\, )" + re.escape(BREAK), "", breakable(math.text, math.kind, math.defined)).replace(
        CLAUSE, BREAK
    )


def _character(character: str) -> str:
    if character in _ESCAPES or character.isascii():
        return _ESCAPES.get(character, character)
    base, *marks = list(unicodedata.normalize("NFKD", character))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return rf"\{_ACCENTS[marks[0]]}{{{base}}}"
    if not marks and (position := _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0])):
        return rf"\{position}{{{_character(base)}}}"
    return "".join(f"[U+{ord(part):04X}]" for part in character)
