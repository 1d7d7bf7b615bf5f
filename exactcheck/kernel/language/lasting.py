"""That a text stays defined beside a point. Else the total term that `diff` takes is not what the text means."""

from ..algebra.calculus import NotSmooth, continuous, differentiate
from ..algebra.ring import Ring, multiplied_out
from ..evaluation.evaluator import written_out
from ..terms.binders import bind, make, rewrite
from ..terms.domains import is_finite
from ..terms.formulas import choose, compare, conjoin, disjoin, negate
from ..terms.graph import BINDERS, FALSE, HALF, Term, subterms
from ..terms.members import unrolled


def lasting(defined: Term, x: Term) -> Term:
    """A formula which implies that `defined` holds at x, and all along some interval that starts or ends there."""
    sides = [_Side(x, direction).of(defined) for direction in (1, -1)]
    return defined if defined in sides else conjoin(defined, disjoin(*sides))


class _Side:
    def __init__(self, x: Term, direction: int) -> None:
        self.x, self.direction, self.done = x, direction, dict[Term, Term]()

    def of(self, formula: Term) -> Term:
        if formula not in self.done:
            self.done[formula] = self._lasting(formula) if self.x.name in formula.free else formula
        return self.done[formula]

    def _lasting(self, formula: Term) -> Term:
        op, args, x = formula.op, formula.args, self.x
        if op in ("and", "or"):
            return make(op, [self.of(arg) for arg in args])
        if op in ("all", "any") and (x.name in args[1].free or not is_finite(args[1])):
            raise NotSmooth
        if op in ("all", "any"):
            return bind(op, *args[:2], self.of(args[2]))
        if op == "if" and x.name not in args[0].free:
            return choose(args[0], self.of(args[1]), self.of(args[2]))
        if op == "if":
            return self.of(disjoin(conjoin(*args[:2]), conjoin(negate(args[0]), args[2])))
        gap = unrolled(args[1] - args[0], written_out)
        if x.name not in multiplied_out(gap).free:
            return formula
        if any(part.op == "floor" and x.name in part.free for part in subterms(gap)):  # as in `x is an integer`
            return FALSE
        if op in ("<", "!="):
            return conjoin(formula, continuous(gap, x))
        if op == "==":
            return conjoin(formula, self._stays(gap))
        rooted = rewrite(gap, lambda part: (part.args[0] ** 2) ** HALF if part.op == "abs" else part)
        stays = disjoin(self._grows(rooted), self._stays(rooted))
        return conjoin(formula, disjoin(stays, conjoin(compare("<", *args), continuous(gap, x))))

    def _stays(self, gap: Term) -> Term:
        """That the gap is constant nearby. Where it is smooth, the divisors that move with x are not 0."""
        slope, smooth = differentiate(gap, self.x)
        divisors = (
            part.args[0]
            for part in subterms(gap, lambda part: part.op not in ("if", "at", *BINDERS))  # those that are evaluated
            if part.op == "pow" and part.args[1].is_whole and part.args[1].data < 0
        )
        nonzero = [compare("!=", each, 0) for each in divisors if self.x.name in each.free]
        return (
            conjoin(smooth, *(conjoin(each, continuous(each.args[0], self.x)) for each in nonzero))
            if Ring(nonzero).is_zero(slope)
            else FALSE
        )

    def _grows(self, gap: Term) -> Term:
        """That the gap grows on this side, by its first or its second derivative."""
        (slope, smooth), (curvature, _) = differentiate(gap, self.x), differentiate(gap, self.x, 2)
        turns = conjoin(compare("==", slope, 0), compare(">", curvature, 0))
        return conjoin(smooth, disjoin(compare(">", self.direction * slope, 0), turns))
