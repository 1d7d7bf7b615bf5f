"""Limits of terms, as one real variable tends to an end of its interval and the others stay fixed."""

from ..evaluation.calculus import differentiate
from ..numeric.intervals import TOP, End, Interval
from ..numeric.numbers import fmpq
from ..terms.binders import rebuild, substitute
from ..terms.domains import INFINITY, MINUS_INFINITY
from ..terms.graph import ONE, PI, TRUE, ZERO, Term, add, mul, placeholder
from ..terms.polynomials import to_term
from .region import Region

_FAR = Interval(End(fmpq(1 << 64)), TOP)
_DEEPEST = 4  # growth rates of growth rates
_INFINITE = (INFINITY, MINUS_INFINITY)
_AT_INFINITY: dict[str, dict[Term | None, Term]] = {  # the functions of one argument that limits pass through
    "exp": {INFINITY: INFINITY, MINUS_INFINITY: ZERO},
    "log": {INFINITY: INFINITY},
    "atan": {INFINITY: PI / 2, MINUS_INFINITY: -PI / 2},
    "Phi": {INFINITY: ONE, MINUS_INFINITY: ZERO},
    "sin": {},
    "cos": {},
}


def limit(term: Term, x: Term, end: Term, from_above: bool, others: Region) -> Term | None:
    """The limit, if it is found and is finite. `others` holds the other variables. x becomes end ± 1/y or ±y."""
    y, sign = placeholder(term, end), 1 if from_above else -1
    far = Region({**others.box, y: _FAR}, others.bits, others.signs)
    path = -sign * y if end in _INFINITE else end + sign / y
    value = _Tending(far, y).limit(far.term(substitute(term, {x.name: path})))
    return None if value in _INFINITE else value


class _Tending:
    """Limits of normal forms as y tends to infinity: a term, an infinity, or None where these laws give none."""

    def __init__(self, region: Region, y: Term, depth: int = 0) -> None:
        self.region, self.y, self.depth = region, y, depth

    def limit(self, term: Term) -> Term | None:
        if self.y.name not in term.free:
            return term
        if term is self.y:
            return INFINITY
        if term.op not in ("add", "mul", "pow", *_AT_INFINITY):
            return None
        parts = [self.limit(arg) for arg in term.args]
        finite = [part for part in parts if part is not None and part not in _INFINITE]
        if len(finite) == len(parts):
            return self._by_continuity(term, finite)
        if term.op == "add":
            return self._sum(term, {part for part in parts if part not in finite})
        if term.op == "mul":
            return self._product(term, parts)
        if term.op != "pow":
            return _AT_INFINITY[term.op].get(parts[0])
        if parts[0] is INFINITY and term.args[1].op == "number":
            return INFINITY if term.args[1].data > 0 else ZERO
        return None

    def _by_continuity(self, term: Term, limits: list[Term]) -> Term | None:
        """A logarithm, or a power with a fixed exponent, must be smooth at the limit. The others always are."""
        if term.op == "pow" and self.y.name in term.args[1].free:
            return None
        if term.op in ("pow", "log"):
            _, smooth = differentiate(rebuild(term, [self.y, *term.args[1:]]), self.y)
            if self.region.term(substitute(smooth, {self.y.name: limits[0]})) is not TRUE:
                return None
        return self.region.term(rebuild(term, limits))

    def _sum(self, term: Term, wild: set[Term | None]) -> Term | None:
        if len(wild) == 1 and None not in wild:
            return wild.pop()
        dominant, rest = self.region.factored(self.region.polynomial(term))
        return self.limit(mul(to_term({dominant: fmpq(1)}), to_term(rest))) if dominant else None

    def _product(self, term: Term, parts: list[Term | None]) -> Term | None:
        """The factors that tend to 0 or to infinity decide together. Those with no limit must be bounded."""
        if (simpler := mul(*map(self._equivalent, term.args))) is not term:
            return self.limit(self.region.term(simpler))
        pairs, bounds = list(zip(term.args, parts, strict=True)), self.region.bounds
        wild = [factor for factor, part in pairs if part is ZERO or part in _INFINITE]
        if not all(bounds(factor).bounded for factor, part in pairs if part is None):
            return None
        together = self._together(wild, {part is ZERO for factor, part in pairs if factor in wild})
        if together is not INFINITY:
            return together
        rest = bounds(mul(*(part or factor for factor, part in pairs if factor not in wild)))
        if None in parts and not (rest.lo.at > 0 or rest.hi.at < 0):  # a factor with no limit may come ever nearer 0
            return None
        sign = rest * bounds(mul(*wild))
        return INFINITY if sign.positive else MINUS_INFINITY if sign.negative else None

    def _equivalent(self, factor: Term) -> Term:
        """As u tends to 0, each of log(1 + u), sin(u) and atan(u) is u times something that tends to 1."""
        base, exponent = factor.args if factor.op == "pow" and factor.args[1].op == "number" else (factor, ONE)
        if base.op in ("log", "sin", "atan") and self.y.name in base.free:
            u = base.args[0] - 1 if base.op == "log" else base.args[0]
            return self.region.term(u) ** exponent if self.limit(u) is ZERO else factor
        return factor

    def _together(self, factors: list[Term], vanishing: set[bool]) -> Term | None:
        """The limit of the size of the product p, if it is 0 or infinity.

        If y*p'/p stays above some c > 0, then |p| grows at least as y^c does. Below -c, it falls at least as y^-c does.
        """
        if len(vanishing) == 1:
            return ZERO if True in vanishing else INFINITY
        rates = [rate for factor in factors if (rate := self.region.products.growth(factor, self.y))]
        if not factors or len(rates) < len(factors) or self.depth >= _DEEPEST:
            return None
        growth = self.region.term(self.y * add(*rates))
        rate = _Tending(self.region, self.y, self.depth + 1).limit(growth)
        if rate is None:
            return None
        if rate in _INFINITE:
            return INFINITY if rate is INFINITY else ZERO
        sign = self.region.sharp_bounds(rate)
        return INFINITY if sign.positive else ZERO if sign.negative else None
