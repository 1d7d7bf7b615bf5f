"""What a reader is shown of a failure, in the writer's own words: the undefined subterm, or the sides compared.

This only describes a failure. That it is one has been shown before.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from . import limits
from .errors import ExactcheckError
from .evaluation.canonical import canonical
from .evaluation.digits import certified
from .evaluation.evaluator import decide
from .goals.statement import Point, Statement
from .language import comprehensions
from .language.elaborate import Elaborator
from .language.names import Definition, Scope
from .language.syntax import Node, parse, text_of
from .language.values import kind_of
from .terms.formulas import compare
from .terms.graph import Term, call
from .terms.members import NotListable, members
from .terms.printer import show

Place = tuple[Node, Scope, str]  # a subtree, its scope, and the values of the indices bound on the way to it
_MOST_SIDES, _MOST_MEMBERS, _LONGEST_EXACT = 6, 5000, 4096
_DIGITS = (12, 30, 80, 250, 1000)
_OPPOSITE = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}


def describe_failure(statement: Statement, point: Point) -> tuple[str | None, list[dict[str, str]] | None]:
    """The undefined subterm, or else the comparisons that fail, as far as a small budget finds them."""
    scope, walk = {**statement.definitions, **point}, _Walk()
    with suppress(ExactcheckError, NotListable), limits.budget(limits.WORK // 4):
        if len(point) < len(statement.binders):
            return text_of(statement.binders[len(point)].tree or statement.tree), None
        for tree in (statement.where_tree, statement.body_tree):
            if tree is not None and not walk.is_defined((tree, scope, "")):
                return walk.undefined((tree, scope, "")), None
        return None, list(islice(walk.sides((statement.body_tree, scope, ""), False), _MOST_SIDES)) or None
    return None, None


def undefined_in(text: str, scope: Scope) -> str:
    with suppress(NotListable):
        return _Walk().undefined((parse(text, "term"), scope, ""))
    return text


class _Walk:
    def __init__(self) -> None:
        self.reader = Elaborator()

    def is_defined(self, place: Place) -> bool:
        return decide(self.reader.value(*place[:2]).defined) is not False

    def term(self, place: Place) -> Term:
        return self.reader.value(*place[:2]).term

    def undefined(self, place: Place) -> str:
        """The innermost subterm that is undefined."""
        inner = next((part for part in self.evaluated(place) if not self.is_defined(part)), None)
        return self.undefined(inner) if inner else text_of(place[0]) + (place[2] and f" at {place[2]}")

    def sides(self, place: Place, truth: bool) -> Iterator[dict[str, str]]:
        """The comparisons that give the formula its truth value, each turned so that it is false."""
        node, parts = place[0], self.evaluated(place)
        if node.data == "comparison":
            *_, left, right = operands = list(parts)
            relation = str(node.children[2 * len(operands) - 3])
            if kind_of(self.term(left)) != "formula":
                text = f"{text_of(left[0])} {_OPPOSITE[relation] if truth else relation} {text_of(right[0])}"
                yield {
                    "comparison": text,
                    **({"at": place[2]} if place[2] else {}),
                    **_values(self.term(left), self.term(right)),
                }
            return
        if node.data in ("conditional", "implies") or isinstance(place[1].get(str(node.children[0])), Definition):
            parts = iter(list(parts)[-1:])  # the branch, the conclusion or the definition's body
        only_one = {"conjunction": False, "all": False, "disjunction": True, "any": True}.get(
            _connective(node)
        ) == truth
        for part in parts:
            inner = decide(self.term(part)) if kind_of(self.term(part)) == "formula" else None
            is_filter = (
                node.data == "call"
                and node.children[1].data == "comprehension"
                and part[0] is not node.children[1].children[0]
            )
            if inner is not None and not is_filter and (inner == truth or node.data in ("not", "implies")):
                yield from self.sides(part, inner)
                if only_one:
                    return

    def evaluated(self, place: Place) -> Iterator[Place]:
        """The parts that are evaluated, in their order."""
        node, scope, at = place
        parts = [(child, scope, at) for child in _operands(node)]
        match node.data:
            case "conditional":
                yield parts[1]
                yield parts[0 if decide(self.term(parts[1])) else 2]
            case "conjunction" | "disjunction" | "implies":
                for part in parts:
                    yield part
                    if decide(self.term(part)) is (node.data == "disjunction"):
                        return
            case "comparison":
                for count, part in enumerate(parts):
                    yield part
                    if (
                        count
                        and decide(self.term((Node("comparison", node.children[: 2 * count + 1]), scope, at))) is False
                    ):
                        return
            case "call" | "build" if node.children[-1].data == "comprehension":
                body, *clauses = node.children[-1].children
                yield from islice(self._members(body, clauses, scope, at), _MOST_MEMBERS)
            case _:
                yield from parts
                if node.data in ("name", "call") and isinstance(
                    meaning := scope.get(str(node.children[0])), Definition
                ):
                    yield (
                        meaning.body,
                        {**meaning.scope, **dict(zip(meaning.parameters, map(self.term, parts), strict=True))},
                        at,
                    )

    def _members(self, body: Node, clauses: Sequence[Node], scope: Scope, at: str) -> Iterator[Place]:
        if not clauses:
            yield body, scope, at
        elif clauses[0].data == "filter":
            yield (condition := (clauses[0].children[0], scope, at))
            if decide(self.term(condition)):
                yield from self._members(body, clauses[1:], scope, at)
        else:
            name, tree = clauses[0].children[0].children
            domain, defined = comprehensions.domain(self.reader, tree, scope)
            for member, _ in members(canonical(domain)) if decide(defined) else ():
                there = f"{at}{at and ', '}{name} = {show(member)}"
                yield from self._members(body, clauses[1:], {**scope, str(name): member}, there)


def _connective(node: Node) -> str:
    return str(node.children[0] if node.data == "call" else node.data)


def _operands(node: Node) -> list[Node]:
    """The subtrees that have values. An infinite end has none."""
    trees = [child for child in node.children if not isinstance(child, str) and not comprehensions.is_infinite(child)]
    return [part for tree in trees for part in (_operands(tree) if tree.data in ("items", "keyword") else [tree])]


def _values(left: Term, right: Term) -> dict[str, str]:
    """Exact where that is short enough, and otherwise to enough digits to tell the two apart."""
    if left.rank:
        return {"left": show(canonical(left)), "right": show(canonical(right))}
    apart = (
        digits
        for digits in _DIGITS
        if decide(compare(">", call("abs", left - right) * 10 ** (digits - 2), call("abs", left)))
    )
    digits = next(apart, _DIGITS[0]) if decide(compare("!=", left, right), most_bits=4096) else _DIGITS[0]
    return {"left": _value(left, digits), "right": _value(right, digits)}


def _value(term: Term, digits: int) -> str:
    value = certified(term, digits, _LONGEST_EXACT)
    return "?" if value is None else value.text if value.exact else f"≈{value.text}"
