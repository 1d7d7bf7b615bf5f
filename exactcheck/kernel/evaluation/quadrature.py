"""Enclosures of integrals over bounded intervals, by FLINT's rigorous Gauss-Legendre quadrature.

It bounds its error by the integrand's size on an ellipse, where a holomorphic function must continue it. The
continuation here is that of one smooth piece: it is NaN unless the whole complex ball keeps to one side of each kink,
jump, branch cut and pole. On a short piece that has none, the evaluator's bounds serve.
"""

from collections.abc import Callable
from functools import reduce
from operator import add, mul
from typing import Any

from .. import limits
from ..numeric.intervals import NAN, REALS, Interval, interval
from ..numeric.numbers import acb, arb, working_bits
from ..terms.graph import COMPARISONS, INFINITE, Sort, Term, subterms

Piece = Callable[[acb], Any]  # gives a complex ball, or for a formula its truth
_MOST_BITS, _MOST_POINTS_PER_BIT, _MOST_HALVINGS = 4096, 400, 200
_MOST_ROUGH_BITS = 1000  # where a piece has no continuation, each further bit costs one more halving


class _NoContinuation(Exception):
    """The ball meets a kink, a jump or a cut."""


def quadrature(body: Term, x: Term, lo: arb, hi: arb, value: Callable[[Term, Interval], Any]) -> arb:
    """For lo < hi. `value` evaluates a term with x in an interval. The result is finite only if the body is bounded."""
    if (bits := working_bits()) > _MOST_BITS or any(p.op in INFINITE and x.name in p.free for p in subterms(body)):
        return NAN
    continuation = _compiled(body, x, lambda term: value(term, REALS))
    cost, short, errors = _size(body) * (1 + (bits >> 7)), (hi - lo) / 64, list[BaseException]()

    def enclosure(z: acb, must_be_holomorphic: bool) -> acb:
        """Unless it must be holomorphic, FLINT asks only about the real path. After NaN it halves the piece."""
        limits.spend(cost)
        try:
            result = continuation(z)
        except _NoContinuation:
            result = acb(NAN)
        if must_be_holomorphic or result.is_finite() or z.rad() > short:
            return result
        if bits > _MOST_ROUGH_BITS:
            raise _NoContinuation
        return acb(on_reals(interval(z.real)))

    def on_reals(span: Interval) -> arb:
        return interval(value(body, span)).ball()

    def is_bounded(a: arb, b: arb, halvings: int) -> bool:
        """This only spares a long search that would end in NaN."""
        if enclosure(acb(a.union(b)), True).is_finite() or on_reals(interval(a) | interval(b)).is_finite():
            return True
        middle = ((a + b) / 2).mid()
        return halvings > 0 and is_bounded(a, middle, halvings - 1) and is_bounded(middle, b, halvings - 1)

    def integrand(z: acb, must_be_holomorphic: bool) -> acb:
        """No exception can pass through FLINT. After one the result is dropped, and 0 ends the work at once."""
        try:
            return acb(0) if errors else enclosure(z, must_be_holomorphic)
        except BaseException as error:
            errors.append(error)
            return acb(0)

    if not is_bounded(lo, hi, min(bits // 2, _MOST_HALVINGS)):
        return NAN
    total = acb.integral(integrand, lo, hi, eval_limit=_MOST_POINTS_PER_BIT * bits)
    if errors and not isinstance(errors[0], _NoContinuation):
        raise errors.pop()
    return NAN if errors else total.real


def _compiled(term: Term, x: Term, constant: Callable[[Term], Any]) -> Piece:
    limits.spend(10)  # a shared part is compiled once for each use
    if term is x:
        return lambda z: z
    if x.name not in term.free and not term.rank and term.sort in (Sort.INT, Sort.REAL, Sort.BOOL):
        fixed = constant(term) if term.sort == Sort.BOOL else acb(interval(constant(term)).ball())
        return lambda z: _decided(None) if fixed is None else fixed
    op = term.op
    if op not in _FUNCTIONS and op not in ("if", "and", "or", *COMPARISONS):
        return lambda z: _decided(None)
    first, *others = parts = [_compiled(arg, x, constant) for arg in term.args]
    if op == "pow" and term.args[1].is_whole:
        k = term.args[1].data.p
        return lambda z: (first(z) if k > 0 else _nonzero(first(z))) ** k
    if op == "if":
        return lambda z: others[not first(z)](z)
    if op in ("and", "or"):
        return lambda z: (all if op == "and" else any)(part(z) for part in parts)
    if op in COMPARISONS:
        return lambda z: _holds(op, others[0](z) - first(z))
    function = _FUNCTIONS[op]
    if len(parts) <= 2:
        return (lambda z: function(first(z), others[0](z))) if others else (lambda z: function(first(z)))
    return lambda z: reduce(function, [part(z) for part in parts])


@limits.remembered
def _size(term: Term) -> int:
    return 1 + sum(map(_size, term.args))


def _decided(value: Any) -> Any:
    if value is None:
        raise _NoContinuation
    return value


def _is_positive(z: acb) -> bool:
    """The sign of the real part, which is the same on the whole ball."""
    return bool(_decided(True if z.real > 0 else False if z.real < 0 else None))


def _holds(op: str, gap: acb) -> bool:
    is_positive = _is_positive(gap)
    return is_positive if op in ("<", "<=") else op == "!="


def _right_half(z: acb) -> acb:
    return _decided(z if _is_positive(z) else None)


def _nonzero(z: acb) -> acb:
    return _decided(z if abs(z) > 0 else None)


def _floor(z: acb) -> acb:
    whole = acb(z.real.mid().floor())
    _right_half(z - whole), _right_half(whole + 1 - z)
    return _decided(whole if whole.is_exact() else None)


_FUNCTIONS: dict[str, Callable[..., acb]] = {
    "add": add,
    "mul": mul,
    "exp": acb.exp,
    "sin": acb.sin,
    "cos": acb.cos,
    "Phi": lambda z: (-z / arb(2).sqrt()).erfc() / 2,
    "log": lambda z: _right_half(z).log(),
    "log2": lambda z: _right_half(z).log() / arb.const_log2(),
    "pow": lambda z, k: _right_half(z) ** k,
    "atan": lambda z: _decided(z if abs(z.imag) < 1 or abs(z.real) > 0 else None).atan(),
    "abs": lambda z: z if _is_positive(z) else -z,
    "max": lambda a, b: a if _is_positive(a - b) else b,
    "min": lambda a, b: b if _is_positive(a - b) else a,
    "floor": _floor,
}
