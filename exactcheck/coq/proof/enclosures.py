"""A forecast of what Coq's `interval` shows: the same evaluation, on balls at a point and on intervals over a box."""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

from mpmath.ctx_iv import MPIntervalContext

from ...kernel import arb, fmpq
from .atoms import Atoms
from .ratios import NoPlan, Ratio

BITS = 80
_iv = MPIntervalContext()
_iv.prec = BITS
_LINE, _FAR = _iv.mpf(["-inf", "inf"]), _iv.mpf(2) ** 4000


class Arithmetic(NamedTuple):
    number: Callable[[fmpq], Any]
    divide: Callable[[Any, Any], Any]
    apply: Callable[[str, Any], Any]  # an atom's function, to its argument or to None

    def value(self, atoms: Atoms, f: Ratio, known: dict[int, Any]) -> Any:
        """`known` has the variables' values, and takes in those of the other atoms."""
        for i in atoms.within(f):
            if i not in known:
                atom = atoms.table[i]
                known[i] = self.apply(atom.name, atom.argument and self._of(atom.argument, known))
        return self._of(f, known)

    def _of(self, f: Ratio, known: dict[int, Any]) -> Any:
        """In the order in which `Ratio.code` writes it."""
        if f.terms is None:
            top, below = f.quotient
            return reduce(self.divide, (self._of(p, known) ** k for p, k in below), self._of(top, known))
        found = self.number(fmpq(0))
        for c, powers in f.terms:
            term = self.number(c)
            for i, k in sorted(powers.items(), key=lambda pair: pair[1] < 0):
                factor = known[i] if abs(k) == 1 else known[i] ** abs(k)
                term = term * factor if k > 0 else self.divide(term, factor)
            found += term
        return found


def _on_ball(name: str, x: arb | None) -> arb:
    if x is None:
        return arb.pi() if name == "PI" else arb.nan()
    if name == "Phi":  # Coq encloses an integral, to some 50 bits, but not an empty one
        return arb.nan() if x.is_zero() else (-x / arb(2).sqrt()).erfc() / 2 + arb(0, 2.0**-46)
    return getattr(x, name.replace("ln", "log"))()


def _on_interval(name: str, x: Any) -> Any:
    match name:
        case "PI":
            return +_iv.pi
        case "exp":
            return _iv.exp(
                _iv.mpf(["-inf" if x.a < -_FAR else min(x.a, _FAR), "inf" if x.b > _FAR else max(x.b, -_FAR)])
            )
        case "ln" if x.a > 0:
            return _iv.ln(x)
        case "sqrt" if x.a >= 0:
            return _iv.sqrt(x)
        case "sin" | "cos" if x is not _LINE:
            return getattr(_iv, name)(x if abs(x).b < _FAR else _LINE)
        case "atan" if x is not _LINE:
            lo, hi = (_iv.atan2(max(min(end, _FAR), -_FAR), 1) for end in (x.a, x.b))
            return _iv.mpf([lo.a, hi.b])
    return _LINE


def _rational(value: fmpq) -> Any:
    return _iv.mpf(int(value.p)) if value.q == 1 else _iv.mpf(int(value.p)) / int(value.q)


def span(lo: fmpq | None, hi: fmpq | None) -> Any:
    if lo is not None and hi is not None and lo > hi:
        raise NoPlan
    return _iv.mpf(["-inf" if lo is None else _rational(lo).a, "inf" if hi is None else _rational(hi).b])


BALLS = Arithmetic(arb, lambda a, b: a / b, _on_ball)
INTERVALS = Arithmetic(_rational, lambda a, b: _LINE if b.a <= 0 <= b.b else a / b, _on_interval)
