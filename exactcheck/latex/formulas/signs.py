"""Signs that the domains show at a glance. They only choose the shorter of two readings that mean the same."""

from ...derived import text_of
from ...kernel import Node, operands, parse
from .scope import Scope

_NONNEGATIVE = ("abs", "sqrt", "exp", "norm", "relu", "factorial", "binomial")


def is_nonnegative(scope: Scope, text: str) -> bool:
    def check(node: Node, seen: frozenset[str]) -> bool:
        if node.data in ("name", "index"):
            name = text_of(node).partition("[")[0]
            ends = scope.variables[name].ends if name in scope.variables and name not in seen else None
            return name in ("pi", "e", "inf") or bool(ends and check(parse(ends[0], "term"), seen | {name}))
        if node.data == "call":
            return node.children[0] in _NONNEGATIVE
        if node.data == "power":
            return text_of(node.children[1]) == "2" or check(node.children[0], seen)
        keeps_signs = node.data in ("sum", "product", "group") and "-" not in node.children
        return node.data == "number" or keeps_signs and all(check(part, seen) for part in operands(node))

    return check(parse(text, "term"), frozenset())


def are_in_order(scope: Scope, lower: str, upper: str) -> bool:
    if lower == "-inf" or upper == "inf":
        return True
    if all(end.replace(".", "").isdigit() for end in (lower, upper)):
        return float(lower) < float(upper)
    below, above = (scope.variables[end].ends if end in scope.variables else None for end in (lower, upper))
    if below and below[1] == upper or above and above[0] == lower:
        return True
    if upper.startswith(f"{lower} + "):
        return is_nonnegative(scope, upper.removeprefix(f"{lower} + "))
    is_nonpositive = lower == "0" or lower.startswith("-") and " " not in lower and is_nonnegative(scope, lower[1:])
    return is_nonpositive and is_nonnegative(scope, upper)
