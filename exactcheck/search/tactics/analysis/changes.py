"""Changes of variable."""

from collections.abc import Iterator
from itertools import permutations

from ....derived import Goal, Normaliser, Region, common_factor
from ....kernel import (
    ONE,
    End,
    Interval,
    Json,
    Sort,
    Term,
    call,
    fmpq,
    in_order,
    interval,
    substitute,
    subterms,
    to_term,
    variable,
)
from ...core.context import Context, committed
from ...core.evidence import written
from ...shared.numeric import rational, rounded
from ...shared.polynomials import by_powers_of, solve_linear
from .inequality import TRANSCENDENTAL, Space, variables_of
from .view import View, is_own, new_name

_SHORT = 4  # levels in a fact that is solved for a variable


def elimination(context: Context, goal: Goal) -> Json | None:
    """Remove a variable whose two bounds are one term."""
    if not (short := tuple(fact for fact in goal.facts if fact.depth <= _SHORT)):
        return None
    space = Space(Goal(goal.variables, short))
    for x in reversed(variables_of(goal)):
        lower, upper = ({end.at for end in ends if not end.open} for ends in space.all_ends(x))
        for value in in_order(lower & upper):
            return committed(context.by(goal, {"rule": "substitute", "term": x.name, "as": written(value, goal)}))
    return None


def to_fewer_variables(context: Context, view: View) -> Json | None:
    """Name a ratio, a difference or a function's argument, if the slack's sign then depends on fewer variables."""
    for step, left in _changes(context, view) if len(view.main) > 1 and context.depth else ():
        if left < len(view.main) and (proof := context.by(view.whole, step)):
            return proof
    return None


def to_ratio(context: Context, view: View) -> Json | None:
    """Name any such term, in the hope of simpler slopes."""
    if len(view.main) < 2 or not context.round or not is_own(context, view):
        return None
    proofs = (
        context.at(context.depth - 1).by(view.whole, step)
        for (step, _), _ in zip(_changes(context, view), range(3), strict=False)
    )
    return next(filter(None, proofs), None)


def to_quantile(context: Context, view: View) -> Json | None:
    """Name Phi_inv(p), which makes p the easier Phi of it."""
    quantile = next((part for part in subterms(view.slack) if part.op == "Phi_inv" and part.free), None)
    if (
        (x := view.line) is None
        or quantile is None
        or not context.depth
        or any(part.op == "Phi" for part in subterms(view.slack))
    ):
        return None
    u = variable(new_name(context, view.whole, "u"), Sort.REAL)
    if (old := next(roots(view, quantile.args[0] - call("Phi", u), x), None)) is None:
        return None
    step = {
        "rule": "substitute",
        "new": u.name,
        "is": view.text(quantile),
        "in": span_text(view.region.bounds(quantile)),
    }
    return context.by(view.whole, step | {"term": x.name, "as": view.text(old)})


def _changes(context: Context, view: View) -> Iterator[tuple[Json, int]]:
    """Steps that put a new variable for an old one, each with the number of variables that then matter."""
    u = variable(new_name(context, view.whole, "u"), Sort.REAL)
    for value in dict.fromkeys(_candidates(view)):
        span = view.region.sharp_bounds(value)
        for end in (ONE, *_bounded(view).get(value, ())):  # facts give the signs of differences
            span &= interval(end.data) - view.region.sharp_bounds(end - value)
        for x in reversed(view.main):
            line = solve_linear(view.normal.polynomial(value), x)
            if line and view.region.bounds(line[0]).nonzero:
                normal = Normaliser(Region({**view.region.box, u: span}, view.region.bits).bounds)
                old = normal.term((u - line[1]) / line[0])
                slack = normal.polynomial(substitute(view.written, {x.name: old}))
                _, rest = common_factor(slack, lambda base, normal=normal: normal.bounds(base).positive)  # type: ignore[misc]
                step = {"rule": "substitute", "new": u.name, "is": view.text(value), "in": span_text(span)}
                yield step | {"term": x.name, "as": view.text(old)}, len(to_term(rest).free)
                break


def _bounded(view: View) -> dict[Term, list[Term]]:
    """The terms in several variables that facts compare with numbers."""
    found: dict[Term, list[Term]] = {}
    for sides in (fact.args for fact in view.goal.facts if fact.op in ("<", "<=")):
        for term, end in (sides, sides[::-1]):
            if end.op == "number" and len(term.free) > 1:
                found.setdefault(term, []).append(end)
    return found


def _candidates(view: View) -> Iterator[Term]:
    yield from (term for term in _bounded(view) if term.op == "mul")
    arguments = (
        part.args[0] for part in subterms(view.written) if part.op in ("exp", "log", "Phi", "sin", "cos", "atan", "pow")
    )
    for argument in arguments:
        polynomial = {each: c for each, c in view.normal.polynomial(argument).items() if to_term({each: c}).free}
        if len(to_term(polynomial).free) > 1:
            yield to_term({each: fmpq(1) for each in polynomial} if len(polynomial) == 1 else polynomial)
    for x, y in permutations(view.main[:4], 2):
        yield from [x / y] * view.region.bounds(y).nonzero + [x - y] * (x.name < y.name)


def roots(view: View, term: Term, x: Term) -> Iterator[Term]:
    """Solutions of term = 0, where x occurs in one way that can be undone."""
    polynomial = view.normal.numerator(view.normal.polynomial(term))
    if line := solve_linear(polynomial, x):
        yield view.normal.term(-line[1] / line[0])
        return
    parts = by_powers_of(polynomial, x)
    if len(parts) == 2:
        (first, a), (second, b) = parts.items()
        f, g = (to_term({key: fmpq(1)}) for key in parts)
        if f.op == g.op and f.op in TRANSCENDENTAL and view.normal.is_zero(to_term(a) + to_term(b)):
            yield from roots(view, f.args[0] - g.args[0], x)
        ratio = view.normal.quotient({first: fmpq(1)}, second)
        value = -to_term(b) / to_term(a)
        if len(ratio) == 1 and len(monomial := next(iter(ratio))) == 1:
            ((base, k),) = monomial
            value = value ** (1 / fmpq(k))
            inverse = {"exp": "log", "log": "exp"}.get(base.op)
            if inverse or base.op in ("var", "add"):
                yield from roots(view, base.args[0] - call(inverse, value) if inverse else base - value, x)


def span_text(span: Interval) -> str:
    """An interval with short rational ends that holds this one."""

    def text(end: End, up: bool) -> str:
        exact = isinstance(end.at, fmpq) and end.at.height_bits() < 40
        return str(end.at if exact else rounded(rational(end.at), 4, up)) if end.finite else "inf" if up else "-inf"

    return f"{'[('[span.lo.open]}{text(span.lo, False)}, {text(span.hi, True)}{'])'[span.hi.open]}"
