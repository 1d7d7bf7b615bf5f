"""The normal forms of exponentials, logarithms, and powers whose exponent is a term."""

from collections.abc import Sequence

from ...kernel import (
    MINUS_ONE,
    ZERO,
    Exponent,
    Polynomial,
    Sort,
    Term,
    Theorem,
    add,
    atom,
    call,
    combination,
    compare,
    congruence,
    exponential,
    fmpq,
    mul,
    number,
    power,
    prime_powers,
    symmetric,
    to_term,
)
from ..analysis.function_laws import law
from ..logic.conversions import identity_in, ring_identity
from ..logic.linear import contradiction
from ..logic.rules import Proof, by_contradiction, chain, reflexive, rewritten, using, with_args
from .factors import leading
from .products import Products

Proved = tuple[Polynomial, Proof]


class Exponentials(Products):
    def term(self, term: Term) -> Term:
        """The normal form of a term of any sort."""
        raise NotImplementedError

    def equal(self, left: Term, right: Term) -> Theorem:
        """left ≡ right, if they have one normal form, or are numbers whose difference `is_zero`."""
        raise NotImplementedError

    def power_term(self, base: Term, exponent: Term) -> Proved:
        """For an exponent in normal form."""
        term = base**exponent
        if exponent.is_whole:
            total, proof = self.cancelled(term, self.factors(base, int(exponent.data.p)))
            return total, proof or (lambda: self.equality(term))
        if base.op == "mul" and all(self.bounds(factor).positive for factor in base.args):
            forms = [self.power_term(factor, exponent) for factor in base.args]
            total = self.product(result for result, _ in forms)
            return total, lambda: self.by_factors(base, list(base.args), exponent, total, [*forms])
        if exponent.op == "number":
            return self.raised(base, exponent.data)
        if not self.polynomial(base) and self.bounds(exponent).nonzero:
            zero = law("power of zero", [ZERO, exponent])
            return {}, lambda: chain(
                with_args(term, self.equality(base)), using(zero, *map(self.bounds.prove, zero.hypotheses))
            )
        if self.sharp_bounds(base).positive:
            return self._by_logarithm(base, exponent)
        parts = [(to_term({each: fmpq(1)}), c) for each, c in self.polynomial(exponent).items()]
        if all(part.sort == Sort.INT and c.q == 1 for part, c in parts) and self.sharp_bounds(base).negative:
            return self._alternating(base, exponent, parts)
        return atom(power(self.term(base), exponent)), lambda: self._as_atom(with_args(term, self.equality(base)))

    def _as_atom(self, theorem: Theorem) -> Theorem:
        return chain(theorem, ring_identity(theorem.value, to_term(atom(theorem.value))))

    def _by_logarithm(self, base: Term, exponent: Term) -> Proved:
        logarithm, of_log = self.log(base)
        product = self.times(self.polynomial(exponent), logarithm)
        total, of_exp = self.exp(product)

        def proof() -> Theorem:
            step = using(law("power by exp", [base, exponent]), self.sharply(base, ">"))
            if step.value.op != "exp":  # the base is 1
                return step
            whole = exponent * call("log", base)
            inner = self.equal_as_is(
                whole,
                to_term(product),
                of_log(),
                *map(self.equality, [exponent, *exponent.args * (exponent.op == "mul")]),
            )
            return chain(step, with_args(step.value, inner), of_exp())

        return total, proof

    def _alternating(self, base: Term, exponent: Term, parts: list[tuple[Term, fmpq]]) -> Proved:
        """(-b)^n is (-1)^n·b^n, and in the sign only the odd monomials of n count."""
        odd = [part for part, c in parts if c.p % 2]
        size = self.power_term(-base, exponent)
        total = self.product([*(atom(power(MINUS_ONE, part)) for part in odd), size[0]])

        def sign() -> Theorem:
            half = add(*((c / 2).floor() * part for part, c in parts))
            theorem, whole = law("even power", [ZERO, half]), 2 * half
            for part in odd:
                theorem = rewritten(law("sign of a sum", [whole, part]), theorem, reflexive(MINUS_ONE**part))
                whole += part
            return chain(with_args(MINUS_ONE**exponent, ring_identity(exponent, whole)), theorem)

        return total, lambda: self.by_factors(base, [MINUS_ONE, -base], exponent, total, [size, ({}, sign)])

    def exp(self, exponent: Polynomial) -> Proved:
        """exp(c·log(x)) is x^c for a positive x."""
        factors, powers = [], []
        for monomial, coefficient in exponent.items():
            part = to_term({monomial: fmpq(1)})
            if part.op == "log" and self.bounds(part.args[0]).positive:
                result, proof = self.raised(part.args[0], coefficient, as_written=False)
                powers.append((part.args[0], coefficient, proof))
            else:
                result = exponential(monomial, coefficient)
            factors.append(result)
        total = self.product(factors)

        def whole() -> Theorem:
            term, steps = call("exp", to_term(exponent)), []
            for x, c, proof in powers:
                step = using(law("power by exp", [x, number(c)]), self.bounds.prove(compare(">", x, 0)))
                steps.append(chain(symmetric(step), proof()))
            apart = mul(*(call("exp", to_term({monomial: c})) for monomial, c in exponent.items())) if steps else term
            return chain(ring_identity(term, apart), self.equal_as_is(apart, to_term(total), *steps))

        return total, whole

    def log(self, argument: Term) -> Proved:
        term = call("log", argument)
        if (powers := self.factors(argument)) != [(argument, 1)] and all(self.bounds(x).positive for x, _ in powers):
            total = combination((k, self.polynomial(call("log", x))) for x, k in powers)
            logs = [lambda x=x: self.equality(call("log", x)) for x, _ in powers]
            return total, lambda: self._log_of_product(self.factoring(argument, powers), powers, total, logs)
        if argument.op == "pow" and self.bounds(base := argument.args[0]).positive:
            logarithm, proof = self.log(base)
            exponent = argument.args[1]
            total = self.times(self.polynomial(exponent), logarithm)
            parts = [
                proof,
                *(lambda x=x: self.equality(x) for x in (exponent, *exponent.args * (exponent.op == "mul"))),
            ]
            return total, lambda: self._log_of_product(reflexive(argument), [(base, exponent)], total, parts)
        polynomial = self.polynomial(argument)
        if not polynomial or not self.sharp_bounds(argument).positive:
            return atom(call("log", to_term(polynomial))), lambda: with_args(term, self.equality(argument))
        if factors := self.positive_factor(polynomial):
            forms = [self.log(to_term(factor)) for factor in factors]
            total, pairs = combination((1, result) for result, _ in forms), [(to_term(factor), 1) for factor in factors]
            return total, lambda: self._log_of_sum(argument, pairs, total, [proof for _, proof in forms], True)
        return self._log_of_primitive(argument, polynomial)

    def _log_of_primitive(self, argument: Term, polynomial: Polynomial) -> Proved:
        """Of a positive sum with no factor but its content, or of a monomial."""
        settles = () in polynomial and all(any(k < 0 for _, k in each) for each in polynomial if each)
        content = abs(polynomial[()] if settles else leading(polynomial))  # so that log(1 + 2/n) stays near 0
        monomial, *others = polynomial
        if is_whole := bool(others or not all(self.bounds(base).positive for base, _ in monomial)):
            monomial = ((to_term(combination([(1 / content, polynomial)])), 1),)
        pairs = [*prime_powers(content), *monomial]
        total = combination(
            (k, self.polynomial(x.args[0]) if x.op == "exp" else atom(call("log", x))) for x, k in pairs
        )
        logs = [
            lambda x=x: chain(law("log of exp", x.args), self.equality(x.args[0])) for x, _ in pairs if x.op == "exp"
        ]
        return total, lambda: self._log_of_sum(argument, pairs, total, logs, is_whole)

    def _log_of_sum(
        self,
        argument: Term,
        powers: Sequence[tuple[Term, Exponent]],
        total: Polynomial,
        logs: Sequence[Proof],
        has_rest: bool,
    ) -> Theorem:
        """If the product `has_rest`, its last factor is positive only because the whole and the other factors are."""
        form, product = self.equality(argument), mul(*(x**k for x, k in powers))
        same = chain(form, self.equal_as_is(form.value, product))
        if not has_rest or powers[-1][0].op == "number":
            return self._log_of_product(same, powers, total, logs)
        others, rest = mul(*(x**k for x, k in powers[:-1])), powers[-1][0]
        positive = [self.sharply(argument, ">"), self.bounds.prove(compare(">", others, 0))]
        whole = with_args(positive[0].term, form)
        fails, scale = compare("<=", rest, 0), others if others.op == "number" else positive[1].term
        clash = contradiction([[whole.value], [scale, fails]], lambda each: self.equal_as_is(each, ZERO))
        sign = by_contradiction(compare(">", rest, 0), using(clash, chain(symmetric(whole), positive[0]), positive[1]))
        return self._log_of_product(same, powers, total, logs, sign)

    def _log_of_product(
        self,
        same: Theorem,
        powers: Sequence[tuple[Term, Term | Exponent]],
        total: Polynomial,
        logs: Sequence[Proof],
        last: Theorem | None = None,
    ) -> Theorem:
        """From a ≡ the product of these powers of positive terms, which is exp(the sum of k·log(x))."""
        steps = []
        for place, (x, k) in enumerate(powers, 1):
            positive = last if last and place == len(powers) else self.bounds.prove(compare(">", x, 0))
            steps.append(using(law("power by exp", [x, k if isinstance(k, Term) else number(k)]), positive))
        exponent = add(*(k * call("log", x) for x, k in powers))
        apart = congruence(mul(*(step.value for step in steps)), [symmetric(step) for step in steps])
        atoms = [k for _, k in powers if isinstance(k, Term) and k.op != "mul"]
        whole = chain(same, symmetric(apart), identity_in(atoms, apart.term, call("exp", exponent)))
        first = chain(with_args(call("log", same.term), whole), law("log of exp", [exponent]))
        return chain(first, self.equal_as_is(exponent, to_term(total), *(proof() for proof in logs)))
