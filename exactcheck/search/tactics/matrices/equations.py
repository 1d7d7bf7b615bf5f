"""Equations between arrays, used inside networks. Where a network holds a term of one, the rest of it gives weights."""

from collections.abc import Iterator, Sequence
from itertools import product

from ....derived import PLAIN, Goal, delta
from ....kernel import ONE, Monomial, Sort, Term, body_at, mul, substitute
from .arrays import Array, Instance, Space, as_term, cite

Places = dict[Term, Term]


def sides_of(space: Space, fact: Term) -> Iterator[tuple[Array, Array]]:
    """Of a fact that two vectors, or two matrices, are equal."""
    indices: list[Term] = []
    while fact.op == "all" and (size := space.contracted.size_of(fact)):
        indices.append(space.contracted.index(size, *indices))
        fact = body_at(fact, indices[-1])
    if fact.op == "==" and len(indices) in (1, 2):
        yield space.spelt(indices, fact.args[0]), space.spelt(indices, fact.args[1])


class Equations:
    def __init__(self, space: Space, goal: Goal) -> None:
        self.space, self.contracted = space, space.contracted
        self.sides = [pair for fact in goal.facts for pair in sides_of(space, fact)]
        self.denial = goal.facts[-1]
        self.places = [x for x, _ in goal.variables if x.sort == Sort.INT and not x.rank]
        self.patterns = [(pair, each) for pair in self.sides for each in self._patterns(*pair)]

    def _patterns(self, left: Array, right: Array) -> list[Monomial]:
        """The terms to be got rid of: an array that is defined, all that add up to the identity, or the longest."""
        for one, other in ((left, right), (right, left)):
            if one.entry.op == "at" and not one.entry.free - {i.name for i in one.indices} <= other.entry.free:
                return [*one.parts]
        monomials = [m for m in (*left.parts, *right.parts) if m and as_term(m).op != "if"]
        lengths = {m: len(self._opened(as_term(m), *left.indices)[1]) for m in monomials}
        if right.entry.op == "if":  # an inverse, of a matrix that may be a sum
            return monomials
        return [m for m in monomials if lengths[m] == max(lengths.values())]

    def weighted(self, pair: tuple[Array, Array], weights: Array) -> Instance:
        return cite("equal vectors" if len(weights.sizes) == 1 else "equal matrices", *weights.sizes, *pair, weights)

    def for_entry(self) -> Iterator[Instance]:
        """An entry of an inverse is checked by its product: X @ M == I gives X @ (M @ R) == R."""
        if (
            self.denial.op == "!="
            and len(places := self.places[-2:]) == 2
            and all(p.name in self.denial.free for p in places)
        ):
            p = places[0]
            for side in (side for side in self.denial.args if side.op != "at"):
                for pair in (pair for pair in self.sides if pair[1].entry.op == "if" and len(pair[1].sizes) == 2):
                    i, j = pair[1].indices
                    yield self.weighted(pair, self.space.over([i, j], delta(i, p) * substitute(side, {p.name: j})))

    def about(self, network: Term) -> Iterator[Instance]:
        for pair, monomial in self.patterns:
            ends = pair[0].indices
            inner, pattern = self._opened(as_term(monomial), *ends)
            bound, factors = self._opened(network, *ends, *inner)
            for places, rest in self._matches(pattern, factors, {*ends, *inner}, [*bound, *self.places], {}):
                hidden, outside = [places[i] for i in inner], [*rest, *(places.get(i, ONE) for i in ends)]
                is_apart = all(i in bound and not any(i.name in x.free for x in outside) for i in hidden)
                if is_apart and len({*hidden}) == len(hidden):
                    body = mul(*rest, *(delta(i, places[i]) for i in ends if i in places))
                    weights = self.contracted.over("sum", [i for i in bound if i not in hidden], body)
                    yield self.weighted(pair, self.space.over(ends, weights))

    def _opened(self, product: Term, *taken: Term) -> tuple[list[Term], list[Term]]:
        """The indices and the factors of a product of networks."""
        indices, factors = list[Term](), list[Term]()
        for monomial in PLAIN.polynomial(product):
            for base, k in monomial:
                for factor in [base] * k if isinstance(k, int) and 0 < k < 5 else [base**k]:
                    more, body = self.contracted.opened(factor, *taken, *indices)
                    indices += more
                    factors += self._opened(body, *taken, *indices)[1] if more else [factor]
        return indices, factors

    def _matches(
        self, pattern: Sequence[Term], factors: list[Term], indices: set[Term], values: Sequence[Term], places: Places
    ) -> Iterator[tuple[Places, list[Term]]]:
        """Each way to find the pattern among the factors: the places of its indices, and the factors that are left."""
        if not pattern:
            yield places, factors
            return
        first = pattern[0]
        new = sorted((i for i in indices - places.keys() if i.name in first.free), key=lambda i: i.key)
        names = first.free - {i.name for i in indices}
        for factor in dict.fromkeys(x for x in factors if x.op == first.op and names <= x.free):
            rest = list(factors)
            rest.remove(factor)
            for chosen in product([x for x in values if x.name in factor.free - names], repeat=len(new)):
                more = places | dict(zip(new, chosen, strict=True))
                if self.space.normal(substitute(first, {i.name: place for i, place in more.items()})) is factor:
                    yield from self._matches(pattern[1:], rest, indices, values, more)
