"""Telescoping bounds on the steps of a closed sequence: a majorant, and Euler-Maclaurin's and Boole's formulas."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial, reduce
from itertools import pairwise
from math import factorial, perm
from operator import or_
from typing import NamedTuple

from ...kernel import (
    MINUS_ONE,
    ONE,
    TOP,
    TRUE,
    ZERO,
    End,
    Interval,
    NotSmooth,
    Polynomial,
    Rejected,
    Term,
    Theorem,
    add,
    arb,
    assume,
    call,
    combine,
    compare,
    congruence,
    conjoin,
    conjuncts,
    differentiate,
    enclose,
    fmpq,
    fmpq_poly,
    identity,
    instantiate,
    integral,
    mul,
    negate,
    number,
    placeholder,
    reals,
    require,
    rewrite,
    substitute,
    to_term,
    transitive,
)
from ..analysis.region import Region
from ..analysis.slopes import rises
from ..logic.conversions import joined
from ..logic.enclosures import Enclosures, span_formulas
from ..logic.linear import derive, granted, read, schema
from ..logic.rules import Proof, as_formula, by_cases, chain, local, reflexive, rewritten, using, with_args
from ..normal.canonical import normaliser_at, plain
from .differences import cleared, derive_in, shifted, slope_at, tangent, value_at
from .elementary import Elementary

_BITS = 128
_MOST_PIECES = 64


class Bracket(NamedTuple):
    """The tail after n is near `centre`: abs(step + centre(n + 1) - centre(n)) <= radius(n) - radius(n + 1)."""

    centre: Term
    radius: Term
    proof: Proof  # of that, for the n of its range
    long_parts: Sequence[Term] = ()  # of the centre, at n and at n + 1


class Order(NamedTuple):
    """Of a summation formula. It ends early at a derivative that has more monomials than these."""

    highest: int
    monomials: int


def claim(step: Term, centre: Term, radius: Term, n: Term) -> Term:
    return compare("<=", call("abs", step + shifted(centre, n) - centre), radius - shifted(radius, n))


def _box(x: Term, start: int, end: int | None) -> dict[Term, Interval]:
    return {x: Interval(End(fmpq(start)), TOP if end is None else End(fmpq(end)))}


def _above(span: Interval) -> Term:
    """A power of 2 beyond the span's size, or 0."""
    most = abs(span).hi.at
    return ZERO if most == 0 else number(2) ** (int(arb(most).log_base(2).upper().ceil().unique_fmpz()) + 1)


def majorant(step: Term, n: Term, start: int) -> Bracket | None:
    """From a bound on the terms times a power of their index."""
    region = Region(_box(n, start + 1, None), _BITS)
    for falling in ("1/x", "x^(-1/4)", "x^(-1/32)"):
        scaled = Elementary(-shifted(step, n, -1) / slope_at(falling, n), n, region, coarse=True)
        inner = Region({**region.box, **scaled.spans}, _BITS)
        if (span := inner.sharp_bounds(scaled.form)).bounded:
            most = _above(span)
            return Bracket(
                ZERO, most * value_at(falling, n), partial(_by_majorant, step, n, falling, scaled, inner, most)
            )
    return None


def _by_majorant(step: Term, n: Term, falling: str, scaled: Elementary, inner: Region, most: Term) -> Theorem:
    slope, facts, large = slope_at(falling, n + 1), [], compare("<=", 16, n)
    sign, same = enclose(compare("<", slope, 0), [large], _BITS), scaled.equality()
    same = joined(reflexive(-step / slope), instantiate(same, [n], [n + 1]))
    for op, bound in (("<=", most), (">=", -most)):
        side = instantiate(scaled.filled(inner.sharply(scaled.form, op, bound)), [n], [n + 1])
        side = transitive(with_args(compare(op, same.term, bound), same), side)
        facts.append(using(cleared(step, slope, op, bound), side, sign))
    gap = value_at(falling, n) - value_at(falling, n + 1) + slope
    room = derive(compare("<=", 0, gap), tangent(falling, -1, n))
    room = using(
        schema("0 <= x and 0 <= y implies 0 <= x*y", most, gap), room, enclose(compare("<=", 0, most), (), _BITS)
    )
    return derive(claim(step, ZERO, most * value_at(falling, n), n), *facts, room)


