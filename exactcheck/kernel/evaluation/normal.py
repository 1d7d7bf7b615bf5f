"""Canonical forms: arithmetic as polynomials over atoms, by identities that hold wherever the given bounds do.

An atom has a negative exponent only where it is not 0, and a fractional one only where it is not negative.
Exponentials split into atoms exp(monomial), and logarithms of products into sums.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from math import comb

from .. import limits
from ..errors import LimitExceeded, OutOfWork
from ..numeric.intervals import Interval, truth_of_sign
from ..numeric.numbers import SHORT_BITS, fmpq, size
from ..terms.binders import make, rebuild
from ..terms.formulas import compare
from ..terms.graph import (
    BINDERS,
    COMPARISONS,
    FALSE,
    MINUS_ONE,
    TRUE,
    ZERO,
    Sort,
    Term,
    call,
    flattened,
    floor,
    in_order,
    mul,
    number,
    power,
)
from ..terms.members import NotListable, expand
from ..terms.polynomials import (
    Exponent,
    Monomial,
    Polynomial,
    as_exponent,
    atom,
    combination,
    common_factor,
    constant,
    leading,
    to_term,
)
from .identities import IDENTITIES

_MOST_TERMS = 20_000  # a product or a power with more stays an atom
_MOST_BITS = 1 << 16  # and so does a power of a number that is longer
_DEEPEST = 12  # a deeper factor may share its own factors many times over, and is not taken apart


def _atoms_in_product(left: Polynomial, right: Polynomial) -> int:
    return len(right) * sum(map(len, left)) + len(left) * sum(map(len, right))


def _is_too_long(left: Polynomial, right: Polynomial) -> bool:
    if min(len(left), len(right)) <= 1:
        return False
    return max(len(left) * len(right), _atoms_in_product(left, right) // 3) > _MOST_TERMS


def _prime_powers(value: fmpq) -> list[tuple[Term, int]]:
    """A positive rational as a product of powers of integers, which are prime where that is quick to find."""
    parts = ((value.p, 1), (value.q, -1))
    if size(value) > SHORT_BITS:
        return [(number(part), sign) for part, sign in parts if part != 1]
    return [(number(prime), sign * times) for part, sign in parts for prime, times in part.factor_smooth(16)]


class Normaliser:
    def __init__(self, bounds: Callable[[Term], Interval]) -> None:
        self.bounds = bounds
        self.polynomial = lru_cache(maxsize=1 << 16)(self._polynomial)
        self.term = lru_cache(maxsize=1 << 16)(self._term)

    def _term(self, term: Term) -> Term:
        """The canonical form of a term of any sort."""
        if not term.args or term.op == "var":
            return term
        if term.sort <= Sort.REAL and term.rank == 0:
            return to_term(self.polynomial(term))
        if term.op in COMPARISONS:
            return self._comparison(term)
        if term.op in ("and", "or"):
            joined = make(term.op, [self.term(arg) for arg in term.args])
            return make(term.op, in_order(flattened(term.op, joined)))
        written = self.written_out(term)
        return self._with_canonical_args(term) if written is term else self.term(written)

    def _with_canonical_args(self, term: Term) -> Term:
        return rebuild(term, [self.term(arg) for arg in term.args])

    def written_out(self, term: Term) -> Term:
        """A binder over a domain of known size, expanded one level; any other term as it is."""
        try:
            return expand(term, self.term(term.args[1])) if term.op in BINDERS else term
        except OutOfWork:  # says nothing of this term, and so must not be remembered with it
            raise
        except (NotListable, LimitExceeded):
            return term

    def _comparison(self, formula: Term) -> Term:
        """The difference of the sides, with leading coefficient 1, against 0."""
        from .ties import is_hidden_zero

        left, right = formula.args
        for bounds in (self.bounds, self.sharp_bounds):
            if (truth := truth_of_sign(formula.op, bounds(left - right))) is not None:
                return TRUE if truth else FALSE
        difference = self.polynomial(left - right)
        if formula.op in ("==", "!=") and is_hidden_zero(to_term(difference)):
            return TRUE if formula.op == "==" else FALSE
        lead = leading(difference)
        scaled = to_term(combination([(1 / lead, difference)]))
        return compare(formula.op, *((scaled, ZERO) if lead > 0 or formula.op in ("==", "!=") else (ZERO, scaled)))

    def _polynomial(self, term: Term) -> Polynomial:
        op, args = term.op, term.args
        match op:
            case "number" | "var" | "pi":
                return atom(term)
            case "add":
                return combination([(1, self.polynomial(arg)) for arg in args])
            case "mul":
                return self._cancelled(self._factors(term))
            case "pow":
                return self._power_term(args[0], self.term(args[1]))
            case "exp":
                return self._exp(self.polynomial(args[0]))
            case "log":
                return self._log(args[0])
            case "log2":
                return self.polynomial(call("log", args[0]) / call("log", number(2)))
            case "mod":
                return self.polynomial(args[0] - args[1] * floor(args[0] / args[1]))
        simpler = self._simplified(term)
        if simpler is term:
            simpler = self._with_canonical_args(term)
            simpler = self._simplified(simpler) if simpler is not term else term
        return atom(term) if simpler is term else self.polynomial(simpler)

    def _simplified(self, term: Term) -> Term:
        """The term without its outermost function, where the bounds or the sizes allow that."""
        return (IDENTITIES[term.op](self, *term.args) or term) if term.op in IDENTITIES else self.written_out(term)

    def sharp_bounds(self, term: Term) -> Interval:
        return self.bounds(term) & self.bounds(self.term(term))

    def is_zero(self, term: Term) -> bool:
        return not self.numerator(self.polynomial(term), lambda base: base.op == "add")

    def factored(self, polynomial: Polynomial) -> tuple[Monomial, Polynomial]:
        """A sum as a monomial, which is not 0, times the rest. Regions choose one; here it is 1."""
        return (), polynomial

    def _positive_factor(self, polynomial: Polynomial) -> tuple[Polynomial, Polynomial] | None:
        """A sum as a positive monomial times the rest: a sum that divides it, its common factor, or its dominant."""
        below = [(x, k) for each in polynomial for x, k in each if k < 0 and x.op == "add" and len(polynomial) > 1]
        if below and self.bounds((lowest := min(below, key=lambda pair: (pair[0].key, pair[1])))[0]).positive:
            return atom(*lowest), self.quotient(polynomial, (lowest,))
        monomial, rest = common_factor(polynomial, lambda base: self.bounds(base).positive)
        monomial, rest = (monomial, rest) if monomial else self.factored(polynomial)
        return ({monomial: fmpq(1)}, rest) if monomial and all(self.bounds(x).positive for x, _ in monomial) else None

    # Products and powers

    def quotient(self, polynomial: Polynomial, divisor: Monomial) -> Polynomial:
        """For a divisor whose atoms are not 0."""
        limits.spend(6 * sum(map(len, polynomial)))
        inverse = [(base, -fmpq(k)) for base, k in divisor]  # not ints, so that whole powers of sums multiply out
        return combination((c, self._monomial([*monomial, *inverse])) for monomial, c in polynomial.items())

    def product(self, factors: Iterable[Polynomial]) -> Polynomial:
        """One that is too long to multiply out is an atom, with its factors as they are."""
        total, factors = constant(1), list(factors)
        for factor in factors:
            if _is_too_long(total, factor):
                return atom(mul(*in_order(map(to_term, factors))))
            total = self._times(total, factor)
        return total

    def _factors(self, term: Term, k: int = 1) -> list[tuple[Term, int]]:
        """term^k as a product of whole powers, however its own products and whole powers are nested."""
        term = self.written_out(term) if term.op == "prod" else term
        if term.op == "mul":
            limits.spend(len(term.args))
            return [pair for x in term.args for pair in (self._factors(x, k) if x.depth <= _DEEPEST else [(x, k)])]
        if term.op == "pow" and term.args[1].is_whole:
            return self._factors(term.args[0], k * int(term.args[1].data.p))
        return [(term, k)]

    def _cancelled(self, powers: list[tuple[Term, int]]) -> Polynomial:
        """A product of powers, in which a sum cancels against its own reciprocal before it is multiplied out."""
        sums = [(base, k) for base, k in powers if k > 0 and len(self.polynomial(base)) > 1]
        factors = [self._whole_power(*pair) for pair in powers if pair not in sums]
        monomials = [each for factor in (*factors, *(self.polynomial(base) for base, _ in sums)) for each in factor]
        below = {x for each in monomials for x, k in each if k < 0 and x.op == "add"}
        inverses: list[tuple[Monomial, fmpq]] = []
        for base, k in sums:
            inverse = self._whole_power(base, -k) if below else {}
            atoms = [x for each in inverse for x, _ in each]
            if len(inverse) == 1 and not below.isdisjoint(atoms) and all(self.bounds(x).nonzero for x in atoms):
                inverses += inverse.items()
            else:
                factors.append(self._whole_power(base, k))
        divisor = tuple(pair for monomial, _ in inverses for pair in monomial)
        total = self.product([*factors, *(constant(1 / c) for _, c in inverses)])
        return self.quotient(total, divisor) if divisor else total

    def _whole_power(self, base: Term, k: int) -> Polynomial:
        return self.polynomial(base) if k == 1 else self._power(self.polynomial(base), fmpq(k), base)

    def _times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        if _is_too_long(left, right):
            return atom(mul(to_term(left), to_term(right)))
        if len(left) == 1 and () in left:
            return combination([(left[()], right)])
        limits.spend(3 * (len(left) * len(right) + _atoms_in_product(left, right)))
        return combination((a * b, self._monomial(m + n)) for m, a in left.items() for n, b in right.items())

    def _monomial(self, powers: Iterable[tuple[Term, Exponent]]) -> Polynomial:
        """A product of powers of atoms. Where roots of a number or a sum meet, the whole powers are multiplied out."""
        exponents: dict[Term, Exponent] = {}
        roots = []
        for base, exponent in powers:
            exponents[base] = exponents.get(base, 0) + exponent
            if isinstance(exponent, fmpq) or exponent < 0:
                roots.append(base)
        released = []
        for base in dict.fromkeys(roots):
            whole = int(fmpq(exponents[base]).floor())
            is_compound = whole > 0 and base.op in ("add", "mul", "pow") and self.polynomial(base) != atom(base)
            if is_compound or (base.op == "number" and whole != 0):
                exponents[base] -= whole
                released.append(self._power(self.polynomial(base), fmpq(whole)))
        kept = sorted(((base, as_exponent(k)) for base, k in exponents.items() if k != 0), key=lambda pair: pair[0].key)
        return reduce(self._times, released, {tuple(kept): fmpq(1)})

    def _power_term(self, base: Term, exponent: Term) -> Polynomial:
        if exponent.is_whole:
            return self._cancelled(self._factors(base, int(exponent.data.p)))
        if base.op == "mul" and all(self.bounds(factor).positive for factor in base.args):
            return self.product(self._power_term(factor, exponent) for factor in base.args)
        if exponent.op == "number":
            return self._power(self.polynomial(base), exponent.data, base)
        if not self.polynomial(base) and self.bounds(exponent).nonzero:
            return {}
        if self.sharp_bounds(base).positive:
            return self._exp(self._times(self.polynomial(exponent), self._log(base)))
        parts = [(to_term({each: fmpq(1)}), c) for each, c in self.polynomial(exponent).items()]
        if all(part.sort == Sort.INT and c.q == 1 for part, c in parts) and self.sharp_bounds(base).negative:
            signs = [atom(power(MINUS_ONE, part)) for part, c in parts if c.p % 2]
            return self.product([*signs, self._power_term(-base, exponent)])
        return atom(power(self.term(base), exponent))

    def _power(self, base: Polynomial, k: fmpq, written: Term | None = None) -> Polynomial:
        """base^k. `written` is the base as it was written, which may have sharper bounds."""
        if not any(base):
            return self._number_power(base.get((), fmpq(0)), k)
        if k.q == 1 and k >= 0 and len(base) > 1:
            if k > 1000 or comb(len(base) + int(k.p) - 1, int(k.p)) > _MOST_TERMS:
                return atom(to_term(base) ** k)
            return self.product([base] * int(k.p))
        if len(base) == 1:
            ((monomial, coefficient),) = base.items()
            if k.q == 1 or all(self.bounds(each).nonnegative for each, _ in monomial):  # a root of a negative is 0
                powers = (self._atom_power(each, j, k, self.bounds(each)) for each, j in monomial)
                return self.product([self._number_power(coefficient, k), *powers])
        if factors := self._positive_factor(base):
            return self.product(self._power(factor, k) for factor in factors)
        sign = self.bounds(to_term(base))
        flips = k.q == 1 and (sign.negative or (leading(base) < 0 and not sign.positive))
        content = -abs(leading(base)) if flips else abs(leading(base))
        rest = to_term(combination([(1 / content, base)]))
        bounds = self.bounds(rest) & self.bounds(rest if written is None else written / content)
        if k.q != 1 and not bounds.nonnegative:
            return self._times(self._number_power(content, k), atom(rest**k if k > 0 else 1 / rest**-k))
        return self._times(self._number_power(content, k), self._atom_power(rest, 1, k, bounds))

    def _atom_power(self, base: Term, j: Exponent, k: fmpq, bounds: Interval) -> Polynomial:
        """(base^j)^k, where k is whole or the base is not negative. 1/base is an atom of its own if base may be 0."""
        if j > 0 > k and not bounds.nonzero:
            return atom(power(base, MINUS_ONE), as_exponent(-j * k))
        return self._monomial([(base, j * k)] if base.op in ("number", "add", "mul") else [(base, as_exponent(j * k))])

    def _number_power(self, base: fmpq, k: fmpq) -> Polynomial:
        folded = power(number(base), number(k))
        if folded.op == "number" or size(base) * abs(k) > _MOST_BITS:
            return atom(folded)
        if k.q == 1:
            return constant(base ** int(k.p))
        return self._monomial((prime, times * k) for prime, times in _prime_powers(base))

    def numerator(self, polynomial: Polynomial, clears: Callable[[Term], bool] = lambda _: True) -> Polynomial:
        """The polynomial times its denominators, none of which is 0."""
        while negative := [(base, k) for monomial in polynomial for base, k in monomial if k < 0 and clears(base)]:
            base, exponent = min(negative, key=lambda pair: (-pair[0].depth, pair[0].key, pair[1]))
            polynomial = self.quotient(polynomial, ((base, exponent),))
        return polynomial

    # Exponentials and logarithms

    def _exp(self, exponent: Polynomial) -> Polynomial:
        factors = []
        for monomial, coefficient in exponent.items():
            part = to_term({monomial: fmpq(1)})
            if part.op == "log" and self.bounds(part.args[0]).positive:
                factors.append(self._power(self.polynomial(part.args[0]), coefficient))
            else:
                factors.append(atom(call("exp", part), as_exponent(coefficient)))
        return self.product(factors)

    def _log(self, argument: Term) -> Polynomial:
        if (powers := self._factors(argument)) != [(argument, 1)] and all(self.bounds(x).positive for x, _ in powers):
            return combination((k, self.polynomial(call("log", x))) for x, k in powers)
        if argument.op == "pow" and self.bounds(argument.args[0]).positive:
            return self._times(self.polynomial(argument.args[1]), self._log(argument.args[0]))
        polynomial = self.polynomial(argument)
        if not polynomial or not self.sharp_bounds(argument).positive:
            return atom(call("log", to_term(polynomial)))
        if factors := self._positive_factor(polynomial):
            return combination((1, self._log(to_term(factor))) for factor in factors)
        settles = () in polynomial and all(any(k < 0 for _, k in each) for each in polynomial if each)
        content = abs(polynomial[()] if settles else leading(polynomial))  # so that log(1 + 2/n) stays near 0
        monomial, *others = polynomial
        if others or not all(self.bounds(base).positive for base, _ in monomial):
            monomial = ((to_term(combination([(1 / content, polynomial)])), 1),)
        return combination(
            (k, self.polynomial(base.args[0]) if base.op == "exp" else atom(call("log", base)))
            for base, k in [*_prime_powers(content), *monomial]
        )
