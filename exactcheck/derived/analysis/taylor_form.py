"""Taylor forms. Where the two sides of an inequality nearly cancel, they need far fewer boxes than centred forms.

For an even n, let m be at most the n-th derivative of f on [a, b]. For x and c in [a, b], f(x) is then at least

    G(c) = f(c) + f'(c)·(x - c) + ... + f^(n-1)(c)·(x - c)^(n-1)/(n-1)! + m·(x - c)^n/n!.

For G(x) is f(x), and G'(t) = (f^(n)(t) - m)·(x - t)^(n-1)/(n-1)! has the sign of x - t.
"""

from functools import cached_property
from math import factorial

from ...kernel import (
    Evaluator,
    Interval,
    Term,
    Theorem,
    add,
    arb,
    bind,
    combine,
    compare,
    conjoin,
    differentiate,
    fmpq,
    instance,
    instantiate,
    member,
    number,
    placeholder,
    reals,
    substitute,
)
from ..facts.box import middle
from ..logic.conversions import identity_in
from ..logic.enclosures import Enclosures, exactly
from ..logic.linear import schema
from ..logic.rules import Proof, absurd, by_cases, forwards, generalised, part_of, using, with_args
from ..logic.spans import closure
from .slopes import rises


class TaylorForm:
    """For a fact L < R or L <= R in one variable x, with f = L - R. It raises NotSmooth."""

    def __init__(self, fact: Term, x: Term, order: int) -> None:
        self.fact, self.x, self.order = fact, x, order
        letters: list[Term] = []
        for _ in range(6):
            letters.append(placeholder(fact, *letters))
        self.t, self.u, self.c, self.m, self.a, self.b = t, u, c, m, _, _ = letters
        self.derivatives = [substitute(fact.args[0] - fact.args[1], {x.name: t})]
        for _ in range(order):
            self.derivatives.append(differentiate(self.derivatives[-1], t)[0])
        coefficients = [*self.derivatives[:-1], m]
        self.form = add(*(each * ((u - t) ** j / factorial(j)) for j, each in enumerate(coefficients)))
        self.slope, self.smooth = differentiate(self.form, t)
        self.below = conjoin(self.smooth, compare("<=", m, self.derivatives[-1]))
        self.clear = compare("<=" if fact.op == "<" else "<", 0, substitute(self.form, {t.name: c}))

    def refuted(self, span: Interval, bits: int) -> Proof | None:
        """Why the fact is false for x in this span, if the form shows it."""
        if not span.bounded:
            return None
        throughout = Evaluator({self.t: arb(span.lo.at).union(span.hi.at)})  # wider than an interval, but much quicker
        least, centre = throughout.bounds(self.derivatives[-1]).lo, middle(self.t, span)
        if not least.finite or not throughout(self.smooth):
            return None
        if not Evaluator({self.u: span, self.c: arb(centre), self.m: least.at})(self.clear):
            return None

        def proof() -> Theorem:
            c, m, a, b = values = [*map(exactly, (centre, least.at, span.lo.at, span.hi.at))]
            theorem = instantiate(self._absurdity, [self.c, self.m, self.a, self.b], values)
            below = Enclosures(bits, {self.t: closure(span)}).prove(substitute(self.below, {self.m.name: m}))
            theorem = using(theorem, generalised(self.t, reals(a, b, False, False), below))
            rest = sorted(theorem.hypotheses - {self.fact}, key=lambda each: each.key)
            return using(theorem, Enclosures(bits, {self.x: span}).prove(conjoin(*rest)))

        return proof

    @cached_property
    def _absurdity(self) -> Theorem:
        """Of the fact, on any interval [a, b] with a bound m and a centre c at which the form is `clear`."""
        t, u, c, span = self.t, self.u, self.c, reals(self.a, self.b, False, False)
        inside, known = instance(bind("all", t, span, self.below), t), [member(u, span), member(c, span)]
        cases = []
        for sign, (lo, hi) in ((1, (c, u)), (-1, (u, c))):
            sides = [compare("<", *(t, u)[::sign])] * (self.order - 1)
            product = combine(
                [[number(fmpq(1, factorial(self.order - 1))), compare("<=", self.m, self.derivatives[-1]), *sides]]
            )
            same = identity_in(_factors(self.derivatives), product.term.args[1], sign * self.slope)
            slope = using(forwards(product, with_args(product.term, same)), inside)
            cases.append(rises(self.form, t, lo, hi, part_of(inside, self.smooth), slope, *known, sign=sign))
        order = by_cases(compare("<=", c, u), cases[0], using(cases[1], schema("x < y implies x <= y", u, c)))
        at_u = [substitute(each, {t.name: u}) for each in self.derivatives]
        order = forwards(order, with_args(order.term, identity_in(_factors(at_u), order.term.args[1], at_u[0])))
        sides = [substitute(side, {self.x.name: u}) for side in self.fact.args]
        step = f"z <= x - y and 0 {self.clear.op} z implies not x {self.fact.op} y"
        return instantiate(absurd(using(schema(step, *sides, order.term.args[0]), order)), [u], [self.x])


def _factors(terms: list[Term]) -> list[Term]:
    """The terms as they stand in a product, with which a multiple merges."""
    return [
        each for term in terms for each in (term.args if term.op == "mul" and term.args[0].op == "number" else [term])
    ]
