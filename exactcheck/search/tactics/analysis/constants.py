"""Closed forms for a number that is known to many digits."""

from collections.abc import Iterator

from ....derived import canonical
from ....kernel import HALF, ONE, PI, E, Sort, Term, call, fmpq, number, substitute, subterms, variable
from ...shared.numeric import rational, simplest_near, value_at

_DENOMINATOR = 2000
_TOLERANCE = fmpq(1, 10**15)
_Q = variable("q", Sort.REAL)


def closed_forms(value: fmpq, context: Term) -> Iterator[Term]:
    """Terms that agree with the value: rationals, and simple functions of them and of the constants in `context`."""
    for shape, q in _shapes(value, context):
        if (image := value_at(q, {}, 0)).bounded:
            near = simplest_near(exact := rational(image.lo.at), _DENOMINATOR)
            if abs(near - exact) < _TOLERANCE and abs(near) < 10**9:
                yield canonical(substitute(shape, {_Q.name: number(near)}))


def _shapes(value: fmpq, context: Term) -> Iterator[tuple[Term, Term]]:
    """Terms in q, each with the q that gives it the value."""
    x, sign = number(value), 1 if value > 0 else -1
    units = [part for part in subterms(context) if not part.free and part.op != "number" and part.sort == Sort.REAL][:8]
    yield from ((_Q * unit, x / unit) for unit in (ONE, PI, E, 1 / E, *units))
    yield sign * call("exp", _Q), call("log", sign * x)
    if abs(value) < 20:
        yield sign * call("log", _Q), call("exp", sign * x)
    yield from ((sign * _Q ** fmpq(1, k), (sign * x) ** k) for k in (2, 3, 4))
    yield from ((_Q + side * unit, x - side * unit) for unit in (E, PI, *units) for side in (1, -1))
    yield from ((k + (1 if value > k.data else -1) * _Q**HALF, (x - k) ** 2) for k in (ONE, -ONE, HALF, -HALF))
