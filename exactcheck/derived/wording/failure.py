"""What a reader is shown of a failure, in the writer's own words: the undefined subterm, or the sides compared.

This only describes a failure. That it is one has been shown before.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from ...kernel import (
    INFINITY,
    MATRIX_FUNCTIONS,
    MINUS_INFINITY,
    OPPOSITES,
    Definition,
    Elaborator,
    Evaluator,
    ExactcheckError,
    Json,
    Node,
    NotListable,
    Point,
    Scope,
    Statement,
    Term,
    Truth,
    call,
    compare,
    comprehensions,
    conjoin,
    converges,
    domains,
    extended,
    integers,
    kind_of,
    limits,
    members,
    number,
    operands,
    parse,
    precision,
    substitute,
)
from .. import estimates
from ..integrals.integrand import is_elementary
from ..integrals.shown import as_shown
from ..normal.canonical import canonical
from ..normal.deciding import MOST_BITS
from ..series.occurrences import limits_in
from .arrays import misfit
from .decimals import write_decimal
from .digits import certified
from .printer import show
from .spelling import text_of

_MOST_SIDES, _MOST_MEMBERS, _LONGEST_EXACT = 6, 5000, 4096
_FIRST_MEMBERS = 50
_NO_LIMIT = {"sum": "the series diverges", "limit": "there is no finite limit"}
_DIGITS = (12, 30, 80, 250, 1000)


def describe_failure(statement: Statement, point: Point) -> Json:
    """The field `undefined` or `sides` of a certificate, or neither if a small budget does not find it."""
    body = Place(Elaborator(), statement.body_tree, {**statement.definitions, **point})
    with suppress(ExactcheckError, NotListable), limits.budget(limits.WORK // 4):
        if len(point) < len(statement.binders):
            binder = statement.binders[len(point)]
            is_undefined = decided(substitute(binder.domain.defined, point)) is False
            return {"undefined": text_of(binder.tree or statement.tree)} if is_undefined else {}
        if not decided(substitute(conjoin(statement.where.defined, statement.body.defined), point)):
            for place in (body.to(tree) for tree in (statement.where_tree, body.node) if tree is not None):
                if place.is_undefined:
                    culprit = place.culprit()
                    return {"undefined": culprit.text} | ({"cause": cause} if (cause := culprit.cause) else {})
            if body.truth is not False:  # it may fail only by being undefined
                return {}
        return {"sides": list(islice(body.sides(False), _MOST_SIDES)) or None}
    return {}


def decided(formula: Term, most_bits: int = MOST_BITS) -> Truth:
    return estimates.decided(as_shown(formula), most_bits)


def undefined_in(text: str, scope: Scope) -> str:
    """That the text is undefined, as a sentence about the subterm to blame."""
    with suppress(NotListable):
        culprit = Place(Elaborator(), parse(text, "term"), scope).culprit()
        return f"`{culprit.text}` is undefined" + (f": {culprit.cause}" if culprit.cause else "")
    return f"`{text}` is undefined"


@dataclass
class Place:
    """A part of a text, at which every name has a value."""

    reader: Elaborator
    node: Node
    scope: Scope
    at: str = ""  # the values of the indices that were bound on the way here

    def to(self, node: Node, scope: Scope | None = None) -> "Place":
        return replace(self, node=node, scope=self.scope if scope is None else scope)

    def binding(self, name: str, value: Term) -> "Place":
        at = f"{self.at}{self.at and ', '}{name} = {show(value)}"
        return replace(self, scope=extended(self.scope, {name: value}), at=at)

    @property
    def term(self) -> Term:
        return self.reader.value(self.node, self.scope).term

    @property
    def truth(self) -> Truth:
        return decided(term) if kind_of(term := self.term) == "formula" else None

    @property
    def is_undefined(self) -> bool:
        return decided(self.reader.value(self.node, self.scope).defined) is False

    @property
    def head(self) -> str:
        """The name that is used or called here, or else the kind of the node."""
        return str(self.node.children[0] if self.node.data in ("name", "call") else self.node.data)

    @property
    def definition(self) -> Definition | None:
        meaning = self.scope.get(self.head) if self.node.data in ("name", "call") else None
        return meaning if isinstance(meaning, Definition) and not meaning.is_recursive else None

    def links(self, count: int) -> "Place":
        """The first so many links of a chain of comparisons."""
        return self.to(Node("comparison", self.node.children[: 2 * count + 1]))

    def culprit(self) -> "Place":
        """The innermost subterm that is undefined."""
        inner = next((part for part in self.evaluated() if part.is_undefined), None)
        return inner.culprit() if inner else self

    @property
    def text(self) -> str:
        return text_of(self.node) + (self.at and f" at {self.at}")

    @property
    def cause(self) -> str | None:
        """Why this limit or this operation on arrays is undefined, though its operands are defined."""
        if self.head in _NO_LIMIT and self.head not in self.scope and kind_of(self.term) == "number":
            exist = (converges(whole.args[0], whole.args[2]) for whole in limits_in(self.term))
            return _NO_LIMIT[self.head] if decided(conjoin(*exist)) is False else None
        is_built_in = self.node.data == "call" and self.head in MATRIX_FUNCTIONS and self.head not in self.scope
        if not is_built_in and self.node.data not in ("sum", "product"):
            return None
        operands = [part.term for part in self.evaluated()]
        return misfit(self.head, [each for each in operands if each.rank], [x for x in operands if not x.rank])

    def sides(self, truth: bool) -> Iterator[dict[str, str]]:
        """The comparisons that give the formula its truth value, each turned so that it is false."""
        kind, parts = self.node.data, self.evaluated()
        if kind == "comparison":
            *before, left, right = parts
            relation = str(self.node.children[2 * len(before) + 1])
            is_to_blame = self.links(len(before)).truth or self.truth is not None  # and not some earlier link
            if is_to_blame and kind_of(left.term) != "formula":
                text = f"{text_of(left.node)} {OPPOSITES[relation] if truth else relation} {text_of(right.node)}"
                yield {"comparison": text, **({"at": self.at} if self.at else {}), **_values(left.term, right.term)}
            return
        if kind in ("conditional", "implies") or self.definition:
            parts = iter(list(parts)[-1:])  # the branch, the conclusion or the definition's body
        elif kind == "call" and (inside := self.node.children[1]).data == "comprehension":
            parts = (part for part in parts if part.node is inside.children[0])  # the bodies, and not the filters
        for part in parts:
            if (inner := part.truth) is not None and (inner == truth or kind in ("not", "implies")):
                yield from part.sides(inner)
                if self.head in (("disjunction", "any") if truth else ("conjunction", "all")):  # one is enough
                    return

    def evaluated(self) -> Iterator["Place"]:
        """The parts that are evaluated, in their order."""
        node = self.node
        if node.data.startswith(("forall", "exists", "eventually")):
            return
        if self.head == "uniform" and len(operands(node)) == 1:  # of a domain
            return
        if node.data == "power" and kind_of(self.term) == "law of vectors":
            yield self.to(node.children[0])
            return
        trees = (each.children[1] if each.data == "keyword" else each for each in operands(node))
        parts = [self.to(tree) for tree in trees if not comprehensions.infinity(tree)]
        match node.data:
            case "conditional":
                yield parts[1]
                yield parts[0 if parts[1].truth else 2]
            case "conjunction" | "disjunction" | "implies":
                for part in parts:
                    yield part
                    if part.truth is (node.data == "disjunction"):
                        return
            case "comparison":
                for count, part in enumerate(parts):
                    yield part
                    if self.links(count).truth is False:
                        return
            case "call" | "build" if node.children[-1].data == "comprehension":
                body, *clauses = node.children[-1].children
                yield from islice(self.to(body).at_members(clauses), _MOST_MEMBERS)
            case _:
                yield from parts
                if used := self.definition:
                    arguments = zip(used.parameters, (part.term for part in parts), strict=True)
                    yield self.to(used.body, {**used.scope, **dict(arguments)})

    def at_members(self, clauses: Sequence[Node]) -> Iterator["Place"]:
        """This body of a comprehension at each member, after the filters that lead there."""
        if not clauses:
            yield self
        elif clauses[0].data == "filter":
            yield (condition := self.to(clauses[0].children[0]))
            if condition.truth:
                yield from self.at_members(clauses[1:])
        elif clauses[0].data == "draw":
            yield self.to(clauses[0].children[1])
        elif clauses[0].data == "for":
            name, tree = clauses[0].children[0].children
            domain, defined = comprehensions.domain(self.reader, tree, self.scope)
            listed = _start_of(canonical(domain)) if domain.op == "range" else domain
            for value, _ in members(canonical(listed)) if domains.is_finite(listed) and decided(defined) else ():
                yield from self.binding(str(name), value).at_members(clauses[1:])


def _start_of(domain: Term) -> Term:
    """Of an infinite range, the members nearest to an end or to 0."""
    if domain.op != "range" or domains.is_finite(domain):
        return domain
    lo, hi = domain.args
    lo = lo if lo is not MINUS_INFINITY else number(-_FIRST_MEMBERS) + (0 if hi is INFINITY else hi)
    return canonical(integers(lo, lo + 2 * _FIRST_MEMBERS if hi is INFINITY else hi))


def _values(left: Term, right: Term) -> dict[str, str]:
    """Exact where that is short enough, and otherwise to enough digits to tell the two apart."""
    if left.rank:
        return {"left": show(canonical(left)), "right": show(canonical(right))}
    gap, scale = call("abs", left - right), call("abs", left)
    apart = (digits for digits in _DIGITS if decided(compare(">", gap * 10 ** (digits - 2), scale)))
    digits = next(apart, _DIGITS[0]) if decided(compare("!=", left, right), most_bits=4096) else _DIGITS[0]
    return {"left": _value(left, digits), "right": _value(right, digits)}


def _value(term: Term, digits: int) -> str:
    if (known := as_shown(term)) is not term and not is_elementary(known):  # its ends may be cut off roughly
        with precision(128):
            ball = Evaluator().bounds(known).ball()
        texts = (write_decimal(ball, fewer) for fewer in range(min(digits, 30), 1, -1))
        return next((f"≈{text}" for text in texts if text), "?")
    value = certified(known, digits, _LONGEST_EXACT)
    return "?" if value is None else value.text if value.exact else f"≈{value.text}"
