"""Mathematics between dollar signs in a writer's text. Whatever is more than plain notation stays text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

# As in Pandoc: no space inside either sign, and no digit after the second, so that "$5 and $10" is no formula.
_FORMULA = re.compile(r"(?<![\\$])\$(?!\s)((?:[^$\\]|\\.){1,400}?)(?<!\s)\$(?![\d$])")
_FORBIDDEN = re.compile(r"`|\\(\w*def|let|\w*newcommand|\w*newenvironment|Declare\w*|require|unicode|char)(?![a-zA-Z])")
_TAGS = {
    "math",
    "mrow",
    "mi",
    "mn",
    "mo",
    "mtext",
    "mspace",
    "mstyle",
    "mfrac",
    "msqrt",
    "mroot",
    "mtable",
    "mtr",
    "mtd",
}
_TAGS |= {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
_WORD, _GAP = r"[\w -]*", r"-?[0-2]?(\.\d+)?(em)?|\w*mathspace"
_ATTRIBUTES = dict.fromkeys(["xmlns", "display"], ".*") | dict.fromkeys(
    ["mathvariant", "stretchy", "fence", "form", "accent", "movablelimits", "displaystyle", "columnalign", "largeop"],
    _WORD,
)
_ATTRIBUTES |= dict.fromkeys(["width", "lspace", "rspace", "minsize", "maxsize", "linethickness", "scriptlevel"], _GAP)


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """The text in order, and for each piece whether it is the LaTeX of a formula that can be typeset."""
    done = 0
    for found in _FORMULA.finditer(text):
        if _is_plain(found[1]):
            yield from ((text[done : found.start()], False), (found[1], True))
            done = found.end()
    yield text[done:], False


def tree(latex: str, display: str = "inline") -> Element:
    """MathML as elements, so that no character of the text is ever read as markup."""
    math = convert_to_element(latex, display=display)
    for element in math.iter():
        element.text = element.text and re.sub(r"&#x\w+;", lambda code: unescape(code[0]), element.text)
    return math


@lru_cache(maxsize=4096)
def _is_plain(latex: str) -> bool:
    """With no macro, link, colour, hidden part or unknown command."""
    if _FORBIDDEN.search(latex) or latex.count("{") != latex.count("}"):
        return False
    try:
        elements = list(tree(latex).iter())
    except Exception:  # the library has no common class for what it raises on bad LaTeX
        return False
    return all(
        element.tag in _TAGS
        and not re.search(r"\\[a-zA-Z]", element.text or "")
        and all(re.fullmatch(_ATTRIBUTES.get(name, "(?!)"), value) for name, value in element.attrib.items())
        for element in elements
    )
