"""The value of a term at a point under the total semantics, in Fractions and mpmath, and boxes to take points from."""

from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import product

from random_terms import entry

from campaigns.reference import RELATIONS, TooClose, mp, rounded  # noqa: F401
from campaigns.total import function, order
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.numeric.intervals import BOTTOM, TOP, End, Interval
from exactcheck.kernel.numeric.numbers import fmpq
from exactcheck.kernel.terms.graph import Sort, variable

SCOPE = {name: variable(name, Sort.INT if name in "mn" else Sort.REAL) for name in "mnxyz"}
GRID = [Fraction(text) for text in ("-7", "-2", "-1", "-1/2", "0", "1/4", "1/2", "1", "3/2", "2", "3", "7")]


@cache
def term(text):
    return read_term(text, SCOPE).term


def span(text):
    """An interval written as (0, 1] or [2, inf)."""
    lo, hi = text[1:-1].split(", ")
    return Interval(
        BOTTOM if lo == "-inf" else End(fmpq(lo), text[0] == "("),
        TOP if hi == "inf" else End(fmpq(hi), text[-1] == ")"),
    )


def exact(at):
    if isinstance(at, fmpq):
        return Fraction(int(at.p), int(at.q))
    mantissa, exponent = at.man_exp()
    return Fraction(int(mantissa)) * Fraction(2) ** int(exponent) if abs(exponent) < 999 else mp.mpf(at)


def holds(interval, x):
    lo, hi = interval.lo, interval.hi
    above = order(x, exact(lo.at)) >= lo.open if lo.finite else lo.at < 0
    return above and (order(exact(hi.at), x) >= hi.open if hi.finite else hi.at > 0)


def points(box, grid=GRID):
    """The points of the grid that lie in the box, each as pairs of a name and a number."""
    axes = [[at for at in grid if holds(box[x], at) and (x.sort == Sort.REAL or at % 1 == 0)] for x in box]
    return [tuple(zip((x.name for x in box), point, strict=True)) for point in product(*axes)]


_FOLDS = {
    "all": all,
    "any": any,
    "sum": lambda xs: function("add", Fraction(0), *xs),
    "prod": lambda xs: function("mul", Fraction(1), *xs),
    "least": lambda xs: min(xs, default=Fraction(0)),
    "greatest": lambda xs: max(xs, default=Fraction(0)),
    "build": tuple,
}


def _bodies(binder, point):
    """Of the members that count, in a finite range or a set."""
    bound, domain, body, *counts = binder.args
    ends = [value(arg, point) for arg in domain.args]
    members = {"set": lambda: set(ends), "range": lambda: map(Fraction, range(int(ends[0]), int(ends[1]) + 1))}
    inner = [tuple({**dict(point), bound.name: member}.items()) for member in members[domain.op]()]
    return [value(body, at) for at in inner if all(value(each, at) for each in counts)]


def is_true(theorem, point):
    """Whether the sequent holds at the point."""
    if not all(value(each, point) for each in theorem.hypotheses):
        return True
    left, right = value(theorem.term, point), value(theorem.value, point)
    return left is right if isinstance(left, bool) else order(left, right) == 0


@cache
def value(term, point):
    """Raises TooClose where numbers grow too large or too small to be trusted."""
    if term.op in ("number", "var"):
        return exact(term.data) if term.op == "number" else dict(point)[term.name]
    if term.op in _FOLDS:
        return _FOLDS[term.op](_bodies(term, point))
    if term.op in ("list", "at"):  # a vector is a tuple
        args = [value(arg, point) for arg in term.args]
        return tuple(args) if term.op == "list" else Fraction(entry(*args))
    args = [value(arg, point) for arg in term.args]
    if term.op in RELATIONS:
        return order(*args) in RELATIONS[term.op]
    if term.op in ("and", "true", "or", "false"):
        return all(args) if term.op in ("and", "true") else any(args)
    return args[2 - args[0]] if term.op == "if" else function(term.op, *args)


def assert_follows_from(box, theorem):
    """The theorem assumes only what is true at the box's points, and nothing of any other variable."""
    for hypothesis in theorem.hypotheses:
        assert hypothesis.free <= {x.name for x in box}, hypothesis
        for point in points(box):
            with suppress(TooClose):
                assert value(hypothesis, point), (hypothesis, point)
