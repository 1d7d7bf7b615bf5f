"""Enclosures of integrals over bounded intervals, by FLINT's rigorous Gauss-Legendre quadrature.

It bounds its error by the integrand's size on an ellipse, where a holomorphic function must continue it. The
continuation here is that of one smooth piece: it is NaN unless the whole complex ball keeps to one side of each kink,
jump, branch cut and pole. On a short piece that has none, the evaluator's bounds serve.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, reduce
from operator import add, mul
from typing import Any

from .. import limits
from ..numeric.intervals import NAN, REALS, Interval, interval
from ..numeric.numbers import acb, arb, working_bits
from ..terms.graph import COMPARISONS, INFINITE, Sort, Term, subterms

_MOST_BITS, _MOST_POINTS_PER_BIT, _MOST_HALVINGS = 4096, 400, 200
_MOST_ROUGH_BITS = 1000  # where a piece has no continuation, each further bit costs one more halving


class _NoContinuation(Exception):
    """The ball meets a kink, a jump or a cut."""


def quadrature(body: Term, x: Term, lo: arb, hi: arb, value: Callable[[Term, Interval], Any]) -> arb:
    """`value` evaluates a term with x in an interval. The result is finite only if lo < hi and the body is bounded."""
    parts, bits = [part for part in subterms(body) if x.name in part.free], working_bits()
    if not lo < hi or bits > _MOST_BITS or any(part.op in INFINITE for part in parts):
        return NAN
    cost, errors = sum(1 + len(part.args) for part in parts) * (1 + (bits >> 7)), list[BaseException]()

    @cache
    def constant(term: Term) -> Any:
        fixed = value(term, REALS)
        return _decided(fixed) if term.sort == Sort.BOOL else acb(interval(fixed).ball())

    def enclosure(z: acb, must_be_holomorphic: bool) -> acb:
        """Unless it must be holomorphic, FLINT asks only about the real path. After NaN it halves the piece."""
        limits.spend(cost)
        result = acb(NAN)
        with suppress(_NoContinuation):
            result = _continued(body, {x: z}, x.name, constant)
        if must_be_holomorphic or result.is_finite() or z.rad() > (hi - lo) / 64:
            return result
        return acb(on_reals(interval(z.real))) if bits <= _MOST_ROUGH_BITS else _decided(None)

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


def _continued(term: Term, known: dict[Term, Any], name: str, constant: Callable[[Term], Any]) -> Any:
    """A complex ball, or for a formula its truth, where the variable of this name has its `known` value."""
    if name not in term.free:
        return constant(term)
    if term in known:
        return known[term]
    op, args = term.op, term.args
    values = (_continued(arg, known, name, constant) for arg in args)
    if op == "if":
        value = _continued(args[1 if next(values) else 2], known, name, constant)
    elif op in ("and", "or"):
        value = (all if op == "and" else any)(values)
    elif op in COMPARISONS:  # the sides differ on the whole ball
        value = COMPARISONS[op](1 if _is_positive(next(values) - next(values)) else -1, 0)
    elif op == "pow" and args[1].is_whole:
        value = _decided(z if abs(z := next(values)) > 0 or args[1].data > 0 else None) ** args[1].data.p
    else:
        function = _decided(_FUNCTIONS.get(op))
        value = reduce(function, values) if len(args) > 1 else function(*values)
    return known.setdefault(term, value)


def _decided(value: Any) -> Any:
    if value is None:
        raise _NoContinuation
    return value


def _is_positive(z: acb) -> bool:
    """The sign of the real part, which is the same on the whole ball."""
    return bool(_decided(True if z.real > 0 else False if z.real < 0 else None))


def _right_half(z: acb) -> acb:
    return _decided(z if z.real > 0 else None)


def _floor(z: acb) -> acb:
    whole = z.real.mid().floor()
    return _decided(acb(whole) if whole.is_exact() and z.real > whole and z.real - whole < 1 else None)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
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
