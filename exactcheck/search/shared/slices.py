"""A statement at fixed sizes, as conditions on finitely many numbers, and random points that meet them."""

from collections.abc import Callable, Iterator
from functools import reduce
from random import Random

from ...derived import PLAIN, canonical, unroll
from ...kernel import (
    INFINITY,
    MINUS_INFINITY,
    REALS,
    TRUE,
    Interval,
    LimitExceeded,
    Point,
    Sort,
    Statement,
    Term,
    conjoin,
    conjuncts,
    domains,
    entries_of,
    fmpq,
    number,
    size,
    substitute,
    subterms,
    variable,
    vector,
)
from .numeric import Sample, boundary, rational, truth_at, value_at
from .polynomials import solve_linear
from .sampling import is_inside, plain_point, random_point

_MOST_COORDINATES = 400
_RATIONAL = ("number", "var", "add", "mul", "abs", "min", "max", "mod", "if", "at")
_TIES = 0.2  # how often a number repeats an earlier one
Line = Callable[[fmpq], Sample]  # samples that depend on one number


class Slice:
    def __init__(self, statement: Statement, sizes: Point) -> None:
        """Raises LimitExceeded if it has too many numbers."""
        self.domains: dict[Term, Term] = {}  # of the coordinates, in order
        self.owners: dict[Term, str] = {}  # of each coordinate, the statement's variable
        self.generic: dict[str, Term] = {}  # the statement's variables, made of coordinates
        self._values: dict[str, Term] = {}  # of the coordinates that equations define
        for binder in statement.binders:
            name, domain = binder.term.name, substitute(binder.domain.term, self.generic)
            self.generic[name] = sizes[name] if name in sizes else self._member(name, canonical(domain))
        for equation in conjuncts(unroll(substitute(statement.where.term, self.generic))):
            self._eliminate(substitute(equation, self._values))
        self.admits, self.defined, self.body = (
            unroll(substitute(formula, self.generic))
            for formula in (statement.admits(self.generic), statement.body.defined, statement.body.term)
        )
        self.admits = conjoin(
            *(each for each in conjuncts(self.admits) if not self._values or canonical(each) is not TRUE)
        )
        self.conditions = sorted(conjuncts(self.admits), key=lambda condition: condition.op == "==")

    def _member(self, name: str, domain: Term) -> Term:
        if (entries := entries_of(domain)) is None:
            x = variable(f"_c{len(self.domains)}", domains.shape(domain)[0])
            self.domains[x], self.owners[x] = domain, name
            return x
        size = domain.args[1]
        if size.op != "number" or size.data + len(self.domains) > _MOST_COORDINATES:
            raise LimitExceeded("too many entries to sample")
        found = [self._member(name, entries) for _ in range(int(size.data.p))]
        return vector(*found) if found else vector(rank=len(domains.shape(domain)[1]))

    def _eliminate(self, equation: Term) -> None:
        """No rational point meets an equation such as z == exp(x), so there the last coordinate becomes a term."""
        parts = (part for part in subterms(equation) if part.sort == Sort.REAL and not part.rank)
        if equation.op != "==" or all(map(_is_rational, parts)):
            return
        gap = PLAIN.polynomial(equation.args[0] - equation.args[1])
        for x in reversed([x for x in self.domains if x.sort == Sort.REAL and x.name in equation.free]):
            if (line := solve_linear(gap, x)) and line[0].op == "number":
                value = {x.name: canonical(-line[1] / line[0])}
                self.domains = {y: substitute(domain, value) for y, domain in self.domains.items() if y is not x}
                self.generic = {name: substitute(term, value) for name, term in self.generic.items()}
                self._values = {name: substitute(term, value) for name, term in self._values.items()} | value
                return

    def point(self, sample: Sample) -> Point:
        values = {x.name: number(value) for x, value in sample.items()}
        return {name: substitute(term, values) for name, term in self.generic.items()}

    def random(self, rng: Random, plain: bool) -> Sample | None:
        """A sample in the domains, with ties among its values. Unless it is `plain`, it leans to ends and extremes."""
        sample: Sample = {}
        ties = rng.choice((0, _TIES, _TIES, 1 - _TIES))
        for x, domain in self.domains.items():
            span, whole = span_of(domain, sample), x.sort == Sort.INT
            if domain.op == "set":
                value = rng.choice([each.data if each.op == "number" else None for each in domain.args])
            elif not (sample and rng.random() < ties and is_inside(value := rng.choice([*sample.values()]), span)):
                value = (plain_point if plain else random_point)(span, whole, rng)
            if value is None:
                return None
            sample[x] = fmpq(value.floor()) if whole else value
        return sample

    def solved(self, sample: Sample, *more: Term) -> Sample | None:
        """The sample, moved so that it meets each condition in turn. An equation fixes its numbers for later ones."""
        fixed: set[str] = set()
        for condition in (*self.conditions, *more) if more or not truth_at(self.admits, sample) else ():
            if not truth_at(condition, sample):
                free = [x for x in self.domains if x.name in condition.free and x.name not in fixed]
                moved = (each for each in self._moves(condition, sample, free) if self._is_inside(each, free))
                if (found := next((each for each in moved if truth_at(condition, each)), None)) is None:
                    return None
                sample = found
            fixed |= condition.free if condition.op == "==" else set()
        return sample if truth_at(self.admits, sample) else None

    def _is_inside(self, sample: Sample, moved: list[Term]) -> bool:
        spans = ((x, span_of(self.domains[x], sample)) for x in moved)
        return all(is_inside(sample[x], span) and (x.sort != Sort.INT or sample[x].q == 1) for x, span in spans)

    def _moves(self, condition: Term, sample: Sample, free: list[Term]) -> Iterator[Sample]:
        """To where the sides meet, or beyond: by scaling the last vector, or by moving one of the last numbers."""
        if condition.op not in ("==", "<=", "<") or not free:
            return
        entries = [x for x in free if self.owners[x] == self.owners[free[-1]] and x.sort == Sort.REAL]
        lines: list[tuple[Line, fmpq, bool]] = [
            (lambda t, x=x: {**sample, x: t}, sample[x], x.sort == Sort.INT)  # type: ignore[misc]
            for x in free[:-4:-1]
        ]
        if len(entries) > 1:
            scaling = lambda t: {**sample, **{x: t * sample[x] for x in entries}}, fmpq(1), False
            lines.insert(0 if len(entries) > 2 else 1, scaling)
        for line, start, whole in lines:
            for root in _roots(condition.args[0] - condition.args[1], line, start, whole):
                yield line(root)
                yield line(root + (1 if root > start else -1) * (1 if whole else (abs(root) or 1) / fmpq(64)))


