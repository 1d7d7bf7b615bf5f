"""Search for `taylor`: expansions that let leading terms cancel."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, product
from math import factorial

from ....derived import Goal, canonical, limit
from ....kernel import (
    ZERO,
    Evaluator,
    Json,
    Polynomial,
    Sort,
    Term,
    call,
    compare,
    differentiate,
    fmpq,
    placeholder,
    precision,
    rebuild,
    subterms,
    to_term,
)
from ...core.context import Context
from ...shared.numeric import value_at
from .boxes import enclosed
from .changes import span_text
from .inequality import End, Inequality
from .view import View, new_name

_SETTLED = 20  # from here on, expansions in 1/x are accurate
_MOST_EXPANDED = 10
_LIPSCHITZ = ("Phi", "atan", "sin", "cos")
_SMOOTH = ("exp", "log", *_LIPSCHITZ)
_ORDERS = ((), (2, 3, 4), (1, 2, 3, 4, 5, 6, 8, 12))  # in each round
Chain = Callable[[Goal], Json | None]


def are_needed(view: View) -> bool:
    """Whether the slack hides a cancellation that no enclosure or slope will see through."""
    return bool(shifts(view)) or _indeterminate_end(view) is not None


def shifts(view: View) -> list[tuple[Term, Term]]:
    """Each f(c + h) with its c, where f has a bounded slope and is gone from the normal form of f(c)."""
    sums = (part for part in subterms(view.slack) if part.op in _LIPSCHITZ and part.args[0].op == "add")
    pairs = ((part, centre) for part in sums for centre in part.args[0].args if centre.free and centre.op != "var")
    return [(f, c) for f, c in pairs if all(p.op not in _LIPSCHITZ for p in subterms(view.normal.term(call(f.op, c))))]


def _in_exponents(slack: Term) -> list[Term]:
    """The functions that stand in an exponent with a cofactor, as in exp(n*log(1 - 1/n)). That may be inf times 0."""
    exponents = (part.args[0] for part in subterms(slack) if part.op == "exp")
    products = (part for each in exponents for part in subterms(each) if part.op == "mul")
    return [x for each in products for x in each.args if x.op in _SMOOTH and x.free and x.args[0].op != "var"]


def _indeterminate_end(view: View) -> End | None:
    ends = [end for end in view.ends(view.line) if end.infinite] if view.line else []
    return ends[0] if len(ends) == 1 and _in_exponents(view.slack) else None


def by_series(context: Context, view: View) -> Json | None:
    """Expand a function whose leading term cancels out of sight: about a point where its value is known, or about the
    limit of its argument. The expansion is too rough far from that limit, so that part goes apart.
    """
    if not context.depth:
        return None
    x, end = view.line, _indeterminate_end(view)
    if x is None or end is None or _vanishes_at(view, end):
        return _first_expanded(context, view, view.polynomial, shifts(view), (1, 2))
    if not view.region.truth(far := compare(">=", x, _SETTLED) if end.upper else compare("<=", x, -_SETTLED)):
        return context.split(view.whole, far)
    if known := shifts(view):
        return _first_expanded(context, view, view.polynomial, known, (1, 2))
    polynomial = view.region.polynomial(view.written)
    hidden = _in_exponents(slack := to_term(polynomial))
    settling = (pair for pair in _settling(view, slack, x, end) if pair[0] in hidden)
    return _first_expanded(context, view, polynomial, settling, (3, 5))


def _first_expanded(
    context: Context, view: View, slack: Polynomial, functions: Iterable[tuple[Term, Term]], orders: Sequence[int]
) -> Json | None:
    pairs = product(islice(functions, 1), orders)
    return next(filter(None, (_taylor(context, view, *f, order, context.attempt, slack) for f, order in pairs)), None)


def _vanishes_at(view: View, end: End) -> bool:
    """Whether the two sides seem to meet at an infinite end."""
    sample = view.samples[-1 if end.upper else 0]
    return bool(abs(value_at(view.written / view.greater, sample)).hi.at < fmpq(1, 10**9))


def _taylor(
    context: Context, view: Inequality, term: Term, centre: Term, order: int, finish: Chain, slack: Polynomial
) -> Json | None:
    t = placeholder()
    last = canonical(differentiate(rebuild(term, [t, *term.args[1:]]), t, order)[0] / factorial(order))
    with precision(view.region.bits):
        between = view.region.sharp_bounds(term.args[0]) | view.region.sharp_bounds(centre)
        bounds = Evaluator({**view.region.box, t: between}).bounds(last)
        if not bounds.bounded:
            return None
    step = {
        "rule": "taylor",
        "shows": view.tidy(slack),
        "term": view.text(term),
        "about": view.text(centre),
        "order": order,
    }
    step |= {"new": new_name(context, view.whole, "r"), "in": span_text(bounds)}
    return context.at(0).by(view.whole, step, finish)


def by_expansion(context: Context, view: View, x: Term, end: End) -> Json | None:
    """Expand each function whose argument settles as x nears the end, until the leading terms have cancelled."""
    for order in _ORDERS[context.round]:
        if proof := _expanded(context, view.whole, view, x, end, order, _MOST_EXPANDED):
            return proof
    return None


def _expanded(context: Context, goal: Goal, view: Inequality, x: Term, end: End, order: int, most: int) -> Json | None:
    polynomial = view.region.polynomial(view.written)
    if len(polynomial) > 400:
        return None
    settling = next(_settling(view, to_term(polynomial), x, end), None)
    if settling is None or not most:
        return context.at(1).attempt(goal) if most < _MOST_EXPANDED else None

    def finish(goal: Goal) -> Json | None:
        fact = next((fact for fact in reversed(goal.facts) if fact.depth > 2 and fact.op in ("<", "<=")), None)
        if (proof := enclosed(context, goal)) or fact is None:
            return proof
        return _expanded(context, goal, Inequality(goal, fact), x, end, order, most - 1)

    return _taylor(context, view, *settling, order, finish, polynomial)


def _settling(view: Inequality, slack: Term, x: Term, end: End) -> Iterator[tuple[Term, Term]]:
    """The functions to expand, innermost first, each with its centre: its argument less what tends to 0."""
    for part in sorted(subterms(slack), key=lambda part: (part.op == "pow", part.depth)):
        smooth = part.op in _SMOOTH or (
            part.op == "pow"
            and part.args[0].op == "add"
            and part.args[1].op == "number"
            and not (part.args[1].sort == Sort.INT and part.args[1].data > 0)
        )
        if smooth and x.name in part.free:
            centre = limit(part.args[0], x, end.at, not end.upper, view.region)
            if centre is not None and not (centre is ZERO and part.op in ("log", "pow")):
                yield part, centre
