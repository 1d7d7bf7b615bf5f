"""The values of the kernel's total terms, in Fractions and mpmath. Of a term it reads only its parts.

Raises TooClose where it has no opinion: for numbers too large or too small to trust, and over an infinite domain.
"""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from itertools import permutations, product
from typing import Any

from exactcheck.kernel import BINDERS, Term

from .reference import RELATIONS, Number, TooClose, mp, rounded

Point = Callable[[Term], Any]  # each variable's value. That of a vector is a function from an index to an entry
_DENOMINATOR, _NOISE, _HUGE = 2**20 * 3**8 * 5**4 * 7**4, mp.mpf(10) ** -110, mp.mpf(10) ** 40
_MOST_MEMBERS = 100


def order(a: Number, b: Number) -> int:
    """The sign of a - b. Rounded numbers that agree to 110 digits are equal."""
    if not (isinstance(a, Fraction) and isinstance(b, Fraction)):
        a, b = rounded(a), rounded(b)
        b = a if abs(a - b) <= _NOISE * abs(a) else b
    return (a > b) - (a < b)


def _snapped(x: Number) -> Number:
    """A rounded number as the simple fraction that it stands for, if there is one."""
    if isinstance(x, int | Fraction):
        return Fraction(x)
    if abs(x) > _HUGE or _NOISE < abs(x) < 1 / _HUGE:
        raise TooClose
    nearest = mp.nint(x * _DENOMINATOR)
    return Fraction(int(nearest), _DENOMINATOR) if abs(x - nearest / _DENOMINATOR) < _NOISE else x


def _moderate(x: Number, most: int) -> Number:
    if abs(x) > most:
        raise TooClose
    return rounded(x)


def _folded(step: Callable[..., Number], args: Sequence[Number]) -> Number:
    return reduce(step, args if all(isinstance(arg, Fraction) for arg in args) else map(rounded, args))


def _power(base: Number, exponent: Number) -> Number:
    whole, _ = exponent % 1 == 0, _moderate(exponent, 50)
    if base == 0 or (base < 0 and not whole):
        return int(exponent == 0)
    _moderate(mp.log(abs(rounded(base))) * rounded(exponent), 90)
    return base ** int(exponent) if whole else rounded(base) ** rounded(exponent)


def _floor(x: Number) -> int:
    return math.floor(x) if isinstance(x, Fraction) else int(mp.floor(x))


def _remainder(x: Number, y: Number) -> Number:
    whole = _floor(_snapped(_folded(operator.truediv, [x, y]))) if y != 0 else 0
    return _folded(operator.sub, [x, y * whole])


def _factorial(x: Number, most: int = 25) -> Number:
    """1 on [0, 1), and x·(x - 1)! from there on."""
    _moderate(x, most)
    return math.prod((x - j for j in range(_floor(x))), start=x * 0 + 1) if x >= 0 else 0


def _binomial(n: Number, k: Number) -> Number:
    if k < 0 or order(n, k) < 0:
        return 0
    rest = _snapped(_folded(operator.sub, [n, k]))
    return _folded(operator.truediv, [_factorial(x, 50) for x in (n, k, rest)])


def _hermite(m: Number, t: Number) -> Number:
    if m < 0 or m % 1:
        return 0
    return mp.hermite(_moderate(m, 20), rounded(t) / mp.sqrt(2), zeroprec=2000) / mp.sqrt(2) ** int(m)


@cache
def _rule(m: int) -> list[tuple[Number, Number]]:
    nodes, weights = mp.gauss_quadrature(m, "hermite")
    return sorted((x * mp.sqrt(2), w / mp.sqrt(mp.pi)) for x, w in zip(nodes, weights, strict=True))


def _rule_entry(column: int, m: Number, i: Number) -> Number:
    return _rule(int(m))[int(i) - 1][column] if m % 1 == i % 1 == 0 and 1 <= i <= m else 0


