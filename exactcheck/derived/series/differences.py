"""A sequence u by its differences u(n + 1) - u(n). For a series these are its terms."""

from collections.abc import Sequence
from typing import NamedTuple

from ...kernel import (
    BINDERS,
    TOP,
    TRUE,
    ZERO,
    End,
    Interval,
    Sort,
    Term,
    Theorem,
    add,
    body_at,
    call,
    compare,
    differentiate,
    floor,
    fmpq,
    identity,
    in_order,
    instantiate,
    limit,
    mul,
    negate,
    substitute,
    subterms,
)
from ..analysis.limits import START, Limit
from ..analysis.region import Region
from ..analysis.slopes import rises
from ..kept import kept
from ..logic.conversions import equal_by, joined
from ..logic.linear import contradiction, derive, granted, read, schema
from ..logic.rules import Proof, at_values, by_contradiction, local, reflexive, using
from ..normal.sums import by_induction, grown, grown_downwards, is_range_sum
from ..rules.generalize import abstracted
from .tails import Tails, fitted


class Increment(NamedTuple):
    term: Term
    conditions: list[Term]  # that n has reached the first index of each sum
    proof: Proof  # u(n + 1) - u(n) ≡ term


def shifted(term: Term, n: Term, by: int = 1) -> Term:
    return substitute(term, {n.name: n + by})


def increment(u: Term, n: Term) -> Increment | None:
    """None unless each comprehension that holds n is a sum that runs up to n, or down to -n."""
    parts = subterms(u, lambda part: part.op not in BINDERS)
    sums = [part for part in parts if part.op in BINDERS and n.name in part.free]
    if not all(_is_partial_sum(each, n) for each in sums):
        return None

    def of(term: Term) -> Term:
        moving = [arg for arg in term.args if n.name in arg.free]
        if term in sums:
            return body_at(term, n + 1 if term.args[1].args[1] is n else -n - 1)
        if term.op == "add":
            return add(*map(of, moving))
        if term.op == "mul" and len(moving) == 1:
            return mul(*(of(arg) if arg in moving else arg for arg in term.args))
        return shifted(term, n) - term

    def growth(total: Term) -> Theorem:
        step = grown(total) if total.args[1].args[1] is n else grown_downwards(total)
        return granted(joined(reflexive(shifted(total, n)), step), *conditions)

    conditions = [compare("<=", each.args[1].args[0], each.args[1].args[1] + 1) for each in sums]
    return Increment(of(u), conditions, lambda: equal_by(shifted(u, n) - u, of(u), *map(growth, sums)))


def _is_partial_sum(total: Term, n: Term) -> bool:
    if not is_range_sum(total) or n.name in total.args[2].free:
        return False
    lo, hi = total.args[1].args
    return (hi is n and n.name not in lo.free) or (lo is -n and n.name not in hi.free)


def derive_in(atoms: Sequence[Term], formula: Term, *facts: Theorem) -> Theorem:
    """`derive`, without multiplying out these long terms."""
    letters = {atom: local() for atom in atoms if atom.op == "add"}
    general = derive(abstracted(formula, letters), *(abstracted(fact.term, letters) for fact in facts))
    return using(at_values(general, [*letters.values()], [*letters]), *facts)


def descending(w: Term, n: Term, start: Term, end: Term, step: Theorem) -> Theorem:
    """start <= end gives w(end) <= w(start), if w(n + 1) <= w(n) follows from start <= n < end."""
    first = substitute(w, {n.name: start})
    step = granted(step, compare("<=", start, n), compare("<", n, end), about=n)
    step = using(schema("x <= y and y <= z implies x <= z", shifted(w, n), w, first), step)
    return by_induction(n, start, end, compare("<=", w, first), reflexive(TRUE), step)


def tangent(function: str, side: int, n: Term) -> Theorem:
    """f(m) + side·f'(m) <= f(m + side) at m = n + 1 >= 17, for a function of x that is convex from 16 on."""
    m = n + 1
    beside = value_at(function, m + 1 if side > 0 else n)
    wanted = compare("<=", value_at(function, m) + side * slope_at(function, m), beside)
    return fitted(instantiate(_tangent(function, side), [read("y")], [m]), wanted)


