"""Comparisons, connectives and quantifiers."""

from itertools import pairwise

from ...derived import text_of
from ...kernel import parse
from ..tex.tokens import Unread
from .binders import Binders, conditions_of
from .declarations import Declarations, Variable, names_in
from .domains import domain, is_dots, membership
from .names import bare_symbol
from .scope import Scope, legal
from .syntax import Node, joined
from .values import Level, Mistyped, Value, choose, connect, formula

RELATIONS = {"<": "<", "≤": "<=", "=": "==", "≠": "!=", "≥": ">=", ">": ">"}
_REFUSED = {"≔": "a definition is no claim: give it as a definition, or write = to check it"}


def value(scope: Scope, node: Node) -> Value:
    match node.kind, node.parts:
        case "comparison", _:
            return comparison(scope, node)
        case "conjunction" | "disjunction", parts:
            return connect("and" if node.kind == "conjunction" else "or", list(map(scope.formula, parts)))
        case "not", (operand,):
            return formula(f"not {scope.formula(operand).at(Level.NOT)}", Level.NOT)
        case "implication", (left, arrow, right):
            one, other = scope.formula(left), scope.formula(right)
            if arrow.text == "⇒":
                return connect("implies", [one, other])
            return formula(f"{one.at(Level.SUM)} == {other.at(Level.SUM)}")
        case "implication", _:
            raise Unread("several arrows may be nested, or each a step of its own: put brackets", node)
        case "conditional", (condition, then, otherwise):
            return choose(scope.value(then), scope.formula(condition), scope.value(otherwise))
        case "quantified" | "qualified" | "items", _:
            return _quantified(scope, node)
    raise Unread("this is no term", node)


def all_of(scope: Scope, node: Node) -> Value:
    return connect("and", [scope.formula(item) for item in node.items])


def comparison(scope: Scope, node: Node) -> Value:
    sides, signs = node.parts[::2], node.parts[1::2]
    if [sign.text for sign in signs] == ["∈"]:
        name = scope.find(bare_symbol(sides[0]) or "")
        is_integer = name in scope.variables and scope.variables[name].is_integer
        return membership(scope.value(sides[0]), domain(scope, sides[1]), sides[0], is_integer)
    for sign in signs:
        if sign.text not in RELATIONS:
            raise Unread(_REFUSED.get(sign.text, f"`{sign.latex}` is no relation that can be checked here"), sign)
    values = [scope.value(side) for side in sides]
    for sign, (left, right) in zip(signs, pairwise(values), strict=True):
        if left.kind != right.kind or left.kind != "number" and sign.text not in "=≠":
            raise Mistyped(f"`{sign.latex}` does not compare a {left.kind} with a {right.kind}", sign)
    if len(values) == 2 and (bound := _bound_on_all(values, signs[0].text)):
        return bound
    rest = (f" {RELATIONS[sign.text]} {side.at(Level.SUM)}" for sign, side in zip(signs, values[1:], strict=True))
    return formula(values[0].at(Level.SUM) + "".join(rest))


def _bound_on_all(sides: list[Value], sign: str) -> Value | None:
    """The language has no supremum over an interval. But sup f ≤ c says that every f ≤ c, and so with inf f ≥ c."""
    for (extremum, other), below in ((sides, "≤"), (sides[::-1], "≥")):
        name = "max" if sign == below else "min"
        if sign not in "≤≥" or not extremum.text.startswith(f"{name}(") or extremum.level != Level.ATOM:
            continue
        tree = parse(extremum.text, "term")
        body, *clauses = tree.children[1].children
        if tree.children[1].data != "comprehension":
            continue
        binders = [clause.children[0].children for clause in clauses if clause.data == "for"]
        found = Declarations({str(name): Variable(str(name), text_of(domain)) for name, domain in binders})
        found.conditions = [text_of(clause.children[0]) for clause in clauses if clause.data == "filter"]
        if (
            not all(each.is_finite for each in found.variables.values())
            and not names_in(other.text) & found.variables.keys()
        ):
            each = Value(text_of(body), Level.LOOSE if body.data == "conditional" else Level.SUM).at(Level.SUM)
            return formula(found.over(f"{each} {'<=' if name == 'max' else '>='} {other.at(Level.SUM)}"), Level.LOOSE)
    return None