def _rule_moment(m: Number, j: Number) -> Number:
    _moderate(j, 20)
    return sum(w * x ** int(j) for x, w in _rule(int(m))) if m % 1 == j % 1 == 0 and m >= 1 and j >= 0 else 0


def _rule_correlation(m: Number, d: Number, rho: Number) -> Number:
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
    "rule_moment": _rule_moment,
    "rule_correlation": _rule_correlation,
}


@lru_cache(maxsize=100_000)
def function(op: str, *args: Number) -> Number:
    if op not in _FUNCTIONS:
        raise TooClose
    return _snapped(_FUNCTIONS[op](*args))


def listed(entries: Sequence[Any], rank: int) -> Callable[[Number], Any]:
    """A vector or a matrix that is 0 outside its indices."""
    outside = Fraction(0) if rank == 1 else listed([], rank - 1)
    return lambda index: entries[_floor(index) - 1] if 1 <= index < len(entries) + 1 else outside


def operation(op: str, args: Sequence[Any]) -> Any:
    """What an operation on numbers and truth values gives."""
    if op in RELATIONS:
        return order(*args) in RELATIONS[op]
    if op in ("and", "true", "or", "false"):
        return all(args) if op in ("and", "true") else any(args)
    return args[2 - args[0]] if op == "if" else function(op, *args)


def value(term: Term, point: Point) -> Any:
    if term.op == "number":
        return Fraction(int(term.data.p), int(term.data.q))
    if term.op == "var":
        return _cut(point(term), [value(size, point) for size in term.args])
    if term.op in BINDERS:
        return _binder(term, point)
    args = [value(arg, point) for arg in term.args]
    if term.op == "list":
        return listed(args, term.rank)
    return args[0](args[1]) if term.op == "at" else operation(term.op, args)


def _cut(array: Any, sizes: Sequence[Number]) -> Any:
    if not sizes:
        return array
    return listed([_cut(array(i), sizes[1:]) for i in _range(1, sizes[0])], len(sizes))


def _range(lo: Number, hi: Number) -> list[Fraction]:
    _moderate(max(rounded(Fraction(_floor(hi) + _floor(-lo))), 0), _MOST_MEMBERS)
    return [Fraction(i) for i in range(-_floor(-lo), _floor(hi) + 1)]


def _members(domain: Term, point: Point) -> Iterator[Any]:
    if domain.op == "interval" or any(end.op in ("inf", "-inf") for end in domain.args):
        raise TooClose
    if domain.op == "power":
        entries, size = list(_members(domain.args[0], point)), int(value(domain.args[1], point))
        _moderate(Fraction(max(len(entries), 2)) ** min(size, 99), _MOST_MEMBERS)
        rank = 1 + (domain.args[0].op in ("power", "hyperedges"))
        yield from (listed(each, rank) for each in (product(entries, repeat=size) if size >= 0 else ()))
        return
    args = [value(arg, point) for arg in domain.args]
    if domain.op == "hyperedges":
        _moderate(args[0], 4)
        yield from (
            listed(each, 1) for each in (permutations(_range(1, args[0]), int(args[1])) if args[1] >= 0 else ())
        )
    elif domain.op == "range":
        yield from _range(*args)
    else:
        yield from (each for place, each in enumerate(args) if all(order(each, other) for other in args[:place]))


def _binder(term: Term, point: Point) -> Any:
    bound, domain, body, *condition = term.args

    def at(member: Any) -> Point:
        return lambda variable: member if variable.name == bound.name else point(variable)

    if term.op == "build":
        return lambda index: value(body, at(Fraction(_floor(index))))
    points = [each for each in map(at, _members(domain, point)) if all(value(part, each) for part in condition)]
    values = [value(body, each) for each in points]
    joined = {"sum": "add", "prod": "mul", "least": "min", "greatest": "max", "all": "and", "any": "or"}[term.op]
    return operation(joined, values) if values or term.op in ("all", "any") else Fraction(term.op == "prod")
