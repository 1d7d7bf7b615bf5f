"""Jensen's inequality: a convex function lies above its tangent at the mean."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from ....derived import Goal, abstracted, canonical
from ....kernel import (
    BINDERS,
    HALF,
    ONE,
    TRUE,
    ZERO,
    E,
    NotSmooth,
    Sort,
    Term,
    add,
    bind,
    body_at,
    call,
    compare,
    differentiate,
    domains,
    substitute,
    subterms,
    variable,
)
from ...core.argument import Argument
from ...core.context import Context
from ...core.evidence import unused_name
from .estimates import Estimate, at_member, by_laws, exactly, pointwise
from .generating import STYLES, logarithm, of_exponential
from .provers import arithmetic, at_a_point, by_lemma, elementary

Bounds = Callable[[Goal, Term], Iterator[Estimate]]  # from above


def by_jensen(context: Context, goal: Goal, whole: Term, side: int, method: str, bounds: Bounds) -> Iterator[Estimate]:
    if method == "exact":
        found = [_by_square(context, goal, whole) if side > 0 else None, _by_tangent(context, goal, whole, side)]
    else:
        found = [_of_maximum(context, goal, whole, method, bounds) if side > 0 and method in STYLES else None]
    return filter(None, found)


def _by_square(context: Context, goal: Goal, whole: Term) -> Estimate | None:
    """The mean is at most the root of the mean square. The tangent is taken at the mean itself, which may be 0."""
    x = at_member(goal, whole)[1]
    body = body_at(whole, x)
    squared = bind("integral", x, whole.args[1], body**2)
    if (exact := exactly(context, goal, squared)) is None:
        return None
    line = pointwise(goal, squared, -1, x, 2 * whole * body - whole**2, by_lemma("tangent of square", x=body, a=whole))
    below = line.then(by_laws(line.value, "linearity"))._replace(value=whole**2).stated(squared, -1)
    at = {"x": whole, "y": exact.value}
    root = Estimate(
        exact.value**HALF, lambda argument: argument.then("lemma", {"name": "below a root", "at": at}, arithmetic)
    )
    return below.then(exact.stated(squared, 0)).then(root)


def _by_tangent(context: Context, goal: Goal, whole: Term, side: int) -> Estimate | None:
    """For a smooth function of one statistic."""
    x, s = at_member(goal, whole)[1], variable(unused_name("s", goal.scope), Sort.REAL)
    body = body_at(whole, x)
    parts = subterms(body, lambda part: part.op not in ("at", *BINDERS))
    statistics = [part for part in parts if part.op in ("at", "var", *BINDERS) and x.name in part.free]
    mean = exactly(context, goal, bind("integral", x, whole.args[1], statistics[0])) if len(statistics) == 1 else None
    if mean is None:
        return None
    function, m = abstracted(body, {statistics[0]: s}), canonical(mean.value)
    with suppress(NotSmooth):
        value, slope = (substitute(each, {s.name: m}) for each in (function, differentiate(function, s)[0]))
        line = pointwise(goal, whole, side, x, value + slope * (statistics[0] - m), at_a_point)
        rest = exactly(context, goal, line.value)
        return rest and line.then(rest)
    return None


def _of_maximum(context: Context, goal: Goal, whole: Term, style: str, bounds: Bounds) -> Estimate | None:
    """If E exp(s·X) <= exp(s·m + s²·v/2) for each of N terms, their maximum has a mean below m + sqrt(2·v·log(N))."""
    u, s = (variable(unused_name(stem, goal.scope), Sort.REAL) for stem in "us")
    named = goal.declare(u, domains.reals())
    x = at_member(named, whole)[1]
    best = body_at(whole, x)
    if best.op != "greatest" or best.args[3] is not TRUE or best.args[1].args[0] is not ONE:
        return None
    i, indices, size = *best.args[:2], best.args[1].args[1]
    is_two_sided = best.args[2].op == "abs"
    entry, signs = (best.args[2].args[0], (1, -1)) if is_two_sided else (best.args[2], (1,))

    def total(s: Term) -> Term:
        return bind("integral", x, whole.args[1], bind("sum", i, indices, add(*(E ** (k * s * entry) for k in signs))))

    inner, j = at_member(named.declare(s, domains.reals()), best)
    one = bind("integral", x, whole.args[1], E ** (s * substitute(entry, {i.name: j})))
    if (bound := of_exponential(context, inner, one, style)) is None or j.name in bound.value.free:
        return None
    exponent = logarithm(bound.value)
    m, v = (canonical(substitute(differentiate(exponent, s, order)[0], {s.name: ZERO})) for order in (1, 2))
    rate, count = (u - m) / v, len(signs) * size
    above = next(bounds(named, total(rate)), None)
    if above is None:
        return None
    name = "tangent below two exponentials" if is_two_sided else "tangent below exponentials"
    prover = by_lemma(name, n=size, x=bind("build", i, indices, entry), s=rate, a=u)
    line = pointwise(named, total(rate), -1, x, E ** (rate * u) * (1 + rate * (best - u)), prover)
    below = line.then(by_laws(line.value, "linearity"))._replace(value=E ** (rate * u)).stated(total(rate), -1)

    def steps(argument: Argument) -> Argument:
        argument = argument.then("define", {"name": u.name, "as": whole})
        argument = above.stated(total(rate), 1).steps(below.steps(argument))
        argument = argument.have(
            compare("<=", above.value, count * E ** (rate * m + (u - m) ** 2 / (2 * v))), elementary
        )
        return argument.then(
            "lemma", {"name": "maximal inequality", "at": {"t": u, "m": m, "v": v, "n": count}}, arithmetic
        )

    return Estimate(m + (2 * v * call("log", count)) ** HALF, steps)
