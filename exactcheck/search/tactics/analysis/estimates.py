"""Replacing a function that has no useful derivative by a smooth form with an unknown remainder."""

from typing import NamedTuple

from ....derived import library
from ....kernel import Json, Term, compare, subterms
from ...core.context import Context
from ...core.evidence import above
from .expansions import shifts
from .view import View, new_name


class Estimate(NamedTuple):
    """f(sign*x, y) is `form`, in which r is `remainder`. That lies in `span`, plainly or by a classical `fact`."""

    form: str
    remainder: str
    span: str
    fact: str = ""
    sign: int = 1


_STIRLING = "{x}*log({x}) - {x} + log(2*pi*{x})/2 + 1/(12*{x})"
_ESTIMATES = {
    "floor": Estimate("{x} - {r}", "{x} % 1", "[0, 1)"),
    "factorial": Estimate(
        "exp(" + _STIRLING + " - {r}/(360*{x}^3))",
        "360*{x}^3*(" + _STIRLING + " - log(factorial({x})))",
        "(0, 1)",
        "stirling series",
    ),
    "Phi": Estimate("phi({x})/({x} + {r}/{x})", "{x}*(phi({x})/Phi(-{x}) - {x})", "(0, 1)", "mills ratio", -1),
    "Phi_inv": Estimate("-{r}*sqrt(-2*log({x}))", "-Phi_inv({x})/sqrt(-2*log({x}))", "[0, 1)", "normal quantile"),
}
_BINOMIAL = (
    Estimate("{r}*{x}^{y}/factorial({y})", "binomial({x}, {y})*factorial({y})/{x}^{y}", "(0, 1]", "binomial above"),
    Estimate("{r}*({x}/{y})^{y}", "binomial({x}, {y})/({x}/{y})^{y}", "[1, inf)", "binomial below"),
)


def of_special_function(context: Context, view: View) -> Json | None:
    """For the innermost floor, factorial, normal tail or quantile. Phi has a derivative, so that is tried first."""
    parts = [part for part in subterms(view.slack) if part.free and part.op in _ESTIMATES]
    for part in sorted(parts, key=lambda part: part.depth) if context.depth and not shifts(view) else ():
        if part.op != "Phi" or context.round:
            proof = _estimated(context, view, part, _ESTIMATES[part.op], {"shows": view.tidy(view.polynomial)})
            if part.op == "factorial" and len(view.variables) > len(view.main):
                view.plausible = False  # half estimated, it is of no other use: the goal above has more ways to go on
            return proof
    return None


def of_binomial(context: Context, view: View) -> Json | None:
    """Where both arguments vary freely, the elementary bounds are easier than three of Stirling's series."""
    for part in subterms(view.written) if context.depth and len(view.main) > 1 else ():
        if part.op == "binomial" and len(part.free) > 1:
            proofs = (_estimated(context, view, part, estimate, {}) for estimate in _BINOMIAL)
            return next(filter(None, proofs), None)
    return None


def _estimated(context: Context, view: View, term: Term, estimate: Estimate, fields: Json) -> Json | None:
    arguments = [view.normal.term(estimate.sign * argument) for argument in term.args]
    if estimate.fact and not view.region.sharp_bounds(arguments[-1]).positive:
        return _from_one(context, view, arguments[-1])
    texts = [view.text(each) if each.op == "var" else f"({view.text(each)})" for each in arguments]
    names = dict(zip("xy", texts, strict=False), r=new_name(context, view.whole, "r"))
    step = {"rule": "substitute", **fields, "new": names["r"], "is": estimate.remainder.format(**names)}
    step |= {"in": estimate.span, "term": view.text(term), "as": estimate.form.format(**names)}
    if not estimate.fact:
        return context.by(view.whole, step)
    if not (subgoals := context.subgoals(view.whole, step)):
        return None
    bounded, *rest = subgoals
    if None in (proofs := [context.attempt(goal) for goal in rest]):
        return None
    at = dict(zip(library.statement(estimate.fact).names, map(view.text, arguments), strict=True))
    first = context.at(0).by(bounded, {"rule": "lemma", "name": estimate.fact, "at": at})
    return above(step, [first, *filter(None, proofs)]) if first else None


def _from_one(context: Context, view: View, argument: Term) -> Json | None:
    """With several variables, the case where a count is 0 goes apart."""
    if view.line is not None or not view.region.sharp_bounds(argument).nonnegative:
        return None
    return context.split(view.whole, compare("<=", argument, 0))
