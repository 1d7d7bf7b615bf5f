"""The value of an algebraic term in a tower of its roots and nodes, with the proof that it has that value."""

from collections.abc import Mapping
from itertools import combinations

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
    symmetric,
    to_term,
    unfold,
)
from ...logic.linear import lifted
from ...logic.rules import as_equality, chain, reflexive, with_args
from .lemmas import in_letters, reciprocal
from .signs import Undecided, enclosures, holds, shown
from .tower import Element, Tower, Value, constant, degrees, generator, times

_HIGHEST_ROOT = 1 << 14
_LONGEST_RELATION = 3000  # monomials, past which nodes are not told apart


class Field(Tower):
    def __init__(self, sample: Mapping[str, Term]) -> None:
        super().__init__(sample)
        self._values: dict[Term, Value] = {}

    def value(self, term: Term) -> Value:
        """Its element is reduced by the relations as they are now."""
        element, theorem = self._known(term)
        if self.remainder(element) != element:
            self._values[term] = self.reduced(element, theorem)
        return self._values[term]

    def zero(self, term: Term) -> Theorem | None:
        """term ≡ 0, if it is."""
        if self.value(term).element:
            self.separate()
            self.inverse(self.value(term).element)
        element, theorem = self.value(term)
        return None if element else theorem

    def separate(self) -> None:
        """Cauchy's modules: the relation of a node loses the roots ± each earlier node of its rule."""
        nodes = sorted((x.args[0].data, level) for level, x in enumerate(self.generators) if x.op == "node")
        for (m, earlier), (n, level) in combinations(nodes, 2):
            if m == n and len(relation := self.relations[level].element) <= _LONGEST_RELATION:
                difference = generator(level) ** 2 - generator(earlier) ** 2
                quotient, rest = divmod(relation, difference)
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
            case "pow" if term.args[1].is_whole:
                k = int(term.args[1].data.p)
                return self._power(term, k) if k > 0 else self._reciprocal(term.args[0], -k)
            case "pow":
                return self._root(term, term.args[1].data)
            case "node":
                return self._node(term)
            case "weight":
                return self._via(_by_its_node(term))
        return self._via(unfold(term))  # a Hermite polynomial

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
        return all(k <= 3 * degrees(self.relations[j].element)[j] for j, k in enumerate(degrees(monomial)) if k)

    def _reciprocal(self, base: Term, k: int) -> Value:
        """The inverse of the base is shorter to find than that of its power."""
        if (inverse := self.inverse(self.value(base).element)) is None:
            return Value(constant(0), with_args(base**-k, self.value(base).theorem))
        power, theorem = self.value(base**k)
        inverse = self._raised(inverse, k)
        inverted = reciprocal(theorem.value, self.term(inverse), self.product(power, inverse).theorem)
        whole = in_letters(lambda x: (x**-k, 1 / x**k), base)
        return Value(inverse, chain(whole, lifted("1/x", theorem), inverted))

    def _raised(self, element: Element, k: int) -> Element:
        if k == 1:
            return element
        half = self._raised(element, k // 2)
        square = self.remainder(times(half, half))
        return self.remainder(times(square, element)) if k % 2 else square

    def _root(self, term: Term, k: fmpq) -> Value:
        base = term.args[0]
        if base.op == "number" and (primes := to_term(Ring().polynomial(term))) is not term:
            return self._via(identity(term, primes, ()))
        if not enclosures(512)(self.at_sample(self.value(base).element)).nonzero:
            self.inverse(self.value(base).element)
        element, theorem = self.value(base)
        if theorem.value is not base:
            return self._via(with_args(term, theorem))
        if not holds(compare(">", self.at_sample(element), 0)):
            negative = compare("<", base, 0)
            return Value(constant(0), as_equality(term, ZERO, enclose(compare("==", term, 0), [negative], 64)))
        if k.p != 1:
            return self._via(in_letters(lambda x: (x**k, (x ** fmpq(1, k.q)) ** k.p, compare(">", x, 0)), base))
        if k.q > _HIGHEST_ROOT:
            raise Undecided
        root = self.adjoin(term)
        self.relate(root**k.q - element, in_letters(lambda x: ((x**k) ** k.q - x, ZERO, compare(">", x, 0)), base))
        return Value(root, reflexive(term))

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
