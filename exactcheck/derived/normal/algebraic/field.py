"""The value of an algebraic term in a tower of its roots and nodes, with the proof that it has that value."""

from collections.abc import Mapping
from itertools import combinations
from math import lcm

from ....kernel import (
    ZERO,
    Ring,
    Term,
    Theorem,
    call,
    compare,
    enclose,
    fmpq,
    fmpz,
    hermite,
    identity,
    law,
    limits,
    mul,
    number,
    substitute,
    subterms,
    symmetric,
    to_term,
    unfold,
)
from ...logic.linear import lifted
from ...logic.rules import as_equality, chain, reflexive, with_args
from ..signed import is_natural_power
from .denesting import denested
from .lemmas import in_letters, reciprocal
from .places import is_algebraic, is_hermite
from .signs import Undecided, enclosures, holds, shown
from .tower import Element, Tower, Value, constant, degrees, divided, generator, times

_BITS = 512  # an enclosure is tried before Euclid's algorithm
_MOST_DIVISIONS = 8  # a higher power of a reciprocal is found by squaring
_HIGHEST_ROOT = 1 << 14
_LONGEST_RELATION = 3000  # monomials, past which nodes are not told apart


class Field(Tower):
    def __init__(self, sample: Mapping[str, Term]) -> None:
        super().__init__(sample)
        self._values: dict[Term, Value] = {}
        self._orders: dict[Term, int] = {}  # of the root of each prime that is a generator

    def value(self, term: Term) -> Value:
        """Its element is reduced by the relations as they are now."""
        element, theorem = self._known(term)
        if self.remainder(element) != element:
            self._values[term] = self.reduced(element, theorem)
        return self._values[term]

    def zero(self, term: Term) -> Theorem | None:
        """term ≡ 0, if it is."""
        self._adjoin_surds(term)
        if not self.value(term).element.is_constant():
            self.separate()
        element, theorem = self._settled(term)
        return None if element else theorem

    def _settled(self, term: Term) -> Value:
        """Its element is 0 if the number is."""
        if not enclosures(_BITS)(self.at_sample(element := self.value(term).element)).nonzero:
            self.inverse(element)
        return self.value(term)

    def _adjoin_surds(self, term: Term) -> None:
        """One generator for all the roots of a prime."""
        surds = (x for x in subterms(term) if x.op == "pow" and x.args[0].op == "number")
        for prime, k in (pair for x in surds for monomial in Ring().polynomial(x) for pair in monomial):
            self._orders[prime] = lcm(self._orders.get(prime, 1), int(fmpq(k).q))
        for prime, order in self._orders.items():
            self.value(prime ** fmpq(1, order))

    def separate(self) -> None:
        """Cauchy's modules: the relation of a node loses the roots ± each earlier node of its rule."""
        nodes = sorted((x.args[0].data, level) for level, x in enumerate(self.generators) if x.op == "node")
        for (m, earlier), (n, level) in combinations(nodes, 2):
            if m == n and len(relation := self.relations[level].element) <= _LONGEST_RELATION:
                difference = generator(level) ** 2 - generator(earlier) ** 2
                quotient, rest = divided(relation, difference)
                if not self.remainder(rest):
                    self.narrow(level, self.remainder(quotient), difference)

    def _known(self, term: Term) -> Value:
        if term not in self._values:
            limits.spend(20)
            self._values[term] = self._value(term)
        return self._values[term]

    def _via(self, equality: Theorem) -> Value:
        element, theorem = self._known(equality.value)
        return Value(element, chain(equality, theorem))

    def _value(self, term: Term) -> Value:
        match term.op:
            case "number":
                return Value(constant(term.data), reflexive(term))
            case "add":
                parts = [self._known(arg) for arg in term.args]
                total = sum((part.element for part in parts), constant(0))
                return self.reduced(total, with_args(term, *(part.theorem for part in parts)))
            case "mul":
                return self._product(term)
            case "pow" if is_natural_power(term):
                return self._power(term, int(term.args[1].data.p))
            case "pow" if term.args[1].op == "number" and not self._has_parameter(term.args[0]):
                k = term.args[1].data
                return self._reciprocal(term.args[0], -int(k.p)) if k.q == 1 else self._root(term, k)
            case "node" if self._is_listed(term):
                return self._node(term)
            case "weight" if self._is_listed(term):
                return self._via(_by_its_node(term))
            case "He" if is_hermite(term):
                return self._via(unfold(term))
        parameter = self.adjoin(term)
        self.relate(constant(0), reflexive(ZERO))
        return Value(parameter, reflexive(term))

    def _is_listed(self, entry: Term) -> bool:
        return is_algebraic(substitute(entry, self.sample))

    def _has_parameter(self, term: Term) -> bool:
        return any(self.degree(j) < 0 for j, k in enumerate(degrees(self.value(term).element)) if k > 0)

    def _product(self, term: Term) -> Value:
        numbers = [arg for arg in term.args if arg.op == "number"]
        if len(factors := [arg for arg in term.args if arg.op != "number"]) > 2:
            half = len(factors) // 2
            return self._via(
                in_letters(lambda *x: (mul(*numbers, *x), mul(*numbers, mul(*x[:half]), mul(*x[half:]))), *factors)
            )
        parts, total = [self._known(arg) for arg in term.args], constant(1)
        for part in parts:
            total = times(total, part.element)
        return self._multiplied(total, with_args(term, *(part.theorem for part in parts)))

    def _power(self, term: Term, k: int) -> Value:
        base, theorem = self._known(term.args[0])
        if len(base) == 1 and base.leading_coefficient() == 1 and self._is_low(power := base**k):
            return self._multiplied(power, with_args(term, theorem))
        return self._via(in_letters(lambda x: (x**k, x ** (k // 2) * x ** (k - k // 2)), term.args[0]))

    def _multiplied(self, element: Element, theorem: Theorem) -> Value:
        """A low monomial is left as it is, so that a polynomial is divided only once."""
        if len(element) == 1 and self._is_low(element):
            return Value(element, chain(theorem, reflexive(self.term(element))))
        return self.reduced(element, theorem)

    def _is_low(self, monomial: Element) -> bool:
        return all(k <= 3 * self.degree(j) for j, k in enumerate(degrees(monomial)) if k)

    def _reciprocal(self, base: Term, k: int) -> Value:
        if k > _MOST_DIVISIONS:
            return self._via(in_letters(lambda x: (x**-k, (1 / x) ** k), base))
        if (inverse := self.inverse(self.value(base).element)) is None:
            return Value(constant(0), with_args(base**-k, self.value(base).theorem))
        (power, theorem), result = self.value(base**k), inverse
        for _ in range(k - 1):  # the remainder by a short base is far shorter than the inverse
            quotient, rest = divided(result, self.value(base).element)
            result = self.remainder(quotient + times(self.remainder(rest), inverse))
        inverted = reciprocal(theorem.value, self.term(result), self.product(power, result).theorem)
        whole = in_letters(lambda x: (x**-k, 1 / x**k), base)
        return Value(result, chain(whole, lifted("1/x", theorem), inverted))

    def _root(self, term: Term, k: fmpq) -> Value:
        base = term.args[0]
        if base.op == "number" and (primes := to_term(Ring().polynomial(term))) is not term:
            return self._via(identity(term, primes, ()))
        if k < 0:
            return self._via(law("reciprocal", [base, number(-k)]))
        element, theorem = self._settled(base)
        if theorem.value is not base:
            return self._via(with_args(term, theorem))
        if not holds(compare(">", self.at_sample(element), 0)):
            negative = compare("<", base, 0)
            return Value(constant(0), as_equality(term, ZERO, enclose(compare("==", term, 0), [negative], 64)))
        if k != (unit := fmpq(1, lcm(self._orders.get(base, 1), int(k.q)))):
            return self._via(in_letters(lambda x: (x**k, (x**unit) ** (k / unit), compare(">", x, 0)), base))
        if k.q > _HIGHEST_ROOT:
            raise Undecided
        root = self.adjoin(term)
        self.relate(root**k.q - element, in_letters(lambda x: ((x**k) ** k.q - x, ZERO, compare(">", x, 0)), base))
        if base.op != "number" and not term.free and (guess := denested(self, len(self.generators) - 1)) is not None:
            self.inverse(root - guess)  # which narrows the relation to this, if it is 0
        return self.reduced(root, reflexive(term))

    def _node(self, term: Term) -> Value:
        """The root 0 of an odd polynomial is divided out."""
        x, root = self.adjoin(term), law("node", term.args)
        polynomial = hermite.polynomial(m := int(term.args[0].data.p)).coeffs()
        limits.spend(m * m // 8)
        self.relate(sum(c * x**j for j, c in enumerate(polynomial)), chain(symmetric(unfold(root.term)), root))
        if m % 2:
            self.narrow(len(self.relations) - 1, self.relations[-1].element // x, x)
        return Value(x, reflexive(term))


def inverse_weight(m: Term, i: Term) -> Term:
    """1/weight(m, i), as a term in its node."""
    return number(m.data**2 / fmpz.fac_ui(int(m.data.p))) * call("He", m - 1, call("node", m, i)) ** 2


def unit_weight(m: Term, i: Term) -> Theorem:
    """weight(m, i)·`inverse_weight` ≡ 1."""
    theorem, factorial = law("weight", [m, i]), number(fmpz.fac_ui(int(m.data.p)))
    if theorem.value is not factorial:  # too long to fold
        theorem = chain(theorem, as_equality(theorem.value, factorial, shown(compare("==", theorem.value, factorial))))
    return chain(reflexive(call("weight", m, i) * inverse_weight(m, i)), lifted("x/y", theorem, reflexive(factorial)))


def _by_its_node(weight: Term) -> Theorem:
    m, i = weight.args
    inverse, slope = inverse_weight(m, i), call("He", m - 1, call("node", m, i))
    theorem = reciprocal(inverse, weight, chain(reflexive(inverse * weight), unit_weight(m, i)))
    return chain(symmetric(theorem), reflexive(slope**-2 / inverse.args[0]))
