"""Sets, as domains of the claim language; and the formula that a number lies in one."""

from ...derived import text_of
from ...kernel import operands
from ..tex.tokens import Unread, two_ways
from .declarations import Variable
from .names import Letter, letter, split
from .scope import Scope
from .syntax import Node
from .values import Level, Value, connect, formula

_STARTS_AT_ZERO = "may or may not hold 0"
_RAYS = {">": "({}, inf)", "≥": "[{}, inf)", "<": "(-inf, {})", "≤": "(-inf, {}]"}


def is_dots(node: Node) -> bool:
    return node.kind == "name" and node.text == "…"


def end(scope: Scope, node: Node) -> Value:
    """A number, or an infinite end."""
    texts = [part.text for part in node.bare.walk() if not part.parts]
    return (
        Value("inf") if texts in (["∞"], ["+", "∞"]) else Value("-inf") if texts == ["-", "∞"] else scope.number(node)
    )


def integers(first: Value, last: Value) -> str:
    return f"{first.at(Level.SUM)}..{last.at(Level.SUM)}"


def domain(scope: Scope, node: Node) -> str:
    base, scripts = split(node.bare)
    if found := letter(node):
        text, scripts = _standard(scope, found, node), found.scripts
    elif base.kind == "group":
        text = domain(scope, base)
    elif base.fences == "⦃⦄" and base.kind == "bracket":
        text = listed(scope, base.parts[1].items, base)
    elif base.kind == "bracket" and base.fences in ("[]", "()", "(]", "[)") and len(items := base.parts[1].items) <= 2:
        if len(items) == 2:
            text = f"{base.fences[0]}{end(scope, items[0]).text}, {end(scope, items[1]).text}{base.fences[1]}"
        else:
            text = integers(Value("1"), scope.number(items[0])) if base.fences == "[]" else domain(scope, items[0])
    elif base.kind == "product" and base.parts[0].text in ("hyperedges", "predicates") and len(base.parts) == 2:
        text = scope.value(base).text
    else:
        raise Unread("this set is none that a claim can range over", node)
    for script in scripts:
        if script.kind != "superscript" or script.parts[0].kind == "mark":
            raise Unread("this set is none that a claim can range over", node)
        shape = script.parts[0].bare
        is_matrix = shape.kind == "product" and [part.text for part in shape.parts[1::2]] == ["×"]
        sizes = [scope.number(size) for size in (shape.parts[::2] if is_matrix else [shape])]
        exponent = f"({sizes[0].text}, {sizes[1].text})" if is_matrix else sizes[0].at(Level.ATOM)
        text = f"({text})^{exponent}" if ".." in text or "^" in text else f"{text}^{exponent}"
    return text


def _standard(scope: Scope, found: Letter, node: Node) -> str:
    """ℝ, ℤ or ℕ. In a draft, one that may or may not hold 0 is read without it, so that a refutation stands."""
    symbol, bound = found.symbol.replace("_bold", "_bb"), found.subscript
    if bound and bound.kind == "ray" and bound.parts[0].text in _RAYS:
        relation, limit = bound.parts[0].text, scope.number(bound.parts[1])
        if symbol == "R_bb":
            return _RAYS[relation].format(limit.text)
        if symbol in ("Z_bb", "N_bb") and (relation == "≥" or relation == ">" and limit.text == "0"):
            return integers(limit if relation == "≥" else Value("1"), Value("inf"))
    plain = {"R_bb": "reals", "Z_bb": "-inf..inf", "N_bb_0": "0..inf", "R_bb_plusplus": "(0, inf)"}
    plain |= dict.fromkeys(["N_bb_plus", "N_bb_star", "N_bb_1", "Z_bb_plusplus"], "1..inf")
    doubtful = {"N_bb": "1..inf", "Z_bb_plus": "1..inf", "R_bb_plus": "(0, inf)"}
    whole = (found.whole or "").replace("_bold", "_bb")
    if whole in doubtful and not scope.conventions.is_drafted:
        letter_ = r"\mathbb{R}" if symbol[0] == "R" else r"\mathbb{Z}"
        raise two_ways(node.latex, rf"{letter_}_{{\ge 0}}", rf"{letter_}_{{> 0}}", node)
    if text := (plain | doubtful).get(whole):
        return text
    raise Unread("this set is none that a claim can range over", node)


def listed(scope: Scope, items: list[Node], place: Node) -> str:
    """Its members, or consecutive integers with dots among them."""
    if not any(map(is_dots, items)):
        members: list[str] = []
        for item in items:
            if item.kind == "sum" and len(item.parts) == 2 and item.parts[0].text == "±":
                size = scope.number(item.parts[1])
                members += [f"-{size.at(Level.PRODUCT)}", size.text]
            else:
                members.append(scope.number(item).text)
        return f"{{{', '.join(members)}}}"
    dots = next(i for i, item in enumerate(items) if is_dots(item))
    first, last = [scope.number(item) for item in items[:dots]], [end(scope, item) for item in items[dots + 1 :]]
    if first and len(last) <= 1 and (last or first[1:]) and all(map(_is_next, first, first[1:])):
        return integers(first[0], last[0] if last else Value("inf"))
    raise Unread(r"dots are read only among consecutive integers, as in `\{1, \dots, n\}`", place)


def _is_next(one: Value, other: Value) -> bool:
    return other.text == (str(int(one.text) + 1) if one.text.isdigit() and len(one.text) < 20 else f"{one.text} + 1")


def membership(member: Value, domain: str, place: Node, is_integer: bool = False) -> Value:
    variable, x = Variable("x", domain), member.must_be(place, "number").at(Level.SUM)
    if variable.sizes:
        raise Unread("a number cannot lie in a set of vectors", place)
    if variable.tree.data == "set":
        return connect("or", [formula(f"{x} == {text_of(each)}") for each in operands(variable.tree)])
    lower, upper = variable.ends or ("-inf", "inf")
    is_range = variable.is_integer
    below = "" if lower == "-inf" else f"{lower} {'<' if domain[0] == '(' and not is_range else '<='} "
    above = "" if upper == "inf" else f" {'<' if domain[-1] == ')' and not is_range else '<='} {upper}"
    parts = [f"{below}{x}{above}"] * bool(below or above) + [f"floor({x}) == {x}"] * (is_range and not is_integer)
    return connect("and", [formula(part) for part in parts or [f"{x} == {x}"]])
