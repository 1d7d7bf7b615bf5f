"""Terms that grow no faster than C·exp(C·|x|). No law has tails heavier than normal, so they have expectations."""

from fractions import Fraction
from math import inf

from .. import limits
from ..errors import Rejected, require
from ..terms.binders import substitute
from ..terms.formulas import compare
from ..terms.graph import Term, fresh

Degree = Fraction | float  # d for a term within C·(1 + |x|)^d, and inf for one within C·exp(C·|x|). Only compare inf
_BOUNDED = Fraction(0)


def growth_conditions(term: Term, x: Term) -> list[Term]:
    """Under these, it grows so in x while the other variables stay fixed. A term that may grow faster is rejected."""
    growth = _Growth(x, term.free)
    growth.degree(term)
    return growth.conditions


class _Growth:
    def __init__(self, x: Term, outer: frozenset[str]) -> None:
        self.drawn, self.outer, self.conditions, self.done = {x.name}, outer, list[Term](), dict[Term, Degree]()

    def is_fixed(self, term: Term) -> bool:
        return self.drawn.isdisjoint(term.free)

    def degree(self, term: Term) -> Degree:
        if term not in self.done:
            limits.spend(5 + len(term.args))
            self.done[term] = _BOUNDED if self.is_fixed(term) else self._degree(term)
        return self.done[term]

    def _degree(self, term: Term) -> Degree:
        op, args = term.op, term.args
        match op:
            case "var":
                return Fraction(1) if term.name in self.drawn else _BOUNDED
            case "sin" | "cos" | "atan" | "Phi":
                return _BOUNDED
            case "add" | "abs" | "floor" | "min" | "max" | "list" | "opnorm" | "if" | "at":
                return max(map(self.degree, args[1:] if op == "if" else args[:1] if op == "at" else args))
            case "mul":
                return inf if inf in map(self.degree, args) else sum(map(self.degree, args), _BOUNDED)
            case "sum" | "least" | "greatest" | "build" | "prod" if self.is_fixed(args[1]):
                body = substitute(args[2], {args[0].name: fresh(args[0].sort, args[0].args)})  # no outer name
                return self._power(body) if op == "prod" else self.degree(body)
            case "det":
                return self._power(args[0])
            case "He" if self.is_fixed(args[0]):
                return self._power(args[1])
            case "pow" if args[1].op == "number" and (k := args[1].data) > 0:
                return inf if self.degree(args[0]) == inf else self.degree(args[0]) * Fraction(int(k.p), int(k.q))
            case "pow" if args[1].op != "number" and self.is_fixed(args[1]) and args[1].free <= self.outer:
                self.conditions.append(compare(">=", args[1], 0))
                return self._power(args[0])
            case "exp" | "pow" if all(map(self.is_fixed, args[:-1])) and self.degree(args[-1]) <= 1:
                return self._power(args[-1])
            case "integral" if args[1].op != "interval":
                return self._expectation(*args)
        raise Rejected("the term may grow too fast")

    def _power(self, term: Term) -> Degree:
        return inf if self.degree(term) else _BOUNDED

    def _expectation(self, bound: Term, law: Term, body: Term) -> Degree:
        """The new draw is within C·(1 + |x|) of one from a fixed law, whose moments then go into C."""
        while law.op == "draws" and self.is_fixed(law.args[1]):
            law = law.args[0]
        if not self.is_fixed(law) and law.op != "bernoulli":
            require(law.op in ("normal", "uniform", "atom"), "the law may spread too fast")
            require(max(map(self.degree, law.args)) <= 1, "the law may spread too fast")
            require(law.op != "normal" or not self.degree(law.args[1]), "the variance may be unbounded")
        self.drawn.add((drawn := fresh(bound.sort, bound.args)).name)
        return self.degree(substitute(body, {bound.name: drawn}))
