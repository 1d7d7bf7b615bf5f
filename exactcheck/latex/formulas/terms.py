"""A node's value, by its kind."""

from ..tex.tokens import Unread, two_ways
from . import logic, operators
from .functions import built_in
from .names import bare_symbol, letter
from .products import is_norm, product
from .scope import Scope
from .signs import is_nonnegative
from .syntax import Node
from .values import Level, Value, add, call, choose, divide, multiply, negative, power

_ROUNDINGS = {"⌊⌋": "floor", "⌈⌉": "ceil"}
_COMPLEMENTS = {"<": "≥", "≤": ">", "=": "≠", "≥": "<", ">": "≤", "≠": "="}


def value(scope: Scope, node: Node) -> Value:
    node = node.bare
    match node.kind, node.parts:
        case "number", _:
            return Value(node.text)
        case "name" | "factor", _:
            return product(scope, node)
        case "product", parts:
            _refuse_unseen_sums(node, parts)
            return product(scope, node)
        case "sum", _:
            return _sum(scope, node)
        case "remainder", (left, right):
            if "sum" in (left.kind, right.kind) or right.kind == "product":
                raise Unread(r"put brackets round each side of `\bmod`", node)
            text = f"{scope.number(left).at(Level.PRODUCT)} % {scope.number(right).at(Level.ATOM)}"
            return Value(text, Level.MATRIX_PRODUCT)
        case "fraction", (kind, top, bottom):
            if kind.text == "binom":
                return call("binomial", scope.number(top), scope.number(bottom))
            return divide(scope.value(top), scope.value(bottom), bottom)
        case "root", _:
            return _root(scope, node)
        case "bracket", _:
            return _bracket(scope, node)
        case "builder", _ if node.fences == "[]":
            return Value(f"[{operators.comprehension(scope, node)}]", kind="vector")
        case "integral", _:
            return operators.integral(scope, node)
        case "table", (kind, *rows):
            return _cases(scope, rows) if kind.text == "cases" else _matrix(scope, rows)
    return logic.value(scope, node)


def _refuse_unseen_sums(node: Node, parts: tuple[Node, ...]) -> None:
    """Braces do not show, so `2{a + b}` is printed as 2a + b. After a function they hold its argument."""
    for before, part in zip((node, *parts), parts, strict=False):
        found = letter(before) if before is not node else None
        is_argument = found and built_in(found.symbol) and found.symbol not in operators.REDUCTIONS
        is_sum = part.kind == "group" and part.bare.kind == "sum"
        if is_sum and not is_argument and not (len(part.bare.parts) == 2 and (before is node or before.kind == "sign")):
            raise two_ways(part.latex, f"({part.bare.latex})", part.bare.latex, part)


def _sum(scope: Scope, node: Node) -> Value:
    """A term that uses the index of an operator before it may have been meant to be within that."""
    signs, terms = ["+"] * (node.parts[0].kind != "sign"), list[Node]()
    for part in node.parts:
        if part.text == "±":
            raise Unread("± stands for two formulas: write each", part)
        signs.append(part.text) if part.kind == "sign" else terms.append(part)
    total, indices = None, set[str]()
    for sign, term in zip(signs, terms, strict=True):
        if sign == "-" and term.kind == "group" and term.bare.kind == "sum":
            raise two_ways(term.latex, f"({term.bare.latex})", term.bare.latex, term)
        with scope.watching() as (free, bound):
            summand = scope.value(term, "number", "vector", "row vector", "matrix")
        if escaped := sorted(indices & free):
            raise Unread(f"`{escaped[0]}` stands after its operator ends: put brackets round all that it acts on", term)
        indices |= bound if term.kind == "product" else set()
        total = add(total, sign, summand, term) if total else negative(summand) if sign == "-" else summand
    assert total
    return total


def _root(scope: Scope, node: Node) -> Value:
    """An odd root of a negative number is negative."""
    radicand = scope.number(node.parts[-1])
    degree = scope.number(node.parts[0]) if node.parts[1:] else Value("2")
    if degree.text == "2":
        return call("sqrt", radicand)
    exponent = divide(Value("1"), degree, node)
    if degree.text.isdigit() and degree.text[-1] in "13579" and not is_nonnegative(scope, radicand.text):
        return multiply(call("sign", radicand), power(call("abs", radicand), exponent, node), node)
    return power(radicand, exponent, node)


def _bracket(scope: Scope, node: Node) -> Value:
    fences, inner = node.fences, node.parts[1]
    items = inner.items
    if fences == "⟨⟩" and len(items) == 2:
        return call("dot", *(scope.value(item, "vector") for item in items))
    if fences in ("()", "[]") and items[1:] and all(part.text == "," for part in inner.bare.parts[1::2]):
        entries = [scope.value(item, "number", "vector") for item in items]
        return Value(
            f"[{', '.join(e.text for e in entries)}]", kind="vector" if entries[0].kind == "number" else "matrix"
        )
    if is_norm(node):
        return product(scope, node)
    if fences == "⟦⟧":
        return call("abs", scope.number(inner))
    if fences in _ROUNDINGS:
        return call(_ROUNDINGS[fences], scope.number(inner))
    if fences in ("⦃⦄", "[]") and bare_symbol(inner):
        raise Unread(f"`{node.latex}` may be a set, or a part of a number: for brackets, write round ones", node)
    if fences == "⦃⦄" and items[1:] or fences not in ("()", "[]", "⦃⦄"):
        raise Unread("these brackets make no term", node)
    return scope.value(inner)


def _cases(scope: Scope, rows: list[Node]) -> Value:
    """The first row whose condition holds. Where none does, the term is undefined."""
    if wrong := next((row for row in rows if len(row.parts) != 2), None):
        raise Unread("each row of `cases` needs a value, an & and a condition", wrong)
    result = Value("1/0", Level.PRODUCT)
    if rows[-1].parts[1].bare.text == "otherwise" or len(rows) == 2 and _are_complements(scope, rows):
        *rows, last = rows
        result = scope.value(last.parts[0])
    for row in reversed(rows):
        result = choose(scope.value(row.parts[0]), logic.all_of(scope, row.parts[1]), result)
    return result


def _are_complements(scope: Scope, rows: list[Node]) -> bool:
    one, other = (row.parts[1].bare for row in rows)
    if not all(node.kind == "comparison" and len(node.parts) == 3 for node in (one, other)):
        return False
    are_opposite = _COMPLEMENTS.get(one.parts[1].text) == other.parts[1].text
    return are_opposite and all(scope.value(one.parts[i]) == scope.value(other.parts[i]) for i in (0, 2))


def _matrix(scope: Scope, rows: list[Node]) -> Value:
    entries = [[scope.number(cell).text for cell in row.parts] for row in rows]
    if len(entries) == 1 or all(len(row) == 1 for row in entries):
        return Value(f"[{', '.join(sum(entries, []))}]", kind="vector" if entries[1:] else "row vector")
    return Value(f"[{', '.join('[' + ', '.join(row) + ']' for row in entries)}]", kind="matrix")