def quantifier_of(scope: Scope, node: Node) -> tuple[str, list[Node], Node]:
    """The quantifier, its conditions and its body. Conditions may also follow a formula."""
    if node.kind == "qualified":
        conditions = list(conditions_of(node.parts[1]))
        if conditions[1:] and (odd := next((each for each in conditions if not _is_on_variable(each)), None)):
            raise Unread("this may be one more condition, or a claim of its own: put the conditions first", odd)
        return "∀", conditions, node.parts[0].bare
    if node.kind == "items":
        body, *conditions = node.items
        if wrong := next((item for item in (body, *conditions[:1]) if bare_symbol(item) and item is body), None):
            raise Unread("write the formula out for each item of this list", wrong, node)
        symbols = [bare_symbol(c.parts[0] if c.kind == "comparison" else c) or "" for c in conditions]
        are_bounds = all(_is_on_variable(each, plainly=True) for each in conditions)
        if not are_bounds or node.parts[1].text != "gap" or _is_on_variable(body, True) or not body.mentions(symbols):
            advice = r"write `\text{ for }` before a condition, or `\text{ and }` before a claim"
            raise Unread(f"`{conditions[0].latex}` can be read in two ways: {advice}", conditions[0])
        return "∀", conditions, body
    quantifier, binders, where, body = node.parts
    conditions = [*conditions_of(binders), *([] if where.kind == "absent" else [where])]
    if body.kind == "absent" and quantifier.text == "∃" and where.kind != "absent" and where.bare.kind != "items":
        conditions, body = conditions[:-1], where
    elif body.kind == "absent":
        last = node.parts[1].bare if where.kind == "absent" else where.bare
        if last.kind != "items":
            raise Unread("this quantifier has no body", node)
        before = joined("items", last.parts[:-2])
        conditions, body = (
            [*conditions_of(before)] if where.kind == "absent" else [*conditions[:-1], before],
            last.parts[-1],
        )
        if any(not _is_on_variable(each) for each in conditions_of(before)):
            raise Unread("put a colon between a quantifier's conditions and its body", node)
    return quantifier.text, [each for part in conditions for each in conditions_of(part)], body.bare


def _is_on_variable(node: Node, plainly: bool = False) -> bool:
    """Whether this says where a variable lies; if `plainly`, then by a set or by numbers."""
    if node.kind != "comparison":
        return node.kind in ("name", "number", "factor") or not plainly and node.kind == "sum" or is_dots(node)
    sides, signs = node.parts[::2], {sign.text for sign in node.parts[1::2]}
    others = [side for side in sides if not bare_symbol(side)]
    if not plainly or signs == {"∈"}:
        return len(others) < len(sides)
    are_numbers = not any(part.kind == "name" for side in others for part in side.walk())
    return len(others) == len(sides) - 1 and are_numbers and (signs != {"="} or others[0].text in ("0", "1"))


def _quantified(scope: Scope, node: Node) -> Value:
    """A variable that is declared keeps its domain, unless it is given another."""
    quantifier, conditions, body = quantifier_of(scope, node)
    with scope.binding([]):
        if quantifier == "eventually":
            if conditions[1:] or not (symbol := bare_symbol(conditions[0])):
                raise Unread("only one variable can be large", node)
            variable = Variable(scope.find(symbol) or legal(symbol), "1..inf")
            with scope.binding([variable]):
                return formula(f"eventually {variable.name}: {scope.formula(body).text}", Level.LOOSE)
        found = _bound_by(scope, conditions, node)
        with scope.binding(found.variables.values()):
            inner = scope.formula(body)
    if not found.variables and quantifier == "∃":
        raise Unread("this quantifier has no variable", node)
    return formula(found.over(inner.text, "forall" if quantifier == "∀" else "exists"), Level.LOOSE)


def _bound_by(scope: Scope, conditions: list[Node], node: Node) -> Declarations:
    subject = conditions[0].parts[0] if conditions[0].kind == "comparison" else conditions[0]
    is_member = conditions[0].kind == "comparison" and conditions[0].parts[1].text == "∈"
    if node.kind == "quantified" and not is_member and (name := scope.find(bare_symbol(subject) or "")):
        raise Unread(
            f"`{name}` is both declared and quantified here: give it a set, as in `{name} \\in [0, 1]`", subject
        )
    return Binders(scope, lambda _: None, hides=node.kind == "quantified").read(conditions)
