"""A result as a notebook shows it: lines of mathematics that both MathJax and KaTeX can set."""

import re
from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap

from ..kernel import Certificate
from ..ledger import telling
from ..ledger.undefined import heading
from .argument import facts
from .document import Math
from .latex import Kind, typeset

_WIDTH = 100  # characters of text; mathematics breaks no line by itself
_SIGNS = {sign: rf"\{sign}" for sign in "#$%&_{}"} | {"\\": r"\backslash ", "^": r"\hat{\ }", "~": r"{\sim}"}
_SIGNS |= {"<": "{<}", ">": "{>}"}


def display(statement: str, definitions: Sequence[str], certificate: Certificate | None, reason: str | None) -> str:
    lines = [rf"\textbf{{{heading(certificate)}:}}\quad {_term(statement)}"]
    if certificate and certificate.sweep:
        lines.append(rf"\quad\text{{for }}{_point(certificate.sweep)}")
    lines += [rf"\quad\text{{let }}{_term(definition, 'definition')}" for definition in definitions]
    for detail in telling.details(certificate) if certificate else [str(reason)]:
        lines += map(r"\quad {}".format, _text(telling.shorten(detail)))
    return r"$\begin{array}{l}" + r" \\ ".join(rf"\displaystyle {line}" for line in lines) + r"\end{array}$"


def _term(text: str, kind: Kind = "statement") -> str:
    return typeset(text, kind) if isinstance(facts.term(text, kind), Math) else next(_text(text)) + r"\dots"


def _point(values: Mapping[str, str]) -> str:
    return r",\; ".join(_term(f"{name} == {term}") for name, term in values.items())


def _text(text: str) -> Iterator[str]:
    r"""Renderers differ on escapes within \text, so TeX's own signs stand outside it."""
    for line in wrap(telling.clipped(text).replace("`", "'").strip(), _WIDTH):
        parts = re.split(f"([{re.escape(''.join(_SIGNS))}])", line)
        yield "".join(_SIGNS.get(part) or rf"\text{{{part}}}" for part in parts if part)
