"""The instances of lemmas about norms and inner products that may bear on a goal, the likeliest first."""

from collections.abc import Callable, Iterator
from itertools import combinations, permutations

from ....derived import Goal, canonical
from ....kernel import INFINITY, MINUS_INFINITY, ONE, ZERO, Sort, Term, call, entries_of, subterms
from .arrays import Array, Instance, Space, as_term, cite, unknowns_in
from .equations import sides_of
from .lipschitz import dominating

_MOST_ARRAYS = 14
_NORMS = {"1": "1 norm", "2": "2 norm", "inf": "max norm"}


class Norms:
    def __init__(self, space: Space, goal: Goal, in_use: Callable[[], list[Term]]) -> None:
        """`in_use` gives the networks of which the problem speaks so far."""
        self.space, self.goal, self.in_use = space, goal, in_use
        measured = [pair for fact in reversed(goal.facts) for pair in space.measured_in(fact)]
        self.kinds = sorted({kind for kind, _ in measured} - {"dot"} | {"2"})
        tables = (each.args[0] for each in unknowns_in(goal.formula) if each.op == "opnorm")
        self.operators = list(dict.fromkeys(filter(None, map(space.of, tables))))
        self.has_frobenius = any(len(array.sizes) == 2 for kind, array in measured if kind == "2")
        self.bounded = [(x, b) for x, domain in goal.variables if x.rank for b in self._bounds_on(x, domain)]
        self.arrays: list[Array] = []
        self.add(*(array for _, array in sorted(measured, key=lambda pair: pair[0] == "dot")))
        for a in self.operators:  # a term outer(u, v) is largest at v
            i, j = a.indices
            apart = (m for m in a.parts if not any({i.name, j.name} <= base.free for base, _ in m))
            self.add(*(space.over([j], as_term(tuple(x for x in m if j.name in x[0].free))) for m in apart))

    def add(self, *arrays: Array) -> None:
        for array in arrays:
            if array.entry is not ZERO and not self.has(array) and len(self.arrays) < _MOST_ARRAYS:
                self.arrays.append(array)

    def has(self, array: Array) -> bool:
        spellings = (array.entry, canonical(-array.entry))
        return any(each.sizes == array.sizes and each.entry in spellings for each in self.arrays)

    def rounds(self) -> Iterator[Iterator[Instance]]:
        """Each round but the first looks at more arrays."""
        yield self._definitions()
        if not self.arrays and not self.operators:
            return
        for a in (a for a in self._matrices() if a.sizes[0] is a.sizes[1]):  # a trace is an inner product
            trace = unknowns_in(self.space.inner(a, identity := self.space.identity(a.sizes[0])))
            if trace and {*trace} <= {*self.in_use()} and not self.has(identity):
                self.add(a, identity)
        yield self._all(self._maps())
        yield self._all()
        sides = (side for fact in self.goal.facts for pair in sides_of(self.space, fact) for side in pair)
        self.add(*(side for side in sides if len(side.sizes) == 1 or self.has_frobenius))
        yield self._all(self._maps(), self._triangles(widen=True))
        self.add(*filter(None, (self.space.of(x) for x, _ in self.goal.variables if x.rank == 1)))
        yield self._all(self._maps(widen=True))

    def _all(self, *sources: Iterator[Instance]) -> Iterator[Instance]:
        for source in (*sources, self._triangles(), self._bounds(), self._comparisons(), self._cauchy_schwarz()):
            yield from source
        yield from self._definitions()

    def _definitions(self) -> Iterator[Instance]:
        yield from map(square, self.arrays)
        for a in self.operators:
            yield cite("operator norm is not negative", *a.sizes, a)

    def _cauchy_schwarz(self) -> Iterator[Instance]:
        squares = (self.space.inner(x, x) for x in self.arrays)
        known = {*self.in_use(), *(x for term in squares for x in unknowns_in(term))}
        for x, y in combinations(self.arrays, 2):
            if x.sizes == y.sizes and not known.isdisjoint(unknowns_in(self.space.inner(x, y))):
                yield cite(
                    "cauchy schwarz with roots" if len(x.sizes) == 1 else "cauchy schwarz for matrices", *x.sizes, x, y
                )
                if len(x.sizes) == 1 and {"1", "inf"} <= {*self.kinds}:
                    yield from (cite("inner product and max norm", *x.sizes, *pair) for pair in ((x, y), (y, x)))

    def _comparisons(self) -> Iterator[Instance]:
        for x in (x for x in self.arrays if len(x.sizes) == 1):
            for first, second in combinations(self.kinds, 2):
                yield cite(f"{_NORMS[first]} and {_NORMS[second]}", *x.sizes, x)
        for a in self.operators if any(len(x.sizes) == 2 for x in self.arrays) else ():
            yield cite("operator norm and frobenius norm", *a.sizes, a)
            yield from self._image(a, self.space.identity(a.sizes[1]))
        for a, b in permutations(self.operators, 2):
            if self.space.transpose(a) == b:
                yield cite("operator norm of a transpose", *a.sizes, a)

    def _triangles(self, widen: bool = False) -> Iterator[Instance]:
        """For z = a*x + b*y. To widen, y may be new."""
        for z, x in permutations(list(self.arrays), 2):
            whole, part = z.parts, x.parts
            shared = (m for m, c in part.items() if m in whole and c.op == "number" and z.sizes == x.sizes)
            for a in dict.fromkeys(canonical(whole[m] / part[m]) for m in shared):
                rest = self.space.combination((ONE, z), (-a, x))
                b, y = self._as_multiple(rest)
                if widen and len(y.parts) <= max(len(whole), 2):
                    self.add(y)
                if y.entry is ZERO or self.has(y):
                    norms = [_NORMS[kind] for kind in self.kinds] if len(z.sizes) == 1 else [_norm(z)]
                    yield from (cite(f"triangle for {norm}", *z.sizes, a, x, b, y) for norm in norms)

    def _as_multiple(self, array: Array) -> tuple[Term, Array]:
        parts = array.parts
        for y in self.arrays if parts and not self.has(array) else ():
            if y.sizes == array.sizes and y.parts.keys() == parts.keys():
                for monomial in [m for m, c in y.parts.items() if c.op == "number"][:1]:
                    if self.space.combination((b := canonical(parts[monomial] / y.parts[monomial]), y)) == array:
                        return b, y
        return ONE, array

    def _maps(self, widen: bool = False) -> Iterator[Instance]:
        """Where an array is the image of another, entry by entry or under a matrix. It runs on into the new ones."""
        space, known = self.space, list(self.arrays)
        for x in self.arrays:
            if len(x.sizes) == 1 and (found := dominating(space, self.goal, x)):
                self.add(found[1])
                yield from (cite(f"{_NORMS[kind]} is monotone", *x.sizes, found[0], x, found[1]) for kind in self.kinds)
            images = [*space.peeled(x)]
            for a in self._matrices() if x in known else ():
                if a.sizes[1] is x.sizes[0]:
                    parts = space.product(a, x).parts.keys()
                    images += [(a, x)] * (widen or any(not parts.isdisjoint(each.parts) for each in known))
            for a, y in images:
                yield from self._image(a, y)
            if len(x.sizes) == 2:  # the factor on the right
                for a, y in space.peeled(space.transpose(x)):
                    yield from self._image(a, y)

    def _matrices(self) -> list[Array]:
        """Those with a norm in the goal, and their transposes."""
        plain = [*self.operators, *(x for x in self.arrays if len(x.sizes) == 2)]
        return list(dict.fromkeys([*plain, *map(self.space.transpose, self.operators)]))

    def _image(self, a: Array, x: Array) -> Iterator[Instance]:
        space, turned, sizes = self.space, self.space.transpose(a), (*a.sizes, *x.sizes[1:])
        self.add(x, space.product(a, x))
        operator = next((each for each in self.operators if each == a), a)
        if turned in self.operators and a not in self.operators:
            yield cite("operator norm of a transpose", *turned.sizes, self.operators[self.operators.index(turned)])
        if a in self.operators or turned in self.operators:
            yield cite("operator norm" if len(x.sizes) == 1 else "operator norm in a product", *sizes, operator, x)
        elif self.has_frobenius or any(variable.rank == 2 for variable, _ in self.bounded):
            yield cite("frobenius norm" if len(x.sizes) == 1 else "frobenius norm of a product", *sizes, a, x)
            yield square(a)

    def _bounds(self) -> Iterator[Instance]:
        """Of a variable whose entries have a bound, in its domain or in a fact."""
        for variable, bound in self.bounded:
            if variable.name in self.goal.formula.free and (x := self.space.of(variable)):
                norms = [_NORMS[kind] for kind in self.kinds] if variable.rank == 1 else [_norm(x)]
                yield from (cite(f"{norm} of bounded entries", *x.sizes, bound, x) for norm in norms)
                yield square(x)
                if x in self.operators:
                    yield cite("operator norm and frobenius norm", *x.sizes, x)

    def _bounds_on(self, variable: Term, domain: Term) -> Iterator[Term]:
        while inner := entries_of(domain):
            domain = inner
        if domain.op in ("interval", "range", "set") and not {INFINITY, MINUS_INFINITY} & {*domain.args}:
            lo, hi = domain.args[0], domain.args[-1]
            yield (
                hi if lo is ZERO or canonical(lo + hi) is ZERO else call("max", *(call("abs", x) for x in domain.args))
            )
        for fact in (fact for fact in self.goal.facts if fact.op == "all"):
            body = next(part for part in subterms(fact) if part.sort == Sort.BOOL and part.op != "all")
            if body.op in ("<", "<=") and body.args[0].op == "abs" and body.args[1].free <= fact.free:
                entry = body.args[0].args[0]
                yield from [body.args[1]] * (entry.op == "at" and variable.name in entry.free)


def _norm(array: Array) -> str:
    return _NORMS["2"] if len(array.sizes) == 1 else "frobenius norm"


def square(x: Array) -> Instance:
    return cite(f"square of {_norm(x)}", *x.sizes, x)