def summation(step: Term, n: Term, start: int, end: int | None, order: Order) -> Callable[[int], Bracket | None] | None:
    """For a step g(n + 1) + (-1)^(n + 1)·h(n + 1), with smooth g and h. With no end, g needs a closed integral.

    It gives the bracket from this start or any later one, all with the same derivatives.
    """
    z, sign = placeholder(step), MINUS_ONE**n
    whole = normaliser_at(_BITS, _box(n, start + 1, end))
    polynomial = whole.polynomial(earlier := shifted(step, n, -1))
    odd = {tuple(x for x in each if x[0] is not sign): c for each, c in polynomial.items() if (sign, 1) in each}
    even = {each: c for each, c in polynomial.items() if (sign, 1) not in each}
    g, h = (substitute(to_term(part), {n.name: z}) for part in (even, odd))
    area = _antiderivative(even, n, z) or (
        end and integral(t := local(), reals(number(start - 1), z), substitute(g, {z.name: t}))
    )
    if not area:
        return None
    try:
        sums = [
            None if function is ZERO else _Darboux(function, z, n, _box(z, start, end), order, appell)
            for function, appell in ((area, fmpq_poly.bernoulli_poly), (h, fmpq_poly.euler_poly))
        ]
    except (NotSmooth, Rejected):
        return None

    def beyond(later: int) -> Bracket | None:
        try:
            smooth, alternating = (each and each.on(_box(z, later, end)) for each in sums)
        except Rejected:
            return None
        centre = -(smooth.start if smooth else ZERO) - (sign * alternating.start / 2 if alternating else ZERO)
        parts = [each for each in (smooth, alternating) if each]
        radius, long_parts = add(*(each.most / n for each in parts)), [x for each in parts for x in each.ends]
        wanted = claim(step, centre, radius, n)
        return Bracket(centre, radius, partial(proof, smooth, alternating, wanted, long_parts), long_parts)

    def proof(smooth: _Darboux | None, alternating: _Darboux | None, formula: Term, long_parts: list[Term]) -> Theorem:
        same = joined(reflexive(step), instantiate(whole.equality(earlier), [n], [n + 1]))
        turned = [plain().equal(shifted(sign, n), -sign)] if alternating else []
        facts = [as_formula(rewritten(same, *turned))]
        if smooth:
            slope = instantiate(smooth.normal.equal(g, smooth.derivatives[1]), [z], [n + 1])
            facts += [smooth.theorem(-smooth.derivatives[1]), as_formula(slope)]
        if alternating:
            bound = alternating.theorem(2 * h, -1)
            signed = schema(_SIGNED, sign, bound.term.args[0].args[0], bound.term.args[1], by=_signed)
            facts += [using(signed, schema("0 <= n implies -1 <= (-1)^n <= 1", n), bound)]
        wanted = congruence(formula, [*turned, reflexive(step)])
        return transitive(wanted, derive_in(long_parts, wanted.value, *facts))

    return beyond


_SIGNED = "-1 <= x <= 1 and abs(y) <= z implies abs(x*y) <= z"


def _signed() -> Theorem:
    given, factors = (
        read("abs(y) <= z"),
        [("x <= 1", "y <= z"), ("-1 <= x", "-z <= y"), ("x <= 1", "-z <= y"), ("-1 <= x", "y <= z")],
    )
    products = (using(combine([[read(a), read(b)]]), derive(read(b), given)) for a, b in factors)
    return derive(read("abs(x*y) <= z"), *products)


def _antiderivative(polynomial: Polynomial, n: Term, z: Term) -> Term | None:
    """In z, of a sum of products of a power of n and one of its logarithm."""
    parts, logarithm = [], call("log", z)
    for monomial, c in polynomial.items():
        powers = dict(monomial)
        s, k = fmpq(powers.pop(n, 0)) + 1, fmpq(powers.pop(call("log", n), 0))
        constant = to_term({tuple(powers.items()): c})
        if constant.free or (s != 0 and (k.q != 1 or k < 0)):
            return None
        if s == 0:
            parts.append(constant * (call("log", logarithm) if k == -1 else logarithm ** (k + 1) / (k + 1)))
        for j in range(int(k.p) + 1 if s != 0 else 0):  # by parts
            parts.append(constant * (perm(int(k.p), j) * (-1) ** j / s ** (j + 1)) * z**s * logarithm ** (k - j))
    return add(*parts)


