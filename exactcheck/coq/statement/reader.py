"""Syntax trees to Coq, with the formula that each is defined. The kernel has already checked their kinds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from ...derived import text_of
from ...kernel import Definition, Node, Term, operands, prelude, read_decimal
from . import numbers
from .code import Code, Declined, apply, branch, fun, minus
from .domains import Domain, domain
from .formulas import TRUE, Formula, conjoin, disjoin, either, equivalent, implies, negate, over_list, quantified
from .names import WORD, Names
from .numbers import FUNCTIONS, Number

_RELATIONS = {"==": "=", "!=": "<>"}
_INTEGERS = Domain("Z", 0, TRUE, lambda _: TRUE)


class Truth(NamedTuple):
    formula: Formula
    defined: Formula = TRUE

    @property
    def holds(self) -> Formula:
        return conjoin(self.defined, self.formula)

    @property
    def opposite(self) -> "Truth":
        return Truth(negate(self.formula), self.defined)


Value = Number | Truth
Scope = Mapping[str, Number | Definition | Term]


@dataclass(frozen=True)
class Bound:
    """A variable in its domain."""

    name: str
    domain: Domain

    @property
    def variable(self) -> Number:
        return self.domain.variable(self.name)

    def quantifying(self, is_universal: bool, body: Formula) -> Formula:
        prop = quantified(is_universal, self.name, self.variable.type, self.domain.has(self.variable), body)
        members = self.domain.members
        return Formula(prop.prop, over_list(is_universal, self.name, members, body).test) if members else prop


def guarded(parts: list[Truth]) -> Formula:
    """That each part is defined if those before it are true."""
    first, *rest = parts
    return conjoin(first.defined, implies(first.formula, guarded(rest))) if rest else first.defined


def conjunction(parts: list[Truth]) -> Truth:
    return Truth(conjoin(*(part.formula for part in parts)), guarded(parts))


class Reader:
    def __init__(self) -> None:
        self.names = Names()
        self.definitions: dict[str, str] = {}  # as Coq sentences, by name
        self._instances: dict[tuple[Definition, tuple[str, ...]], tuple[str, Value]] = {}

    def value(self, node: Node, scope: Scope) -> Value:
        method: Callable[[Node, Scope], Value] | None = getattr(self, f"_{node.data}", None)
        if not method:
            raise Declined(f"a term of the kind `{node.data}`")
        return method(node, scope)

    def number(self, node: Node, scope: Scope) -> Number:
        if not isinstance(found := self.value(node, scope), Number):
            raise Declined("a formula as the argument of a function")
        return found

    def truth(self, node: Node, scope: Scope) -> Truth:
        assert isinstance(found := self.value(node, scope), Truth)
        return found

    def declare(self, name: str, where: Domain, scope: Scope) -> tuple[Bound, Scope]:
        bound = Bound(self.names.new(name, name in scope or name in prelude()), where)
        return bound, {**scope, name: bound.variable}

    def bind(self, binder: Node, scope: Scope) -> tuple[Bound, Scope]:
        def scalar(node: Node) -> Number:
            numbers.require_scalars(found := self.number(node, scope))
            return found

        return self.declare(str(binder.children[0]), domain(binder.children[1], scalar), scope)

    # Names and calls

    def _number(self, node: Node, scope: Scope) -> Value:
        return numbers.decimal(read_decimal(str(node.children[0])))

    def _group(self, node: Node, scope: Scope) -> Value:
        return self.value(node.children[0], scope)

    def _name(self, node: Node, scope: Scope) -> Value:
        meaning = scope.get(name := str(node.children[0]), {"e": numbers.E, "pi": numbers.PI}.get(name))
        if isinstance(meaning, Definition):
            return self._use(meaning, [])
        if not isinstance(meaning, Number):
            raise Declined(f"`{name}`")
        return meaning

    def _call(self, node: Node, scope: Scope) -> Value:
        name, inside = str(node.children[0]), node.children[1]
        if inside.data == "comprehension" and any(each.data in ("draw", "toward") for each in inside.children):
            raise Declined(f"`{name}`")
        is_reduction = name in ("sum", "prod", "min", "max", "all", "any")
        meaning = scope.get(name) or prelude().get(name)
        if not (is_reduction or inside.data == "items" and (meaning or name in (*FUNCTIONS, "len", "defined", "diff"))):
            raise Declined(f"`{name}`")
        if inside.data == "comprehension":
            return self._comprehension(name, inside.children[0], inside.children[1:], scope)
        if name == "defined" and not meaning:
            return Truth(self.value(inside.children[0], scope).defined)
        if name == "diff" and not meaning:
            return self._derivative(scope, *inside.children)
        arguments = [self.number(item, scope) for item in inside.children]
        if isinstance(meaning, Definition) and meaning.parameters:
            return self._use(meaning, arguments)
        if meaning:
            return numbers.predicate(self.number(Node("name", [name]), scope), *arguments)
        if is_reduction and len(arguments) == 1:
            return numbers.reduced(name, *arguments)
        if name == "len":
            return numbers.length(*arguments)
        numbers.require_scalars(*arguments)
        return numbers.extremum(name, *arguments) if is_reduction else FUNCTIONS[name](*arguments)

    def _derivative(self, scope: Scope, term: Node, variable: Node, order: Node) -> Value:
        """Only of a term that is defined whatever t is. The kernel refuses kinks and jumps, so it is then smooth."""
        at, n = self.number(variable, scope).to("R"), numbers.count(self.number(order, scope))
        bound, inner = self.declare(text_of(variable), replace(_INTEGERS, sort="R"), scope)
        numbers.require_scalars(at, body := self.number(term, inner).to("R"))
        if bound.name in WORD.findall(body.defined.prop.text):
            raise Declined("`diff` of a term that may be undefined at some values of its variable")
        return numbers.result(apply("diff", fun(bound.name, body.code), at.code, n.code), "R", [body, at, n])

    def _use(self, definition: Definition, arguments: list[Number]) -> Value:
        """A definition is written once for each list of types that it is used with."""
        key = definition, tuple(each.type for each in arguments)
        if key not in self._instances:
            self._instances[key] = self._define(definition, arguments)
        name, body = self._instances[key]
        codes = [each.argument if each.rank else each.code for each in arguments]

        def called(name: str, formula: Formula) -> Formula:
            return Formula(apply(name, *codes), formula.test and apply(f"{name}'b", *codes))

        own = TRUE if body.defined == TRUE else called(f"{name}'defined", body.defined)
        defined = conjoin(*(each.defined for each in arguments), own)
        if isinstance(body, Truth):
            return Truth(called(name, body.formula), defined)
        return Number(apply(name, *codes), body.sort, body.rank, defined)

    def _define(self, definition: Definition, arguments: list[Number]) -> tuple[str, Value]:
        own = str(definition.tree.children[0])
        if definition.is_recursive:
            raise Declined(f"the recursive definition `{own}`")
        scope: Scope = definition.scope
        heading = ""
        for parameter, argument in zip(definition.parameters, arguments, strict=True):
            bound, scope = self.declare(parameter, replace(_INTEGERS, sort=argument.sort, rank=argument.rank), scope)
            heading += f" ({bound.name} : {argument.type})"
        body = self.value(definition.body, scope)
        name = self.names.new(own, self.names.new(own, False) in self.definitions)

        def write(name: str, type: str, code: Code | None) -> None:
            self.definitions |= {name: f"Definition {name}{heading} : {type} := {code.text}."} if code else {}

        if isinstance(body, Number):
            write(name, body.type, body.argument if body.rank else body.code)
        formulas = {name: body.formula} if isinstance(body, Truth) else {}
        for each, formula in (formulas | {f"{name}'defined": body.defined}).items():
            write(each, "Prop", formula.prop)
            write(f"{each}'b", "bool", formula.test)
        return name, body

    # Arithmetic

    def _sum(self, node: Node, scope: Scope) -> Value:
        steps = zip(node.children[1::2], node.children[2::2], strict=True)
        first = self.number(node.children[0], scope)
        return reduce(lambda x, step: numbers.arithmetic(x, str(step[0]), self.number(step[1], scope)), steps, first)

    _product = _sum

    def _signed(self, node: Node, scope: Scope) -> Value:
        x = self.number(node.children[1], scope)
        if node.children[0] == "+":
            return x
        if x.rank:
            raise Declined("the algebra of vectors and matrices")
        return replace(x, code=minus(x.code)) if x.value is None else numbers.decimal(-x.value)

    def _power(self, node: Node, scope: Scope) -> Value:
        return numbers.power(*(self.number(child, scope) for child in node.children))

    # Formulas. A guard that fails keeps what follows from being evaluated.

    def _comparison(self, node: Node, scope: Scope) -> Value:
        def link(relation: str, left: Value, right: Value) -> Truth:
            if isinstance(left, Number) and isinstance(right, Number):
                formula = numbers.relate(left, _RELATIONS.get(relation, relation), right)
            else:
                assert isinstance(left, Truth) and isinstance(right, Truth)
                formula = equivalent(left.formula, right.formula if relation == "==" else negate(right.formula))
            return Truth(formula, conjoin(left.defined, right.defined))

        sides = pairwise(self.value(child, scope) for child in node.children[::2])
        return conjunction([link(str(sign), *pair) for sign, pair in zip(node.children[1::2], sides, strict=True)])

    def _truths(self, node: Node, scope: Scope) -> list[Truth]:
        return [self.truth(child, scope) for child in node.children]

    def _not(self, node: Node, scope: Scope) -> Value:
        return self.truth(node.children[0], scope).opposite

    def _conjunction(self, node: Node, scope: Scope) -> Value:
        return conjunction(self._truths(node, scope))

    def _disjunction(self, node: Node, scope: Scope) -> Value:
        parts = self._truths(node, scope)
        return Truth(disjoin(*(part.formula for part in parts)), guarded([part.opposite for part in parts]))

    def _implies(self, node: Node, scope: Scope) -> Value:
        premise, conclusion = parts = self._truths(node, scope)
        return Truth(implies(premise.formula, conclusion.formula), guarded(parts))

    def _conditional(self, node: Node, scope: Scope) -> Value:
        then, condition, otherwise = (self.value(child, scope) for child in node.children)
        assert isinstance(condition, Truth)
        defined = conjoin(condition.defined, either(condition.formula, then.defined, otherwise.defined))
        if isinstance(then, Truth) and isinstance(otherwise, Truth):
            return Truth(either(condition.formula, then.formula, otherwise.formula), defined)
        assert isinstance(then, Number) and isinstance(otherwise, Number)
        then, otherwise = numbers.alike(then, otherwise)
        return Number(branch(condition.formula.tested, then.code, otherwise.code), then.sort, then.rank, defined)

    # Quantifiers

    def prefix(self, node: Node, scope: Scope) -> tuple[list[tuple[bool, Bound]], Scope]:
        """A quantifier's variables, each with whether it is universal. `eventually` has its threshold as one."""
        if node.data == "eventually":
            start = Bound(self.names.new("N", True), _INTEGERS)
            from_there = replace(_INTEGERS, has=lambda n: numbers.relate(start.variable, "<=", n))
            bound, scope = self.declare(str(node.children[0]), from_there, scope)
            return [(False, start), (True, bound)], scope
        found = []
        for binder in node.children[0].children:
            bound, scope = self.bind(binder, scope)
            found.append((node.data.startswith("forall"), bound))
        return found, scope

    def _quantifier(self, node: Node, scope: Scope) -> Value:
        """It is defined if it holds, or if it fails: `forall` at some member, `exists` at each."""
        variables, scope = self.prefix(node, scope)
        *where, body = parts = [self.truth(child, scope) for child in node.children[1:]]
        join = implies if variables[0][0] else conjoin
        found = Truth(join(where[0].formula, body.formula), guarded(parts)) if where else body
        for is_universal, bound in reversed(variables):
            holds = bound.quantifying(is_universal, found.holds)
            fails = bound.quantifying(not is_universal, found.opposite.holds)
            found = Truth(
                holds, conjoin(bound.domain.defined, TRUE if found.defined == TRUE else disjoin(holds, fails))
            )
        return found

    _forall = _forall_where = _exists = _exists_where = _eventually = _quantifier

    # Comprehensions and vectors

    def _comprehension(self, name: str, body: Node, clauses: list[Node], scope: Scope) -> Value:
        found = self._members(name, body, clauses, scope)
        return numbers.reduced(name, found) if isinstance(found, Number) else found

    def _members(self, name: str, body: Node, clauses: list[Node], scope: Scope) -> Value:
        """For `all` and `any` the formula, and otherwise the vector of the body's values. Each one is evaluated."""
        bound, scope = self.bind(clauses[0].children[0], scope)
        end = next((place for place in range(1, len(clauses)) if clauses[place].data == "for"), len(clauses))
        filters = [self.truth(clause.children[0], scope) for clause in clauses[1:end]]
        passes, members = conjunction([*filters, Truth(TRUE)]), bound.domain.members
        inner = self._members(name, body, clauses[end:], scope) if clauses[end:] else self.value(body, scope)

        def over(is_universal: bool, formula: Formula) -> Formula:
            if members:
                return over_list(is_universal, bound.name, members, formula)
            return bound.quantifying(is_universal, formula)

        at_each = conjoin(passes.defined, implies(passes.formula, inner.defined))
        defined = conjoin(bound.domain.defined, over(True, at_each))
        if isinstance(inner, Truth):
            join = implies if name == "all" else conjoin
            return Truth(over(name == "all", join(passes.formula, inner.formula)), defined)
        if not members:
            raise Declined("an infinite series")
        if bound.domain.may_repeat and name in ("sum", "prod"):
            raise Declined("a sum or a product over a set of reals that may be equal")
        if filters:
            members = apply("filter", fun(bound.name, passes.formula.tested), members)
        code = apply("flat_map" if clauses[end:] else "map", fun(bound.name, inner.argument), members)
        return Number(code, inner.sort, inner.rank + (not clauses[end:]), defined)

    def _build(self, node: Node, scope: Scope) -> Value:
        body, *clauses = node.children[0].children
        return self._members("build", body, clauses, scope)

    def _list(self, node: Node, scope: Scope) -> Value:
        return numbers.vector([self.number(item, scope) for item in operands(node)])

    def _index(self, node: Node, scope: Scope) -> Value:
        return reduce(numbers.entry, (self.number(part, scope) for part in operands(node)))
