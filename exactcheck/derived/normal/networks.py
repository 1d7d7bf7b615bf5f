"""Sums over 1..n as polynomials in tensor networks, so that equal products of matrices are one term.

A network is a nest of sums around one monomial, whose factors the indices connect. Its sums stand in a canonical order,
and no Kronecker delta that can be summed away is left in it. Each step is an instance of a lemma of the library.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from ...kernel import (
    BINDERS,
    ONE,
    ZERO,
    Monomial,
    Sort,
    Term,
    Theorem,
    add,
    assume,
    bind,
    body_at,
    choose,
    compare,
    congruence,
    conjuncts,
    fmpq,
    instantiate,
    integers,
    lemma,
    limits,
    member,
    mul,
    negate,
    rebuild,
    substitute,
    subterms,
    symmetric,
    to_term,
    variable,
)
from .. import library
from ..justifying import from_library
from ..logic.conversions import Rewrite, equal_by, joined
from ..logic.rules import as_equality, as_formula, by_cases, detach, generalised, reflexive, using, with_args
from .canonical import canonical, plain

Part = tuple[Term, Monomial]  # a summand's factors without the index, and those with it


def delta(i: Term, j: Term) -> Term:
    return choose(compare("==", i, j), ONE, ZERO)


def factors_of(term: Term) -> list[Term]:
    """With a small power of a sum written as a product."""
    if term.op == "pow" and term.args[0].op == "sum" and term.args[1].is_whole and 0 < term.args[1].data < 8:
        return [term.args[0]] * int(term.args[1].data.p)
    return [factor for arg in term.args for factor in factors_of(arg)] if term.op == "mul" else [term]


class Contraction:
    def __init__(self, is_known: Callable[[Term], bool]) -> None:
        """Its proofs assume only comparisons that are known: that a size is not negative, or an index in range."""
        self.is_known = is_known
        self.sizes: dict[Term, Term] = {}  # of the indices
        self._done: dict[Term, Rewrite] = {}
        self._proved: dict[Term, Theorem] = {}

    def __call__(self, term: Term) -> Term:
        """The term with each comprehension and determinant in normal form. The arithmetic around them stays."""
        if not term.height or term.op in ("var", "all", "any"):
            return term
        if term not in self._done:
            limits.spend(30)
            self._done[term] = self._contracted(term)
        return self._done[term][0]

    def proof(self, term: Term) -> Theorem:
        if self(term) is term:
            return reflexive(term)
        if term not in self._proved:
            self._proved[term] = joined(joined(reflexive(term), self._done[term][1]()), reflexive(self(term)))
        return self._proved[term]

    def normal(self, term: Term) -> Rewrite:
        """With the arithmetic in canonical form too."""
        return _then((self(term), lambda: self.proof(term)), _canonical)

    # Indices

    def index(self, size: Term | None, *terms: Term) -> Term:
        """A variable that runs over 1..size, and is not free in the terms."""
        names = (f"_c{number}_{size and size.key}" for number in count())
        index = variable(next(name for name in names if not any(name in term.free for term in terms)), Sort.INT)
        if size is not None:
            self.sizes[index] = size
        return index

    def size_of(self, binder: Term) -> Term | None:
        """n, if it runs over 1..n for an n that is known not to be negative, and is no numeral."""
        if binder.op not in BINDERS or binder.args[1].op != "range" or binder.args[1].args[0] is not ONE:
            return None
        size = binder.args[1].args[1]
        is_size = size.free and not any(name[0] == "_" for name in size.free) and self.is_known(compare(">=", size, 0))
        return size if is_size else None

    def over(self, op: str, indices: Sequence[Term], body: Term) -> Term:
        for index in reversed(indices):
            body = bind(op, index, integers(ONE, self.sizes[index]), body)
        return body

    def opened(self, network: Term, *beside: Term) -> tuple[list[Term], Term]:
        """The indices of a nest of sums, and its summand."""
        if network.op != "sum" or (size := self.size_of(network)) is None:
            return [], network
        index = self.index(size, network, *beside)
        indices, body = self.opened(body_at(network, index), index, *beside)
        return [index, *indices], body

    # The normal form

    def _contracted(self, term: Term) -> Rewrite:
        if term.op == "sum" and (size := self.size_of(term)):
            i = self.index(size, term)
            body = self.normal(body_at(term, i))
            return _then(self._under(i, body), lambda _: _then(self._summed(i, body[0]), _canonical))
        if term.op in (*BINDERS, "det", "opnorm"):
            if not term.rank and canonical(term).op != term.op:  # it is written out
                return _then(_canonical(term), self.normal)
            inner = self._inside(term) if term.op in BINDERS else self._with_args(term)
            return inner if term.rank else _then(inner, _canonical)
        return self._with_args(term)

    def _with_args(self, term: Term) -> Rewrite:
        return rebuild(term, [self(arg) for arg in term.args]), lambda: with_args(term, *map(self.proof, term.args))

    def _inside(self, binder: Term) -> Rewrite:
        """Under any other binder, nothing is known of the index."""
        if binder.args[1].op != "range":
            return _same(binder)
        i = self.index(None, binder)
        body = body_at(binder, i)
        parts = (self(body), *(substitute(each, {binder.args[0].name: i}) for each in binder.args[3:]))
        return bind(binder.op, i, binder.args[1], *parts), lambda: with_args(
            binder, instantiate(self.proof(body), [i], [binder.args[0]])
        )

    def _summed(self, i: Term, body: Term) -> Rewrite:
        """Of a summand in normal form."""
        polynomial = plain().polynomial(body)
        if choice := next((x for monomial in polynomial for x, _ in monomial if _is_diagonal(x, i)), None):
            simpler = _then(_by_deltas(body, choice), _canonical)
            if simpler[0] is not body:
                return _then(self._under(i, simpler), lambda _: self._summed(i, simpler[0]))
        parts = [
            (
                to_term({tuple(each for each in monomial if i.name not in each[0].free): coefficient}),
                tuple(each for each in monomial if i.name in each[0].free),
            )
            for monomial, coefficient in polynomial.items()
        ]
        if not parts:
            return _same(ZERO)
        spread = _spread(parts)
        apart = self._under(i, (spread, lambda: plain().equal_as_is(body, spread)))
        return _then(apart, lambda _: self._by_parts(i, parts))

    def _by_parts(self, i: Term, parts: Sequence[Part]) -> Rewrite:
        n = self.sizes[i]
        if len(parts) == 1:
            (outside, inside), term = parts[0], _product(parts[0][1])
            network, proof = self._network(i, inside)

            def scaled() -> Theorem:
                taken_out = _cited("sum of a multiple", n, outside, self.over("build", [i], term))
                return _put(taken_out, proof())

            return outside * network, proof if outside is ONE else scaled
        halves = parts[: len(parts) // 2], parts[len(parts) // 2 :]
        sums = [self._by_parts(i, half) for half in halves]

        def added() -> Theorem:
            apart = _cited("sum of a sum", n, *(self.over("build", [i], _spread(half)) for half in halves))
            return _put(apart, *(proof() for _, proof in sums))

        return add(*(term for term, _ in sums)), added

    def _network(self, i: Term, monomial: Monomial) -> Rewrite:
        n, body = self.sizes[i], _product(monomial)
        if not monomial:
            return n, lambda: _cited("sum of ones", n)
        for base, k in monomial:
            if isinstance(k, int) and k > 0 and (place := self._place(base, i)):
                rest = _product(tuple((x, j - (x is base)) for x, j in monomial if (x, j) != (base, 1)))
                return _then(self._at(i, body, place, rest), self.normal)
        indices, inner, flat = self._flattened(body, i)
        order = self._order([i, *indices], inner)
        return _then(self._under(i, flat), lambda _: self._reordered([i, *indices], inner, order))

    def _place(self, factor: Term, i: Term) -> Term | None:
        """The index t, if the factor is the delta of i and t, and t is in the range of i."""
        if factor.op != "if" or factor.args[0].op != "==" or factor.args[1:] != (ONE, ZERO):
            return None
        gap, size = factor.args[0].args[0] - factor.args[0].args[1], self.sizes[i]
        for place in (canonical(i - gap), canonical(i + gap)):
            if i.name not in place.free and place.sort == Sort.INT and canonical(delta(i, place)) is factor:
                inside = conjuncts(member(place, integers(ONE, size)))
                if self.sizes.get(place) is size or all(map(self.is_known, inside)):
                    return place
        return None

    def _at(self, i: Term, body: Term, place: Term, rest: Term) -> Rewrite:
        shaped = self._under(i, (picked := delta(i, place) * rest, lambda: plain().equal(body, picked)))
        return substitute(rest, {i.name: place}), lambda: joined(
            shaped[1](), _cited("sum with a delta", self.sizes[i], place, self.over("build", [i], rest))
        )

    def _flattened(self, product: Term, *outer: Term) -> tuple[list[Term], Term, Rewrite]:
        """A product as a nest of sums: its indices, its summand, and why."""
        factors = factors_of(product)
        if (total := next((x for x in factors if x.op == "sum" and self.size_of(x)), None)) is None:
            return [], product, _same(product)
        factors.remove(total)
        j = self.index(n := total.args[1].args[1], product, *outer)
        rest, body = mul(*factors), body_at(total, j)
        indices, inner, flat = self._flattened(rest * body, j, *outer)
        whole, below = self._under(j, flat)

        def proof() -> Theorem:
            if rest is ONE:
                return below()
            taken_in = _cited("sum of a multiple", n, rest, self.over("build", [j], body), backwards=True)
            return joined(joined(reflexive(product), taken_in), below())

        return [j, *indices], inner, (whole, proof)

    def _order(self, indices: Sequence[Term], body: Term) -> list[Term]:
        """A canonical labelling, by colour refinement. Indices that it cannot tell apart are taken to be symmetric."""
        factors, order = factors_of(body), list[Term]()
        colours = dict.fromkeys((variable(name, Sort.INT) for name in body.free if name[0] == "_"), 0)
        colours |= {index: self.sizes[index].key for index in indices}

        def refined(index: Term) -> int:
            marks = {x.name: variable(f"_k{'' if x is index else colour}", Sort.INT) for x, colour in colours.items()}
            near = (canonical(substitute(factor, marks)).key for factor in factors if index.name in factor.free)
            return hash((colours[index], *sorted(near)))

        while len(left := [index for index in indices if index not in order]) > 1:
            kinds = 0
            while kinds < (kinds := len({colours[index] for index in left})) < len(left):
                colours |= {index: refined(index) for index in left}
            order += sorted(left, key=colours.__getitem__)[: None if kinds == len(left) else 1]
            colours[order[-1]] = len(order)
        return [*order, *left]

    def _reordered(self, indices: Sequence[Term], body: Term, order: Sequence[Term]) -> Rewrite:
        if list(indices) == list(order):
            return _same(self.over("sum", indices, body))
        others = [index for index in indices if index is not order[0]]
        return _then(
            self._fronted(indices, body, order[0]),
            lambda _: self._under(order[0], self._reordered(others, body, order[1:])),
        )

    def _fronted(self, indices: Sequence[Term], body: Term, first: Term) -> Rewrite:
        if (i := indices[0]) is first:
            return _same(self.over("sum", indices, body))
        inner = self.over("sum", [index for index in indices[1:] if index is not first], body)
        _, below = self._under(i, self._fronted(indices[1:], body, first))
        return self.over("sum", [first, i], inner), lambda: joined(
            below(), _cited("swapped sums", self.sizes[i], self.sizes[first], self.over("build", [i, first], inner))
        )

    def _under(self, i: Term, summand: Rewrite) -> Rewrite:
        """The sum of a rewritten summand, whose proof may assume that i is in range."""

        def proof() -> Theorem:
            same = summand[1]()
            if same.term is same.value:
                return reflexive(self.over("sum", [i], same.term))
            throughout = generalised(i, integers(ONE, self.sizes[i]), as_formula(same))
            sides = (self.over("build", [i], side) for side in (same.term, same.value))
            return using(_cited("equal sums", self.sizes[i], *sides), throughout)

        return self.over("sum", [i], summand[0]), proof


def _same(term: Term) -> Rewrite:
    return term, lambda: reflexive(term)


def _canonical(term: Term) -> Rewrite:
    return canonical(term), lambda: plain().equality(term)


def _then(first: Rewrite, step: Callable[[Term], Rewrite]) -> Rewrite:
    second = step(first[0])
    return second[0], lambda: joined(first[1](), second[1]())


def _put(theorem: Theorem, *equalities: Theorem) -> Theorem:
    return joined(theorem, congruence(theorem.value, equalities))


def _product(monomial: Monomial) -> Term:
    return to_term({monomial: fmpq(1)})


def _spread(parts: Sequence[Part]) -> Term:
    if len(parts) == 1:
        return parts[0][0] * _product(parts[0][1])
    return _spread(parts[: len(parts) // 2]) + _spread(parts[len(parts) // 2 :])


def _is_diagonal(term: Term, i: Term) -> bool:
    """Whether this is a conditional on an equation between i and other indices, and is no delta yet."""
    if term.op != "if" or term.args[0].op not in ("==", "!=") or (term.args[0].op, *term.args[1:]) == ("==", ONE, ZERO):
        return False
    return i.name in term.args[0].free and all(_is_index(side) for side in term.args[0].args)


def _is_index(term: Term) -> bool:
    return term.sort == Sort.INT and all(part.op in ("var", "number", "add", "mul") for part in subterms(term))


def _by_deltas(body: Term, choice: Term) -> Rewrite:
    test, *branches = choice.args
    test, (then, otherwise) = (test, branches) if test.op == "==" else (negate(test), branches[::-1])
    mixed = otherwise + choose(test, ONE, ZERO) * (then - otherwise)

    def cases() -> Iterator[Theorem]:
        for case in (test, negate(test)):
            yield equal_by(choice, mixed, congruence(test, [assume(case)]))

    return congruence(body, [as_equality(choice, mixed)]).value, lambda: congruence(body, [by_cases(test, *cases())])


def _cited(name: str, *values: Term, backwards: bool = False) -> Theorem:
    """A lemma that is an equation, as ≡. It assumes that the values meet the lemma's domains and its `where`."""
    statement = library.statement(name)
    point = dict(zip(statement.names, values, strict=True))
    left, right = (substitute(side, point) for side in statement.body.term.args)
    fact = detach(lemma(statement, _closing(name), values), statement.admits(point), compare("==", left, right))
    theorem = as_equality(left, right, fact)
    return symmetric(theorem) if backwards else theorem


_closing = limits.remembered(from_library)
