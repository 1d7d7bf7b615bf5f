"""Text to syntax trees and back. The grammar is in grammar.lark."""

import re
from functools import cache, lru_cache
from itertools import islice
from typing import Any, Literal, NoReturn

from lark import Lark, Token, Tree, UnexpectedInput

from .. import hints, limits
from ..errors import InputError

Node = Tree[Any]

_TYPESET = str.maketrans(
    {"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=", "−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "∗": "*"}
    | {"π": " pi ", "∞": " inf ", "∈": " in ", "∀": " forall ", "ℝ": " reals ", "∧": " and ", "∨": " or ", "¬": " not "}
    | {"≦": "<=", "≧": ">=", "‐": "-", "‑": "-", "∙": "*", "∕": "/", "⁄": "/", "⇒": " implies ", "∃": " exists "}
    | {"∼": "~"}
    | {"ϵ": "ε", "ϕ": "φ", "µ": "μ", "∆": "Δ", "ﬂ": "fl", "ﬁ": "fi", "\ufeff": " ", "\u200b": " "}
)
_FORMS = {
    "forall": "forall {}: {}",
    "forall_where": "forall {} where {}: {}",
    "exists": "exists {}: {}",
    "exists_where": "exists {} where {}: {}",
    "eventually": "eventually {}: {}",
    "binder": "{} in {}",
    "definition": "{} = {}",
    "function": "{}({}) = {}",
    "conditional": "{} if {} else {}",
    "implies": "{} implies {}",
    "not": "not {}",
    "power": "{}^{}",
    "index": "{}[{}]",
    "call": "{}({})",
    "group": "({})",
    "list": "[{}]",
    "build": "[{}]",
    "set": "{{{}}}",
    "open": "({}, {})",
    "left_open": "({}, {}]",
    "right_open": "[{})",
    "keyword": "{}={}",
    "for": "for {}",
    "draw": "for {} ~ {}",
    "toward": "for {} {} {}",
    "filter": "if {}",
    "range": "{}..{}",
}
_RAYS = {">": "({}, inf)", ">=": "[{}, inf)", "<": "(-inf, {})", "<=": "(-inf, {}]"}
_SEPARATORS = {"disjunction": " or ", "conjunction": " and ", "product": "", "signed": ""} | dict.fromkeys(
    ("binders", "parameters", "items"), ", "
)


@cache
def _parser() -> Lark:
    return Lark.open(
        "grammar.lark", rel_to=__file__, parser="lalr", lexer="basic", start=["statement", "definition", "term"]
    )


def count_words(text: str) -> int:
    """The number of words and signs, counted only until it is past their limit."""
    return sum(1 for _ in islice(re.finditer(r"\w+|\S", text), limits.WORDS.most + 1))


def parse(text: str, kind: Literal["statement", "definition", "term"]) -> Node:
    limits.TEXT_LENGTH.check(len(text))
    limits.spend(8 * count_words(text))
    return _parse(text, kind)


@lru_cache(maxsize=4096)
def _parse(text: str, kind: str) -> Node:
    if grouped := re.search(r"[0-9],0[0-9][0-9](?![0-9.])", text):  # max(1,000) would be max(1, 0)
        raise InputError(f"cannot read the {kind}: write a number without commas, in `{grouped[0]}`")
    text = text.translate(_TYPESET)
    try:
        tree = _parser().parse(text, start=kind)
    except UnexpectedInput as error:
        raise InputError(hints.source().on_syntax(text, kind, error)) from None
    level, depth = [tree], 0
    while level := [child for node in level for child in node.children if isinstance(child, Tree)]:
        limits.NESTING.check(depth := depth + 1)
        widths = (len(node.children) for node in level if node.data in ("binders", "comprehension", "parameters"))
        limits.VARIABLES.check(max(widths, default=0))
    for ray in tree.find_data("ray") if "forall" in text or "exists" in text else ():  # x > 0 is x in (0, inf)
        name, relation, end = ray.children
        interval = _RAYS.get(str(relation)) or fail(ray, "give the variable a domain, with `in`, <, <=, > or >=")
        ray.set("binder", [name, _parse(interval.format(text_of(end)), "term")])
    return tree


def text_of(node: Node | Token) -> str:
    """The text of a tree, with the writer's own brackets and regular spacing."""
    if isinstance(node, Token):
        return " @ " if node == "@" else str(node)
    parts = [text_of(child) for child in node.children]
    return _FORMS[node.data].format(*parts) if node.data in _FORMS else _SEPARATORS.get(node.data, " ").join(parts)


def operands(node: Node) -> list[Node]:
    """The subtrees, with those of a comma-separated list in its place."""
    trees = [child for child in node.children if isinstance(child, Tree)]
    return [item for tree in trees for item in (tree.children if tree.data == "items" else [tree])]


def fail(node: Node, problem: str) -> NoReturn:
    text = text_of(node)
    raise InputError(f"{problem}, in `{text if len(text) <= 80 else text[:77] + '...'}`")


def free_names(node: Node, bound: frozenset[str] = frozenset()) -> set[str]:
    """The names that a tree uses and does not bind."""
    children = node.children
    match node.data:
        case "forall" | "forall_where" | "exists" | "exists_where":
            children = [*children[0].children, *children[1:]]
        case "comprehension":
            children = [*children[1:], children[0]]
        case "eventually":
            bound |= {str(children[0])}
        case "function":
            bound |= set(map(str, children[1].children))
    is_use = node.data == "name" or (node.data == "call" and children[1].data != "comprehension")
    names = {str(children[0])} - bound if is_use else set()
    for child in children:
        if isinstance(child, Tree):
            names |= free_names(child, bound)
            binder = child.children[0] if child.data in ("for", "toward") else child
            if binder.data in ("binder", "draw") and node.data != "toward":  # the point of a limit stands outside
                bound |= {str(binder.children[0])}
    return names
