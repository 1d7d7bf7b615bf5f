"""The value of a term at a point under the total semantics, in Fractions and mpmath, and boxes to take points from."""

import math
import operator
from contextlib import suppress
from fractions import Fraction
from functools import cache, reduce
from itertools import product

from random_terms import entry

from campaigns.reference import RELATIONS, TooClose, mp, rounded
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.numeric.intervals import BOTTOM, TOP, End, Interval
from exactcheck.kernel.numeric.numbers import fmpq
from exactcheck.kernel.terms.graph import Sort, variable

SCOPE = {name: variable(name, Sort.INT if name in "mn" else Sort.REAL) for name in "mnxyz"}
GRID = [Fraction(text) for text in ("-7", "-2", "-1", "-1/2", "0", "1/4", "1/2", "1", "3/2", "2", "3", "7")]
_DENOMINATOR, _NOISE, _HUGE = 2**20 * 3**8 * 5**4 * 7**4, mp.mpf(10) ** -110, mp.mpf(10) ** 40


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


def order(a, b):
    """The sign of a - b. Rounded numbers that agree to 110 digits are equal."""
    if not (isinstance(a, Fraction) and isinstance(b, Fraction)):
        a, b = rounded(a), rounded(b)
        b = a if abs(a - b) <= _NOISE * abs(a) else b
    return (a > b) - (a < b)


def holds(interval, x):
    lo, hi = interval.lo, interval.hi
    above = order(x, exact(lo.at)) >= lo.open if lo.finite else lo.at < 0
    return above and (order(exact(hi.at), x) >= hi.open if hi.finite else hi.at > 0)


def points(box, grid=GRID):
    """The points of the grid that lie in the box, each as pairs of a name and a number."""
    axes = [[at for at in grid if holds(box[x], at) and (x.sort == Sort.REAL or at % 1 == 0)] for x in box]
    return [tuple(zip((x.name for x in box), point, strict=True)) for point in product(*axes)]


def _snapped(x):
    """A rounded number as the simple fraction that it stands for, if there is one."""
    if isinstance(x, int | Fraction):
        return Fraction(x)
    if abs(x) > _HUGE or _NOISE < abs(x) < 1 / _HUGE:
        raise TooClose
    nearest = mp.nint(x * _DENOMINATOR)
    return Fraction(int(nearest), _DENOMINATOR) if abs(x - nearest / _DENOMINATOR) < _NOISE else x


def _moderate(x, most):
    if abs(x) > most:
        raise TooClose
    return rounded(x)


def _folded(step, args):
    return reduce(step, args if all(isinstance(arg, Fraction) for arg in args) else map(rounded, args))


def _power(base, exponent):
    whole, _ = exponent % 1 == 0, _moderate(exponent, 50)
    if base == 0 or (base < 0 and not whole):
        return int(exponent == 0)
    _moderate(mp.log(abs(rounded(base))) * rounded(exponent), 90)
    return base ** int(exponent) if whole else rounded(base) ** rounded(exponent)


def _floor(x):
    return math.floor(x) if isinstance(x, Fraction) else int(mp.floor(x))


def _remainder(x, y):
    whole = _floor(_snapped(_folded(operator.truediv, [x, y]))) if y != 0 else 0
    return _folded(operator.sub, [x, y * whole])


def _factorial(x, most=25):
    """1 on [0, 1), and x·(x - 1)! from there on."""
    _moderate(x, most)
    return math.prod((x - j for j in range(_floor(x))), start=x * 0 + 1) if x >= 0 else 0


def _binomial(n, k):
    if k < 0 or order(n, k) < 0:
        return 0
    rest = _snapped(_folded(operator.sub, [n, k]))
    return _folded(operator.truediv, [_factorial(x, 50) for x in (n, k, rest)])


def _hermite(m, t):
    if m < 0 or m % 1:
        return 0
    return mp.hermite(_moderate(m, 20), rounded(t) / mp.sqrt(2), zeroprec=2000) / mp.sqrt(2) ** int(m)


@cache
def _rule(m):
    nodes, weights = mp.gauss_quadrature(m, "hermite")
    return sorted((x * mp.sqrt(2), w / mp.sqrt(mp.pi)) for x, w in zip(nodes, weights, strict=True))


def _rule_entry(column, m, i):
    return _rule(int(m))[int(i) - 1][column] if m % 1 == i % 1 == 0 and 1 <= i <= m else 0


def _rule_correlation(m, d, rho):
    """By Mehler's series: the sum over k >= 1 of s^k·E[He_k]²/k!, where s = (1 - d)·rho."""
    s, total = rounded((1 - d) * rho), 0
    if m % 1 or m < 1 or abs(s) >= 1:
        return 0
    if abs(s) > 0.5:
        raise TooClose
    nodes, weights = zip(*_rule(int(m)), strict=True)
    before, now = [0] * len(nodes), [1] * len(nodes)  # He_k/sqrt(k!) at each node
    for k in range(1, 420):
        after = [(x * b - mp.sqrt(k - 1) * a) / mp.sqrt(k) for x, a, b in zip(nodes, before, now, strict=True)]
        before, now = now, after
        total += s**k * mp.fdot(weights, now) ** 2
    return total


_FUNCTIONS = {
    "pi": lambda: +mp.pi,
    "add": lambda *args: _folded(operator.add, args),
    "mul": lambda *args: _folded(operator.mul, args),
    "pow": _power,
    "abs": abs,
    "max": lambda *args: max(args, key=rounded),
    "min": lambda *args: min(args, key=rounded),
    "floor": _floor,
    "mod": _remainder,
    "exp": lambda x: mp.exp(_moderate(x, 90)),
    "log": lambda x: mp.log(rounded(x)) if x > 0 else 0,
    "log2": lambda x: mp.log(rounded(x), 2) if x > 0 else 0,
    "sin": lambda x: mp.sin(_moderate(x, 10**9)),
    "cos": lambda x: mp.cos(_moderate(x, 10**9)),
    "atan": lambda x: mp.atan(rounded(x)),
    "Phi": lambda x: mp.ncdf(_moderate(x, 10)),
    "Phi_inv": lambda p: mp.sqrt(2) * mp.erfinv(2 * rounded(p) - 1) if 0 < p < 1 else 0,
    "factorial": _factorial,
    "binomial": _binomial,
    "He": _hermite,
    "node": lambda m, i: _rule_entry(0, m, i),
    "weight": lambda m, i: _rule_entry(1, m, i),
    "rule_correlation": _rule_correlation,
}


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
def function(op, *args):
    return _snapped(_FUNCTIONS[op](*args))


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
