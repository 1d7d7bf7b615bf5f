"""Limits in which leading terms cancel, such as that of (sin(x) - x)/x^3.

Each function whose argument settles gives way to its Taylor polynomial with a bounded remainder, from the inside out.
What is left is a multiseries: a sum of products of powers, logarithms and exponentials of y. The laws decide that.
"""

from collections.abc import Sequence
from functools import cache, partial
from math import factorial
from typing import NamedTuple

from ...kernel import (
    INFINITY,
    MINUS_INFINITY,
    POSITIVE,
    ZERO,
    End,
    Evaluator,
    Interval,
    Term,
    Theorem,
    add,
    body_at,
    call,
    compare,
    congruence,
    differentiate,
    equation,
    fmpq,
    identity,
    instantiate,
    interval,
    number,
    obtain,
    placeholder,
    precision,
    reals,
    rebuild,
    rewrite,
    substitute,
    subterms,
    symmetric,
    to_term,
)
from ..logic.conversions import Conversion, Rewrite, joined
from ..logic.enclosures import exactly, span_formulas
from ..logic.linear import derive, lifted, read, schema, times_zero
from ..logic.rules import (
    Proof,
    absurd,
    as_equality,
    as_formula,
    at_values,
    by_cases,
    by_contradiction,
    chain,
    local,
    reflexive,
    using,
    with_args,
)
from ..normal.canonical import canonical
from ..normal.signed import is_natural_power
from .lagrange import Lagrange
from .limits import START, Approach, Limit, Tail
from .region import Region
from .slopes import derivatives

_SMOOTH = ("exp", "log", "sin", "cos", "atan", "Phi")
_ORDERS = (2, 3, 4, 6, 8)
_DEEPEST = 4  # functions of functions
_LONGEST = 200  # monomials
_INFINITE = (INFINITY, MINUS_INFINITY)


def tends_to(term: Term, x: Term, end: Term, from_above: bool, others: Region) -> tuple[Approach, Limit] | None:
    """The limit as x goes to an end, which may be infinite, as may the limit. `others` holds the other variables.

    It speaks of the term with the approach's `path` for x, as the `y` of its `tail` grows. Its proof assumes only the
    formulas of the region.
    """
    approach = Approach(term, end, from_above, others)
    found = by_multiseries(approach.tail, substitute(term, {x.name: approach.path}))
    return found and (approach, found)


def by_multiseries(tail: Tail, term: Term) -> Limit | None:
    """By the laws alone, then with the signs that hold eventually, then by expansions of ever higher order."""
    if found := tail.limit(tail.region.term(term)):
        return tail.rewritten(found, term)
    return with_remainders(tail, term, {}, {})


def with_remainders(tail: Tail, term: Term, remainders: dict[Term, Term], bounds: dict[Term, Proof]) -> Limit | None:
    """Some variables of the region stand for functions of y, which keep their `bounds` eventually."""
    expansion = _Expansion(tail.region, tail.y)
    expansion.remainders, expansion.eventual = remainders, bounds
    signed = expansion.with_signs(term)
    return signed.at_any_order(term) or signed.with_fastest_out(term)


