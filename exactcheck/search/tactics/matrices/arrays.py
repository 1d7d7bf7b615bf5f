"""Vectors and matrices by their general entry in normal form, and how they are recognised in sums."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ....derived import PLAIN, Contraction, canonical, delta, factors_of
from ....kernel import (
    BINDERS,
    HALF,
    OF_TABLES,
    ONE,
    ZERO,
    Monomial,
    Sort,
    Term,
    add,
    at,
    body_at,
    dimensions,
    fmpq,
    mul,
    substitute,
    subterms,
    to_term,
    unclipped,
)
from ...shared.polynomials import grouped


@dataclass(frozen=True)
class Array:
    entry: Term
    indices: tuple[Term, ...]
    sizes: tuple[Term, ...]
    table: Term = field(compare=False)

    def __call__(self, *places: Term) -> Term:
        return substitute(self.entry, {index.name: place for index, place in zip(self.indices, places, strict=True)})

    @property
    def parts(self) -> dict[Monomial, Term]:
        """As a linear combination: the coefficient of each monomial that depends on an index."""
        names = {index.name for index in self.indices}
        groups = grouped(PLAIN.polynomial(self.entry), lambda base, _: not names.isdisjoint(base.free))
        return {monomial: to_term(coefficient) for monomial, coefficient in groups.items()}


class Instance(NamedTuple):
    """A lemma of the library, at values for its variables in their order."""

    name: str
    values: tuple[Term, ...]


def cite(name: str, *values: Term | Array) -> Instance:
    return Instance(name, tuple(each.table if isinstance(each, Array) else each for each in values))


class Space:
    """The algebra of the arrays of one goal."""

    def __init__(self, contraction: Contraction) -> None:
        self.contracted = contraction

    def normal(self, term: Term) -> Term:
        return self.contracted.normal(term)[0]

    def array(self, sizes: Sequence[Term], entry: Callable[..., Term], table: Term | None = None) -> Array:
        indices: list[Term] = []
        for size in sizes:
            indices.append(self.contracted.index(size, *indices))
        general = self.normal(entry(*indices))
        return Array(general, tuple(indices), tuple(sizes), table or self.contracted.over("build", indices, general))

    def of(self, term: Term) -> Array | None:
        """A variable or a table, if its sizes are symbols."""
        sizes = [unclipped(size) for size in dimensions(term)]
        if len(sizes) > 2 or not all(size.free for size in sizes):
            return None
        return self.array(sizes, lambda i, *j: at(at(term, i), *j) if j else at(term, i), term)

    def over(self, indices: Sequence[Term], entry: Term) -> Array:
        sizes = [self.contracted.sizes[index] for index in indices]
        return self.array(sizes, Array(entry, tuple(indices), (), entry))

    def spelt(self, indices: Sequence[Term], entry: Term) -> Array:
        """With a table that keeps the entry as it is written."""
        return replace(self.over(indices, entry), table=self.contracted.over("build", indices, entry))

    def identity(self, size: Term) -> Array:
        return self.array([size, size], delta)

    def transpose(self, a: Array) -> Array:
        return self.array(a.sizes[::-1], lambda i, j: a(j, i))

    def combination(self, *pairs: tuple[Term, Array]) -> Array:
        return self.array(pairs[0][1].sizes, lambda *places: add(*(c * each(*places) for c, each in pairs)))

    def product(self, a: Array, b: Array) -> Array:
        """Of a matrix and an array."""

        def entry(i: Term, *j: Term) -> Term:
            k = self.contracted.index(b.sizes[0], i, *j)
            return self.contracted.over("sum", [k], a(i, k) * b(k, *j))

        return self.array([a.sizes[0], *b.sizes[1:]], entry)

    def inner(self, a: Array, b: Array) -> Term:
        return self.contracted(self.contracted.over("sum", a.indices, a.entry * b.entry))

    def peeled(self, whole: Array) -> Iterator[tuple[Array, Array]]:
        """The pairs of A and y for which A @ y is a part of the array, where A has one factor for its entry."""
        (i, *others), rests = whole.indices, dict[Array, list[Array]]()
        for monomial, coefficient in whole.parts.items():
            heads = [(base, k) for base, k in monomial if i.name in base.free]
            if len(heads) != 1 or heads[0][1] != 1:
                continue
            indices, body = self.contracted.opened(heads[0][0], *whole.indices)
            head, *more = (x for x in factors_of(body) if i.name in x.free)
            links = [k for k in (*indices, *others) if k.name in head.free]
            if more or len(links) != 1 or links[0] in others:
                continue
            rest = mul(coefficient, *(x for x in factors_of(body) if x is not head), as_term(monomial, heads[0][0]))
            rest = self.contracted.over("sum", [k for k in indices if k not in links], rest)
            rests.setdefault(self.over([i, *links], head), []).append(self.over([*links, *others], rest))
        for matrix, parts in rests.items():
            yield matrix, self.combination(*((ONE, each) for each in parts))

    def measured_in(self, formula: Term) -> Iterator[tuple[str, Array]]:
        """The arrays of which the formula takes a norm ("1", "2" or "inf"), or an inner product ("dot")."""
        merged = set[Term]()
        for term in subterms(formula, lambda part: part.op not in (*BINDERS, *OF_TABLES, "var")):
            if term.op == "add" and term.height:
                yield from self._merged(term, merged)
            elif term not in merged:
                yield from self._measured(term)

    def _merged(self, total: Term, merged: set[Term]) -> Iterator[tuple[str, Array]]:
        """a*dot(x, y) + b*dot(x, z) is the inner product of x and a*y + b*z."""
        partners: dict[Array, list[tuple[Term, Term, Array]]] = {}
        for part in total.args:
            *numbers, product = factors_of(part)
            if len(pair := [x for _, x in self._measured(product)]) == 2 and not any(x.height for x in numbers):
                for x, y in {tuple(pair): None, tuple(pair[::-1]): None}:
                    partners.setdefault(x, []).append((product, mul(*numbers), y))
        for x, others in partners.items():
            if len(others) > 1:
                merged.update(product for product, _, _ in others)
                yield from (("dot", x), ("dot", self.combination(*((c, y) for _, c, y in others))))

    def _measured(self, term: Term) -> Iterator[tuple[str, Array]]:
        if term.op not in ("sum", "greatest") or (size := self.contracted.size_of(term)) is None:
            return
        index = self.contracted.index(size)
        inner, body = self.contracted.opened(body_at(term, index), index)
        indices = [index, *inner]
        factors = [x for x in factors_of(body) if any(each.name in x.free for each in indices)]
        if len(factors) == 1 and factors[0].op == "abs" and not inner:
            yield "1" if term.op == "sum" else "inf", self.over(indices, factors[0].args[0])
        elif term.op == "greatest" or len(indices) > 2:
            return
        elif len(factors) == 1 and factors[0].op == "pow" and factors[0].args[1] is ONE + 1:
            yield "2", self.over(indices, factors[0].args[0])
        elif body.op == "at" == body.args[0].op and body.args[1] is body.args[0].args[1] is index:  # a trace
            yield from (("dot", x) for x in (self.of(body.args[0].args[0]), self.identity(size)) if x)
        elif len(factors) in (1, 2):
            yield from (("dot", self.over(indices, factor)) for factor in [*factors, ONE][:2])


def as_term(monomial: Monomial, without: Term = ZERO) -> Term:
    return to_term({tuple(each for each in monomial if each[0] is not without): fmpq(1)})


def is_root(term: Term) -> bool:
    """Whether this is a Euclidean norm, once contracted."""
    return term.op == "pow" and term.args[1] is HALF and term.height > 0 and canonical(term.args[0]) is term.args[0]


def unknowns_in(formula: Term, with_roots: bool = False) -> list[Term]:
    """The outermost terms that a scalar problem cannot look into."""

    def is_unknown(term: Term) -> bool:
        return term.op in (*BINDERS, *OF_TABLES, "at") or (with_roots and is_root(term))

    parts = subterms(formula, lambda part: not is_unknown(part))
    return [part for part in parts if is_unknown(part) and part.sort <= Sort.REAL and not part.rank]
