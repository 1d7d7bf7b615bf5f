"""The facts of one case as polynomials in few unknowns: equations are solved, and denominators are cleared."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from math import prod

from flint import fmpq_mpoly

from ....derived import PLAIN
from ....kernel import Term, fmpq
from ...core import budget
from ...shared.polynomials import Ring
from .proofs import Why


@dataclass(eq=False)
class Derived:
    """A fact whose value is `raw`, the product of its factors and of `root` squared, plus multiples of equations."""

    value: fmpq_mpoly
    raw: fmpq_mpoly  # 0 for an equation
    factors: tuple[Term, ...] = ()
    why: Why = 0
    root: fmpq_mpoly | None = None
    sources: tuple[tuple[fmpq_mpoly | int, "Derived | Term"], ...] = ()  # of the multiples: other facts, or equations

    @property
    def strict(self) -> bool:
        return self.root is None and all(factor.op == "<" for factor in self.factors)

    @cached_property
    def multiples(self) -> dict[Term, fmpq_mpoly]:
        total: dict[Term, fmpq_mpoly] = {}
        for factor, source in self.sources:
            for equation, multiple in source.multiples.items() if isinstance(source, Derived) else [(source, 1)]:
                total[equation] = total.get(equation, 0) + factor * multiple
        return total

    def times(self, other: "Derived") -> "Derived":
        roots = [each.root for each in (self, other) if each.root is not None]
        factors, root = self.factors + other.factors, prod(roots) if roots else None
        sources = (other.value, self), (self.raw, other)
        return Derived(self.value * other.value, self.raw * other.raw, factors, self.why | other.why, root, sources)

    def less(self, multiple: fmpq_mpoly, equation: "Derived") -> "Derived":
        if multiple == 0:
            return self
        value, sources = self.value - multiple * equation.value, ((1, self), (-multiple, equation))
        return Derived(value, self.raw, self.factors, self.why, self.root, sources)


def fact_of(ring: Ring, comparison: Term, why: Why = 0) -> Derived:
    value = ring.element(PLAIN.polynomial(comparison.args[1] - comparison.args[0]))
    if comparison.op == "==":
        return Derived(value, 0 * value, sources=((ring.one, comparison),))
    return Derived(value, value, (comparison,), why=why)


def square_of(root: fmpq_mpoly) -> Derived:
    return Derived(root**2, root**2, root=None if root.is_one() else root)


def _identities(ring: Ring) -> Iterator[Derived]:
    """Equations that the kernel's arithmetic applies by itself: those of the roots of sums and numbers."""
    for unknown, (base, k) in zip(ring.unknowns, ring.units, strict=True):
        if 0 < k < 1 and PLAIN.polynomial(base) != {((base, 1),): 1}:
            yield Derived(unknown**k.q - ring.element(PLAIN.polynomial(base)), 0 * unknown)


