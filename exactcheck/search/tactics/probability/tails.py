"""Upper bounds on a probability: the union bound, and the inequalities of Markov, Chebyshev and Chernoff.

Each puts a function above the event's indicator, and takes its expectation.
"""

from collections.abc import Callable, Iterator

from ....derived import Goal, canonical, monomials
from ....kernel import HALF, ONE, ZERO, E, Sort, Term, add, bind, body_at, call, domains, variable
from ...core.context import Context
from ...core.evidence import unused_name
from .estimates import Estimate, at_member, by_laws, exactly, pointwise
from .events import as_union, event_of
from .generating import cancelled, minimisers, of_exponential
from .provers import at_a_point, by_lemma

Step = Callable[[Goal, Term], Estimate | None]


def _excess(event: Term, x: Term) -> Term | None:
    """A term that is not negative on the event. A root on one side is squared away."""
    if event.op not in ("<", "<="):
        return None
    small, large = event.args
    if any(side.op == "pow" and side.args[1] is HALF and x.name in side.free for side in event.args):
        small, large = (side.args[0] if side.op == "pow" and side.args[1] is HALF else side**2 for side in event.args)
    return large - small


def as_tail(event: Term, x: Term) -> tuple[Term, Term] | None:
    """A level, and a statistic of x that reaches it on the event."""
    if (excess := _excess(event, x)) is None:
        return None
    parts = monomials(excess, x)
    level = canonical(-parts.pop(ONE, ZERO))
    return level, add(*(factor * part for part, factor in parts.items()))


def from_inside(goal: Goal, whole: Term, first: Step, each: Step) -> Estimate | None:
    """A bound above draws in turn: `first` for the innermost, and then `each` for it and for every one around it."""
    inner, x = at_member(goal, whole)
    if (body := body_at(whole, x)).op != "integral":
        above = first(goal, whole)
    else:
        found = from_inside(inner, body, first, each)
        above = found and pointwise(goal, whole, 1, x, found.value, found.prove)
    rest = above and each(goal, above.value)
    return above and rest and above.then(rest)


def by_union(goal: Goal, whole: Term) -> Estimate | None:
    def union(goal: Goal, whole: Term) -> Estimate | None:
        x = at_member(goal, whole)[1]
        parts = (event := event_of(whole, x)) and as_union(event, x)
        return pointwise(goal, whole, 1, x, parts, at_a_point) if parts else None

    return from_inside(goal, whole, union, lambda _, term: by_laws(term, "linearity"))


def by_chernoff(context: Context, goal: Goal, whole: Term, style: str) -> Iterator[Estimate]:
    def at(goal: Goal, s: Term) -> Estimate | None:
        def exponential(goal: Goal, whole: Term) -> Estimate | None:
            x = at_member(goal, whole)[1]
            y = (event := event_of(whole, x)) and _excess(event, x)
            return pointwise(goal, whole, 1, x, E ** (s * y), by_lemma("chernoff", s=s, y=y)) if y else None

        found = from_inside(goal, whole, exponential, lambda goal, term: of_exponential(context, goal, term, style))
        return found and found._replace(signs=(s,))

    s = variable(unused_name("s", goal.scope), Sort.REAL)
    if (general := at(goal.declare(s, domains.reals(ZERO, ONE / 1000)), s)) and general.value.op == "exp":
        yield from filter(None, (at(goal, best) for best in minimisers(goal, general.value.args[0], s)))


def by_moments(context: Context, goal: Goal, whole: Term) -> Iterator[Estimate]:
    """Markov's inequality for the larger side and its square, and then Chebyshev's about the mean."""
    x = at_member(goal, whole)[1]
    if (event := event_of(whole, x)) is None or event.op not in ("<", "<=", "==", "!="):
        return
    small, large = event.args
    gap = large - small
    candidates = []
    if event.op == "!=":
        candidates += [call("abs", gap), gap**2]  # for integers
    elif x.name not in small.free:
        candidates += [(large / small) ** 2, large / small, (large / small) ** 4]
        candidates += [large * (large - 1) / (small * (small - 1))] * (large.sort == Sort.INT)  # the pairs
    if event.op != "!=" and (mean := exactly(context, goal, bind("integral", x, whole.args[1], gap))):
        candidates.append((1 - gap / cancelled(mean.value)) ** 2)
    for body in candidates:
        above = pointwise(goal, whole, 1, x, body, at_a_point)
        if rest := exactly(context, goal, above.value):
            yield above.then(rest)
