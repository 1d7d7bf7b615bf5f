"""Exact values, for the ties that no enclosure can decide.

A term is written as a sum of products of other atoms (pi, exp(1), t) with algebraic coefficients, and it is 0 if
each coefficient is. Arguments that are equal are first made one term, so that equal atoms are seen to be equal.
"""

from collections.abc import Iterable
from contextlib import suppress

from ...kernel import (
    MINUS_ONE,
    TRUE,
    ZERO,
    Interval,
    Monomial,
    Polynomial,
    Sort,
    Term,
    Theorem,
    add,
    arb,
    call,
    combination,
    congruence,
    constant,
    fmpq,
    law,
    limits,
    mul,
    number,
    precision,
    rebuild,
    substitute,
    subterms,
    to_term,
    unrolled,
)
from ..logic.conversions import Conversion, Rewrite
from ..logic.enclosures import Enclosures
from ..logic.linear import schema, times_zero
from ..logic.rules import Proof, as_formula, chain, reflexive, rewritten, using, with_args
from . import algebraic
from .algebraic import RULE_ENTRIES, is_algebraic, reciprocal, vanishes
from .normaliser import BasicNormaliser
from .unrolling import unrolling

_BITS = 1024  # for the signs that identities depend on, and for guessing rationals
_MOST_POINTS = 1000  # in a rule that is computed to so many bits only for a guess
_MOST_WRITTEN_OUT = 20  # points in a rule whose correlation is written out
_MOST_DIVISORS = 12  # that are sums and are cleared; each can double the length
_MOST_PRODUCTS = 2500  # of monomials, in one multiplication


@limits.remembered
def zero(term: Term) -> Proof | None:
    """The proof that the term is exactly 0, whatever its variables are, if one is found."""
    return _Ties().zero(term)


class Normaliser(BasicNormaliser):
    """In a normal form only nodes, weights and roots of closed sums can still cancel. This one sees that they do."""

    def hidden_zero(self, form: Term) -> Proof | None:
        closed = (part for part in subterms(form) if not part.free)
        hides = any(x.op in RULE_ENTRIES or (x.op == "pow" and x.args[0].op == "add") for x in closed)
        return zero(form) if hides else None


def looks_rational(bounds: Interval) -> bool:
    return bool(_guesses(bounds)[1])


