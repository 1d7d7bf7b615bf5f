"""Sums and products of one function over the positive nodes of a rule, without those nodes.

The function is worked out once, at a node whose index is a variable, and must come out as a polynomial in that node's
square. Its sum then follows from the rule's moments. Its values are the distinct roots of its characteristic
polynomial, so its product follows from Vieta's formula.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ....kernel import (
    ONE,
    ZERO,
    Monomial,
    Polynomial,
    Term,
    Theorem,
    add,
    call,
    congruence,
    fmpq,
    identity,
    instantiate,
    law,
    limits,
    mul,
    number,
    substitute,
    symmetric,
    to_term,
    unfold,
)
from ...logic.enclosures import Enclosures
from ...logic.linear import lifted
from ...logic.rules import as_formula, chain, local, reflexive, rewritten, using
from ..normaliser import BasicNormaliser
from .field import Field, inverse_weight, unit_weight
from .lemmas import horner, in_letters, vieta
from .places import RULE_ENTRIES, Place, at_places, index, positive, sample
from .signs import Undecided, discharged
from .tower import Element, coefficients, constant, times


@limits.remembered
def normaliser() -> BasicNormaliser:
    return BasicNormaliser(Enclosures(128, {}))


@dataclass(frozen=True)
class Function:
    """A generic normal form in some `fixed` places and a last one of the m-point rule, which varies."""

    form: Term
    m: int
    rules: tuple[int, ...]  # of the fixed places
    example: Sequence[Place] = field(compare=False)  # of all its places

    @property
    def index(self) -> Term:
        return index(len(self.rules))

    def entry(self, op: str) -> Term:
        return call(op, number(self.m), self.index)

    def in_squares(self, numbers: Field, element: Element) -> dict[int, Element] | None:
        """The coefficient of each power of the node's square, if the element is a polynomial in that."""
        parts = coefficients(element, numbers.generators.index(self.entry("node")))
        if any(k % 2 or self.index.name in numbers.term(c).free for k, c in parts.items()):
            return None
        return {k // 2: c for k, c in parts.items()}

    def numbers(self) -> Field:
        """A field in which the node that varies comes after the fixed ones."""
        numbers = Field(sample(self.example))
        for position, m in enumerate([*self.rules, self.m]):
            numbers.value(call("node", number(m), index(position)))
        return numbers


def _at_members(theorem: Theorem, m: int, fixed: Sequence[Place], members: Sequence[int]) -> list[Theorem]:
    theorem = at_places(theorem, fixed)
    return [discharged(at_places(theorem, [(m, j)], len(fixed))) for j in members]


# Sums


def trace(function: Function, fixed: Sequence[Place], members: Sequence[int]) -> Theorem | None:
    """The sum of the function over the members, which are all the rule's positive places but fixed ones."""
    if function.index.name not in function.form.free:
        return reflexive(add(*[substitute(function.form, sample(fixed))] * len(members)))
    if not (found := _weighted(function)):
        return None
    theorem, parts = found
    each = _at_members(theorem, function.m, fixed, members)
    total, letters = _quadrature(function.m, tuple(members), tuple(parts))
    values = [substitute(c, sample(fixed)) for c in parts.values()]
    return chain(congruence(add(*(x.term for x in each)), each), instantiate(total, letters, values))


def _polynomial(m: int, i: Term, parts: dict[int, Term]) -> Term:
    return call("weight", number(m), i) * add(*(c * call("node", number(m), i) ** (2 * k) for k, c in parts.items()))


@limits.remembered
def _weighted(function: Function) -> tuple[Theorem, dict[int, Term]] | None:
    """The function as the weight times a polynomial in the node's square, and that polynomial's coefficients."""
    normal, weight, numbers = normaliser(), function.entry("weight"), function.numbers()
    rows: dict[Monomial, tuple[Polynomial, Polynomial]] = {}  # by the factor that does not vary: the rest, by weight
    for monomial, c in normal.polynomial(function.form).items():
        varying = {x: k for x, k in monomial if function.index.name in x.free}
        if is_weighted := varying.get(weight, 0) >= 1:
            varying[weight] -= 1
        row = rows.setdefault(tuple(pair for pair in monomial if pair[0] not in varying), ({}, {}))
        row[is_weighted][tuple((x, k) for x, k in varying.items() if k)] = c
    products, parts = [], dict[int, Term]()
    for outside, (plain, weighted) in rows.items():
        inside = _over_weight(weight, to_term(weighted), to_term(plain))
        quotient = to_term(weighted) + inverse_weight(*weight.args) * to_term(plain)
        element, value = numbers.value(quotient)
        if (squares := function.in_squares(numbers, element)) is None:
            return None
        factor = to_term({outside: fmpq(1)})
        products.append(lifted("x*y", reflexive(factor), chain(inside, lifted("x*y", reflexive(weight), value))))
        for k, c in squares.items():
            parts[k] = parts.get(k, ZERO) + factor * numbers.term(c)
    apart = congruence(add(*(each.term for each in products)), products)
    whole = _polynomial(function.m, function.index, parts)
    return chain(normal.equal_as_is(function.form, apart.term), apart, reflexive(whole)), parts


def _over_weight(weight: Term, a: Term, b: Term) -> Theorem:
    """weight·a + b ≡ weight·(a + b/weight), with 1/weight as a polynomial in the node."""
    inverse = inverse_weight(*weight.args)
    spread = in_letters(lambda w, v, a, b: (w * (a + v * b), w * a + w * v * b), weight, inverse, a, b)
    ones = lifted("x + y*z", reflexive(weight * a), unit_weight(*weight.args), reflexive(b))
    return symmetric(chain(spread, ones))


@limits.remembered
def _quadrature(m: int, members: tuple[int, ...], powers: tuple[int, ...]) -> tuple[Theorem, list[Term]]:
    """The members' weighted sum of a polynomial with these powers, and the variables that are its coefficients."""
    parts, missing = {k: local() for k in powers}, [j for j in positive(m) if j not in members]
    moments = {k: _moment(m, k) for k in powers}
    total = add(*(_polynomial(m, number(j), parts) for j in members))
    rest = (-_polynomial(m, number(j), parts) for j in missing)
    whole = add(*(c * moments[k].term for k, c in parts.items()), *rest)
    return rewritten(identity(total, whole, ()), *moments.values()), [*parts.values()]


@limits.remembered
def _moment(m: int, k: int) -> Theorem:
    """The sum of weight·node^(2k) over the positive nodes, as a rational."""
    theorem = law("moment of a rule", [number(m), number(2 * k)])
    whole = symmetric(rewritten(chain(theorem, unfold(theorem.value)), *_mirrored(m)))
    middle = call("weight", number(m), number(fmpq(m + 1, 2))) if k == 0 else ZERO
    half = add(*(_polynomial(m, number(j), {k: ONE}) for j in positive(m)))
    return chain(reflexive(half), lifted("(x - y)/2", whole, reflexive(middle)))


@limits.remembered
def _mirrored(m: int) -> list[Theorem]:
    return [law(f"mirrored {op}", [number(m), number(m + 1 - j)]) for op in RULE_ENTRIES for j in positive(m)]


# Products


def norm(function: Function, fixed: Sequence[Place], members: Sequence[int]) -> Theorem | None:
    """The product of the function over the members, which are all the rule's positive places but fixed ones."""
    if not (found := _characteristic(function)):
        return None
    theorem, polynomial = found
    each = _at_members(theorem, function.m, fixed, members)
    if polynomial is None:
        return congruence(mul(*(x.term for x in each)), each)
    roots = [substitute(function.form, sample([*fixed, (function.m, j)])) for j in members]
    general = vieta([substitute(c, sample(fixed)) for c in polynomial], roots)
    return discharged(using(general, *map(as_formula, each)))


@limits.remembered
def _characteristic(function: Function) -> tuple[Theorem, list[Term] | None] | None:
    """That the function is a root of its characteristic polynomial, with the coefficients; or that it is constant."""
    numbers = function.numbers()
    numbers.value(function.form)
    numbers.separate()
    element, theorem = numbers.value(function.form)
    if (squares := function.in_squares(numbers, element)) is None:
        return None
    if not any(squares):
        return theorem, None
    sums, power, traces = _power_sums(function, numbers), constant(1), []
    for _ in sums:
        power = numbers.remainder(times(power, element))
        parts = function.in_squares(numbers, power) or {}
        traces.append(numbers.remainder(sum((times(c, sums[k]) for k, c in parts.items()), constant(0))))
    found = [constant(1)]
    for k in range(1, len(sums) + 1):  # Newton's identities
        found.append(numbers.remainder(-sum(map(times, reversed(found), traces)) / k))
    polynomial = [*map(numbers.term, found[1:])]
    rest, root = numbers.value(horner(polynomial, function.form)[-1])
    return None if rest else (root, polynomial)


def _power_sums(function: Function, numbers: Field) -> list[Element]:
    """Of the squares of the n nodes that vary, from the power 0 to n - 1, by Newton's identities."""
    level = numbers.generators.index(function.entry("node"))
    n = function.m // 2 - function.rules.count(function.m)
    if numbers.degree(level) != 2 * n:  # they were not all told apart from the fixed ones
        raise Undecided
    relation = coefficients(numbers.relations[level].element, level)
    found, sums = [relation.get(2 * (n - k), constant(0)) for k in range(n)], list[Element]()
    for k in range(1, n):
        sums.append(numbers.remainder(-sum(map(times, found[1:], reversed(sums)), k * found[k])))
    return [constant(n), *sums]
