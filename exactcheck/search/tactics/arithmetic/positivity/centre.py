"""The point with all unknowns equal, at which a symmetric inequality is most often tight."""

from .....derived import PLAIN, canonical, unroll
from .....kernel import (
    COMPARISONS,
    ONE,
    Ring,
    Term,
    compare,
    differentiate,
    fmpq,
    number,
    placeholder,
    subterms,
)
from ....shared.numeric import sign_at
from ....shared.polynomials import factorised
from .inequality import Inequality, moved, unknowns_of

_T = placeholder()


class Centre:
    def __init__(self, inequality: Inequality) -> None:
        """On the boundary of the first hypothesis that ties all the unknowns together, or else at 1."""
        self.unknowns = inequality.unknowns
        comparisons = (unroll(fact) for fact in inequality.hypotheses if fact.op in COMPARISONS)
        self.constraint = next((fact for fact in comparisons if {*unknowns_of(fact)} == {*self.unknowns}), None)
        self.value = self._root(self.constraint) if self.constraint else ONE

    def at(self, term: Term) -> Term:
        return canonical(moved(term, dict.fromkeys(self.unknowns, self.value)))

    def sign(self, term: Term) -> int:
        return sign_at(self.at(term), {})

    def slope(self, term: Term, x: Term) -> Term:
        """The partial derivative."""
        line = moved(term, {**dict.fromkeys(self.unknowns, self.value), x: _T})
        return canonical(moved(differentiate(line, _T)[0], {_T: self.value}))

    def _root(self, constraint: Term) -> Term:
        """A positive one that is rational or a pure root."""
        diagonal = moved(constraint.args[0] - constraint.args[1], dict.fromkeys(self.unknowns, _T))
        denominators = [part.args[0] for part in subterms(diagonal) if part.op == "pow"]
        ring = Ring(compare("<", 0, each) for each in (_T, *denominators))
        for factor, _ in factorised(ring.numerator(ring.polynomial(diagonal))):
            parts = dict(PLAIN.polynomial(factor))
            constant = parts.pop((), 0)
            for monomial, c in parts.items() if len(parts) == 1 else ():
                if [base for base, _ in monomial] == [_T] and constant * c < 0:
                    return canonical(number(-constant / c) ** (1 / fmpq(monomial[0][1])))
        return ONE
