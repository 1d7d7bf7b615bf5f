"""Events in terms of simpler ones."""

from ....derived import abstracted
from ....kernel import (
    ONE,
    TRUE,
    ZERO,
    Term,
    add,
    bind,
    body_at,
    compare,
    domains,
    indicator,
    negate,
)

_FEW = 4  # values


def event_of(whole: Term, x: Term) -> Term | None:
    body = body_at(whole, x)
    return body.args[0] if body.op == "if" and body.args[1:] == (ONE, ZERO) else None


def as_union(event: Term, x: Term) -> Term | None:
    """The indicators of simpler events, added up, where the event lies in their union."""
    if event.op == "or":
        return add(*map(indicator, event.args))
    if event.op == "any" and domains.is_finite(event.args[1]):
        return bind("sum", *event.args[:2], indicator(event.args[2]))
    if event.op not in ("<", "<="):
        return None
    for place, side in enumerate(event.args):
        factors = side.args if side.op == "mul" else (side,)
        varying = [each for each in factors if x.name in each.free]
        if len(varying) != 1 or x.name in event.args[1 - place].free:
            continue

        def of(part: Term) -> Term:
            return indicator(abstracted(event, {varying[0]: part}))  # noqa: B023

        op, args = varying[0].op, varying[0].args
        if (op, place) == ("abs", 1):
            return of(args[0]) + of(-args[0])
        if (op, place) in (("max", 1), ("min", 0)):
            return add(*map(of, args))
        if (op, place) in (("greatest", 1), ("least", 0)):
            return bind("sum", *args[:2], of(args[2]))
    return None


def by_entries(event: Term, x: Term) -> Term | None:
    """The indicator of a bound on a maximum or a minimum, as that of the bound on all members or on some."""
    for place, side in enumerate(event.args if event.op in ("<", "<=") else ()):
        if side.op in ("greatest", "least") and side.args[3] is TRUE and x.name not in event.args[1 - place].free:
            op = "all" if (side.op == "greatest") == (place == 0) else "any"
            return indicator(bind(op, *side.args[:2], abstracted(event, {side: side.args[2]})))
    return None


def by_few_values(event: Term, x: Term, law: Term) -> Term | None:
    """The indicator that a count of successes is above or below a small number, from those of single values."""
    if event.op not in ("<", "<=") or law.op != "draws" or law.args[0].op != "bernoulli" or not law.args[1].free:
        return None
    is_above = event.args[0].op == "number"
    (total, limit), is_strict = (negate(event) if is_above else event).args, (event.op == "<") != is_above
    if total.op != "sum" or total.args[2].op != "at" or not limit.is_whole or not 0 <= limit.data <= _FEW:
        return None
    few = add(*(indicator(compare("==", total, k)) for k in range(int(limit.data.p) + 1 - is_strict)))
    return 1 - few if is_above else few
