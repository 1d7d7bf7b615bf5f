"""Random total terms, and random points at which to read them. Each constructor's folding is checked on the way."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from exactcheck import kernel
from exactcheck.kernel import Sort, Term, domains, fmpq, variable

from .. import total
from ..reference import TooClose, rounded
from ..trials import Fault

X, Y, N, M = (variable(name, Sort.INT if name in "nm" else Sort.REAL) for name in "xynm")
SCALARS = [X, X, X, Y, Y, N, N, M]
VECTORS = [variable("v", Sort.REAL, [kernel.number(2)]), variable("w", Sort.INT, [N])]
NAMESAKES = [variable("x", Sort.INT), variable("n", Sort.REAL), variable("_1", Sort.INT)]  # for a capture or a clash
_NUMBERS = [Fraction(sixths, 6) for sixths in (-12, -6, -6, -3, 0, 0, 0, 2, 3, 6, 6, 9, 12, 12, 18)]
_UNARY = ["abs", "floor", "exp", "log", "log2", "sin", "cos", "atan", "Phi", "Phi_inv", "factorial"]
_BINARY = ["add", "add", "add", "add", "mul", "mul", "mul", "mul", "pow", "min", "max", "mod", "binomial", "He"]
_POINTS = 12


class Point:
    """A value for every variable, drawn when it is first asked for. A vector's size cuts its entries off."""

    def __init__(self, rng: Random) -> None:
        self._rng, self.drawn = Random(rng.random()), dict[tuple, Fraction]()

    def __call__(self, variable: Term, *indices: Fraction) -> Any:
        if len(indices) < variable.rank:
            return lambda index: self(variable, *indices, index)
        if (key := (variable.name, variable.sort.name, *indices)) not in self.drawn:
            self.drawn[key] = self._rng.choice([x for x in _NUMBERS if x % 1 == 0 or variable.sort == Sort.REAL])
        return self.drawn[key]


def agree(a: Any, b: Any) -> bool:
    if callable(a):
        return all(agree(a(Fraction(i)), b(Fraction(i))) for i in range(-1, 5))
    return a == b if isinstance(a, bool) else total.order(a, b) == 0


def constant(value: Fraction | int) -> Term:
    return kernel.number(fmpq(value.numerator, value.denominator))


class Terms:
    def __init__(self, rng: Random) -> None:
        self.rng, self.points = rng, [Point(rng) for _ in range(_POINTS)]
        self.leaves: Sequence[Term] = SCALARS + NAMESAKES * (rng.random() < 0.2)

    def made(self, op: str, *args: Term) -> Term:
        term, point = kernel.make(op, args), self.rng.choice(self.points)
        with suppress(TooClose):
            expected = total.operation(op, [total.value(arg, point) for arg in args])
            if not agree(total.value(term, point), expected) or (term.sort == Sort.INT and expected % 1):
                raise Fault(f"{op} of {args} is folded to {term}, of sort {term.sort.name}: see {point.drawn}")
        return term

    def constant(self) -> Term:
        return constant(self.rng.choice(_NUMBERS))

    def scalar(self) -> Term:
        return self.rng.choice(self.leaves)

    def number(self, depth: int = 2) -> Term:
        rng, kind = self.rng, self.rng.random()
        if not depth or kind < 0.15:
            return self.constant() if rng.random() < 0.35 else self.scalar()
        first = self.number(depth - 1)
        if kind < 0.55:
            return self.made(rng.choice(_BINARY), first, self.number(depth - 1))
        if kind < 0.7:
            return self.made("pow", first, self.constant())
        if kind < 0.85:
            return self.made(rng.choice(_UNARY), first)
        if kind < 0.89:
            return self.made("if", self.comparison(depth - 1), first, self.number(depth - 1))
        if kind < 0.94:
            return kernel.at(self.vector(depth - 1), self.number(0))
        return self.binder(rng.choice(["sum", "prod", "least", "greatest"]), depth - 1)

    def vector(self, depth: int = 1) -> Term:
        if (kind := self.rng.random()) < 0.5:
            return self.rng.choice(VECTORS)
        if kind < 0.8:
            return kernel.vector(*(self.number(depth) for _ in range(self.rng.randint(0, 3))))
        return kernel.bind("build", M, kernel.integers(kernel.ONE, self.number(0)), self.number(depth))

    def comparison(self, depth: int = 1) -> Term:
        return self.made(self.rng.choice(["<", "<", "<=", "<=", "==", "!="]), self.number(depth), self.number(depth))

    def near(self, term: Term) -> Term:
        """A comparison of the term with about its value at one of the points."""
        level = Fraction(0)
        with suppress(TooClose):
            level = Fraction(round(8 * rounded(total.value(term, self.rng.choice(self.points)))), 8)
        level += self.rng.choice([0, 0, Fraction(1, 8), -Fraction(1, 8), 1, -1])
        return kernel.compare(self.rng.choice(["<", "<=", ">", ">=", "<=", ">=", "!="]), term, constant(level))

    def formula(self, depth: int = 1) -> Term:
        if (kind := self.rng.random()) < 0.6 or not depth:
            return self.comparison(depth)
        if kind < 0.85:
            return self.made(self.rng.choice(["and", "or"]), self.formula(depth - 1), self.formula(depth - 1))
        return self.binder(self.rng.choice(["all", "any"]), depth)

    def domain(self, bound: Term) -> Term:
        """A finite one for this variable."""
        if bound.rank:
            return self.rng.choice([domains.vectors(domains.BITS, bound.args[0]), domains.hyperedges(M, bound.args[0])])
        if bound.sort == Sort.REAL:
            return domains.finite_set(self.number(0), self.number(0), self.constant())
        return kernel.integers(self.number(0), self.number(0))

    def binder(self, op: str, depth: int = 1) -> Term:
        bound = self.rng.choice([N, N, N, M, M, X, VECTORS[1]])
        body = self.formula(max(depth - 1, 0)) if op in ("all", "any") else self.number(depth)
        condition = [self.rng.choice([kernel.TRUE, self.comparison(0)])] * (op in ("least", "greatest"))
        return kernel.bind(op, bound, self.domain(bound), body, *condition)

    def closed(self, term: Term) -> Term:
        point = self.rng.choice(self.points)
        scalars = {
            each.name: constant(point(each)) for each in kernel.in_order(kernel.variables(term)) if not each.rank
        }
        return kernel.substitute(term, scalars)

    def box(self, *terms: Term) -> list[Term]:
        """Bounds around one of the points, with open and closed ends."""
        point, bounds = self.rng.choice(self.points), []
        for each in kernel.in_order({x for term in terms for x in kernel.variables(term) if not x.rank}):
            for side, ops in ((-1, [">=", ">=", ">"]), (1, ["<=", "<=", "<"])):
                end = point(each) + side * self.rng.choice([0, Fraction(1, 8), Fraction(1, 2), 1])
                bounds += [kernel.compare(self.rng.choice(ops), each, constant(end))] * (self.rng.random() < 0.85)
        return bounds
