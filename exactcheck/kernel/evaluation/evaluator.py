"""The evaluator: exact where it can be, and by enclosures elsewhere. A formula is true, false or None (undecided)."""

import operator
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import reduce
from typing import Any

from .. import limits
from ..algebra.ring import multiplied_out
from ..errors import LimitExceeded, OutOfWork
from ..numeric.intervals import NONNEGATIVE, ONE, REALS, ZERO, Interval, interval, truth_of_sign
from ..numeric.matrices import operator_norm, rational_matrix
from ..numeric.numbers import SHORT_BITS, arb, exact_bits, fmpq, precision, size, spend_on, working_bits
from ..numeric.primitives import PRIMITIVES, Real, apply
from ..terms.binders import at, dimensions, expanded_determinant, rebuild
from ..terms.graph import BINDERS, COMPARISONS, INFINITE, Sort, Term, number
from ..terms.members import Listing, NotListable, expand
from .quadrature import quadrature

Truth = bool | None
FIRST_BITS = 64
_SHORT_LOOP, _MOST_WRITTEN_OUT = 5000, 128  # members of a range, and of another domain; more go to the arrays
_LONGEST_LOOP = 10_000_000
_STRIDE = 256


class Evaluator:
    """Values at the working precision. `values` bounds variables or any other terms; the rest may be any real.

    Inside a binder, it leaves to the `outer` evaluator all that does not hold the bound variable, its only value.
    """

    def __init__(self, values: Mapping[Term, Real] | None = None, outer: "Evaluator | None" = None) -> None:
        self.given, self.outer = values or {}, outer
        self.known: dict[Term, Any] = dict(self.given)
        self.bound = next(iter(self.given)).name if outer else None
        self.cost: int = outer.cost if outer else 2 + (working_bits() >> 9) + (working_bits() >> 12) ** 2

    def of(self, term: Term) -> Any:
        if term.op == "number":
            return term.data
        if self.outer and self.bound not in term.free:
            return self.outer.of(term)
        if term not in self.known:
            self.known[term] = value = self._value(term)
            kind = type(value)
            limits.spend(2 + (size(value) >> 7) if kind is fmpq else self.cost * (8 if kind is Interval else 1))
        return self.known[term]

    __call__ = of

    def inside(self, bound: Term, value: Real) -> "Evaluator":
        return Evaluator({bound: value}, self)

    def bounds(self, term: Term) -> Interval:
        return interval(self.of(term))

    def _value(self, term: Term) -> Any:
        op, args = term.op, term.args
        if op == "add" or op == "mul":
            return _accumulate(op, [self.of(arg) for arg in args])
        if op in COMPARISONS:
            return self._compare(op, *args)
        if op in PRIMITIVES:
            return self._primitive(op, args)
        if op in BINDERS:
            return self._infinite(term) if op in INFINITE else self._binder(term)
        match op:
            case "true" | "false":
                return op == "true"
            case "and" | "or":
                return _connect(op == "or", map(self.of, args))
            case "if":
                return self._choose(*args)
            case "at":
                return self._entry(term)
            case "det" | "opnorm":
                return self._of_matrix(op, args[0])
            case "call" | "ends":
                return self._call(term)
        return REALS  # a variable, or an infinite end

    def _primitive(self, op: str, args: tuple[Term, ...]) -> Real:
        if isinstance(value := apply(op, [self.of(arg) for arg in args]), Interval):
            limits.spend(25 * self.cost)
            return value if value.single is None else value.single
        return value

    def _compare(self, op: str, left: Term, right: Term) -> Truth:
        a, b = self.of(left), self.of(right)
        if isinstance(a, fmpq) and isinstance(b, fmpq):
            return COMPARISONS[op](a, b)
        return truth_of_sign(op, interval(_accumulate("add", [a, -b])))

    def _choose(self, condition: Term, then: Term, otherwise: Term) -> Any:
        if (truth := self.of(condition)) is not None:
            return self.of(then if truth else otherwise)
        if then.sort == Sort.BOOL:
            return self.of(then) if self.of(then) == self.of(otherwise) else None
        return self.bounds(then) | self.bounds(otherwise)

    def _entry(self, term: Term) -> Real:
        if (placed := self._placed(term)) is not term:
            return self.of(placed)
        array = term.args[0]
        if array.op == "list":
            index = self.bounds(term.args[1])
            hull = reduce(operator.or_, map(self.bounds, array.args)) if array.args else interval(ZERO)
            return hull if index.lo.at >= 1 and index.hi.at <= len(array.args) else hull | interval(ZERO)
        return self.of(array)  # what is given for a vector bounds every entry, the zeros outside it too

    def _placed(self, term: Term) -> Term:
        """An entry with each index that is known exactly written as a number."""
        if term.op != "at":
            return term
        return at(self._placed(term.args[0]), self._settled(term.args[1]))

    def _of_matrix(self, op: str, table: Term) -> Real:
        sizes = [self._settled(size) for size in dimensions(table)[: 1 if op == "det" else 2]]
        if not all(size.is_whole for size in sizes):
            return REALS if op == "det" else NONNEGATIVE
        height, width = int(sizes[0].data.p), int(sizes[-1].data.p)
        if min(height, width) < 1:
            return ONE if op == "det" else ZERO
        limits.ENTRIES.check(height * width)
        rows = [[self.of(at(at(table, number(i + 1)), number(j + 1))) for j in range(width)] for i in range(height)]
        if op == "opnorm":
            return operator_norm(rows)
        is_exact = all(isinstance(x, fmpq) for row in rows for x in row)
        return rational_matrix(rows).det() if is_exact else self.of(expanded_determinant(table, len(rows)))

    def _call(self, term: Term) -> Any:
        """A call at a known depth is unfolded, with its exact arguments as numbers, so that equal calls are one."""
        function, args = term.data, [arg if arg.rank else self._settled(arg, SHORT_BITS) for arg in term.args]
        if (depth := args[function.depth]).op != "number":
            return REALS
        if (known := rebuild(term, args)) is not term:
            return self.of(known)
        limits.RECURSION.check(depth.data)
        if depth.data > _STRIDE:  # the way down is taken in strides first, so that the stack stays short
            self.of(rebuild(term, [x - _STRIDE if i == function.depth else x for i, x in enumerate(args)]))
        reachable, defined, body = function.unfolded(args)
        if (ends := self.of(reachable) is not False and self.of(defined)) is None:
            return REALS
        return ZERO if not ends else ONE if term.op == "ends" else self.of(body)

    # Binders

    def point(self) -> dict[str, Term]:
        """The variables that have exact values."""
        outer = {name: at for name, at in self.outer.point().items() if name != self.bound} if self.outer else {}
        return outer | {x.name: number(at) for x, at in self.given.items() if x.op == "var" and isinstance(at, fmpq)}

    def _infinite(self, term: Term) -> Real:
        """Only an integral over a bounded interval is enclosed. Its parameters must be known, or it would be slow."""
        x, measure, body = term.args
        if measure.op == "interval" and term.op != "limit" and term.free <= self.point().keys():
            lo, hi = (self.bounds(end).ball() for end in measure.args)
            total = quadrature(body, x, lo, hi, lambda part, at: self.inside(x, at).of(part))
            if total.is_finite():
                return total if term.op == "integral" else ONE
        return REALS if term.op != "integrable" else interval(ZERO) | interval(ONE)

    def _binder(self, term: Term) -> Any:
        domain = self._settled(term.args[1])
        listing = Listing()
        try:
            listing.add(domain)
        except NotListable:
            return self._without_listing(term)
        count, is_range = listing.count(), domain.op == "range"
        if count > _SHORT_LOOP and term.sort == Sort.BOOL and (truth := self._without_listing(term)) is not None:
            return truth
        if (_SHORT_LOOP if is_range else _MOST_WRITTEN_OUT) < count <= limits.CASES.most:
            from .arrays.enumeration import tallied

            if (total := tallied(term, domain, self.point(), written_out)) is not None:
                return self.of(total)
        if count > _LONGEST_LOOP:
            return self._without_listing(term)
        is_small = count <= _MOST_WRITTEN_OUT and term.height + len(term.free) < 8  # few members, in a shallow nest
        recurs = is_small and self.outer and self.bound not in term.args[1].free  # in an outer loop
        return self.of(expand(term, domain)) if recurs or not is_range else self._loop(term, *listing.counters.values())

    def _settled(self, term: Term, longest: int = limits.NUMBER_BITS.most) -> Term:
        """A number as a rational, if it is known exactly and is not too long; a domain with its ends and sizes so."""
        if term.sort == Sort.DOMAIN:
            return rebuild(term, [self._settled(arg) for arg in term.args])
        return number(value) if isinstance(value := self.of(term), fmpq) and size(value) <= longest else term

    def _loop(self, term: Term, indices: range) -> Any:
        bound, _, body, *condition = term.args
        depth = sum(name.startswith("_") for name in body.free)  # bound variables are fetched through the inner loops
        limits.spend((1 + depth**2) * len(indices))
        members = (self.inside(bound, fmpq(index)) for index in limits.paced(indices, len(indices)))
        if term.op in ("all", "any"):
            return _connect(term.op == "any", (inner.of(body) for inner in members))
        if term.op in ("sum", "prod"):
            return _accumulate("add" if term.op == "sum" else "mul", (inner.of(body) for inner in members))
        counted = ((inner, inner.of(*condition)) for inner in members)  # one that may not count stands for any value
        values = (inner.of(body) if counts else REALS for inner, counts in counted if counts is not False)
        return reduce(lambda *pair: apply("min" if term.op == "least" else "max", pair), values, next(values, ZERO))

    def _without_listing(self, term: Term) -> Any:
        """What follows from the body's bounds over the whole domain, which may be empty."""
        bound, domain, body, *_ = term.args
        span = REALS
        if domain.op in ("range", "interval"):
            span = Interval(self.bounds(domain.args[0]).lo, self.bounds(domain.args[1]).hi)
        value = self.inside(bound, REALS if span.empty else span).of(body)
        match term.op:
            case "all" | "any":
                return value if value == (term.op == "all") else None
            case "sum" if domain.op == "range":
                return self.bounds(domain.args[1] - domain.args[0] + 1).maximum(interval(ZERO)) * interval(value)
            case "least" | "greatest":
                return interval(value) | interval(ZERO)
        return REALS


