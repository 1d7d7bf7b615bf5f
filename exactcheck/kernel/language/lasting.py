"""That a text stays defined beside a point. Else the total term that `diff` takes is not what the text means."""

from functools import partial

from .. import limits
from ..algebra.calculus import NotSmooth, continuous, differentiate
from ..algebra.ring import Ring, multiplied_out
from ..evaluation.evaluator import written_out
from ..terms.binders import make, rewrite
from ..terms.domains import is_finite
from ..terms.formulas import compare, conjoin, disjoin, negate
from ..terms.graph import BINDERS, COMPARISONS, FALSE, HALF, Sort, Term, subterms
from ..terms.members import unrolled


def lasting(defined: Term, x: Term) -> Term:
    """A formula which implies that `defined` holds at x, and all along some interval that starts or ends there."""
    sides = [_beside(x, direction, defined) for direction in (1, -1)]
    return defined if defined in sides else conjoin(defined, disjoin(*sides))


@limits.remembered
def _beside(x: Term, direction: int, formula: Term) -> Term:
    if x.name not in formula.free:
        return formula
    op, args, beside = formula.op, formula.args, partial(_beside, x, direction)
    if op in ("all", "any") and (x.name in args[1].free or not is_finite(args[1])):
        raise NotSmooth("a domain is infinite, or moves with the variable")
    if op == "if" and x.name in args[0].free:
        return beside(disjoin(conjoin(*args[:2]), conjoin(negate(args[0]), args[2])))
    if op not in COMPARISONS:
        return make(op, [beside(arg) if arg.sort == Sort.BOOL else arg for arg in args])
    gap = unrolled(args[1] - args[0], written_out)
    if x.name not in multiplied_out(gap).free:
        return formula
    if any(part.op == "floor" and x.name in part.free for part in subterms(gap)):  # as in `x is an integer`
        return FALSE
    if op in ("<", "!="):
        return conjoin(formula, continuous(gap, x))
    if op == "==":
        return conjoin(formula, _stays(gap, x))
    rooted = rewrite(gap, lambda part: (part.args[0] ** 2) ** HALF if part.op == "abs" else part)
    stays = disjoin(_grows(rooted, x, direction), _stays(rooted, x))
    return conjoin(formula, disjoin(stays, conjoin(compare("<", *args), continuous(gap, x))))


def _stays(gap: Term, x: Term) -> Term:
    """That the gap is constant nearby. Where it is smooth, the divisors that move with x are not 0."""
    slope, smooth = differentiate(gap, x)
    evaluated = subterms(gap, lambda part: part.op not in ("if", "at", *BINDERS))
    powers = (part.args for part in evaluated if part.op == "pow" and part.args[1].is_whole)
    nonzero = [compare("!=", base, 0) for base, k in powers if k.data < 0 and x.name in base.free]
    if not Ring(nonzero).is_zero(slope):
        return FALSE
    return conjoin(smooth, *(conjoin(each, continuous(each.args[0], x)) for each in nonzero))


def _grows(gap: Term, x: Term, direction: int) -> Term:
    """That the gap grows on this side, by its first or its second derivative."""
    (slope, smooth), (curvature, _) = differentiate(gap, x), differentiate(gap, x, 2)
    turns = conjoin(compare("==", slope, 0), compare(">", curvature, 0))
    return conjoin(smooth, disjoin(compare(">", direction * slope, 0), turns))