@kept
def _tangent(text: str, side: int) -> Theorem:
    x, y, z, function = read("x"), read("y"), read("z"), read(text)
    region, known = Region({x: Interval(End(fmpq(16)), TOP)}, 64), compare("<=", 17, y)
    slope, smooth = differentiate(function, x)
    curvature, is_smooth = differentiate(slope, x)
    lo, hi = (z, y) if side < 0 else (y, z)
    bent = rises(
        slope, x, lo, hi, region.bounds.prove(is_smooth), region.sharply(curvature, ">="), known, read("16 <= z")
    )
    gap = function - substitute(slope, {"x": y}) * x
    sign = derive(compare("<=", 0, side * differentiate(gap, x)[0]), instantiate(bent, [z], [x]))
    lo, hi = (y - 1, y) if side < 0 else (y, y + 1)
    theorem = rises(gap, x, lo, hi, region.bounds.prove(smooth), sign, known, sign=side)
    at_y, beside = (substitute(function, {"x": point}) for point in (y, y + side))
    return granted(derive(compare("<=", at_y + side * substitute(slope, {"x": y}), beside), theorem), known)


def slope_at(function: str, at: Term) -> Term:
    return substitute(differentiate(read(function), read("x"))[0], {"x": at})


def value_at(function: str, at: Term) -> Term:
    return substitute(read(function), {"x": at})


def cleared(step: Term, slope: Term, op: str, bound: Term) -> Theorem:
    """step op -bound·slope, if the slope is negative and -step/slope op bound."""
    return instantiate(_cleared(op), [*map(read, "xyz")], [step, slope, bound])


@kept
def _cleared(op: str) -> Theorem:
    negative, given, wanted = read("y < 0"), read(f"-x/y {op} z"), read(f"x {op} -z*y")
    clash = contradiction([[negative, given], [negate(wanted)]], lambda whole: identity(whole, ZERO, [negative]))
    return by_contradiction(wanted, clash)


class Sequences(Tails):
    """Here u, and other terms without y, are sequences at the index n."""

    def of_sequence(self, u: Term) -> Limit | None:
        return self.limit(self.sequence(u))

    def bounded_above(self, found: Limit, tail: Limit, start: Term, step: Theorem) -> Theorem:
        """lim u + lim b <= u(start) + b(start), for the limits of u and b, if u + b falls from `start` on."""
        n, end, total = self.n, local(Sort.INT), self.joined("sum", found, tail)
        w = self.at_index(total.term) or ZERO
        step = derive(compare("<=", shifted(w, n), w), step)
        theorem = instantiate(descending(w, n, start, end, step), [end], [floor(self.y)])
        first = substitute(w, {n.name: start})
        return self.at_most(total, self.late(fitted(theorem, compare("<=", total.term, first)), start + 1), first)

    def dominated(self, u: Term, rising: Limit, order: Theorem, late: Sequence[Theorem] = ()) -> Limit:
        """u converges, if its steps are in size at most those of a sequence that does.

        That follows from the `order` at n, whose hypotheses hold eventually, as those of `late` do.
        """
        v, n = self.at_index(rising.term) or ZERO, self.n
        wanted = compare("<=", call("abs", shifted(u, n) - u), shifted(v, n) - v)
        eventual = self.onwards(derive(wanted, order), late)
        term = self.sequence(u)
        theorem = self.law("comparison", rising.proof(), eventual, u=term, v=rising.term, a=rising.value)
        return Limit(term, limit(self.y, term), lambda: theorem)

    def onwards(self, theorem: Theorem, late: Sequence[Theorem] = ()) -> Theorem:
        """A theorem at the index holds eventually, if all that it assumes of n, but for `late`, bounds it below."""
        given = {self.body(each.term) for each in late}
        open_ones = (
            each for each in theorem.hypotheses if self.n.name in each.free and self.sequence(each) not in given
        )
        gaps = (each.args[0] - each.args[1] for each in in_order(open_ones))
        start = call("max", START, *(substitute(gap, {self.n.name: ZERO}) + 2 for gap in gaps))
        return self.whenever(self.from_index(theorem), late, start)

    def less(self, total: Limit, part: Limit, u: Term) -> Limit:
        """The limit of u, from those of u + t and t."""
        return self.equal(self.joined("sum", total, self.signed(part, -1)), self.sequence(u))
