"""The mean value inequality for a sequence of functions whose slopes tend to 0, as the errors of a Taylor series do."""

from functools import cache
from typing import NamedTuple

from ...kernel import (
    INFINITY,
    ONE,
    ZERO,
    NotSmooth,
    Rejected,
    Sort,
    Term,
    Theorem,
    call,
    combine,
    compare,
    congruence,
    conjoin,
    differentiate,
    identity,
    instantiate,
    integers,
    law,
    require,
    substitute,
    transitive,
)
from ..analysis.limits import START, Limit
from ..analysis.region import region_of
from ..analysis.slopes import rises
from ..goal import Goal
from ..logic.linear import derive, granted, read, schema
from ..logic.rules import Proof, as_formula, local, put_in, using
from ..normal.canonical import canonical
from ..normal.sums import by_induction
from .differences import Sequences, increment, shifted
from .powers import identically


class Slope(NamedTuple):
    """coefficient·x^degree·weight, where the weight is at `most` so large between 0 and x."""

    coefficient: Term
    degree: Term
    weight: Term
    most: Term

    def is_small(self, x: Term, t: Term) -> Term:
        return compare("<=", call("abs", substitute(self.weight, {x.name: x * t})), self.most)


def stationary(
    tails: Sequences, known: Goal, term: Term, x: Term, t: Term, start: Term, slope: Slope, small: Proof
) -> Limit:
    """That the sequence tends to its value at x = 0. The goal has t in [0, 1]."""
    n, k, u = tails.n, slope.degree, tails.at_index(term) or ZERO
    inner, path, weight = (
        known.declare(n, integers(start, INFINITY)),
        *(substitute(each, {x.name: x * t}) for each in (u, slope.weight)),
    )
    region, factor = region_of(inner), slope.coefficient * x * x**k
    try:
        derivative, smooth = differentiate(path, t)
    except NotSmooth:
        raise Rejected("it has no derivative") from None
    require(k.sort == Sort.INT and region.truth(conjoin(smooth, compare(">=", k, 0))), "it may not be smooth")
    origin = substitute(path, {t.name: ZERO})
    value = canonical(substitute(origin, {n.name: start}))
    closed_form = _vanishing(inner, derivative - slope.coefficient * x * (x * t) ** k * weight, n, start)
    at_origin = _vanishing(inner, origin - value, n, start)
    size = slope.most * call("abs", factor) / (k + 1)
    ends = [each for sign in (-1, 1) if (each := tails.of_sequence(value + sign * size))]
    require(len(ends) == 2 and ends[0].value is ends[1].value is region.term(value), "the change may not tend to 0")

    def moves(sign: int) -> Theorem:
        whole = size * t ** (k + 1) + sign * path
        rate, is_smooth = differentiate(whole, t)
        product = using(schema(_ROOM, t**k, weight, slope.most, sign * factor, by=_room), small())
        product = using(product, region.bounds.prove(compare("<=", 0, t**k)))
        own = region.equal(differentiate(size * t ** (k + 1), t)[0], slope.most * call("abs", factor) * t**k)
        known = put_in(closed_form(), law("power of a product", [x, k, t]))
        product = put_in(product, schema("abs(-x) == abs(x)", factor)) if sign < 0 else product
        rising = derive(compare("<=", 0, rate), product, as_formula(own), known)
        return rises(whole, t, ZERO, ONE, region.grounded(region.bounds.prove(is_smooth)), region.grounded(rising))

    def proof() -> Theorem:
        between = conjoin(compare("<=", value - size, u), compare("<=", u, value + size))
        powers = [region.equality(each) for end in (ZERO, ONE) if (each := end ** (k + 1)).args]
        facts = (put_in(each, *powers, identity(x * ONE, x, ())) for each in (moves(1), moves(-1), at_origin()))
        wanted = congruence(between, powers)  # the coefficient may hold those powers too
        order = region.grounded(transitive(wanted, derive(wanted.value, *facts)))
        order = granted(instantiate(order, [t], [ZERO]), compare("<=", start, n), about=n)
        return tails.squeezed(term, ends, tails.from_index(order), START).proof()

    return Limit(term, ends[0].value, proof)


def _vanishing(goal: Goal, term: Term, n: Term, start: Term) -> Proof:
    """That a sequence of partial sums is 0 from the start on, since it is there and its steps are."""
    steps, first = increment(term, n), substitute(term, {n.name: start})
    base, step = (identically(goal, compare("==", each, 0)) for each in (first, steps.term if steps else ONE))
    if not (steps and base and step):
        raise Rejected("normal forms do not show that slope, or one value at 0")

    def proof() -> Theorem:
        claim, end, reached = compare("==", term, 0), local(Sort.INT), compare("<=", start, n)
        following = derive(shifted(claim, n), claim, step(), granted(as_formula(steps.proof()), reached))
        theorem = by_induction(n, start, end, claim, base(), following)
        return instantiate(theorem, [end], [n])

    return cache(proof)


_ROOM = "0 <= x and abs(y) <= z implies 0 <= x*(z*abs(u) + u*y)"


def _room() -> Theorem:
    given, pairs = read("abs(y) <= z"), (("u <= abs(u)", "y <= z"), ("-u <= abs(u)", "-y <= z"))
    products = [combine([[read("0 <= x"), read(a), read(b)]]) for a, b in pairs]
    facts = [derive(read(each), given) for pair in pairs for each in pair]
    return using(derive(read(_ROOM.split(" implies ")[1]), *products), *facts)
