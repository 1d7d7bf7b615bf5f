"""Limits of terms, as one real variable tends to an end of its interval and the others stay fixed.

Each limit is found together with a tree of the laws that shows it.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from ...kernel import (
    INFINITY,
    MINUS_INFINITY,
    MINUS_ONE,
    ONE,
    TOP,
    TRUE,
    ZERO,
    End,
    Interval,
    Monomial,
    Polynomial,
    Term,
    Theorem,
    add,
    assume,
    body_at,
    call,
    compare,
    conjoin,
    cut,
    differentiate,
    eventually,
    fmpq,
    instance,
    limits,
    mul,
    number,
    obtain,
    placeholder,
    reals,
    rebuild,
    substitute,
    to_term,
)
from ..citing import from_lemma
from ..logic.conversions import identity_in
from ..logic.enclosures import exactly
from ..logic.linear import granted, schema
from ..logic.rules import Proof, absurd, as_formula, by_contradiction, generalised, local, reflexive, using, witnessed
from .limit_laws import limit_law
from .region import Region
from .tails.infinity import AT_INFINITY

START = number(1 << 64)
_DEEPEST = 4  # growth rates of growth rates
_INFINITE = {INFINITY: 1, MINUS_INFINITY: -1}
_AT_INFINITY = {**AT_INFINITY, "sin": {}, "cos": {}}  # the functions of one argument that limits pass through


class Limit(NamedTuple):
    """That a term tends to a value, which may be infinite."""

    term: Term
    value: Term
    proof: Proof


def limit(term: Term, x: Term, end: Term, from_above: bool, others: Region) -> Term | None:
    """The limit, if it is found and is finite. `others` holds the other variables."""
    found = Approach(term, end, from_above, others).limit_of(term, x)
    return found and found.value


class Approach:
    """A variable goes to an end along the `path` end ± 1/y or ±y, as y grows."""

    def __init__(self, term: Term, end: Term, from_above: bool, others: Region) -> None:
        y, sign = placeholder(term, end), 1 if from_above else -1
        self.path = -sign * y if end in _INFINITE else end + sign / y
        self.tail = Tail(Region({**others.box, y: Interval(End(START.data), TOP)}, others.bits, others.signs), y)

    def limit_of(self, term: Term, x: Term) -> Limit | None:
        along = substitute(term, {x.name: self.path})
        found = self.tail.limit(self.tail.region.term(along))
        return self.tail.rewritten(found, along) if found and found.value not in _INFINITE else None


class Laws:
    """The laws of limits, applied to `Limit`s."""

    def __init__(self, region: Region, y: Term) -> None:
        self.region, self.y = region, y

    def law(
        self, name: str, *facts: Theorem, u: Term = ZERO, v: Term = ZERO, a: Term = ZERO, b: Term = ZERO
    ) -> Theorem:
        return using(limit_law(name, self.y, u, v, a, b), *facts)

    def late(self, theorem: Theorem, start: Term = START) -> Theorem:
        """That it holds eventually, if what it assumes of y follows from y > start."""
        beyond = generalised(self.y, reals(start), granted(theorem, compare(">", self.y, start), about=self.y))
        claim = eventually(self.y, theorem.term)
        return using(witnessed(claim, start), beyond)

    def whenever(self, theorem: Theorem, eventual: Sequence[Theorem], start: Term = START) -> Theorem:
        """That it holds eventually, as the formulas do that it assumes."""
        starts = {local(): each for each in eventual}
        theorem = using(theorem, *(instance(body_at(each.term, s), self.y) for s, each in starts.items()))
        late = Laws.late(self, theorem, call("max", start, *starts) if starts else start)
        clash = absurd(late)
        for s, each in starts.items():
            clash = obtain(each.term, s.name, clash)
        return using(by_contradiction(late.term, clash), *eventual) if starts else late

    def constant(self, value: Term) -> Limit:
        return Limit(value, value, lambda: self.law("constant", a=value))

    def rewritten(self, limit: Limit, term: Term, atoms: Sequence[Term] | None = None) -> Limit:
        """The limit for an equal term: one with the same normal form, or the same arithmetic on these atoms."""

        def proof() -> Theorem:
            same = self.region.equal(limit.term, term) if atoms is None else identity_in(atoms, limit.term, term)
            return self.law("equal", limit.proof(), self.late(as_formula(same)), u=limit.term, v=term, a=limit.value)

        return limit if term is limit.term else Limit(term, limit.value, proof)

    def valued(self, limit: Limit, value: Term) -> Limit:
        def proof() -> Theorem:
            same = as_formula(self.region.equal(limit.value, value))
            return self.law("value", limit.proof(), same, u=limit.term, a=limit.value, b=value)

        return limit if value is limit.value else Limit(limit.term, value, proof)

    def joined(self, op: str, p: Limit, q: Limit) -> Limit:
        """The sum or the product of two finite limits."""
        join = add if op == "sum" else mul
        return Limit(
            join(p.term, q.term),
            join(p.value, q.value),
            lambda: self.law(op, p.proof(), q.proof(), u=p.term, v=q.term, a=p.value, b=q.value),
        )

    def signed(self, limit: Limit, sign: int) -> Limit:
        if sign > 0:
            return limit
        opposite = -limit.term
        if limit.value is MINUS_INFINITY:  # that u tends to -inf is the formula that -u tends to inf
            return Limit(opposite, INFINITY, limit.proof)
        if limit.value is INFINITY:  # -(-u) may group its factors otherwise than u
            return Limit(opposite, MINUS_INFINITY, self.rewritten(limit, -opposite, ()).proof)
        return self.joined("product", self.constant(MINUS_ONE), limit)

    def above(self, limit: Limit, bound: Term, below: Theorem | None = None) -> Theorem:
        """That the term is eventually above a bound, which is `below` its limit."""
        return self.law("above", limit.proof(), *[below] if below else [], u=limit.term, a=limit.value, b=bound)

    def positive(self, limit: Limit) -> tuple[Term, Theorem, Theorem]:
        """For a positive limit: a bound b, that b > 0, and that the term is eventually above b."""
        if limit.value is INFINITY:
            return ONE, reflexive(TRUE), self.above(limit, ONE)
        sign, half = self.region.sharply(limit.value, ">"), limit.value / 2
        facts = [using(schema(f"x > 0 implies {text}", limit.value), sign) for text in ("x/2 > 0", "x/2 < x")]
        return half, facts[0], self.above(limit, half, facts[1])

    def plus(self, infinite: Limit, other: Limit) -> Limit:
        """A limit of +inf, plus one that is finite or +inf."""

        def proof() -> Theorem:
            bound = ZERO if other.value is INFINITY else other.value - 1
            late = self.above(other, bound, None if other.value is INFINITY else schema("x - 1 < x", other.value))
            return self.law("infinite sum", infinite.proof(), late, u=infinite.term, v=other.term, b=bound)

        return Limit(infinite.term + other.term, INFINITY, proof)

    def times(self, infinite: Limit, factor: Term, other: Limit | None) -> Limit:
        """A limit of +inf, times a factor with a positive limit, or with none and a positive lower bound."""

        def proof() -> Theorem:
            if other:
                bound, *facts = self.positive(other)
            else:
                bound = exactly(self.region.bounds(factor).lo.at) / 2
                facts = [
                    self.region.bounds.prove(compare(">", bound, 0)),
                    self.late(self.region.bounds.prove(compare(">", factor, bound))),
                ]
            return self.law("infinite product", infinite.proof(), *facts, u=infinite.term, v=factor, b=bound)

        return Limit(infinite.term * factor, INFINITY, proof)

    def vanishing(self, small: Limit, factor: Term) -> Limit:
        """A limit of 0, times a bounded factor."""

        def proof() -> Theorem:
            bound = 2 * exactly(abs(self.region.bounds(factor)).hi.at) + 1
            late = self.late(self.region.bounds.prove(compare("<=", call("abs", factor), bound)))
            return self.law("vanishing", small.proof(), late, u=small.term, v=factor, b=bound)

        return Limit(small.term * factor, ZERO, proof)


class Tail(Laws):
    """Limits of normal forms as y tends to infinity, or None where these laws give none."""

    def limit(self, term: Term, depth: int = 0) -> Limit | None:
        limits.spend(10)  # normal forms and bounds are remembered, and so would cost nothing
        if self.y.name not in term.free:
            return self.constant(term)
        if term is self.y:
            return Limit(term, INFINITY, lambda: self.law("variable"))
        if term.op not in ("add", "mul", "pow", *_AT_INFINITY):
            return None
        parts = [self.limit(arg, depth) for arg in term.args]
        finite = [part for part in parts if part and part.value not in _INFINITE]
        if len(finite) == len(parts):
            return self._by_continuity(term, finite)
        if term.op in ("add", "mul"):
            return (self._sum if term.op == "add" else self._product)(term, parts, depth)
        return parts[0] and self._at_infinity(term, parts[0])

    def _at_infinity(self, term: Term, part: Limit) -> Limit | None:
        if term.op != "pow":
            value = _AT_INFINITY[term.op].get(part.value)
        elif part.value is INFINITY and term.args[1].op == "number":
            value = INFINITY if term.args[1].data > 0 else ZERO
        else:
            return None
        return (
            Limit(term, value, lambda: self.law("at infinity", part.proof(), u=term, a=part.value)) if value else None
        )

    def _by_continuity(self, term: Term, parts: list[Limit]) -> Limit | None:
        """A logarithm, or a power with a fixed exponent, must be smooth at the limit. The others always are."""
        if term.op in ("add", "mul"):
            total = reduce(lambda p, q: self.joined("sum" if term.op == "add" else "product", p, q), parts)
            found = self.rewritten(total, term, term.args)
        elif term.op == "pow" and self.y.name in term.args[1].free:
            return None
        else:
            function, (inner, *_) = rebuild(term, [self.y, *term.args[1:]]), parts
            smooth, value = (
                substitute(each, {self.y.name: inner.value}) for each in (differentiate(function, self.y)[1], function)
            )
            if self.region.term(smooth) is not TRUE:
                return None
            found = Limit(
                term,
                value,
                lambda: self.law(
                    "continuous", inner.proof(), self.region.equality(smooth), u=inner.term, v=function, a=inner.value
                ),
            )
        return self.valued(found, self.region.term(rebuild(term, [part.value for part in parts])))

    def _sum(self, term: Term, parts: list[Limit | None], depth: int) -> Limit | None:
        known = [part for part in parts if part]
        if len(known) == len(parts) and len(wild := {part.value for part in known if part.value in _INFINITE}) == 1:
            sign = _INFINITE[wild.pop()]
            ordered = sorted((self.signed(part, sign) for part in known), key=lambda part: part.value is not INFINITY)
            return self.rewritten(self.signed(reduce(self.plus, ordered), sign), term, term.args)
        dominant, rest = self.region.factored(self.region.polynomial(term))
        dominant, rest = (dominant, rest) if dominant else self._by_fastest(rest, depth)
        found = self.limit(mul(to_term({dominant: fmpq(1)}), to_term(rest)), depth) if dominant else None
        return found and self.rewritten(found, term)

    def _by_fastest(self, polynomial: Polynomial, depth: int) -> tuple[Monomial, Polynomial]:
        """The powers in y of one summand, if they leave each summand a finite limit.

        Unlike a dominant monomial, they need not dominate on the whole region, so other variables may be unbounded.
        """
        moving = (tuple(pair for pair in monomial if self.y.name in pair[0].free) for monomial in polynomial)
        for powers in dict.fromkeys(moving) if depth < _DEEPEST else ():
            if powers and all(base.op != "add" and self.region.bounds(base).nonzero for base, _ in powers):
                rest = self.region.quotient(polynomial, powers)
                parts = (self.limit(to_term({monomial: fmpq(1)}), depth + 1) for monomial in rest)
                if all(each and each.value not in _INFINITE for each in parts):
                    return powers, rest
        return (), polynomial

    def _product(self, term: Term, parts: list[Limit | None], depth: int) -> Limit | None:
        """The factors that tend to 0 or to infinity decide together. Those with no limit must be bounded."""
        if mul(*(simpler := [self._equivalent(factor, depth) for factor in term.args])) is not term:
            found = self.limit(self.region.term(mul(*simpler)), depth)
            return found and self._by_equivalents(found, term, simpler, depth)
        bounds = self.region.bounds
        wild = [part for part in parts if part and (part.value is ZERO or part.value in _INFINITE)]
        tame = [(factor, part) for factor, part in zip(term.args, parts, strict=True) if part not in wild]
        if not all(bounds(factor).bounded for factor, part in tame if part is None):
            return None
        if (total := self._together(wild, depth)) is None:
            return self._with_exponential_split(term, depth) or self._with_normal_tail(term, wild, depth)
        if total.value is ZERO:
            for factor, part in tame:
                total = self.joined("product", total, part) if part else self.vanishing(total, factor)
            return self.rewritten(total, term, term.args)
        rest = bounds(mul(*(part.value if part else factor for factor, part in tame)))
        if None in parts and not (rest.lo.at > 0 or rest.hi.at < 0):  # a factor with no limit may come ever nearer 0
            return None
        if not (rest * bounds(mul(*(part.term for part in wild)))).nonzero:
            return None
        sign, total = _INFINITE[total.value], self.signed(total, _INFINITE[total.value])
        for factor, part in tame:
            turn = 1 if bounds(part.value if part else factor).positive else -1
            sign, total = sign * turn, self.times(total, turn * factor, part and self.signed(part, turn))
        return self.rewritten(self.signed(total, sign), term, term.args)

    def _with_exponential_split(self, term: Term, depth: int) -> Limit | None:
        """The summands of an exponent that settle need no rate of growth, once they are in a factor of their own."""
        for factor in (each for each in term.args if each.op == "exp" and each.args[0].op == "add"):
            summands = factor.args[0].args
            settled = [x for x in summands if (found := self.limit(x, depth)) and found.value not in _INFINITE]
            if 0 < len(settled) < len(summands):
                halves = (call("exp", add(*half)) for half in (settled, [x for x in summands if x not in settled]))
                found = self.limit(mul(*halves, *(each for each in term.args if each is not factor)), depth)
                return found and self.rewritten(found, term)
        return None

    def _with_normal_tail(self, term: Term, wild: list[Limit], depth: int) -> Limit | None:
        """As u tends to -inf, Phi(u) is exp(-u²/2) times a bounded factor."""
        if (tail := next((part.term for part in wild if part.term.op == "Phi"), None)) is None:
            return None
        (u,), others = tail.args, mul(*(each for each in term.args if each is not tail))
        small, falling = self.limit(self.region.term(others * call("exp", -(u**2) / 2)), depth), self.limit(u, depth)
        if not small or not falling or small.value is not ZERO:
            return None

        def proof() -> Theorem:
            bounded = using(from_lemma("normal tail ratio", u), schema("0 < -x implies x < 0", u))
            late = self.whenever(bounded, [self.above(self.signed(falling, -1), ZERO)])
            return self.law("vanishing", small.proof(), late, u=small.term, v=factor, b=ONE)

        factor = tail * call("exp", u**2 / 2)
        return self.rewritten(Limit(small.term * factor, ZERO, proof), term)

    def _small(self, factor: Term, depth: int) -> tuple[Term, Term, Limit] | None:
        """For a fixed power of log(1 + u), sin(u) or atan(u), where u tends to 0: its base, its exponent and u."""
        base, exponent = factor.args if factor.op == "pow" and factor.args[1].op == "number" else (factor, ONE)
        if base.op in ("log", "sin", "atan") and self.y.name in base.free:
            u = self.limit(base.args[0] - 1 if base.op == "log" else base.args[0], depth)
            return (base, exponent, u) if u and u.value is ZERO else None
        return None

    def _equivalent(self, factor: Term, depth: int) -> Term:
        small = self._small(factor, depth)
        return self.region.term(small[2].term) ** small[1] if small else factor

    def _by_equivalents(self, found: Limit, term: Term, factors: list[Term], depth: int) -> Limit:
        """Put the term's own factors back, one by one."""
        for place, factor in enumerate(term.args):
            if factor is not factors[place] and (small := self._small(factor, depth)):
                found = self._put_back(found, *small, mul(*term.args[:place], *factors[place + 1 :]))
        return self.rewritten(found, term, term.args)

    def _put_back(self, found: Limit, base: Term, exponent: Term, u: Limit, others: Term) -> Limit:
        before = self.rewritten(found, u.term**exponent * others)
        return Limit(
            base**exponent * others,
            found.value,
            lambda: self.law("equivalent", u.proof(), before.proof(), u=base, v=others, a=found.value, b=exponent),
        )

    def _together(self, wild: list[Limit], depth: int) -> Limit | None:
        """The limit of the product p, if it is 0 or infinite.

        If y*p'/p stays above some c > 0, then |p| grows at least as y^c does. Below -c, it falls at least as y^-c does.
        """
        if len(vanishing := {part.value is ZERO for part in wild}) == 1:
            if True in vanishing:
                return reduce(lambda p, q: self.joined("product", p, q), wild)
            sizes = [self.signed(part, _INFINITE[part.value]) for part in wild]
            return self.signed(
                reduce(lambda p, q: self.times(p, q.term, q), sizes),
                (-1) ** sum(part.value is MINUS_INFINITY for part in wild),
            )
        rates = [each for part in wild if (each := self.region.products.growth(part.term, self.y))]
        if not wild or len(rates) < len(wild) or depth >= _DEEPEST:
            return None
        if (rate := self.limit(self.region.term(self.y * add(*rates)), depth + 1)) is None:
            return None
        span = None if rate.value in _INFINITE else self.region.sharp_bounds(rate.value)
        turn = _INFINITE[rate.value] if span is None else 1 if span.positive else -1 if span.negative else 0
        if not turn:
            return None
        sign = (-1) ** sum(self.region.bounds(part.term).negative for part in wild)
        size = sign * mul(*(part.term for part in wild))
        growing = self._growing(size**turn, self.signed(rate, turn))
        if turn < 0:
            growing = self.rewritten(
                self._at_infinity(growing.term**-1, growing) or growing, size, [part.term for part in wild]
            )
        return self.signed(growing, sign)

    def _growing(self, size: Term, rate: Limit) -> Limit:
        def proof() -> Theorem:
            slope, smooth = differentiate(size, self.y)
            same = as_formula(self.region.equal(self.y * slope, rate.term * size))
            signs = self.region.bounds.prove(conjoin(smooth, compare(">", size, 0)))
            late = self.late(cut(assume(conjoin(smooth, compare(">", size, 0), same.term)), [signs, same]))
            bound, *facts = self.positive(rate)
            return self.law("growth", late, *facts, u=size, v=rate.term, b=bound)

        return Limit(size, INFINITY, proof)
