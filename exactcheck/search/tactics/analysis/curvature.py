"""Convexity in real variables: a concave slack lies above its chord, and an exponential above its tangent."""

from dataclasses import replace

from ....kernel import ZERO, Json, Sort, Term, add, call, compare, fmpq, substitute, to_term, variable
from ...core.context import Context
from ...core.evidence import above, unused_name
from ...shared.numeric import sign_on
from ...shared.polynomials import grouped
from .inequality import End, slope_of
from .slopes import monotone_step, through
from .view import View, new_name

_MOST_POWERS = 6


def above_chord(context: Context, view: View) -> Json | None:
    """A concave slack is least at an end of its interval."""
    for x in view.main if context.depth and view.line is None else ():
        ends = [replace(end, open=False) for end in view.ends(x)]
        if any(end.infinite for end in ends) or (slope := slope_of(view.slack, x)) is None:
            continue
        bend = slope_of(slope := view.normal.term(slope), x)
        if bend and sign_on(bend, view.samples) == -1 and _suits_ends(view, x, ends):
            return _by_slope_at_the_point(context.at(context.depth - 1), view, x, slope, ends)
    return None


def _suits_ends(view: View, x: Term, ends: list[End]) -> bool:
    """Whether the slack seems to be 0 at one end, and of the right sign at the other."""
    signs = {sign_on(substitute(view.slack, {x.name: end.at}), view.samples[:12]) for end in ends}
    return not view.strict and signs in ({0}, {0, 1})


def _by_slope_at_the_point(context: Context, view: View, x: Term, slope: Term, ends: list[End]) -> Json | None:
    """Call the point y. If the slope is not negative there, nor is it on the way from the lower end; and so on."""
    y = variable(new_name(context, view.whole, "y"), x.sort)
    (lo, hi), at_y = ends, substitute(slope, {x.name: y})
    cases = [view.text(each) for each in (compare("<", y, lo.at), compare(">", y, hi.at), compare(">=", at_y, 0))]
    naming, split = {"rule": "define", "name": y.name, "as": x.name}, {"rule": "cases", "first": cases}
    (named,) = context.search.driver.apply(view.whole, naming)
    *outside, rising, falling = context.search.driver.apply(named, split)
    proofs = [context.by(goal, {"rule": "substitute", "term": y.name, "as": x.name}) for goal in outside]
    for goal, sign, span in ((rising, 1, (lo, replace(hi, at=y))), (falling, -1, (replace(lo, at=y), hi))):
        steps = [
            monotone_step(view, view.tidy(view.polynomial), x, span, sign > 0),
            monotone_step(view, view.claim(sign * slope, ZERO), x, span, sign < 0),
        ]
        proofs.append(through(context, goal, steps) if all(proofs) else None)
    return above(naming, [above(split, [*filter(None, proofs)])]) if all(proofs) else None


def above_tangents(context: Context, view: View) -> Json | None:
    """Weighted AM-GM, as in Young's inequality. Each positive power is the one negative power times some exp(u).

    By Taylor's theorem that is 1 + u + r·u^2 with r >= 0. It serves if the terms 1 + u leave nothing of the slack.
    """
    exponents = {base.args[0] for each in view.polynomial for base, _ in each if base.op == "exp"}
    if len(view.main) < 2 or view.strict or not exponents:
        return None
    bases = {b.args[0] for term in exponents for each in view.normal.polynomial(term) for b, _ in each if b.op == "log"}
    groups = grouped(view.polynomial, lambda base, _: base.op == "exp" or base in bases)
    weights = {to_term({key: fmpq(1)}): to_term(weight) for key, weight in groups.items()}
    if not 2 < len(weights) <= _MOST_POWERS:
        return None
    negative = [power for power, weight in weights.items() if sign_on(weight, view.samples) == -1]
    if len(negative) != 1:
        return None
    total = weights.pop(unit := negative[0])
    parts = [(weight, view.normal.term(call("log", power) - call("log", unit))) for power, weight in weights.items()]
    if not view.normal.is_zero(add(total, *(weight * (1 + u) for weight, u in parts))):
        return None
    excess = add(*(weight * (call("exp", u) - 1 - u) for weight, u in parts))
    steps: list[Json] = [{"rule": "scale", "shows": view.claim(unit * excess, ZERO), "by": view.text(1 / unit)}]
    taken, squares = {*view.whole.scope, *context.root.scope}, []
    for weight, u in parts:
        taken.add(r := unused_name("r", taken))
        steps.append({"rule": "taylor", "term": view.text(call("exp", u)), "about": "0", "order": 2, "new": r})
        steps[-1]["in"] = "[0, inf)"
        squares.append(weight * variable(r, Sort.REAL) * u**2)
    return through(context, view.whole, [*steps, {"rule": "enclose", "shows": view.claim(add(*squares), ZERO)}])