def written_out(binder: Term) -> Term:
    """The binder expanded by one level, if its ends and sizes come out as numbers; else as it is."""
    if binder.op in INFINITE:
        return binder
    try:
        with suppress(NotListable):
            return expand(binder, binder.args[1])
        return expand(binder, _known_domain(binder.args[1]))
    except OutOfWork:
        raise
    except (NotListable, LimitExceeded):
        return binder


@limits.remembered
def _known_domain(domain: Term) -> Term:
    if domain.sort == Sort.DOMAIN:
        return rebuild(domain, [_known_domain(arg) for arg in domain.args])
    with precision(2 * FIRST_BITS):
        value = None if domain.free else Evaluator().of(domain)
    return number(value) if isinstance(value, fmpq) else multiplied_out(domain)


def _connect(decisive: bool, truths: Iterable[Truth]) -> Truth:
    """The disjunction if True is decisive, else the conjunction."""
    result: Truth = not decisive
    for truth in truths:
        if truth is None:
            result = None
        elif truth == decisive:
            return decisive
    return result


def _accumulate(op: str, values: Iterable[Real]) -> Real:
    """A sum or a product. The rationals are taken apart from the rest, and stay exact while they are short enough."""
    step, exact = (operator.add, ZERO) if op == "add" else (operator.mul, ONE)
    neutral, rest = exact, None
    for value in values:
        if type(value) is fmpq:
            before, exact = exact, step(exact, value)
            if (bits := size(exact)) <= SHORT_BITS:
                continue
            spend_on(exact, min(before, value, key=size))
            if bits <= exact_bits():
                continue
            value, exact = arb(exact), neutral
        rest = value if rest is None else step(value, rest) if type(value) is Interval else step(rest, value)
    if rest is None or exact is neutral:
        return exact if rest is None else rest
    return exact if op == "mul" and not exact else rest if exact == neutral else step(rest, exact)
