"""Search for `enclose` with Taylor forms."""

from contextlib import suppress

from ....kernel import ONE, ZERO, Json, Polynomial, Sort, Term, add, fmpq, subterms, to_term
from ...core import budget
from ...core.context import Context, GaveUp, committed
from ...shared.polynomials import grouped
from .algebra import denominator
from .boxes import boxes_step
from .inequality import slope_of
from .slopes import through
from .view import View

_ORDER, _TAYLOR_BOXES, _TAYLOR_STEPS = 4, 600, 3_000_000


def taylor_forms(context: Context, view: View) -> Json | None:
    """For a slack that is tiny beside its parts, as the error of an approximation is."""
    if (x := view.line) is None or len(view.variables) > 1 or not view.suits_boxes or not view.cancels:
        return None
    return _covered(context, view, x, _TAYLOR_STEPS)


def more_boxes(context: Context, view: View) -> Json | None:
    """Where the slack stays clear of 0, some hundreds of boxes are a better bet than derivatives of scaled forms."""
    if not view.suits_boxes or not context.depth or context.round:
        return None
    with budget.share(budget.left() // 2):
        if (x := view.line) is not None and len(view.variables) == 1 and x.sort == Sort.REAL:
            return None if view.cancels else _covered(context, view, x, budget.left())
        return context.at(0).by(view.whole, boxes_step(view, _TAYLOR_BOXES))
    return None


def _covered(context: Context, view: View, x: Term, most: int) -> Json | None:
    """In the form whose derivatives are shortest."""
    cleared = view.normal.polynomial((factor := denominator(view)) * view.slack)
    forms = [(ONE, view.written), (ONE, _gathered(view.polynomial, x)), (factor, _gathered(cleared, x))]
    sizes = {form: size for form in forms if (size := _size_of_derivative(form[1], x))}
    if not sizes:
        return None
    factor, slack = min(sizes, key=sizes.__getitem__)
    step: Json = {"rule": "enclose", "shows": view.claim(slack, ZERO), "boxes": _TAYLOR_BOXES, "order": _ORDER}
    scaling = {"rule": "scale", "shows": view.tidy(view.polynomial), "by": view.text(factor)}
    with suppress(GaveUp):
        steps = [step] if factor is ONE else [scaling, step]
        return context.refunded(lambda: committed(through(context.at(0), view.whole, steps)), most)
    return None


def _gathered(polynomial: Polynomial, x: Term) -> Term:
    """With each polynomial in x as one factor, which keeps derivatives short."""
    groups = grouped(polynomial, lambda base, k: x.name in base.free and (base is not x or k < 0))
    return add(*(to_term(factor) * to_term({key: fmpq(1)}) for key, factor in groups.items()))


def _size_of_derivative(term: Term | None, x: Term) -> int:
    for _ in range(_ORDER - 1):
        term = term and slope_of(term, x)
    return sum(len(part.args) + 1 for part in subterms(term)) if term else 0
