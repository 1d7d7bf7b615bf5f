"""What to tell the writer of a text that is turned down. No verdict depends on this file."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from lark import UnexpectedInput

from ...kernel import MATRIX_FUNCTIONS, Node, prelude
from .spelling import text_of

_ADVICE = [  # for the text that ends at an unexpected character
    (r"\bforall\s+\w+\s*[<>,]$", "give each variable a domain of its own, as in `forall x in (0, inf), y in reals`"),
    (r"(\.\.\.|,\s*[.…])$", "write the integers from a to b as a..b"),
    (r"\b(forall|exists)\b[^:]*([\])}]\.|,\s*\w+\s*=)$", "put a colon between the domains and the formula"),
    (r"(^|[^<>=!])=$", "write == for equality"),
    (r"=[<>]$", "write <= or >=, and `implies` for an implication"),
    (r"\.$", "a decimal point needs a digit on both sides, and a range is written a..b"),
    (r"[⁰¹²³⁴-⁹ⁿ]$", "write a power with ^"),
    (r"√$", "write sqrt(...)"),
    (r"[0-9A-Za-z)\]]\s*!$", "write factorial(...)"),
    (r"[⌊⌈]$", "write floor(...) or ceil(...)"),
    (r"[∑∏]$", "write sum(... for i in a..b) or prod(...)"),
    (r"[₀-₉ᵢⱼₖₙ]$", "write an index as x[i]"),
    (r"[ℕℤ]$", "write the integers as a range, such as 1..inf"),
    (r"(->|[→⟹])$", "write `implies`"),
    (r"(<>|~|\u0338)$", "write != for inequality"),
    (r"[|∣]$", "write abs(...), or `or` for a disjunction"),
    (r"[‖∥]$", "write norm(...), or for a matrix frobenius(...) or opnorm(...)"),
    (r"[⟨〈]$", "write dot(u, v)"),
    (r"['ᵀ⊤]$", "write transpose(A) for a transpose, and diff(...) for a derivative"),
    (r"&$", "write `and`"),
    (r"[\\$]$", "the language is plain infix, not LaTeX"),
]
_QUANTIFIER_IN_WORDS = r"\b(there\s+(is|exist)|for\s+(all|every|suff|some)|Forall|Exists|exists\s+\w+\s*([:,]|such))"
_RECIPES = {"log10": "log(x)/log(10)"}  # for names to which the most similar built-in one is another function
_WORDS = {"mod": "a % b", "iff": "(A) == (B)", "AND": "`and`", "OR": "`or`", "then": "`A implies B`"}
_SPELT = {
    "Φ": "Phi",
    "φ": "phi",
    "ReLU": "relu",
    "oo": "inf",
    "infinity": "inf",
    "sgn": "sign",
    "logistic": "sigmoid",
    "tr": "trace",
    "Tr": "trace",
    "inner": "dot",
    "identity": "eye",
    "inverse": "inv",
    "determinant": "det",
}
_DOMAIN = "a domain can only stand after `in`"
_MISPLACED = {
    "keyword": "write == for equality",
    "set": "group with ( ); a set can only stand after `in`",
    "range": "a range can only stand after `in`, or in uniform(...)",
    "comprehension": "only sum, prod, min, max, all, any, integral, limit, E and Pr take a comprehension",
}
_PLACES = {
    "inf": "at the end of a domain",
    **dict.fromkeys(("pi", "e"), "without arguments"),
    **dict.fromkeys(("reals", "hyperedges", "predicates"), "after `in`"),
}


def on_syntax(text: str, kind: str, error: UnexpectedInput) -> str:
    token = getattr(error, "token", None)
    at_end = token is not None and token.type == "$END"
    position = len(text) if at_end else error.pos_in_stream or 0
    cause = "it ends too soon" if at_end else f"unexpected {str(token or text[position])!r}"
    before, rest = text[:position], text[position:]
    advice = next((advice for pattern, advice in _ADVICE if not at_end and re.search(pattern, before + rest[0])), None)
    if kind == "definition" and "=" not in before:
        advice = "a definition is `name = term` or `name(a, b) = term`"
    elif at_end and re.fullmatch(r"(?s).*\b(forall|exists)\b[^:]*", text):
        advice = "put a colon between the domains and the formula"
    elif re.search(_QUANTIFIER_IN_WORDS, before + rest[:9]):
        advice = "write a quantifier as `forall x in reals:`, `exists C in (0, inf):` or `eventually n:`"
    elif re.search(r"\b(ln|log2?|exp|sqrt|sin|cos)\s+$", before):
        advice = "put a function's argument in brackets, as in log(n)"
    elif token in _WORDS:
        advice = f"write {_WORDS[token]}"
    elif not advice and not rest[:1].isascii():
        plain = unicodedata.normalize("NFKC", rest[0])
        advice = f"type {plain}" if plain != rest[0] else f"it is the character {unicodedata.name(rest[0], 'unnamed')}"
    elif (
        token is not None and token.type in ("NAME", "NUMBER", "LPAR") and "RELATION" in getattr(error, "expected", ())
    ):
        advice = "there is no implicit multiplication: write * (2*n for 2n)"
    shown = " ".join(before[-40:].splitlines())
    excerpt = f"  {shown}{' '.join(rest[:40].splitlines())}\n  {' ' * len(shown)}^"
    return f"cannot read the {kind}: {cause}{f'; {advice}' if advice else ''}\n{excerpt}"


def on_node(node: Node, problem: str) -> str:
    text = text_of(node)
    problem = _MISPLACED.get(node.data, _DOMAIN) if problem == "this cannot stand here" else problem
    return f"{problem}, in `{text if len(text) <= 80 else text[:77] + '...'}`"


def on_name(node: Node, in_scope: Iterable[str], reserved: Collection[str]) -> str:
    name, inside = str(node.children[0]), node.children[1].data if node.data == "call" else None
    if inside in ("comprehension", "range"):
        return _MISPLACED[inside]
    if inside and name in ("integral", "limit", "E", "Pr", "integrable"):
        return f"`{name}` takes a comprehension, as in E(x^2 for x ~ LAW) or integral(t^2 for t in [0, 1])"
    reserved = {*reserved, *MATRIX_FUNCTIONS, *prelude()}
    if name in reserved:
        return f"`{name}` can only stand {_PLACES.get(name, 'with arguments')}"
    if name in _RECIPES:
        return f'unknown name `{name}` (define it with let "{name}(x) = {_RECIPES[name]}")'
    close = get_close_matches(_SPELT.get(name, name), [*in_scope, *sorted(reserved)], n=1, cutoff=0.7)
    return f"unknown name `{name}` ({f'did you mean `{close[0]}`?' if close else 'bind it, or define it with let'})"
