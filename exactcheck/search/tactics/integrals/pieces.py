"""The pieces of an interval on which a body is smooth."""

from collections.abc import Iterator

from ....derived import PLAIN, canonical
from ....kernel import (
    BINDERS,
    COMPARISONS,
    FALSE,
    INFINITY,
    MINUS_INFINITY,
    PI,
    TRUE,
    ZERO,
    Term,
    add,
    call,
    choose,
    compare,
    floor,
    number,
    reals,
    rebuild,
    substitute,
    subterms,
    to_term,
)
from ...shared.numeric import rational, truth_at, value_at
from ...shared.polynomials import by_powers_of, factorised
from ..quantifiers.solving import branches, solutions
from .setting import Setting, Stuck, inner_points

_MOST_LEVELS = 64  # of a floor, or half turns of a wave


class Break(Exception):
    """The body may have a kink, a jump or a pole at this point inside the interval."""

    def __init__(self, point: Term) -> None:
        self.point = point


class Piece:
    """An open interval that is not empty, with its variable."""

    def __init__(self, setting: Setting, x: Term, span: Term) -> None:
        self.setting, self.x, self.span = setting, x, span
        self.inside = setting.inside(x, span)
        self._done: dict[Term, Term] = {}

    def smooth(self, term: Term) -> Term:
        """The term as it is on all of the interval, with each branch chosen. Raises Break, Depends or Stuck."""
        if self.x.name in term.free and term.op in ("He", *BINDERS) and canonical(term).op != term.op:
            return self.smooth(canonical(term))
        if self.x.name not in term.free or term is self.x or term.op in BINDERS:
            return term
        if term not in self._done:
            self._done[term] = self._smooth(term)
        return self._done[term]

    def _smooth(self, term: Term) -> Term:
        if term.op == "if":
            condition = self.smooth(term.args[0])
            if condition in (TRUE, FALSE):
                return self.smooth(term.args[1 if condition is TRUE else 2])
        if term.op == "mod":
            return self.smooth(term.args[0] - term.args[1] * floor(term.args[0] / term.args[1]))
        term = rebuild(term, [self.smooth(arg) for arg in term.args])
        if self.x.name not in term.free:
            return term
        if term.op in COMPARISONS:
            return TRUE if self._holds(term) else FALSE
        if term.op in ("abs", "min", "max"):
            return self.smooth(choose(*branches(term)))
        if term.op == "floor":
            return number(self._level(term.args[0]))
        if term.op in ("log", "log2") or (term.op == "pow" and not (term.args[1].is_whole and term.args[1].data > 0)):
            self._has_no_root(term.args[0])
        return term

    def _at(self, term: Term, point: Term) -> Term:
        return substitute(term, {self.x.name: point})

    def _holds(self, comparison: Term) -> bool:
        self._has_no_root(comparison.args[0] - comparison.args[1])
        cases = [self._at(comparison, point) for point in inner_points(self.span)]
        truths = [{truth_at(case, sample) for case in cases} - {None} for sample in self.setting.samples]
        if any(len(each) > 1 for each in truths):
            raise Stuck  # it changes at a point that was not found
        seen = set().union(*truths)
        return bool(seen.pop()) if len(seen) == 1 else self.setting.holds(cases[0])

    def _has_no_root(self, gap: Term) -> None:
        lo, hi = self.span.args
        for root in self.roots(gap):
            if self.setting.is_below(lo, root) and self.setting.is_below(root, hi):
                raise Break(root)

    def roots(self, gap: Term) -> Iterator[Term]:
        """Points that may be roots, and are defined."""
        if self.x.name not in gap.free or self.inside.region.sharp_bounds(gap).nonzero:
            return
        factors = [factor for factor, _ in factorised(PLAIN.polynomial(gap)) if self.x.name in factor.free]
        for factor in factors or [gap]:
            if factor.op in ("sin", "cos"):
                self._level(factor.args[0] / PI + (number(1) / 2 if factor.op == "cos" else ZERO))
            for root in solutions(*self._in_logs(factor), self.x) if factor.op != "exp" else ():
                if self.x.name not in root.free and all(map(self.setting.holds, _conditions(root))):
                    yield self.setting.region.term(root)

    def _in_logs(self, gap: Term) -> tuple[Term, Term]:
        """The equation gap == 0. Where two exponentials cross, as two densities do, it is one of their exponents."""
        summands = by_powers_of(self.inside.region.polynomial(gap), self.x)
        if len(summands) != 2 or () in summands or any(base.op != "exp" for each in summands for base, _ in each):
            return gap, ZERO
        u, v = (add(*(k * base.args[0] for base, k in each)) for each in summands)
        a, b = map(to_term, summands.values())
        return canonical(u - v), call("log", self.setting.region.term(-b / a))

    def _level(self, term: Term) -> int:
        """The floor of a term, if it is the same on all of the interval."""
        if {INFINITY, MINUS_INFINITY} & set(self.span.args) or not self.setting.samples:
            values = []
        else:
            points = [self._at(term, point) for point in inner_points(self.span)]
            values = [value_at(point, self.setting.samples[0]).ball() for point in points]
        if not values or not all(abs(value - values[0]) < _MOST_LEVELS for value in values):
            raise Stuck
        level = int(rational(values[0]).floor())
        self._has_no_root(canonical(term - level))
        self._has_no_root(canonical(term - level - 1))
        middle = self._at(term, next(inner_points(self.span)))
        for bound in (compare("<=", level, middle), compare("<", middle, level + 1)):
            if False in self.setting.seen(bound):
                raise Stuck
        return level


def _conditions(root: Term) -> Iterator[Term]:
    """Under which it is defined, the innermost first."""
    for part in sorted(subterms(root, lambda part: not part.height), key=lambda part: part.depth):
        if part.op == "log":
            yield compare(">", part.args[0], 0)
        elif part.op == "Phi_inv":
            yield from (compare(">", part.args[0], 0), compare("<", part.args[0], 1))
        elif part.op == "pow" and not part.args[1].is_whole:
            yield compare(">", part.args[0], 0) if part.args[0] is not ZERO else TRUE
        elif part.op == "pow" and part.args[1].data < 0:
            yield compare("!=", part.args[0], 0)


def breaks(setting: Setting, x: Term, span: Term, body: Term) -> list[Term]:
    """All the points that cut an interval into smooth pieces, in order."""
    try:
        Piece(setting, x, span).smooth(body)
    except Break as found:
        (lo, hi), point = span.args, found.point
        return [*breaks(setting, x, reals(lo, point), body), point, *breaks(setting, x, reals(point, hi), body)]
    return []
