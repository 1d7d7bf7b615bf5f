"""The normal forms of products and of powers with a number as their exponent."""

from math import comb

from ...kernel import (
    ONE,
    Exponent,
    Monomial,
    Polynomial,
    Term,
    Theorem,
    as_exponent,
    atom,
    combination,
    constant,
    fmpq,
    law,
    limits,
    mul,
    number,
    subterms,
    symmetric,
    to_term,
)
from ..logic.conversions import identity_in
from ..logic.enclosures import Enclosures
from ..logic.rules import Once, Proof, chain, reflexive, rewritten, using, with_args
from .factors import common_factor, leading
from .signed import MOST_TERMS, SignedRing, View, is_natural_power

Form = tuple[Polynomial, Proof | None]  # with the proof that some term equals it, unless multiplying out shows that
Powers = list[tuple[Term, int]]

_DEEPEST = 12  # a deeper factor may share its own factors many times over, and is not taken apart


class Products(SignedRing):
    def __init__(self, bounds: Enclosures) -> None:
        super().__init__(bounds)
        self.cancelling: set[Term] = set()  # products in which a sum meets its own reciprocal
        self._powers: dict[tuple[Term, Exponent, bool], tuple[Polynomial, Proof]] = {}

    def equality(self, term: Term) -> Theorem:
        """That a term equals its normal form."""
        raise NotImplementedError

    def written_out(self, term: Term) -> Term:
        """A binder over a domain of known size, expanded one level; any other term as it is."""
        raise NotImplementedError

    def writing_out(self, term: Term) -> Theorem:
        raise NotImplementedError

    def factored(self, polynomial: Polynomial) -> tuple[Monomial, Polynomial]:
        """A sum as a monomial, which is not 0, times the rest. Regions choose one; here it is 1."""
        return (), polynomial

    def positive_factor(self, polynomial: Polynomial) -> tuple[Polynomial, Polynomial] | None:
        """A sum as a positive monomial times the rest: a sum that divides it, its common factor, or its dominant."""
        below = [(x, k) for each in polynomial for x, k in each if k < 0 and x.op == "add" and len(polynomial) > 1]
        if below and self.bounds((lowest := min(below, key=lambda pair: (pair[0].key, pair[1])))[0]).positive:
            return atom(*lowest), self.quotient(polynomial, (lowest,))
        monomial, rest = common_factor(polynomial, lambda base: self.bounds(base).positive)
        monomial, rest = (monomial, rest) if monomial else self.factored(polynomial)
        return ({monomial: fmpq(1)}, rest) if monomial and all(self.bounds(x).positive for x, _ in monomial) else None

    # Products

    def factors(self, term: Term, k: int = 1) -> Powers:
        """term^k as a product of whole powers, however its own products and whole powers are nested."""
        term = self.written_out(term) if term.op == "prod" else term
        if term.op == "mul":
            limits.spend(len(term.args))
            return [pair for x in term.args for pair in (self.factors(x, k) if x.depth <= _DEEPEST else [(x, k)])]
        if term.op == "pow" and term.args[1].is_whole:
            return self.factors(term.args[0], k * int(term.args[1].data.p))
        return [(term, k)]

    def factoring(self, term: Term, powers: Powers) -> Theorem:
        """That a term is the product of its `factors`."""
        bases, theorem = dict.fromkeys(base for base, _ in powers), reflexive(term)

        def is_opened(part: Term) -> bool:
            return part not in bases and part.op in ("mul", "pow")

        while closed := [x for x in subterms(theorem.value, is_opened) if x.op == "prod" and x not in bases]:
            theorem = rewritten(theorem, *map(self.writing_out, closed), *map(reflexive, bases))
        return chain(theorem, identity_in(list(bases), theorem.value, mul(*(base**k for base, k in powers))))

    def cancelled(self, term: Term, powers: Powers) -> Form:
        """A product of powers, in which a sum cancels against its own reciprocal before it is multiplied out."""
        long = len(self.long_atoms)
        sums = [(base, k) for base, k in powers if k > 0 and len(self.polynomial(base)) > 1]
        forms = {pair: self.raised(pair[0], fmpq(pair[1])) for pair in powers if pair not in sums}
        factors = [forms[pair][0] for pair in powers if pair not in sums]
        monomials = [each for factor in (*factors, *(self.polynomial(base) for base, _ in sums)) for each in factor]
        below = {x for each in monomials for x, k in each if k < 0 and x.op == "add"}
        inverses: list[tuple[Monomial, fmpq]] = []
        for base, k in sums:
            inverse = self.raised(base, fmpq(-k))[0] if below else {}
            atoms = [x for each in inverse for x, _ in each]
            if len(inverse) == 1 and not below.isdisjoint(atoms) and all(self.bounds(x).nonzero for x in atoms):
                inverses += inverse.items()
            else:
                forms[base, k] = self.raised(base, fmpq(k))
                factors.append(forms[base, k][0])
        divisor = tuple(pair for monomial, _ in inverses for pair in monomial)
        total = self.product([*factors, *(constant(1 / c) for _, c in inverses)])
        total = self.quotient(total, divisor) if divisor else total
        is_plain = (term.op == "mul" or is_natural_power(term)) and all(k > 0 or x**k in term.args for x, k in powers)
        if is_plain and not inverses and long == len(self.long_atoms):
            return total, None
        if inverses:
            self.cancelling.add(term)

        def proof() -> Theorem:
            parts = [forms[pair][1]() if pair in forms else self.equality(pair[0]) for pair in dict.fromkeys(powers)]
            written = {base**k for base, k in powers}
            is_flat = all(x in written or x.op == "mul" for x in subterms(term, lambda x: x not in written))
            flat = reflexive(term) if is_flat else self.factoring(term, powers)
            return chain(flat, self.equal_as_is(flat.value, to_term(total), *parts))

        return total, proof

    # Powers

    def raised(self, base: Term, k: fmpq, as_written: bool = True) -> tuple[Polynomial, Proof]:
        """The form of base^k. The base `as_written` may have sharper bounds than its form."""
        polynomial = self.polynomial(base)
        if k == 1 and as_written:
            return polynomial, lambda: self.equality(base)
        if known := self._powers.get(key := (base, as_exponent(k), as_written)):
            return known
        long = len(self.long_atoms)
        result, proof = self._power(polynomial, k, base if as_written else None)

        def whole() -> Theorem:
            term = base**k
            inner = self.equality(base) if term is base else rewritten(reflexive(term), self.equality(base))
            return chain(inner, proof() if proof else self.equal_as_is(inner.value, to_term(result)))

        found = result, Once(whole)
        if long == len(self.long_atoms):  # whoever asks must see that a long atom is made
            self._powers[key] = found
        return found

    def power(self, base: Polynomial, k: fmpq, written: Term) -> Polynomial:
        return self._power(base, k)[0]

    def _power(self, base: Polynomial, k: fmpq, written: Term | None = None) -> Form:
        if not any(base):
            return self.number_power(base.get((), fmpq(0)), k), None
        if k.q == 1 and k >= 0 and len(base) > 1:
            if k > 1000 or comb(len(base) + int(k.p) - 1, int(k.p)) > MOST_TERMS:
                return self.long_atom(to_term(base) ** k), None
            return self.product([base] * int(k.p)), None
        if (distributed := self.distributed(base, k)) is not None:
            return distributed, None
        if factors := self.positive_factor(base):
            forms = [self._power(factor, k) for factor in factors]
            total = self.product(result for result, _ in forms)
            return total, lambda: self.by_factors(to_term(base), [*map(to_term, factors)], number(k), total, forms)
        return self._primitive_power(base, k, written)

    def _primitive_power(self, base: Polynomial, k: fmpq, written: Term | None) -> Form:
        """The power of a sum's content, times that of the rest, which is an atom."""
        sign = self.bounds(to_term(base))
        flips = k.q == 1 and (sign.negative or (leading(base) < 0 and not sign.positive))
        content = -abs(leading(base)) if flips else abs(leading(base))
        rest = to_term(combination([(1 / content, base)]))
        bounds = self.bounds(rest)
        if written is not None and (other := self.bounds(scaled := written / content)) and not bounds.nonzero:
            view = View(other, lambda: symmetric(self._scaled(written, content, rest)), self.bounds.prove)
            self.other_views.setdefault(rest, []).append(view)
            bounds &= self.bounds(scaled)
        if k.q != 1 and not bounds.nonnegative:
            form: Form = (
                (atom(rest**k), None) if k > 0 else (atom(1 / rest**-k), lambda: law("reciprocal", [rest, number(-k)]))
            )
        else:
            form = self.atom_power(rest, 1, k, bounds.nonzero), None
        total = self.times(self.number_power(content, k), form[0])
        return total, lambda: self.by_factors(to_term(base), [number(content), rest], number(k), total, [form])

    def _scaled(self, written: Term, content: fmpq, rest: Term) -> Theorem:
        """written/content ≡ rest. The quotient may have merged with a product, so it is taken apart again."""
        quotient = written / content
        if written.op == "mul" and quotient is not written:
            return chain(self.equality(quotient), self.equal_as_is(self.equality(quotient).value, rest))
        return self.equal_as_is(quotient, rest, self.equality(written))

    def by_factors(self, base: Term, factors: list[Term], k: Term, total: Polynomial, forms: list[Form]) -> Theorem:
        """base^k ≡ total, if the base is the product of these factors, all but the last positive unless k is whole."""
        factors = [factor for factor in factors if factor is not ONE]
        split = self._split(base, factors, k)
        return chain(split, self.equal_as_is(split.value, to_term(total), *(proof() for _, proof in forms if proof)))

    def _split(self, base: Term, factors: list[Term], k: Term) -> Theorem:
        if len(factors) < 2:
            return reflexive(base**k)
        first, rest = factors[0], mul(*factors[1:])
        step = law("power of a product", [first, k, rest])
        step = using(step, *map(self.bounds.prove, step.hypotheses))
        is_written = base.op == "mul" and list(base.args) == factors
        same = identity_in(factors, base, first * rest) if is_written else self.equal_as_is(base, first * rest)
        whole = chain(with_args(base**k, same), step)
        return rewritten(whole, self._split(rest, factors[1:], k), reflexive(first**k))
