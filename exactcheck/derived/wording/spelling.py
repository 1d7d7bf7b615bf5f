"""Syntax trees as text."""

from lark import Token

from ...kernel import Node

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
_SEPARATORS = {"disjunction": " or ", "conjunction": " and ", "product": "", "signed": ""} | dict.fromkeys(
    ("binders", "parameters", "items"), ", "
)


def text_of(node: Node | Token) -> str:
    """The text of a tree, with the writer's own brackets and regular spacing."""
    if isinstance(node, Token):
        return " @ " if node == "@" else str(node)
    parts = [text_of(child) for child in node.children]
    return _FORMS[node.data].format(*parts) if node.data in _FORMS else _SEPARATORS.get(node.data, " ").join(parts)


def spelled(_: str, tree: Node) -> str:
    return text_of(tree)
