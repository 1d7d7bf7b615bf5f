"""TOML text to tables, and what to tell the writer when it is not TOML."""

import re
import tomllib
from typing import Any

from ..kernel import InputError, limits

# Commands that start like an escape: between double quotes, \beta would silently be a backspace and "eta".
# \n is usually meant, so \nu and its like count only before a closing $.
_LATEX = re.compile(r"\\(?=[bfr][a-z]|t(au|ext|frac|heta|ilde|imes|op?\b)|n(abla|e[gq]?|ot|u)(?![a-z]).{0,200}\$)")
_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){9,}+""")
_ADVICE = {  # for the library's message, followed by the line
    "^(Unescaped|Invalid hex|Escaped char)": "a backslash between double quotes starts an escape: "
    r"use single quotes, as in title = 'On $\alpha$', or double it",
    "^Cannot overwrite": "a key stands twice; is a line [[claim]] missing above it?",
    "^(Illegal character '.n'|Found invalid character '.n'|Unterminated)": "close the quotes; "
    "text of several lines goes between three of them",
    "^Exceeds the limit": "put a number of thousands of digits in quotes",
    "[“”„‘’]": "type straight quotes",
    r"\n\s*\{": "JSON is not a claim file; `verify` takes certificates",
    r"\b(True|False)\b": "write true or false in small letters",
    "^(Invalid value|Unclosed|Expected newline).*\n[^=]*=": 'text, ranges and fractions go in quotes, as in "2..5", '
    "and the items of a list have commas between them",
}


def read_toml(text: str) -> dict[str, Any]:
    """Decimals stay text, so that they are exact."""
    for key in _DOTTED_KEY.findall(text):  # the library's time grows as the square of a key's parts
        limits.NESTING.check(key.count("."))
    try:
        if _LATEX.search(text):
            tomllib.loads(_LATEX.sub(r"\\?", text) + "\n")  # \? is an error exactly where a backslash escapes
        return tomllib.loads(text + "\n", parse_float=lambda typed: typed.replace("_", ""))
    except (ValueError, RecursionError) as error:
        raise InputError(_complaint(text, str(error))) from None


def _complaint(text: str, message: str) -> str:
    place = re.search(r"at line ([0-9]+),", message)
    line = text.split("\n")[int(place[1]) - 1][:200].expandtabs().rstrip("\r") if place else ""
    advice = next((f"; {advice}" for sign, advice in _ADVICE.items() if re.search(sign, f"{message}\n{line}")), "")
    shown = "".join(character if character.isprintable() else ascii(character)[1:-1] for character in line)
    if shown != line:
        advice = advice if "\\" in line else "; type a plain space for an invisible character"
    return f"not valid TOML: {message.partition(';')[0]}{advice}" + (shown and f"\n  {shown}")
