"""Multiplying out. A term becomes a polynomial that has the same value wherever the given signs hold.

An atom is any term but a sum, a product, a power with a number as its exponent, or an exponential. Its args are left
as they are. Exponents add up, so an atom gets a negative one only if it is known not to be 0, and a fractional one only
if it is known not to be negative. exp(a + b) is exp(a)·exp(b).
"""

from collections.abc import Callable, Iterable
from functools import reduce

from .. import limits
from ..numeric.numbers import SHORT_BITS, fmpq, size
from ..terms.binders import rewrite
from ..terms.graph import MINUS_ONE, ZERO, Sort, Term, call, in_order, number, power
from .polynomials import Exponent, Monomial, Polynomial, as_exponent, atom, combination, constant, to_term

_MOST_BITS = 1 << 16  # a longer power of a number stays an atom


class Ring:
    def __init__(self, signs: Iterable[Term] = ()) -> None:
        """Each of the `signs` compares a term with 0."""
        self._nonzero, self._nonnegative, self._done = set[Term](), set[Term](), dict[Term, Polynomial]()
        for sign in signs:
            if sign.op in ("<", "!=") and ZERO in sign.args:
                self._nonzero.add(sign.args[sign.args[0] is ZERO])
            if sign.op in ("<", "<=") and sign.args[0] is ZERO:
                self._nonnegative.add(sign.args[1])

    def is_nonzero(self, base: Term) -> bool:
        return base in self._nonzero or base.op == "exp" or (base.op == "number" and base.data != 0)

    def is_nonnegative(self, base: Term) -> bool:
        return base in self._nonnegative or base.op == "exp" or (base.op == "number" and base.data >= 0)

    def is_zero(self, term: Term) -> bool:
        return not self.numerator(self.polynomial(term))

    def polynomial(self, term: Term) -> Polynomial:
        if term not in self._done:
            op, args = term.op, term.args
            if op == "add":
                result = combination([(1, self.polynomial(arg)) for arg in args])
            elif op == "mul":
                result = self.product([self.polynomial(arg) for arg in args])
            elif op == "pow" and args[1].op == "number":
                result = self.power(self.polynomial(args[0]), args[1].data, args[0])
            elif op == "exp":
                result = self.product([exponential(*pair) for pair in self.polynomial(args[0]).items()])
            else:
                result = atom(term)
            self._done[term] = result
        return self._done[term]

    def product(self, factors: Iterable[Polynomial]) -> Polynomial:
        return reduce(self.times, factors, constant(1))

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        if len(left) == 1 and () in left:
            return right if left[()] == 1 else combination([(left[()], right)])
        limits.spend(3 * (len(left) * len(right) + atoms_in_product(left, right)))
        return combination((a * b, self.monomial(m + n)) for m, a in left.items() for n, b in right.items())

    def monomial(self, powers: Iterable[tuple[Term, Exponent]]) -> Polynomial:
        """A product of powers of atoms. Where roots of a number or a sum meet, the whole powers are multiplied out."""
        exponents: dict[Term, Exponent] = {}
        roots = []
        for base, exponent in powers:
            exponents[base] = exponents[base] + exponent if base in exponents else exponent
            if base.op in ("number", "add", "mul", "pow") and (isinstance(exponent, fmpq) or exponent < 0):
                roots.append(base)
        released = []
        for base in dict.fromkeys(roots):
            whole = int(fmpq(exponents[base]).floor())
            is_compound = whole > 0 and base.op != "number" and self.polynomial(base) != atom(base)
            if is_compound or (base.op == "number" and whole != 0):
                exponents[base] -= whole
                released.append(self.power(self.polynomial(base), fmpq(whole), base))
        kept = [(base, as_exponent(k)) for base in in_order(exponents) if (k := exponents[base])]
        return reduce(self.times, released, {tuple(kept): fmpq(1)})

    def power(self, base: Polynomial, k: fmpq, written: Term) -> Polynomial:
        """base^k, where the term `written` equals the base."""
        if not any(base):
            return self.number_power(base.get((), fmpq(0)), k)
        if (distributed := self.distributed(base, k)) is not None:
            return distributed
        if k.q == 1 and k >= 0:
            limits.spend(int(k.p))
            return self.product([base] * int(k.p))
        if k.q == 1 or self.is_nonnegative(written):
            return self.atom_power(written, 1, k, self.is_nonzero(written))
        return atom(written**k)

    def distributed(self, base: Polynomial, k: fmpq) -> Polynomial | None:
        """base^k factor by factor, if the base is a monomial that allows it. A root of a negative number is 0."""
        if len(base) == 1:
            ((monomial, coefficient),) = base.items()
            if k.q == 1 or all(self.is_nonnegative(each) for each, _ in monomial):
                powers = (self.atom_power(each, j, k, j > 0 > k and self.is_nonzero(each)) for each, j in monomial)
                return self.product([self.number_power(coefficient, k), *powers])
        return None

    def atom_power(self, base: Term, j: Exponent, k: fmpq, is_nonzero: bool) -> Polynomial:
        """(base^j)^k, where k is whole or the base is not negative. 1/base is an atom of its own if base may be 0."""
        if j > 0 > k and not is_nonzero:
            if base.op == "pow" and base.args[1] is MINUS_ONE:  # 1/(1/x) is x, at 0 too
                return self.power(self.polynomial(base.args[0]), -j * k, base.args[0])
            if (j * k).q == 1 and len(inner := self.polynomial(base)) == 1 and inner != atom(base):
                return self.power(inner, j * k, base)
            return atom(power(base, MINUS_ONE), as_exponent(-j * k))
        return self.monomial([(base, j * k if base.op in ("number", "add", "mul", "pow") else as_exponent(j * k))])

    def number_power(self, base: fmpq, k: fmpq) -> Polynomial:
        folded = power(number(base), number(k))
        if folded.op == "number" or size(base) * abs(k) > _MOST_BITS:
            return atom(folded)
        if k.q == 1:
            return constant(base ** int(k.p))
        return self.monomial((prime, times * k) for prime, times in prime_powers(base))

    def quotient(self, polynomial: Polynomial, divisor: Monomial) -> Polynomial:
        """For a divisor whose atoms are not 0."""
        limits.spend(6 * sum(map(len, polynomial)))
        inverse = [(base, -fmpq(k)) for base, k in divisor]  # not ints, so that whole powers of sums multiply out
        return combination((c, self.monomial([*monomial, *inverse])) for monomial, c in polynomial.items())

    def numerator(self, polynomial: Polynomial, clears: Callable[[Term], bool] = lambda _: True) -> Polynomial:
        """The polynomial times its denominators, none of which is 0."""
        while negative := [(base, k) for monomial in polynomial for base, k in monomial if k < 0 and clears(base)]:
            base, exponent = min(negative, key=lambda pair: (-pair[0].depth, pair[0].key, pair[1]))
            polynomial = self.quotient(polynomial, ((base, exponent),))
        return polynomial


def exponential(monomial: Monomial, coefficient: fmpq) -> Polynomial:
    """exp(coefficient·monomial), as a power of the atom exp(monomial)."""
    return atom(call("exp", to_term({monomial: fmpq(1)})), as_exponent(coefficient))


def atoms_in_product(left: Polynomial, right: Polynomial) -> int:
    return len(right) * sum(map(len, left)) + len(left) * sum(map(len, right))


def prime_powers(value: fmpq) -> list[tuple[Term, int]]:
    """A positive rational as a product of powers of integers, which are prime where that is quick to find."""
    parts = ((value.p, 1), (value.q, -1))
    if size(value) > SHORT_BITS:
        return [(number(part), sign) for part, sign in parts if part != 1]
    return [(number(prime), sign * times) for part, sign in parts for prime, times in part.factor_smooth(16)]


def multiplied_out(term: Term) -> Term:
    """An equal term, in which every sum and product is multiplied out, from the leaves up."""
    ring = Ring()
    return rewrite(term, lambda part: part if part.rank or part.sort > Sort.REAL else to_term(ring.polynomial(part)))
