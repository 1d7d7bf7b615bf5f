"""A power series has its claimed sum, if its slopes are a geometric series, as those of log and atan are."""

from ....derived import canonical, shifted
from ....kernel import ONE, Sort, Term, body_at, number, substitute, subterms
from ...core.argument import Argument
from .steps import is_series, new_index, tried

_AT = number(8)  # an index at which the ratio of the coefficients is read off


def by_slopes(argument: Argument, whole: Term) -> Argument | None:
    """For a goal that denies that the series equals some term."""
    denials = (x.args for x in subterms(argument.goal.facts[-1]) if x.op == "!=" and whole in x.args)
    if not is_series(whole) or not (values := [x for sides in denials for x in sides if not x.height]):
        return None
    n, total = new_index(argument.goal), whole.args[2]
    term, start = body_at(total, n), total.args[1].args[0]
    powers = [x.args for x in subterms(term) if x.op == "pow" and x.args[0].op == "var" and n.name in x.args[1].free]
    if len(powers) != 1 or powers[0][0].sort != Sort.REAL:
        return None
    ((x, k),) = powers
    rate = substitute(term, {x.name: ONE}) * k
    ratio = canonical(substitute(shifted(rate, n) / rate, {n.name: _AT})) * x ** canonical(shifted(k, n) - k)
    if ratio.free != {x.name}:
        return None
    slope = {"coefficient": -shifted(rate, n), "degree": canonical(shifted(k, n) - 1), "weight": 1 / (1 - ratio)}
    fields = {"of": whole, "is": values[0], "in": x.name, "name": n.name, "from": start}
    return tried(argument, "maclaurin", {**fields, **slope, "at most": 1 + 1 / (1 - ratio)})
