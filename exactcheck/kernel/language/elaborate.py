"""Syntax trees to terms. This one pass checks kinds, expands definitions, and works out where the text is defined.

Definedness is read off the text, guard by guard, so no simplification of a term can lose it.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from .. import limits
from ..algebra.calculus import NotSmooth, differentiate
from ..errors import InputError
from ..numeric.decimals import read_decimal
from ..terms import domains
from ..terms.binders import at, length, over_indices, substitute, vector
from ..terms.formulas import choose, compare, conjoin, negate
from ..terms.graph import INFINITE, ONE, TRUE, Sort, Term, add, bundle, call, mul, number, placeholder, subterms
from ..terms.members import member
from . import comprehensions, infinite, probability, quantifiers
from .distributions import BERNOULLI
from .functions import NUMBERS, entrywise, power, remainder
from .lasting import lasting
from .matrices import MATRIX_FUNCTIONS, over_entries, product
from .names import BUILT_IN, CONSTANTS, REDUCTIONS, RESERVED, SYNONYMS, Definition, Scope, extended, needed, prelude
from .recursion import recursive_call
from .syntax import Node, fail, free_names, operands, parse
from .values import CONNECTIVES, Value, applied, conjunction, kind_of, strict

_PLAIN = "number or formula or vector or matrix or distribution"
_ANY = f"{_PLAIN} or law of vectors"
_LINEAR = "number or vector or matrix or distribution"
_ENDS = {"lower end": domains.MINUS_INFINITY, "upper end": domains.INFINITY}
_FUNCTIONS = BUILT_IN | MATRIX_FUNCTIONS | {"bernoulli": BERNOULLI}
_COMPREHENSIONS: dict[str, Callable[..., Value]] = {
    **{name: partial(comprehensions.over_clauses, op=op) for name, op in REDUCTIONS.items()},
    "integral": infinite.over_interval,
    "limit": infinite.toward,
    "E": probability.expectation,
    "Pr": probability.probability,
    "integrable": probability.integrability,
}


class Elaborator:
    """Elaborates the parts of one statement, or of one step of evidence."""

    def __init__(self) -> None:
        self.calls: dict[tuple[Definition, tuple[Term, ...]], Value] = {}
        self.domains: dict[Term, Term] = {}  # of the variables declared so far
        self.varying: list[Term] = []  # those of the enclosing derivatives, which a domain may hold out of scope

    def value(self, node: Node, scope: Scope, kinds: str = _ANY, within: Node | None = None) -> Value:
        """The meaning of a node, which must be of one of these kinds. `within`, its parent, is only for the error."""
        limits.spend(12)
        value = (getattr(self, f"_{node.data}", None) or fail(node, "this cannot stand here"))(node, scope)
        if kind_of(value.term) not in kinds.split(" or "):
            fail(node, f"expected a {kinds} but found a {kind_of(value.term)}", within)
        return value

    # Names and calls

    def _number(self, node: Node, scope: Scope) -> Value:
        return Value(number(read_decimal(str(node.children[0]))))

    def _group(self, node: Node, scope: Scope) -> Value:
        return self.value(node.children[0], scope)

    def _name(self, node: Node, scope: Scope) -> Value:
        name = str(node.children[0])
        if isinstance(meaning := scope.get(name, CONSTANTS.get(name)), Definition) and not meaning.parameters:
            return self._expand(meaning, [])
        return Value(meaning) if isinstance(meaning, Term) else fail(node, "unknown name", scope)

    def _call(self, node: Node, scope: Scope) -> Value:
        name, items = str(node.children[0]), operands(node)
        if items[0].data == "comprehension" and name in _COMPREHENSIONS:
            return _COMPREHENSIONS[name](self, items[0], scope)
        meaning = scope.get(name) or (None if name in RESERVED else prelude().get(name))
        if isinstance(meaning, Definition) and meaning.parameters:
            kinds = NUMBERS if meaning.is_recursive else _ANY
            return self._expand(meaning, self._arguments(node, [kinds] * len(meaning.parameters), scope))
        if meaning is not None:
            return self._predicate(node, [self._name(node, scope), *(self.value(item, scope) for item in items)])
        match name, len(items):
            case "uniform", 1:
                return probability.uniform_on(self, items[0], scope)
            case "diff", 3:
                return self._derivative(node, items, scope)
            case "defined", 1:
                return Value(self.value(items[0], scope).defined)
            case "sum" | "prod" | "min" | "max", 1:
                return applied(partial(over_entries, REDUCTIONS[name]), *self._arguments(node, ["vector"], scope))
            case "min" | "max", count:
                return applied(lambda *xs: Value(call(name, *xs)), *self._arguments(node, ["number"] * count, scope))
        parameters, lower, optional = _FUNCTIONS.get(SYNONYMS.get(name, name)) or fail(node, "unknown name", scope)
        return applied(lower, *self._arguments(node, parameters, scope, optional))

    def _arguments(self, node: Node, parameters: Sequence[str], scope: Scope, optional: int = 0) -> list[Value]:
        """Those of a call, for parameters as in `Function`."""
        items, most = operands(node), len(parameters)
        if not most - optional <= len(items) <= most:
            fail(node, f"`{node.children[0]}` takes {most} argument{'' if most == 1 else 's'}, not {len(items)}")
        return [self._argument(node, *pair, scope) for pair in zip(parameters, items, strict=False)]

    def _argument(self, node: Node, parameter: str, item: Node, scope: Scope) -> Value:
        if parameter in _ENDS:
            return comprehensions.end(self, item, scope, _ENDS[parameter])
        keyword, _, kinds = parameter.rpartition("=")
        if keyword and (item.data != "keyword" or item.children[0] != keyword):
            fail(item, f"write this argument as {keyword}=...")
        return self.value(item.children[1] if keyword else item, scope, kinds, node)

    def _expand(self, definition: Definition, args: Sequence[Value]) -> Value:
        terms = tuple(arg.term for arg in args)
        if (definition, terms) not in self.calls:
            self.calls[definition, terms] = self._instance(definition, terms)
        result = self.calls[definition, terms]
        return strict(result.term, [*args, result])

    def _instance(self, definition: Definition, args: Sequence[Term]) -> Value:
        """A function of one number takes each entry of a vector. For a matrix A, a user's A^2 would be ambiguous."""
        if definition.is_recursive:
            return recursive_call(definition, args, Elaborator)

        def at_args(*values: Term, kinds: str = _ANY) -> Value:
            scope = {**definition.scope, **dict(zip(definition.parameters, values, strict=True))}
            return self.value(definition.body, scope, kinds)

        try:
            return at_args(*args)
        except InputError:
            if len(args) == 1 and (args[0].rank == 1 or (args[0].rank and definition in prelude().values())):
                with suppress(InputError):
                    return entrywise(partial(at_args, kinds="number"), *args)
            raise

    def _predicate(self, node: Node, parts: Sequence[Value]) -> Value:
        """P(b) is the entry of P's truth table whose number, from 0, has the binary digits b."""
        if [kind_of(part.term) for part in parts] != ["vector", "vector"]:
            fail(node, f"a {kind_of(parts[0].term)} cannot be applied to this")
        table, bits, k = parts[0].term, parts[1].term, length(parts[1].term)
        row = over_indices("sum", k, lambda j: at(bits, j) * number(2) ** (k - j))
        fits = compare("==", length(table), domains.predicates(k).args[1])
        binary = over_indices("all", k, lambda j: self._within(at(bits, j), domains.BITS))
        return strict(at(table, row + 1), parts, fits, binary)

    def _derivative(self, node: Node, items: Sequence[Node], scope: Scope) -> Value:
        point, order = self.value(items[1], scope, "number"), self.value(items[2], scope, "number")
        if items[1].data != "name" or items[1].children[0] in RESERVED:
            fail(node, "the second argument of diff must be a variable or a parameter")
        if not order.term.is_whole or order.term.data < 0:
            fail(node, "the order of a derivative must be a fixed whole number; sweep over it for several")
        limits.DERIVATIVE.check(order.term.data)
        name = str(items[1].children[0])
        variable = placeholder(*self.varying, *(meaning for meaning in scope.values() if isinstance(meaning, Term)))
        if any(scope[name] in used.scope.values() for used in needed(free_names(items[0]), scope)):
            fail(node, f"a definition in this term uses `{name}` and would count as a constant; make it a parameter")
        self.varying.append(variable)
        term, defined = self.value(items[0], extended(scope, {name: variable}), "number")
        self.varying.pop()
        if any(part.op in INFINITE and variable.name in part.free for part in subterms(bundle(term, defined))):
            fail(node, "diff cannot pass through a series, an integral, a limit, E or Pr that holds its variable")
        try:
            term, smooth = differentiate(term, variable, int(order.term.data.p))
            defined = lasting(defined, variable) if order.term.data else defined
        except NotSmooth:
            fail(node, "diff takes smooth terms, with no kink, jump or conditional in the variable")
        there = {variable.name: point.term}
        return strict(substitute(term, there), [point, order], substitute(conjoin(defined, smooth), there))

    # Arithmetic

    def _sum(self, node: Node, scope: Scope) -> Value:
        parts = self._alike(node, self.value(node.children[0], scope, _LINEAR), node.children[2::2], scope)
        return applied(partial(entrywise, partial(_signed_sum, ["+", *map(str, node.children[1::2])])), *parts)

    def _alike(self, node: Node, first: Value, others: Sequence[Node], scope: Scope) -> list[Value]:
        """The first value, and others of the same kind and rank."""
        parts = [first, *(self.value(other, scope, kind_of(first.term), node) for other in others)]
        if len({part.term.rank for part in parts}) > 1:
            fail(node, "these arrays have different numbers of indices")
        return parts

    def _product(self, node: Node, scope: Scope) -> Value:
        """Numbers gather as `factors`. Once there is an array, it is the only one, and takes in each of the others."""
        parts = [self.value(node.children[0], scope, _LINEAR)]
        factors, mixes = [parts[0].term], False
        for sign, child in zip(node.children[1::2], node.children[2::2], strict=True):
            mixes, is_array = mixes or factors[-1].sort == Sort.DISTRIBUTION, factors[-1].rank > 0
            kinds = "vector or matrix" if sign == "@" else "number" if mixes or is_array or sign != "*" else _LINEAR
            parts.append(part := self.value(child, scope, kinds, node if is_array else None))
            if sign == "@" and not 0 < factors[-1].rank <= 2 >= part.term.rank:
                fail(node, "@ stands between vectors and matrices")
            if sign == "%" and (mixes or is_array):
                fail(node, "% takes integers")
            if sign in ("%", "@"):
                parts.append(remainder(mul(*factors), part.term) if sign == "%" else product(factors[-1], part.term))
                factors = []
            elif sign == "/":
                parts.append(power(part.term, -ONE))
            factors.append(parts[-1].term)
            if is_array or factors[-1].rank:
                factors = [entrywise(lambda *entries: Value(mul(*entries)), *factors).term]
        return strict(factors[0] if factors[0].rank else mul(*factors), parts)

    def _signed(self, node: Node, scope: Scope) -> Value:
        term, defined = self.value(node.children[1], scope, _LINEAR)
        return Value(term if node.children[0] == "+" else entrywise(partial(_signed_sum, "-"), term).term, defined)

    def _power(self, node: Node, scope: Scope) -> Value:
        base = self.value(node.children[0], scope, "number or distribution or law of vectors")
        if base.term.sort > Sort.REAL:
            return comprehensions.sized(self, node.children[1], scope, domains.draws, base)
        return applied(power, base, self.value(node.children[1], scope, "number"))

    # Formulas. A guard that fails keeps what follows from being evaluated.

    def _comparison(self, node: Node, scope: Scope) -> Value:
        relations = node.children[1::2]
        kinds = "number or formula or vector or matrix" if set(relations) <= {"==", "!="} else "number"
        sides = self._alike(node, self.value(node.children[0], scope, kinds, node), node.children[2::2], scope)
        links = zip(relations, sides, sides[1:], strict=False)
        return conjunction([strict(_relate(str(op), a.term, b.term), [a, b]) for op, a, b in links])

    def _connective(self, node: Node, scope: Scope) -> Value:
        return CONNECTIVES[node.data]([self.value(child, scope, "formula") for child in node.children])

    def _conditional(self, node: Node, scope: Scope) -> Value:
        then, condition = self.value(node.children[0], scope, _PLAIN), self.value(node.children[1], scope, "formula")
        _, otherwise = self._alike(node, then, node.children[2:], scope)
        branch_defined = choose(condition.term, then.defined, otherwise.defined)
        return strict(choose(condition.term, then.term, otherwise.term), [condition], branch_defined)

    _not = _conjunction = _disjunction = _implies = _connective
    _forall = _forall_where = _exists = _exists_where = quantifiers.quantified
    _eventually = quantifiers.eventually

    # Vectors

    def _list(self, node: Node, scope: Scope) -> Value:
        first, *others = node.children[0].children
        entries = self._alike(node, self.value(first, scope, NUMBERS), others, scope)
        return strict(vector(*(entry.term for entry in entries)), entries)

    _build = comprehensions.build

    def _index(self, node: Node, scope: Scope) -> Value:
        result, items = self.value(node.children[0], scope, "vector or matrix"), node.children[1].children
        for item in items:
            if not result.term.rank:
                fail(node, "too many indices")
            index = self.value(item, scope, "number or vector" if item is items[-1] else "number", node)
            result = applied(self._entry, result, index)
        return result

    def _entry(self, array: Term, index: Term) -> Value:
        """For a vector of indices, the vector of those entries."""
        inside = domains.integers(ONE, length(array))
        return entrywise(lambda i: Value(at(array, i), self._within(i, inside)), index)

    def _within(self, term: Term, domain: Term) -> Term:
        """That the term is in the domain, given that it is defined.

        A variable declared in just that domain is. So is an entry of one with such entries, its index being in range.
        """
        return TRUE if self._declared(term) is domain else member(term, domain)

    def _declared(self, term: Term) -> Term | None:
        if term.op == "at":
            return (whole := self._declared(term.args[0])) and domains.entries_of(whole)
        return self.domains.get(term)


def read_term(text: str, scope: Scope, kinds: str = "number or formula or vector or matrix") -> Value:
    return Elaborator().value(parse(text, "term"), scope, kinds)


def _signed_sum(signs: Sequence[str], *terms: Term) -> Value:
    return Value(add(*(term if sign == "+" else -term for sign, term in zip(signs, terms, strict=True))))


def _relate(op: str, left: Term, right: Term) -> Term:
    if kind_of(left) == "number":
        return compare(op, left, right)
    if left.rank:
        entries = over_indices("all", length(left), lambda i: _relate("==", at(left, i), at(right, i)))
        same = conjoin(compare("==", length(left), length(right)), entries)
    else:
        same = choose(left, right, negate(right))
    return same if op == "==" else negate(same)