class _Darboux:
    """For polynomials with p[k]' = k·p[k - 1], G(z) = Σ (-1)^k·p[k](z - n)/k!·f^(k)(z) has only its last term's slope.

    That is at most most/z^2 in size, so from n to n + 1, G moves by at most most/n - most/(n + 1).
    """

    bounds: tuple[Term, Term]  # on the last polynomial and the last derivative
    most: Term
    _shown: Callable[[Term], Theorem]

    def __init__(
        self, f: Term, z: Term, n: Term, box: dict[Term, Interval], order: Order, appell: Callable[[int], fmpq_poly]
    ) -> None:
        self.z, self.n, self.t, self.box, self.normal = z, n, local(), box, normaliser_at(_BITS, box)
        self.derivatives = [f]
        for _ in range(order.highest + 1):
            slope, smooth = differentiate(self.derivatives[-1], z)
            require(self.normal.bounds.truth(smooth), "it is not shown to be smooth")
            self.derivatives.append(self.normal.term(slope))
            if len(self.normal.polynomial(slope)) > order.monomials:
                break
        scaled = [appell(k) * fmpq((-1) ** k, factorial(k)) for k in range(len(self.derivatives) - 1)]
        self.weights = [add(*(c * self.t**j for j, c in enumerate(each.coeffs()))) for each in scaled]
        self.start = substitute(self._combination(ZERO), {z.name: n})
        self.ends = self.start, shifted(self.start, n)
        self.last = self.normal.term(z**2 * self.derivatives[-1])
        self.unit = Enclosures(_BITS, {self.t: Interval(End(fmpq(0)), End(fmpq(1)))})

    def on(self, box: dict[Term, Interval]) -> "_Darboux":
        """With its bounds on a part of the first box."""
        part = copy(self)
        part.box, (span, part._shown) = box, _sizes(self.last, self.z, box)
        require(span.bounded, "its derivative is not bounded")
        part.bounds = _above(self.unit(self.weights[-1])), _above(span)
        part.most = mul(*part.bounds)
        return part

    def _combination(self, t: Term) -> Term:
        pairs = zip(self.weights, self.derivatives, strict=False)
        return add(*(substitute(weight, {self.t.name: t}) * derivative for weight, derivative in pairs))

    def theorem(self, jump: Term, turn: int = 1) -> Theorem:
        """abs(G(n + 1) - G(n)) <= most/n - most/(n + 1), where G(n + 1) is the jump there plus turn·`start` there."""
        z, n, t, span = self.z, self.n, self.t, self.box[self.z]
        function, room = self._combination(z - n), self.most / n - self.most / (n + 1)
        slope, smooth = differentiate(function, z)
        general = rewrite(slope, lambda part: t if part is z - n else part)
        same = joined(
            reflexive(slope), instantiate(self.normal.equal(general, self.weights[-1] * self.last / z**2), [t], [z - n])
        )
        sizes = [
            self.unit.prove(_within(self.weights[-1], self.bounds[0])),
            self._shown(_within(self.last, self.bounds[1])),
        ]
        known = span_formulas(n, Interval(span.lo, span.hi._replace(open=True)))
        after = substitute(jump, {z.name: n + 1}) + turn * self.ends[1]
        ends = [self._at(function, n, ZERO, self.start), self._at(function, n + 1, ONE, after)]
        halves, letters, factors = [], [local(), local()], [substitute(self.weights[-1], {t.name: z - n}), self.last]
        for sign in (1, -1):
            falls = compare("<=", (sign * mul(*letters) - self.most) / z**2, 0)
            given = conjuncts(conjoin(*map(_within, letters, self.bounds), compare("<=", 1, z)))
            theorem = using(instantiate(enclose(falls, given, _BITS), letters, [self.weights[-1], self.last]), *sizes)
            whole = sign * function + self.most / z
            wanted = compare("<=", 0, -differentiate(whole, z)[0])
            theorem = derive_in([slope, *factors], wanted, instantiate(theorem, [t], [z - n]), as_formula(same))
            is_smooth = self.normal.bounds.prove(differentiate(whole, z)[1])
            halves.append(granted(rises(whole, z, n, n + 1, is_smooth, theorem, *known, sign=-1), *known))
        wanted = compare("<=", call("abs", after - self.start), room)
        return derive_in([*self.ends, *(each.term for each in ends)], wanted, *halves, *map(as_formula, ends))

    def _at(self, function: Term, place: Term, t: Term, value: Term) -> Theorem:
        weighted = congruence(substitute(function, {self.z.name: place}), [identity(place - self.n, t, ())])
        return chain(weighted, reflexive(value))


def _within(term: Term, bound: Term) -> Term:
    return conjoin(compare("<=", -bound, term), compare("<=", term, bound))


def _sizes(term: Term, z: Term, box: dict[Term, Interval]) -> tuple[Interval, Callable[[Term], Theorem]]:
    """Bounds on the box, and the proof of a formula that they show. A box of few octaves is taken one by one."""
    lo, hi = box[z].lo.at, box[z].hi.at
    if not box[z].hi.finite or hi > lo * 2**_MOST_PIECES:
        region = Region({z: Interval(box[z].lo, TOP)}, _BITS)

        def sharply(formula: Term) -> Theorem:
            ends = ((">=", formula.args[0].args[0]), ("<=", formula.args[1].args[1])) if formula is not TRUE else ()
            return using(assume(formula), *(region.sharply(term, *end) for end in ends))

        return region.sharp_bounds(term), sharply
    cuts = [lo * 2**j for j in range(_MOST_PIECES) if lo * 2**j < hi]
    pieces = [Enclosures(_BITS, {z: Interval(End(a), End(b))}) for a, b in pairwise([*cuts, hi])]

    def by_pieces(formula: Term) -> Theorem:
        theorem = pieces[-1].prove(formula)
        for cut, piece in reversed([*zip(cuts[1:], pieces, strict=False)]):
            beyond = compare("<=", cut, z)
            theorem = by_cases(
                beyond, theorem, using(piece.prove(formula), derive(compare("<=", z, cut), negate(beyond)))
            )
        return theorem

    return reduce(or_, (piece(term) for piece in pieces)), by_pieces
