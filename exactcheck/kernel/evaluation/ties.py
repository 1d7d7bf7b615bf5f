"""Exact values, for the ties that no enclosure can decide.

A term is written as a sum of products of other atoms (pi, exp(1), t) with algebraic coefficients, and it is 0 if
each coefficient is. Arguments that are equal are first made one term, so that equal atoms are seen to be equal.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from .. import limits
from ..numeric.intervals import Interval, interval
from ..numeric.numbers import arb, fmpq, precision
from ..terms.binders import rebuild, rewrite, substitute
from ..terms.formulas import compare
from ..terms.graph import HALF, MINUS_ONE, TRUE, ZERO, Sort, Term, add, call, number, subterms
from ..terms.polynomials import Monomial, Polynomial, combination, constant
from . import algebraic
from .canonical import canonical, normaliser_at, unroll
from .normal import Normaliser

_BITS = 1024  # for the signs that identities depend on, and for guessing rationals
_MOST_POINTS = 1000  # in a rule that is computed to so many bits only for a guess
_MOST_WRITTEN_OUT = 20  # points in a rule whose correlation is written out
_MOST_DIVISORS = 12  # that are sums and are cleared; each can double the length
_MOST_PRODUCTS = 2500  # of monomials, in one multiplication


@lru_cache(maxsize=4096)
def is_zero(term: Term) -> bool:
    """True only if the term is exactly 0, whatever its variables are."""
    return _Ties().is_zero(term)


def is_hidden_zero(form: Term) -> bool:
    """For a canonical form, in which only nodes, weights and roots of closed sums can still cancel."""
    closed = (part for part in subterms(form) if not part.free)
    hides = any(x.op in algebraic.RULE_ENTRIES or (x.op == "pow" and x.args[0].op == "add") for x in closed)
    return hides and is_zero(form)


@lru_cache(maxsize=4096)
def rational_value(term: Term) -> fmpq | None:
    """The closed term's value, if it is found to be rational."""
    ties = _Ties()
    with suppress(_TooLong):
        if not term.height and (form := ties.normaliser.term(term)).op == "number":
            return form.data
    sizes = (part.args[0] for part in subterms(term) if part.op in algebraic.RULE_ENTRIES)
    if any(m.op == "number" and m.data > _MOST_POINTS for m in sizes):
        return fmpq(0) if not term.height and is_zero(term) else None
    return form.data if (form := ties.representative(term)).op == "number" else None


class _TooLong(Exception):
    """To multiply out."""


class _Sparing(Normaliser):
    """It gives up a long product early: n factors in different nodes multiply out to 2^n monomials."""

    def product(self, factors: Iterable[Polynomial]) -> Polynomial:
        total = constant(1)
        for factor in factors:
            if min(len(total), len(factor)) > 1 and len(total) * len(factor) > _MOST_PRODUCTS:
                raise _TooLong
            limits.spend(4 * len(factor) * sum(map(len, total)))
            total = super().product([total, factor])
        return total