def _is_rational(term: Term) -> bool:
    """Whether it is, if its arguments are."""
    return term.args[1].is_whole if term.op == "pow" else term.op in _RATIONAL


def _roots(gap: Term, line: Line, start: fmpq, whole: bool) -> Iterator[fmpq]:
    """By one secant step, which is exact for a linear term, and then by bracketing and bisection."""

    def at(t: fmpq) -> fmpq:
        value = value_at(gap, line(t), 0)
        return rational(value.lo.at) if value.bounded else fmpq(0)

    step = fmpq(-1 if start < 0 else 1)
    if (rise := at(start + step) - (here := at(start))) != 0 and size(root := start - here * step / rise) < 1 << 14:
        yield fmpq(root.floor()) if whole else root
    for other in (start + side * 4**k for k in range(8) for side in (1, -1)):
        if at(other) * here <= 0:
            yield boundary(lambda t: at(t) * here <= 0, other, start, 20 if whole else 10, whole)[0]
            return


def span_of(domain: Term, sample: Sample) -> Interval:
    """The least interval that holds a domain of numbers, given the values of the variables in it."""
    if domain.op == "set":
        return reduce(Interval.__or__, (value_at(each, sample, 0) for each in domain.args))
    (lo, hi), (lo_open, hi_open) = domain.args, domain.data or (False, False)
    return Interval(
        REALS.lo if lo is MINUS_INFINITY else value_at(lo, sample, 0).hi._replace(open=lo_open),
        REALS.hi if hi is INFINITY else value_at(hi, sample, 0).lo._replace(open=hi_open),
    )