class _Expansion(Tail):
    """A tail on which some formulas are known only eventually, and some variables stand for remainders."""

    def __init__(self, region: Region, y: Term, before: "_Expansion | None" = None) -> None:
        super().__init__(region, y)
        self.remainders: dict[Term, Term] = dict(before.remainders) if before else {}  # each is a function of y
        self.eventual: dict[Term, Proof] = dict(before.eventual) if before else {}

    def at_any_order(self, term: Term) -> Limit | None:
        return next(filter(None, (self.limit_at_order(term, order) for order in _ORDERS)), None)

    def with_fastest_out(self, term: Term) -> Limit | None:
        """A base such as y + a is written as y·(1 + a/y), whose parts have signs eventually, however large a may be."""
        rests = []

        def step(part: Term) -> Rewrite | None:
            if part.op not in ("pow", "log") or is_natural_power(part) or self.y.name not in part.args[0].free:
                return None
            base = self.region.polynomial(part.args[0])
            powers, rest = self._by_fastest(base, 0) if len(base) > 1 else ((), {})
            if not powers or not self.region.is_zero(
                (product := to_term({powers: fmpq(1)}) * to_term(rest)) - part.args[0]
            ):
                return None
            rests.append(call("abs", to_term(rest)))
            return rebuild(part, [product, *part.args[1:]]), lambda: with_args(
                part, self.region.equal(part.args[0], product)
            )

        factored = Conversion(step)
        if factored(term) is term:
            return None
        signed = self.with_signs(add(*rests))
        found = signed.with_signs(factored(term)).at_any_order(factored(term))
        return found and self._equal(found, term, lambda: factored.proof(term))

    def _equal(self, found: Limit, term: Term, same: Proof) -> Limit:
        def proof() -> Theorem:
            late = self.late(as_formula(symmetric(same())))
            return self.law("equal", found.proof(), late, u=found.term, v=term, a=found.value)

        return Limit(term, found.value, proof)

    def limit_at_order(self, term: Term, order: int, depth: int = _DEEPEST) -> Limit | None:
        form = self.region.term(term)
        if found := self.limit(form):
            return self.rewritten(found, term)
        if not depth or len(self.region.polynomial(form)) > _LONGEST:
            return None
        functions = (self._about_its_limit(part, order) for part in sorted(subterms(form), key=lambda x: x.depth))
        innermost: list[_Function] = []
        for each in filter(None, functions):
            if innermost and any(other.term in subterms(each.term) for other in innermost):
                break
            innermost.append(each)
        if not innermost:
            return None
        inner, series = self._with_series(innermost)
        if (found := inner.limit_at_order(_replaced(form, series), order, depth - 1)) is None:
            return None

        equalities = [as_equality(*pair) for pair in series.items()]
        return inner._equal(found, term, lambda: chain(self.region.equality(term), congruence(form, equalities)))

    def with_signs(self, term: Term) -> "_Expansion":
        """In which each base has the sign of its limit, as 1 + x/y has, however large x may be."""
        parts = (part for part in subterms(self.region.term(term)) if part.op in ("pow", "log", "abs"))
        for base in (part.args[0] for part in parts if not is_natural_power(part)):
            if not self.region.bounds(base).nonzero and self.y.name in base.free and (found := self.limit(base)):
                value = {INFINITY: POSITIVE, MINUS_INFINITY: -POSITIVE}.get(found.value)
                if (value := value or self.region.sharp_bounds(found.value)).nonzero and base not in self.region.signs:
                    span = POSITIVE if value.positive else -POSITIVE
                    region = Region(self.region.box, self.region.bits, {**self.region.signs, base: span})
                    signed = _Expansion(region, self.y, self)
                    signed.eventual |= self._inside(found, span)
                    return signed.with_signs(term)
        return self

    def _about_its_limit(self, term: Term, order: int) -> "_Function | None":
        """If the term is a function that is smooth near the limit of its argument."""
        is_power = term.op == "pow" and term.args[0].op == "add" and self.y.name not in term.args[1].free
        if not (term.op in _SMOOTH or (is_power and not is_natural_power(term))) or self.y.name not in term.free:
            return None
        if (argument := self.limit(term.args[0])) is None or argument.value in _INFINITE:
            return None
        t, centre = placeholder(term), self.region.sharp_bounds(argument.value)
        function = rebuild(term, [t, *term.args[1:]])
        coefficients = [each / factorial(j) for j, each in enumerate(derivatives(function, t, order))]
        with precision(self.region.bits):
            room = abs(centre).lo.at / 2 if term.op in ("log", "pow") else fmpq(1)
            hull = centre + Interval(End(-room, True), End(room, True))
            near = Evaluator({**self.region.box, t: hull})
            if not room > 0 or not near.of(differentiate(function, t)[1]):
                return None
            if not (last := near.bounds(canonical(coefficients[-1]))).bounded:
                return None
            bound = (abs(last) + interval(fmpq(1))).integers().hi.at + 1
        span = reals(number(-bound), number(bound), False, False)
        return _Function(
            term, argument, Lagrange(coefficients, t, span, {**self.region.box, t: hull}, self.region.bits)
        )

    def _with_series(self, functions: Sequence["_Function"]) -> tuple["_Expansion", dict[Term, Term]]:
        """With a remainder for each function, and the polynomials that take their places."""
        letters = {local(): each for each in functions}
        spans = {r: Interval(*(End(end.data) for end in each.series.span.args)) for r, each in letters.items()}
        inner = _Expansion(Region({**self.region.box, **spans}, self.region.bits, self.region.signs), self.y, self)
        series = {}
        for r, (term, argument, lagrange) in letters.items():
            u, c = argument.term, argument.value
            inner.remainders[r] = self._in_y(_remainder(lagrange, u, c))
            inner.eventual |= self._inside(argument, lagrange.hull)
            series[term] = lagrange.about(c, u, r)
            inner.eventual[inner._in_y(compare("==", term, series[term]))] = cache(
                partial(inner._taylor, letters[r], r)
            )
            for bound in map(inner._in_y, span_formulas(r, spans[r])):
                inner.eventual[bound] = cache(lambda bound=bound: inner.late(derive(bound)))
        return inner, series

    def _taylor(self, function: "_Function", r: Term) -> Theorem:
        term, argument, lagrange = function
        u, c, hull = local(), local(), lagrange.hull
        general = instantiate(_with_remainder(lagrange, u, c), [u, c], [self._in_y(argument.term), argument.value])
        left, right = (self._in_y(side) for side in (term, lagrange.about(argument.value, argument.term, r)))
        same = joined(joined(reflexive(left), general), reflexive(right))
        return self.late(using(as_formula(same), *self.region.within(argument.value, hull)))

    def _inside(self, found: Limit, span: Interval) -> dict[Term, Proof]:
        """The bounds of an open interval around its limit hold of a term eventually."""

        def proof(bound: Term, end: End, sign: int) -> Theorem:
            turned, at = self.signed(found, sign), exactly(end.at)
            below = None
            if found.value not in _INFINITE:
                beyond = self.region.sharply(found.value, ">" if sign > 0 else "<", at)
                below = derive(compare("<", sign * at, turned.value), beyond)
            passed = self._in_y(compare(">", turned.term, sign * at))
            return self.whenever(derive(bound, passed), [self.above(turned, sign * at, below)])

        ends = [(end, sign) for end, sign in ((span.lo, 1), (span.hi, -1)) if end.finite]
        bounds = map(self._in_y, span_formulas(found.term, span))
        return {bound: cache(partial(proof, bound, *end)) for bound, end in zip(bounds, ends, strict=True)}

    # The laws, with each remainder for its variable

    def _in_y(self, term: Term) -> Term:
        return substitute(term, {r.name: value for r, value in self.remainders.items()})

    def _is_remainder_in(self, term: Term) -> bool:
        return any(r.name in term.free for r in self.remainders)

    def limit(self, term: Term, depth: int = 0) -> Limit | None:
        return None if self.y.name not in term.free and self._is_remainder_in(term) else super().limit(term, depth)

    def _together(self, wild: list[Limit], depth: int) -> Limit | None:
        """A remainder has no derivative, and so no rate of growth."""
        is_indeterminate = len({part.value is ZERO for part in wild}) > 1
        if is_indeterminate and any(self._is_remainder_in(part.term) for part in wild):
            return None
        return super()._together(wild, depth)

    def law(
        self, name: str, *facts: Theorem, u: Term = ZERO, v: Term = ZERO, a: Term = ZERO, b: Term = ZERO
    ) -> Theorem:
        return super().law(name, *facts, u=self._in_y(u), v=self._in_y(v), a=a, b=b)

    def late(self, theorem: Theorem, start: Term = START) -> Theorem:
        theorem = at_values(theorem, [*self.remainders], [*self.remainders.values()])
        needed = [proof() for formula, proof in self.eventual.items() if formula in theorem.hypotheses]
        return self.whenever(theorem, needed, start)


