"""Closed series and long sums between two closed terms: the first terms, and a telescoping bracket on the rest."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from ...kernel import (
    INFINITE,
    PRIMITIVES,
    TRUE,
    Evaluator,
    Sort,
    Term,
    Theorem,
    arb,
    body_at,
    call,
    compare,
    conjoin,
    converges,
    limit,
    negate,
    number,
    over,
    precision,
    substitute,
    subterms,
)
from ..goal import Goal
from ..logic.linear import derive, granted
from ..logic.rules import Proof, as_formula, reflexive, using, with_args
from ..normal.canonical import canonical, plain
from ..normal.sums import is_range_sum, span
from .brackets import Bracket, Order, majorant, summation
from .definedness import throughout
from .differences import Increment, Sequences, derive_in, descending, increment, shifted
from .settling import Settled, settled_limit
from .tails import INFINITIES, converging

_MOST_TERMS, _MOST_RATIONAL_TERMS = 10_000, 200_000
_RATIONAL = {"pow", "abs", "min", "max", "floor", "mod", "factorial", "binomial", "He"}
_FIRST_STARTS, _LONGEST_HEAD = (32, 128, 512), 1 << 14
_MOST_DOUBLINGS = 4  # of the start, before the order is raised
_LONGEST_QUICK_HEAD = 1 << 17  # of terms that are negligible after it


class Estimate(NamedTuple):
    lower: Term
    upper: Term
    proof: Proof  # lower <= the sum <= upper
    truths: dict[Term, Proof]  # that a series converges


def estimate_of(whole: Term, bits: int) -> Estimate | None:
    """The bounds differ by about 2^-bits times the size of a term, or are the best that were found."""
    tails = Sequences(Goal(), whole)
    if whole.op == "limit":
        u, end = tails.at_index(body_at(whole, tails.y)), None
    elif is_range_sum(whole) and (last := canonical(whole.args[1].args[1])).is_whole:
        u, end = over(whole, whole.args[1].args[0], tails.n), int(last.data.p)
    else:
        return None
    steps = u and increment(u, tails.n)
    if u is None or not steps or any(part.height for part in subterms(steps.term) if part.free):
        return None
    found = _Estimator(tails, u, steps, bits).up_to(end)
    if found and end is not None and number(end) is not whole.args[1].args[1]:
        same = with_args(whole, with_args(whole.args[1], plain().equality(whole.args[1].args[1])))
        return found._replace(proof=lambda: derive(_between(found, whole), found.proof(), as_formula(same)))
    return found


def _between(found: Estimate, term: Term) -> Term:
    return conjoin(compare("<=", found.lower, term), compare("<=", term, found.upper))


class _Estimator:
    def __init__(self, tails: Sequences, u: Term, steps: Increment, bits: int) -> None:
        self.tails, self.n, self.u, self.steps, self.bits = tails, tails.n, u, steps, bits
        firsts = [canonical(self._at(each.args[0] - each.args[1], 0)) for each in steps.conditions]
        self.first = max([int(each.data.p) for each in firsts if each.is_whole], default=0)

    def _at(self, term: Term, index: int) -> Term:
        return substitute(term, {self.n.name: number(index)})

    def _size(self, term: Term, index: int) -> arb:
        with precision(256):
            return abs(Evaluator().bounds(self._at(term, index)).ball()).upper()

    def up_to(self, end: int | None) -> Estimate | None:
        places = [*(self.first + k for k in (0, 1, 2, 32)), (end or self.first + 1) - 1]
        sizes = [size for each in places if (size := self._size(self.steps.term, each)).is_finite()]
        tolerance, best = (max(sizes, default=0) or 1) * arb(2) ** -self.bits, None
        for start, bracket in self._brackets(end, tolerance):
            error = self._size(bracket.radius, start)
            if best is None or error < best[0]:
                best = error, start, bracket
            if error <= tolerance:
                break
        if best is None:
            return None
        return self._series(*best[1:]) if end is None else self._sum(*best[1:], end)

    def _brackets(self, end: int | None, tolerance: arb) -> Iterator[tuple[int, Bracket]]:
        """Quickly falling terms need only a majorant. From far out, so does a series whose start is a long sum."""
        step, n, first = self.steps.term, self.n, max(self.first, 0)

        def majorants(lengths: Iterable[int]) -> Iterator[tuple[int, Bracket]]:
            for start in (first + each for each in lengths if end is None or first + each < end):
                if self._size(step, start) <= tolerance or start == first + _LONGEST_HEAD:
                    yield from ((start, found) for found in [majorant(step, n, start)] if found)

        yield from majorants(_FIRST_STARTS)
        order, start = 2 * (self.bits // 20 + 1), max(first, min(8 * self.bits + 32, 1024))
        orders = Order(order, 60), Order(order + 6, 150)
        for each in orders if end is None or start < end else ():
            if (beyond := summation(step, n, start, end, each)) is None:
                break
            for later in (start << k for k in range(_MOST_DOUBLINGS + 1)):
                if (end is None or later < end) and later - first <= _LONGEST_HEAD and (found := beyond(later)):
                    yield later, found
        has_waves = any(part.op in ("sin", "cos") and n.name in part.free for part in subterms(step))
        if end is None and not has_waves and summation(step, n, start, 2 * start, orders[0]):
            yield from majorants(1 << bits for bits in (*range(24, 256, 16), 512, 1024))
        yield from majorants([2048, _LONGEST_HEAD, _LONGEST_QUICK_HEAD])

    def _falls(self, bracket: Bracket, sign: int, start: int, end: int | None) -> tuple[Term, Theorem]:
        """sign·(u + centre) + radius, and that it falls."""
        n, w = self.n, sign * (self.u + bracket.centre) + bracket.radius
        theorem = derive_in(
            bracket.long_parts, compare("<=", shifted(w, n), w), bracket.proof(), as_formula(self.steps.proof())
        )
        return w, granted(theorem, compare("<=", start, n), compare("<", n, end) if end else TRUE, about=n)

    def _sum(self, start: int, bracket: Bracket, end: int) -> Estimate:
        bracket = bracket._replace(proof=cache(bracket.proof))
        near = self._at(self.u + bracket.centre, start) - self._at(bracket.centre, end)
        error = self._at(bracket.radius, start) - self._at(bracket.radius, end)

        def proof() -> Theorem:
            halves = (self._falls(bracket, sign, start, end) for sign in (1, -1))
            ends = [descending(w, self.n, number(start), number(end), step) for w, step in halves]
            return derive(_between(found, self._at(self.u, end)), *ends)

        found = Estimate(near - error, near + error, proof, {})
        return found

    def _series(self, start: int, bracket: Bracket) -> Estimate | None:
        tails, u, n = self.tails, self.u, self.n
        bracket = bracket._replace(proof=cache(bracket.proof))
        centre, radius = (tails.of_sequence(each) for each in (bracket.centre, bracket.radius))
        head = (
            self.up_to(start)
            if start - self.first > _LONGEST_QUICK_HEAD
            else Estimate(self._at(u, start), self._at(u, start), partial(reflexive, TRUE), {})
        )
        if not (centre and radius and head) or centre.value in INFINITIES:
            return None
        centre, radius = (each._replace(proof=cache(each.proof)) for each in (centre, radius))
        term = tails.sequence(u)

        @cache
        def convergence() -> Theorem:
            w = u + bracket.centre
            wanted = compare("<=", call("abs", shifted(w, n) - w), bracket.radius - shifted(bracket.radius, n))
            order = granted(
                derive_in(bracket.long_parts, wanted, bracket.proof(), as_formula(self.steps.proof())),
                compare("<=", start, n),
                about=n,
            )
            total = tails.dominated(w, tails.signed(radius, -1), order)
            return converging(tails.less(total, centre, u), tails.y)[0]

        def proof() -> Theorem:
            total, halves = tails.joined("sum", tails.assumed(term), centre), []
            for sign in (1, -1):
                step = self._falls(bracket, sign, start, None)[1]
                halves.append(tails.bounded_above(tails.signed(total, sign), radius, number(start), step))
            return using(derive(_between(found, limit(tails.y, term)), *halves, head.proof()), convergence())

        near, error = self._at(bracket.centre, start) - centre.value, self._at(bracket.radius, start)
        found = Estimate(
            head.lower + near - error, head.upper + near + error, proof, {converges(tails.y, term): convergence}
        )
        return found


def is_long_sum(term: Term) -> bool:
    """Whether it is closed, and has too many terms to add up. Rational ones are worth more, for their exact sum."""
    if not is_range_sum(term) or term.free or not (count := canonical(span(term.args[1]))).is_whole:
        return False
    return bool(count.data > (_MOST_RATIONAL_TERMS if is_rational(term) else _MOST_TERMS))


def is_rational(term: Term) -> bool:
    return not any(
        (part.op in (*PRIMITIVES, *INFINITE, "opnorm") and part.op not in _RATIONAL)
        or (part.op == "pow" and part.args[1].sort != Sort.INT)
        for part in subterms(term)
    )


def theorems_on(part: Term, bits: int) -> list[Theorem]:
    """On a closed limit, series or long sum, or on a formula that says that its body is defined."""
    if part.op in ("all", "any"):
        return [proof() for each in (part, negate(part)) if (proof := throughout(Goal(), each))]
    found = known_of(part, bits)
    bounds = [found.proof()] if isinstance(found, Estimate) else []
    return [*bounds, *(proof() for proof in found.truths.values())] if found else []


def known_of(whole: Term, bits: int) -> Estimate | Settled | None:
    """Of a closed limit, series or long sum. To look for divergence in vain costs more than an estimate does."""
    found = estimate_of(whole, bits) if whole.args[2].height or whole.op == "sum" else None
    return found or (settled_limit(Goal(), whole) if whole.op == "limit" else None)
