"""What to tell the writer of a text that is turned down. No verdict depends on this file."""

import re
import unicodedata
from collections import Counter
from difflib import get_close_matches
from typing import Any

from lark import UnexpectedInput

from ...kernel import MATRIX_FUNCTIONS, RESERVED, Definition, Node, Scope, operands, prelude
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
    "inf": "at the end of a domain; the lower end comes first, and only it can be -inf",
    **dict.fromkeys(("pi", "e"), "without arguments"),
    **dict.fromkeys(("reals", "hyperedges", "predicates"), "after `in`"),
}
_ARGUMENTS = {"diff": 3, "defined": 1}
_REDUCTIONS = {  # what each takes besides a comprehension
    **dict.fromkeys(("sum", "prod"), "one vector or "),
    **dict.fromkeys(("min", "max"), "one vector, several numbers or "),
    **dict.fromkeys(("all", "any"), ""),
}
_DOMAINS = "reals, [a, b], a..b, {a, b}, one of these ^n, hyperedges(n, k) or predicates(k)"
_PREDICATE = "a predicate takes one vector of bits, as in P([0, 1]); a vector's entry is written x[i]"
_REWORDED = {
    "expected a domain": f"expected a domain: {_DOMAINS}",
    "expected a for clause": "write `for x in DOMAIN`; only E and Pr take `~`, and only limit takes `to`",
    "expected a draw clause": "E and Pr draw each variable from a law, as in `for x ~ uniform(1..n)`",
    "a comprehension of numbers needs a finite domain": "a comprehension needs a finite domain",
    "a comprehension of distributions needs a finite domain": "a mixture has finitely many terms",
    "a vector cannot be applied to this": _PREDICATE,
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


def on_node(node: Node, problem: str, context: Any) -> str:
    """The kernel's problem with a node, as its likely cause. The context is the scope of a name, or else the parent."""
    if problem == "unknown name":
        problem = _on_name(node, context)
    elif context and (cause := _on_operand(node, context, *re.findall("expected a (.*) but found a (.*)", problem)[0])):
        node, problem = context, cause
    else:
        problem = _reworded(node, problem)
    text = text_of(node)
    return f"{problem}, in `{text if len(text) <= 80 else text[:77] + '...'}`"


def _reworded(node: Node, problem: str) -> str:
    if problem == "this cannot stand here":
        return _MISPLACED.get(node.data, _DOMAIN)
    if problem == "a name is introduced twice":
        [(name, _)] = Counter(binder.children[0] for binder in node.children).most_common(1)
        return f"`{name}` is introduced twice"
    if problem.endswith("cannot be applied to this") and problem not in _REWORDED:
        return "this name is no function; there is no implicit multiplication, so write *"
    if re.match(r"`.*` takes \d", problem) and node.children[1].data == "comprehension":
        return _MISPLACED["comprehension"]
    return _REWORDED.get(problem, problem)


def _on_operand(node: Node, parent: Node, expected: str, found: str) -> str | None:
    """Why an operand of this kind does not fit its parent, if there is more to say than what was expected."""
    is_array, head = found in ("vector", "matrix"), parent.children[0]
    before = parent.children[: next((i for i, child in enumerate(parent.children) if child is node), 0)]
    match parent.data:
        case "call" if head in _REDUCTIONS:
            return _on_reduction(str(head))
        case "call" if head == "norm" and (expected, found) == ("vector", "matrix"):
            return "`norm` takes a vector; for a matrix write frobenius(A) or opnorm(A)"
        case "product" if is_array and before[-1] == "*":
            return "write A @ B or dot(u, v), or [u[i]*v[i] for i in 1..n] for the entries' products"
        case "comparison" if not before and (is_array or found == "formula"):
            return f"a {found} can only be compared by == and !="
        case "index" if found == "vector":
            return "only the last index can be a vector; write a column as [z[S[j], l] for j in 1..k]"
        case "list" if is_array or found == "number":
            return "a list holds numbers only, or rows only"
    return None


def _on_reduction(name: str) -> str:
    return f"`{name}` takes {_REDUCTIONS[name]}a comprehension (BODY for i in DOMAIN)"


def _on_name(node: Node, in_scope: Scope) -> str:
    name, inside = str(node.children[0]), node.children[1].data if node.data == "call" else None
    if isinstance(meaning := in_scope.get(name), Definition) or (inside and name in _ARGUMENTS):
        count = len(meaning.parameters) if isinstance(meaning, Definition) else _ARGUMENTS[name]
        return f"`{name}` takes {count} argument{'' if count == 1 else 's'}, not {len(operands(node))}"
    if inside in ("comprehension", "range"):
        return _MISPLACED[inside]
    if inside and name in _REDUCTIONS:
        return _on_reduction(name)
    if inside and name in ("integral", "limit", "E", "Pr", "integrable"):
        return f"`{name}` takes a comprehension, as in E(x^2 for x ~ LAW) or integral(t^2 for t in [0, 1])"
    reserved = {*RESERVED, *MATRIX_FUNCTIONS, *prelude()}
    if name in reserved:
        return f"`{name}` can only stand {_PLACES.get(name, 'with arguments')}"
    if name in _RECIPES:
        return f'unknown name `{name}` (define it with let "{name}(x) = {_RECIPES[name]}")'
    close = get_close_matches(_SPELT.get(name, name), [*in_scope, *sorted(reserved)], n=1, cutoff=0.7)
    return f"unknown name `{name}` ({f'did you mean `{close[0]}`?' if close else 'bind it, or define it with let'})"