@limits.remembered
def rational_value(term: Term) -> fmpq | None:
    """The closed term's value, if it is found to be rational."""
    ties = _Ties()
    with suppress(_TooLong):
        if not term.height and (form := ties.normal.term(term)).op == "number":
            return form.data
    sizes = (part.args[0] for part in subterms(term) if part.op in RULE_ENTRIES)
    if any(m.op == "number" and m.data > _MOST_POINTS for m in sizes):
        return fmpq(0) if not term.height and zero(term) else None
    return form.data if (form := ties.representative(term)[0]).op == "number" else None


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
        self.normal = _Sparing(Enclosures(_BITS, {}))
        self.unified = Conversion(self._unified)
        self.representatives: dict[Term, Rewrite] = {}
        self.distinct: list[tuple[arb, Term]] = []

    def zero(self, term: Term) -> Proof | None:
        if self._sample(term).nonzero:
            return None
        unified = written = unrolled(term, self.normal.written_out)
        with suppress(_TooLong):
            unified = self.unified(written)
        found = self._written_out(unified)
        return found and (
            lambda: chain(
                unrolling(term, self.normal),
                self.unified.proof(written) if unified is not written else reflexive(written),
                found(),
            )
        )

    def _written_out(self, term: Term) -> Proof | None:
        """Sums and products over nodes are worked out first, unless multiplying out, which hides them, leaves less."""
        with suppress(_TooLong):
            if len(self.normal.polynomial(term)) < len(term.args):
                return self._multiplied_out(term)
        first = algebraic.condensed(term)
        try:
            found = self._multiplied_out(first.value)
        except _TooLong:
            found = algebraic.zero(first.value)
        return found and (lambda: chain(first, found()))

    def _multiplied_out(self, term: Term) -> Proof | None:
        polynomial = self.normal.polynomial(term)
        if found := self._vanishes(polynomial):
            return lambda: chain(self.normal.equality(term), found())
        divisors: dict[Term, fmpq] = {}
        if (
            len(bases := {x for monomial in polynomial for x, k in monomial if k < 0}) > 0
            and sum(x.op == "add" for x in bases) <= _MOST_DIVISORS
        ):
            numerator = polynomial
            while negative := [(base, k) for monomial in numerator for base, k in monomial if k < 0]:
                base, k = min(negative, key=lambda pair: (-pair[0].depth, pair[0].key, pair[1]))
                numerator, divisors[base] = self.normal.quotient(numerator, ((base, k),)), divisors.get(base, 0) + k
            if cleared := self._vanishes(numerator):
                divisor = mul(*(base**k for base, k in divisors.items()))
                return lambda: chain(
                    self.normal.equality(term), self._sum_of_zeros(to_term(polynomial), [(divisor, cleared)])
                )
        return None

    def representative(self, term: Term) -> Rewrite:
        """A term with the same value: a rational, or the first that was met."""
        itself = term, lambda: reflexive(term)
        if term.op == "number" or term.rank or term.sort > Sort.REAL:
            return itself
        if term not in self.representatives:
            self.representatives[term] = itself
            ball, guesses = _guesses(self._sample(term))
            guesses += [other for around, other in self.distinct if around.overlaps(ball)]
            other, proof = next(((x, proof) for x in guesses if (proof := self.zero(term - x))), (term, None))
            if proof:
                self.representatives[term] = (
                    other,
                    lambda: using(schema("x - y == 0 implies x == y", term, other), as_formula(proof())),
                )
            elif ball.is_finite():
                self.distinct.append((ball, term))
        return self.representatives[term]

    def _sample(self, term: Term) -> Interval:
        """Bounds at one point. They only choose which equalities are worth an attempt."""
        scalars = (part for part in subterms(term) if part.op == "var" and not part.rank) if term.free else ()
        point = {x.name: number(fmpq(x.key % 5 + 2, 1 if x.sort == Sort.INT else 7)) for x in scalars}
        return self.normal.bounds(substitute(term, point))

    def _unified(self, term: Term) -> Rewrite:
        """The same value, written so that the normal form cancels more."""
        is_function = term.op not in ("add", "mul", "exp") and not (term.op == "pow" and term.args[1].sort == Sort.INT)
        args = {arg: self.representative(arg) for arg in term.args if is_function and not arg.free}
        inner = rebuild(term, [args[arg][0] if arg in args else arg for arg in term.args])
        result, last = self._special(inner) or (inner, lambda: reflexive(inner))
        changes = [proof for arg, (other, proof) in args.items() if other is not arg]
        return result, lambda: chain(with_args(term, *(proof() for proof in changes)), last())

    def _special(self, term: Term) -> Rewrite | None:
        if term.op in RULE_ENTRIES and all(arg.op == "number" for arg in term.args):
            if 2 * term.args[1].data <= term.args[0].data:
                mirrored = law(f"mirrored {term.op}", term.args)
                return mirrored.value, lambda: mirrored
        elif (
            term.op == "pow" and term.args[1] is MINUS_ONE and term.args[0].op == "add"
        ):  # 1/(a + b) = (a - b)/(a² - b²)
            first, *rest = term.args[0].args
            conjugate = first - add(*rest)
            if (norm := self.normal.term(product := term.args[0] * conjugate)).op == "number" and norm is not ZERO:
                return conjugate / norm, lambda: reciprocal(term.args[0], conjugate, self.normal.equality(product))
        elif term.op == "rule_correlation" and (definition := small_rule(*term.args)):
            written = unrolled(definition.value, self.normal.written_out)
            return self.unified(written), lambda: chain(
                definition, unrolling(definition.value, self.normal), self.unified.proof(written)
            )
        return None

    def _vanishes(self, polynomial: Polynomial) -> Proof | None:
        groups: dict[tuple[Term, Monomial], list[tuple[fmpq, Polynomial]]] = {}
        exponents = []
        for monomial, coefficient in polynomial.items():
            exponents.append(add(*(k * base.args[0] for base, k in monomial if base.op == "exp")))
            known = tuple(pair for pair in monomial if is_algebraic(pair[0]))
            others = tuple(pair for pair in monomial if pair not in known and pair[0].op != "exp")
            groups.setdefault((self.representative(exponents[-1])[0], others), []).append(
                (coefficient, {known: fmpq(1)})
            )
        zeros = []
        for (exponent, others), parts in groups.items():
            if total := combination(parts):
                if not (found := vanishes(total)):
                    return None
                zeros.append((call("exp", exponent) * to_term({others: fmpq(1)}), found))
        changed = [each for each in dict.fromkeys(exponents) if self.representative(each)[0] is not each]
        return lambda: self._sum_of_zeros(
            to_term(polynomial), zeros, *(congruence(call("exp", x), [self.representative(x)[1]()]) for x in changed)
        )

    def _sum_of_zeros(self, term: Term, zeros: list[tuple[Term, Proof]], *equalities: Theorem) -> Theorem:
        """term ≡ 0, if it is a sum of these cofactors times terms that are 0."""
        products = [times_zero(cofactor, proof()) for cofactor, proof in zeros]
        total = add(*(each.term for each in products))
        return rewritten(self.normal.equal_as_is(term, total, *equalities), *products)


def small_rule(m: Term, d: Term, rho: Term) -> Theorem | None:
    """That rule_correlation(m, d, rho) is a sum over the pairs of nodes, if that is short."""
    if not (m.is_whole and 1 <= m.data <= _MOST_WRITTEN_OUT):
        return None
    theorem, normal = law("correlation of a rule", [m, d, rho]), Normaliser(Enclosures(128, {}))
    conditions = list(theorem.hypotheses)
    return (
        using(theorem, *map(normal.equality, conditions))
        if all(normal.term(each) is TRUE for each in conditions)
        else None
    )


def _guesses(bounds: Interval) -> tuple[arb, list[Term]]:
    """A ball around the bounds, and the rational in it, if its continued fraction ends well before the ball's does."""
    with precision(_BITS):
        rest = ball = bounds.ball()
        (p, q), (last_p, last_q) = (1, 0), (0, 1)
        widest, largest = arb(2) ** -32, arb(2) ** _BITS
        while rest.rad() < widest and abs(rest) < largest:
            whole = rest.upper().floor().unique_fmpz()
            if rest.contains(whole):
                return ball, [number(fmpq(whole * p + last_p, whole * q + last_q))]
            (p, q), (last_p, last_q), rest = (whole * p + last_p, whole * q + last_q), (p, q), 1 / (rest - whole)
    return ball, []