class _Function(NamedTuple):
    term: Term
    argument: Limit
    series: Lagrange


def _replaced(term: Term, series: dict[Term, Term]) -> Term:
    return rewrite(term, lambda part: series.get(part, part))


def _remainder(lagrange: Lagrange, u: Term, c: Term) -> Term:
    """Lagrange's remainder as a term. It is clipped, and so lies in its span even where u is c."""
    error, power = _error(lagrange, u, c)
    return call("max", lagrange.span.args[0], call("min", lagrange.span.args[1], error / power))


def _error(lagrange: Lagrange, u: Term, c: Term) -> tuple[Term, Term]:
    value = substitute(lagrange.known[0], {lagrange.t.name: u})
    return value - lagrange.about(c, u, ZERO), (u - c) ** len(lagrange.known)


def _with_remainder(lagrange: Lagrange, u: Term, c: Term) -> Theorem:
    """f(u) ≡ its polynomial with that term as the remainder, if u and c lie in the hull."""
    exists, r, (error, power) = lagrange.theorem(u, c), local(), _error(lagrange, u, c)
    some, remainder = body_at(exists.term, r), _remainder(lagrange, u, c)
    clipped = using(
        schema(_CLIPPED, error, r, power, *lagrange.span.args, by=_clipped),
        derive(compare("==", error, r * power), some),
    )
    wanted = compare("==", some.args[0], lagrange.about(c, u, remainder))
    clash = obtain(exists.term, r.name, absurd(derive(wanted, clipped)))
    return equation(using(by_contradiction(wanted, clash), exists))


_CLIPPED = "x == y*z and u <= y <= v implies x == max(u, min(v, x/z))*z"


def _clipped() -> Theorem:
    given, wanted = map(read, _CLIPPED.split(" implies "))
    x, y, z, clipped = map(read, ("x", "y", "z", "max(u, min(v, x/z))"))
    if_zero = derive(wanted, given, *(as_formula(times_zero(each, as_equality(z, ZERO))) for each in (y, clipped)))
    quotient = chain(lifted("x/y", as_equality(x, y * z), reflexive(z)), identity(y * z / z, y, [read("z != 0")]))
    same = as_equality(clipped, y, derive(compare("==", clipped, y), given, as_formula(quotient)))
    return by_cases(read("z == 0"), if_zero, derive(wanted, given, as_formula(lifted("x*y", same, reflexive(z)))))