class System:
    """Inequalities, and the equations that could not be solved for an unknown."""

    def __init__(self, ring: Ring, facts: Iterable[tuple[Term, Why]], spared: Term | None = None) -> None:
        """The equation that is `spared` is not solved."""
        self.ring, self.spared = ring, spared
        self.premises: dict[Term, Why] = {}  # of the equations
        self.inequalities: list[Derived] = []
        self.equations = list(_identities(ring))
        for comparison, why in facts:
            if comparison.op == "==":
                self.premises[comparison] = why
            (self.equations if comparison.op == "==" else self.inequalities).append(fact_of(ring, comparison, why))

    def simplify(self, sign: Callable[[Term], tuple[Term, Why] | None]) -> None:
        """`sign` gives the known one of `0 < term` and `term < 0`."""
        self.clear(sign)
        self.inequalities = _informative(_strongest([self.reduced(each) for each in self.inequalities]))

    def clear(self, sign: Callable[[Term], tuple[Term, Why] | None]) -> None:
        """Solve equations, and clear the denominators whose signs are known."""
        signs = {place: known for place, below in self.ring.reciprocals() if (known := sign(below))}
        self.inequalities[:0] = [fact_of(self.ring, *known) for known in signs.values()]
        self._solve(keep=signs)
        for position, (place, (comparison, _)) in enumerate(signs.items()):
            self._clear(place, self.inequalities[position], comparison.args[0].op == "number")
        self._solve()

    def reduced(self, fact: Derived) -> Derived:
        """The fact with what is left of its value after division by the equations."""
        before = None
        while before is not fact:
            before = fact
            for equation in self.equations:
                fact = fact.less(fact.value // equation.value, equation)
        return fact

    def remainder(self, value: fmpq_mpoly) -> fmpq_mpoly:
        before = None
        while self.equations and before != value:
            before = value
            for equation in self.equations:
                value %= equation.value
        return value

    def _solve(self, keep: Iterable[int] = ()) -> None:
        """Eliminate each unknown that some equation gives as a polynomial in the others."""
        while found := next(self._solvable(set(keep)), None):
            self._change(partial(self._substituted, *found), found[0])

    def _substituted(self, place: int, equation: Derived, fact: Derived) -> Derived:
        leading = equation.value.derivative(place) * self.ring.unknowns[place]
        while (multiple := fact.value // leading) != 0:
            budget.spend(len(multiple) * len(equation.value) // 4)
            fact = fact.less(multiple, equation)
        return fact

    def _solvable(self, keep: set[int]) -> Iterator[tuple[int, Derived]]:
        for equation in (each for each in self.equations if not self.spared or self.spared not in each.multiples):
            for place, degree in enumerate(equation.value.degrees()):
                if degree == 1 and place not in keep and equation.value.derivative(place).is_constant():
                    yield place, equation

    def _clear(self, place: int, size: Derived, is_positive: bool) -> None:
        """Multiply out a reciprocal. `size` says that the absolute value of its denominator is positive."""
        reciprocal, denominator = self.ring.unknowns[place], size.value if is_positive else -size.value
        wanted = reciprocal * denominator - 1
        scaled = (
            each
            for each in self.equations
            if each.value * wanted.leading_coefficient() == wanted * each.value.leading_coefficient()
        )
        equation = next(scaled, None)
        if equation is None and self.ring.units[place][1] < 0:
            equation = Derived(wanted, 0 * wanted)  # an atom times its reciprocal is 1 to the kernel
        if equation is None or denominator.degrees()[place] > 0:
            return

        def cleared(fact: Derived) -> Derived:
            value, rest, degree = 0 * wanted, fact.value, fact.value.degrees()[place]
            for power in range(degree + 1):
                rest, coefficient = divmod(rest, reciprocal)
                value += coefficient * denominator ** (degree - power)
            for _ in range(degree):
                fact = fact.times(size)
            return fact.less(
                (fact.value - (value if is_positive or degree % 2 == 0 else -value)) / equation.value, equation
            )

        self._change(cleared, place)

    def _change(self, change: Callable[[Derived], Derived], place: int) -> None:
        def changed(fact: Derived) -> Derived:
            if fact.value.degrees()[place] <= 0:
                return fact
            budget.spend(20 + len(fact.value) * int(fact.value.degrees()[place]) ** 2)
            return change(fact)

        self.inequalities = [changed(each) for each in self.inequalities]
        self.equations = [each for each in map(changed, self.equations) if each.value != 0]


def _informative(inequalities: list[Derived]) -> list[Derived]:
    """Less the nonlinear ones that the unknowns' signs give: alone, or as multiples of another inequality."""
    linear = [each.value for each in inequalities if each.value.total_degree() == 1]
    signed = {
        value.monomial(0) for value in linear if len(value) == 1 + (_constant(value) < 0) and value.coefficient(0) > 0
    }
    forms = {str(_scaled(each.value)): each for each in inequalities}

    def is_signed(value: fmpq_mpoly) -> bool:
        places = (place for place, degree in enumerate(value.degrees()) if degree > 0)
        return all(c > 0 for c in value.coeffs()) and all(any(each[place] for each in signed) for place in places)

    def is_idle(fact: Derived) -> bool:
        if fact.value.total_degree() <= 1:
            return False
        content = fact.value.term_content()
        other = forms.get(str(_scaled(fact.value / content)), fact)
        return (is_signed(fact.value) and not fact.strict) or (
            other is not fact and is_signed(content) and other.strict >= fact.strict
        )

    return [each for each in inequalities if not is_idle(each)]


def _constant(value: fmpq_mpoly) -> fmpq:
    return value[(0,) * value.context().nvars()]


def _scaled(value: fmpq_mpoly) -> fmpq_mpoly:
    return value / (abs(value.leading_coefficient()) or 1)


def _strongest(inequalities: list[Derived]) -> list[Derived]:
    """Of those that differ only in their constant terms the strongest, and of the constant ones the false."""
    best: dict[str, tuple[tuple[fmpq, bool], Derived]] = {}
    for each in inequalities:
        constant = _constant(each.value)
        scale = abs((each.value - constant).leading_coefficient()) or fmpq(1)
        form, slack = str((each.value - constant) / scale), (constant / scale, not each.strict)
        if (form not in best or slack < best[form][0]) and (form != "0" or slack <= (0, False)):
            best[form] = slack, each
    return [each for _, each in best.values()]
