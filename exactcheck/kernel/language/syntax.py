"""Text to syntax trees. The grammar is in grammar.lark."""

import re
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NoReturn

from lark import Lark, Tree, UnexpectedInput

from .. import hints, limits
from ..errors import InputError, require

Node = Tree[Any]

_TYPESET = str.maketrans(
    {"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=", "−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "∗": "*"}
    | {"π": " pi ", "∞": " inf ", "∈": " in ", "∀": " forall ", "ℝ": " reals ", "∧": " and ", "∨": " or ", "¬": " not "}
    | {"≦": "<=", "≧": ">=", "‐": "-", "‑": "-", "∙": "*", "∕": "/", "⁄": "/", "⇒": " implies ", "∃": " exists "}
    | {"∼": "~"}
    | {"ϵ": "ε", "ϕ": "φ", "µ": "μ", "∆": "Δ", "ﬂ": "fl", "ﬁ": "fi", "\ufeff": " ", "\u200b": " "}
)
_RAYS = {">": "(0, inf)", ">=": "[0, inf)", "<": "(-inf, 0)", "<=": "(-inf, 0]"}  # the 0 stands for the end


@cache
def _parser() -> Lark:
    return Lark.open(
        "grammar.lark", rel_to=__file__, parser="lalr", lexer="basic", start=["statement", "definition", "term"]
    )


def count_words(text: str) -> int:
    """The number of words and signs, counted only until it is past their limit."""
    return sum(1 for _ in islice(re.finditer(r"\w+|\S", text), limits.WORDS.most + 1))


def parse(text: str, kind: str) -> Node:
    limits.TEXT_LENGTH.check(len(text))
    limits.spend(8 * count_words(text))
    return _parse(text, kind)


@lru_cache(maxsize=4096)
def _parse(text: str, kind: str) -> Node:
    if grouped := re.search(r"[0-9],0[0-9][0-9](?![0-9.])", text):  # max(1,000) would be max(1, 0)
        raise InputError(f"cannot read the {kind}: write a number without commas, in `{grouped[0]}`")
    text = text.translate(_TYPESET)
    try:
        tree: Node = _parser().parse(text, start=kind)
    except UnexpectedInput as error:
        raise InputError(hints.source().on_syntax(text, kind, error)) from None
    level, depth = [tree], 0
    while level := [child for node in level for child in node.children if isinstance(child, Tree)]:
        limits.NESTING.check(depth := depth + 1)
        widths = (len(node.children) for node in level if node.data in ("binders", "comprehension", "parameters"))
        limits.VARIABLES.check(max(widths, default=0))
    for ray in tree.find_data("ray") if "forall" in text or "exists" in text else ():  # x > 0 is x in (0, inf)
        name, relation, end = ray.children
        form = _RAYS.get(str(relation)) or fail(ray, "give the variable a domain, with `in`, <, <=, > or >=")
        ray.set("binder", [name, interval := _parser().parse(form, start="term")])
        next(interval.find_data("number")).set(end.data, end.children)
    return tree


def spelled(text: str, kind: str) -> str:
    """The text as a certificate shows it. The spelling comes from outside, so it must read back as the same tree."""
    regular = hints.source().spelled(text, tree := _parse(text, kind))
    require(regular == text or _parse(regular, kind) == tree, "the regular spelling of a text says something else")
    return regular


def operands(node: Node) -> list[Node]:
    """The subtrees, with those of a comma-separated list in its place."""
    trees = [child for child in node.children if isinstance(child, Tree)]
    return [item for tree in trees for item in (tree.children if tree.data == "items" else [tree])]


def fail(node: Node, problem: str, context: object = None) -> NoReturn:
    """Refuse the text. The context, such as the node's parent or the scope, only helps to word the problem."""
    raise InputError(hints.source().on_node(node, problem, context))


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
