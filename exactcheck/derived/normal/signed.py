"""The ring of normal forms: the kernel's, with signs from enclosures, and the proofs of those signs."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import and_
from typing import NamedTuple

from ...kernel import (
    MINUS_ONE,
    ZERO,
    Interval,
    Polynomial,
    Rejected,
    Ring,
    Term,
    Theorem,
    atom,
    atoms_in_product,
    bundle,
    compare,
    congruence,
    constant,
    cut,
    in_order,
    mul,
    subterms,
    to_term,
    transitive,
)
from ..logic.conversions import identity_in, ring_identity
from ..logic.enclosures import Enclosures, exactly
from ..logic.linear import schema
from ..logic.rules import Proof, as_formula, chain, reflexive, using, with_args
from ..scratch import Scratch

MOST_TERMS = 20_000  # a product or a power with more stays an atom


class View(NamedTuple):
    """One way to write a term, and what enclosures make of that."""

    bounds: Interval
    equality: Proof
    shows: Callable[[Term], Theorem]  # a comparison of the form with a number


def _is_too_long(left: Polynomial, right: Polynomial) -> bool:
    if min(len(left), len(right)) <= 1:
        return False
    return max(len(left) * len(right), atoms_in_product(left, right) // 3) > MOST_TERMS


def _is_arithmetic(term: Term) -> bool:
    return term.op in ("add", "mul", "exp") or (term.op == "pow" and term.args[1].op == "number")


def _is_inverse(term: Term) -> bool:
    return term.op == "pow" and term.args[1] is MINUS_ONE


def is_natural_power(term: Term) -> bool:
    return term.op == "pow" and term.args[1].is_whole and term.args[1].data >= 0


class SignedRing(Ring, Scratch):
    def __init__(self, bounds: Enclosures) -> None:
        super().__init__()
        self.bounds = bounds
        self.long_atoms: list[Term] = []  # products and powers that were too long to multiply out
        self.other_views: dict[Term, list[View]] = {}  # of sums whose sign showed only as they were first written
        self._signs: dict[Term, Theorem | None] = {}

    def is_nonzero(self, base: Term) -> bool:
        return self.bounds(base).nonzero

    def is_nonnegative(self, base: Term) -> bool:
        return self.bounds(base).nonnegative

    def long_atom(self, term: Term) -> Polynomial:
        self.long_atoms.append(term)
        return atom(term)

    def product(self, factors: Iterable[Polynomial]) -> Polynomial:
        """One that is too long to multiply out is an atom, with its factors as they are."""
        total, factors = constant(1), list(factors)
        for factor in factors:
            if _is_too_long(total, factor):
                return self.long_atom(mul(*in_order(map(to_term, factors))))
            total = super().times(total, factor)
        return total

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        if _is_too_long(left, right):
            return self.long_atom(mul(to_term(left), to_term(right)))
        return super().times(left, right)

    # Bounds

    def plain_view(self, term: Term) -> View:
        return View(self.bounds(term), lambda: reflexive(term), self.bounds.prove)

    def views(self, term: Term) -> list[View]:
        return [self.plain_view(term)]

    def sharp_bounds(self, term: Term) -> Interval:
        return reduce(and_, [view.bounds for view in self.views(term)])

    def sharply(self, term: Term, op: str, value: Term = ZERO, views: list[View] | None = None) -> Theorem:
        """term op value, for a closed value, if the term's `sharp_bounds` show it."""
        wanted = compare(op, term, value)
        if op == "==":
            halves = (self.sharply(term, half, value, views) for half in ("<=", ">="))
            return as_formula(using(schema("x <= y <= x implies x == y", term, value), *halves))
        if op == "!=":
            is_above = (self.sharp_bounds(term) - self.bounds(value)).positive
            apart = self.sharply(term, ">" if is_above else "<", value, views)
            return using(schema(f"x {'>' if is_above else '<'} y implies x != y", term, value), apart)
        limit, is_upper, failure = self.bounds(value), op[0] == "<", Rejected("no enclosure shows a bound")
        for view in views or self.views(term):
            if not (view.bounds.hi.at > limit.hi.at if is_upper else view.bounds.lo.at < limit.lo.at):
                try:
                    same = with_args(wanted, view.equality())
                    return transitive(same, view.shows(same.value))
                except Rejected as error:  # the ends may agree but for being open
                    failure = error
        raise failure

    def within(self, term: Term, span: Interval) -> list[Theorem]:
        """The formulas that the term lies in a span that holds its `sharp_bounds`."""
        ends = [(end, op) for end, op in ((span.lo, ">"), (span.hi, "<")) if end.finite]
        return [self.sharply(term, op + "=" * (not end.open), exactly(end.at)) for end, op in ends]

    # Identities

    def equal_as_is(self, left: Term, right: Term, *equalities: Theorem) -> Theorem:
        """left ≡ right, by multiplying out, once these equalities are put into the left."""
        first = congruence(left, equalities)
        if first.value is right:
            return first
        parts = list(subterms(bundle(first.value, right), lambda part: part.op == "parts" or _is_arithmetic(part)))
        if self.long_atoms and (long := set(self.long_atoms).intersection(parts)):
            return chain(first, identity_in([arg for each in in_order(long) for arg in each.args], first.value, right))
        bases = (
            part.args[0] for part in parts if part.op == "pow" and _is_arithmetic(part) and not is_natural_power(part)
        )
        atoms = {
            each
            for base in bases
            for each in subterms(base, lambda part: part.op in ("mul", "pow") and _is_arithmetic(part))
        }
        signs = [sign for each in in_order(atoms) if each.op not in ("number", "exp") and (sign := self.sign_of(each))]
        theorem = ring_identity(first.value, right, [sign.term for sign in signs])
        return chain(first, cut(theorem, signs) if signs else theorem)

    def sign_of(self, term: Term) -> Theorem | None:
        if term not in self._signs:
            views = [self.plain_view(term), *self.other_views.get(term, ())]
            bounds = reduce(and_, [view.bounds for view in views])
            op = ">" if bounds.positive else "<" if bounds.negative else ">=" if bounds.nonnegative else None
            self._signs[term] = self.sharply(term, op, ZERO, views) if op else None
            if not op and _is_inverse(term) and (below := self.sign_of(term.args[0])):  # which may have other views
                sign = compare(below.term.op, *(side if side is ZERO else term for side in below.term.args))
                self._signs[term] = using(self.bounds.prove(sign, below.term), below)
        return self._signs[term]
