"""A result as a notebook shows it: lines of mathematics, without the text-mode commands that MathJax lacks."""

import re
from collections.abc import Sequence
from textwrap import wrap

from ..kernel import Certificate
from ..ledger.telling import shorten
from ..ledger.undefined import heading
from .argument import facts
from .document import Inline, Math, Number, Span
from .formats import tex
from .latex import typeset

_WIDTH = 100  # characters of a reason; mathematics breaks no line by itself
_SIGNS = (
    {sign: rf"\{sign}" for sign in "#$%&_{}"}
    | {"\\": r"\backslash ", "^": r"\hat{\ }", "~": r"{\sim}", "<": "{<}", ">": "{>}"}
    | {"\xa0=\xa0": " = ", "\xa0≥\xa0": r" \ge ", "−": "{-}"}
)
_SIGN = re.compile(f"({'|'.join(map(re.escape, _SIGNS))})")


def display(statement: str, definitions: Sequence[str], certificate: Certificate | None, reason: str | None) -> str:
    details: list[Inline] = [["for ", facts.point(certificate.sweep)]] if certificate and certificate.sweep else []
    details += (["let ", facts.term(definition, "definition")] for definition in definitions)
    details += facts.sentences(certificate) if certificate else wrap(shorten(str(reason)).replace("`", "'"), _WIDTH)
    lines = [rf"\textbf{{{heading(certificate)}:}}\quad {_inline(facts.with_notation(statement, definitions))}"]
    lines += (rf"\quad {_inline(detail)}" for detail in details)
    return r"$\begin{array}{l}" + r" \\ ".join(rf"\displaystyle {line}" for line in lines) + r"\end{array}$"


def _inline(text: Inline) -> str:
    match text:
        case str():  # renderers differ on escapes within \text, so TeX's own signs stand outside it
            return "".join(_SIGNS.get(part) or rf"\text{{{part}}}" for part in _SIGN.split(text) if part)
        case Math(source, kind, defined):
            return typeset(source, kind, defined)
        case Number():
            return tex.number(text)
        case Span(_, content):
            return _inline(content)
    assert isinstance(text, Sequence)
    return "".join(map(_inline, text))
