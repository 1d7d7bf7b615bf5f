"""The limit of a sequence that holds sums or integrals, by their closed forms or by the integral test."""

from collections.abc import Sequence

from ....derived import abstracted, elementary_part
from ....kernel import (
    BINDERS,
    INFINITY,
    ONE,
    Sort,
    Term,
    body_at,
    fmpq,
    integers,
    number,
    placeholder,
    reals,
    substitute,
    subterms,
    variable,
)
from ...core.argument import Argument
from ...core.evidence import unused_name
from ...shared.numeric import sign_at
from ..integrals import calculation
from ..integrals.steps import integrals_in
from ..sums.closed import closed_form
from ..sums.integrals import sum_bounds
from .steps import at_index, new_index, samples_of, tried

_FAR = number(16)


def squeezed(argument: Argument, whole: Term) -> Argument | None:
    context, goal, y = argument.context, elementary_part(argument.goal), placeholder(whole)
    n = new_index(argument.goal)
    if integrals_in(body_at(whole, y), goal.declare(y, reals())):
        return _of_integrals(argument, whole)
    u, inner = at_index(body_at(whole, y), y, n), goal.declare(n, integers(ONE, INFINITY))
    totals = [
        part for part in subterms(u, lambda part: part.op not in BINDERS) if part.op in BINDERS and n.name in part.free
    ]
    if (
        y.name in u.free
        or not totals
        or not all(each.op in ("sum", "prod") and each.args[1].op == "range" for each in totals)
    ):
        return None
    m = variable(unused_name("m", inner.scope), Sort.INT)

    def with_values(values: Sequence[Term]) -> Term:
        ends = (substitute(value, {m.name: total.args[1].args[1]}) for total, value in zip(totals, values, strict=True))
        return abstracted(u, dict(zip(totals, ends, strict=True)))

    def squeeze(*bounds: Term) -> Argument | None:
        return tried(argument, "squeeze", {"of": whole, "name": n.name, "from": start, "between": list(bounds)})

    start = (
        max((lo for total in totals if (lo := total.args[1].args[0]).is_whole), key=lambda lo: lo.data, default=ONE) + 1
    )
    forms = [found.value for total in totals if (found := closed_form(context, inner, total, m))]
    if len(forms) == len(totals):
        return squeeze(with_values(forms))
    if len(totals) > 1 or totals[0].op != "sum":
        return None
    bounds = {
        each.relation: with_values([each.value]) for each in reversed([*sum_bounds(context, inner, totals[0], m)])
    }
    pairs = [[*bounds.values()], [*bounds.values()][::-1]] if len(bounds) == 2 else []
    sample = {x: value for each in samples_of(context, goal, 1) for x, value in each.items()} | {n: fmpq(50)}
    return next(filter(None, (squeeze(*pair) for pair in pairs if sign_at(pair[1] - pair[0], sample) > 0)), None)


def _of_integrals(argument: Argument, whole: Term) -> Argument | None:
    goal, y, n = elementary_part(argument.goal), placeholder(whole), new_index(argument.goal)
    if y.name in (body := at_index(body_at(whole, y), y, n)).free:
        body = body_at(whole, n := variable(n.name, Sort.REAL))
    inner = goal.declare(n, integers(_FAR, INFINITY) if n.sort == Sort.INT else reals(_FAR, INFINITY, False))
    if (value := calculation.closed_form(argument.context, inner, body)) is None:
        return None
    return tried(argument, "squeeze", {"of": whole, "name": n.name, "from": _FAR, "between": [value]})