class _Ties:
    def __init__(self) -> None:
        self.normaliser = _Sparing(normaliser_at(_BITS).bounds)
        self.representatives: dict[Term, Term] = {}
        self.distinct: list[tuple[arb, Term]] = []

    def is_zero(self, term: Term) -> bool:
        if self._sample(term).nonzero:
            return False
        try:
            term = rewrite(unroll(term), self._unified)
            return self._is_zero_multiplied_out(term)
        except _TooLong:
            return algebraic.is_algebraic(term) and algebraic.vanishes_as_written(term)

    def _is_zero_multiplied_out(self, term: Term) -> bool:
        polynomial = self.normaliser.polynomial(term)
        if self._vanishes(polynomial):
            return True
        divisors = {base for monomial in polynomial for base, k in monomial if k < 0}
        sums = sum(base.op == "add" for base in divisors)
        return bool(divisors) and sums <= _MOST_DIVISORS and self._vanishes(self.normaliser.numerator(polynomial))

    def representative(self, term: Term) -> Term:
        """A term with the same value: a rational, or the first that was met."""
        if term.op == "number" or term.rank or term.sort > Sort.REAL:
            return term
        if term not in self.representatives:
            self.representatives[term] = term
            ball, guesses = _guesses(self._sample(term))
            guesses += [other for around, other in self.distinct if around.overlaps(ball)]
            self.representatives[term] = next((other for other in guesses if self.is_zero(term - other)), term)
            if self.representatives[term] is term and ball.is_finite():
                self.distinct.append((ball, term))
        return self.representatives[term]

    def _sample(self, term: Term) -> Interval:
        """Bounds at one point. They only choose which equalities are worth an attempt."""
        scalars = (part for part in subterms(term) if part.op == "var" and not part.rank) if term.free else ()
        point = {x.name: number(fmpq(x.key % 5 + 2, 1 if x.sort == Sort.INT else 7)) for x in scalars}
        return self.normaliser.bounds(substitute(term, point))

    def _unified(self, term: Term) -> Term:
        """The same value, written so that the normal form cancels more."""
        if term.op not in ("add", "mul", "exp") and not (term.op == "pow" and term.args[1].sort == Sort.INT):
            term = rebuild(term, [arg if arg.free else self.representative(arg) for arg in term.args])
        if term.op in algebraic.RULE_ENTRIES and all(arg.op == "number" for arg in term.args):
            m, i = term.args
            if 2 * i.data <= m.data:  # the rule is symmetric
                return (-1 if term.op == "node" else 1) * call(term.op, m, m + 1 - i)
        if term.op == "pow" and term.args[1] is MINUS_ONE and term.args[0].op == "add":  # 1/(a + b) = (a - b)/(a² - b²)
            first, *rest = term.args[0].args
            conjugate = first - add(*rest)
            if (norm := self.normaliser.term(term.args[0] * conjugate)).op == "number" and norm is not ZERO:
                return conjugate / norm
        if term.op == "rule_correlation" and (closed_form := small_rule_written_out(*term.args)):
            return rewrite(closed_form, self._unified)
        return term

    def _vanishes(self, polynomial: Polynomial) -> bool:
        groups: dict[tuple[Term, Monomial], list[tuple[fmpq, Polynomial]]] = {}
        for monomial, coefficient in polynomial.items():
            exponent = add(*(k * base.args[0] for base, k in monomial if base.op == "exp"))
            known = tuple(pair for pair in monomial if algebraic.is_algebraic(pair[0]))
            others = tuple(pair for pair in monomial if pair not in known and pair[0].op != "exp")
            groups.setdefault((self.representative(exponent), others), []).append((coefficient, {known: fmpq(1)}))
        return all(not (total := combination(parts)) or algebraic.vanishes(total) for parts in groups.values())


def small_rule_written_out(m: Term, d: Term, rho: Term) -> Term | None:
    """The sum that rule_correlation(m, d, rho) stands for (see `numeric.integrals`), if it is short."""
    s = (1 - d) * rho
    gap = 1 - s**2
    if not (m.is_whole and 1 <= m.data <= _MOST_WRITTEN_OUT and canonical(compare(">", gap, 0)) is TRUE):
        return None
    rule = [(call("node", m, i), call("weight", m, i)) for i in map(number, range(1, int(m.data.p) + 1))]
    pairs = (v * w * call("exp", s * (x * y - s * (x**2 + y**2) / 2) / gap) for x, v in rule for y, w in rule)
    return add(*pairs) / gap**HALF - 1


def _guesses(bounds: Interval) -> tuple[arb, list[Term]]:
    """A ball around the bounds, and the rational in it, if its continued fraction ends well before the ball's does."""
    with precision(_BITS):
        rest = ball = bounds.ball()
        (p, q), (last_p, last_q) = (1, 0), (0, 1)
        while rest.rad() < arb(2) ** -32 and abs(rest) < arb(2) ** _BITS:
            whole = interval(rest).floor().hi.at
            if rest.contains(arb(whole)):
                return ball, [number((whole * p + last_p) / (whole * q + last_q))]
            (p, q), (last_p, last_q), rest = (whole * p + last_p, whole * q + last_q), (p, q), 1 / (rest - whole)
    return ball, []
