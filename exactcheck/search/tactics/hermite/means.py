"""Expectations under N(0,1) beside Hermite terms. Orthogonality and the recurrence give their values."""

from contextlib import suppress

from ....derived import Goal, canonical
from ....kernel import COMPARISONS, ONE, ZERO, Json, Term, call, choose, compare, number, substitute
from ...core import budget
from ...core.argument import Argument
from ...core.context import Context, GaveUp
from ..logic import by_alternatives
from ..probability.refuting import look_for_failure
from .citing import QUICKLY, arithmetic, citing, is_its_kind
from .instances import Instance, as_power, uses

_HIGHEST_POWER = 4


def by_values(context: Context, goal: Goal) -> Json | None:
    if not goal.facts or not uses("integral", last := goal.facts[-1]) or not is_its_kind(context, goal):
        return None
    look_for_failure(context, 1)
    if last.op == "or":
        return by_alternatives(context.testing(None), goal, last, last.args)
    if last.op not in COMPARISONS:
        return None
    with suppress(GaveUp), budget.share(QUICKLY):
        return arithmetic(context, goal)
    argument = Argument(context.testing(None), goal)
    if means := [mean for mean in uses("integral", argument.goal.formula) if mean.args[1].op == "normal"]:
        argument = _under_normal(argument.then("expect", {"of": means, "by": "linearity"}, Context.prove))
    return (
        None
        if set(uses("integral", last)) <= set(uses("integral", argument.goal.formula))
        else argument.closed_by(Context.prove)
    )


def _under_normal(argument: Argument) -> Argument:
    chosen = list[Instance]()
    values = {
        mean: x for mean in uses("integral", argument.goal.formula) if (x := _value(argument.context, mean, chosen))
    }

    def by_instances(context: Context, side: Goal) -> Json:
        return citing(Argument(context, side), chosen).closed_by(arithmetic)

    return argument.then("rewrite", {"terms": values}, by_instances) if values else argument


def _value(context: Context, mean: Term, chosen: list[Instance]) -> Term | None:
    """For a power times at most two Hermite polynomials. The instances that show it are added to those chosen."""
    z, law, body = mean.args
    r, others = as_power(body, z)
    if (law.op, *law.args) != ("normal", ZERO, ONE) or any(x.op != "He" or x.args[1] is not z for x in others):
        return None
    if not others and (lemma := context.search.driver.citable_lemma("normal moments")):
        chosen.append(("normal moments", r))
        return substitute(lemma.body.term.args[1], {"j": r})
    if not 1 <= len(others) <= 2:
        return None
    j, k, *_ = *(factor.args[0] for factor in others), ZERO

    def value(r: int, j: Term) -> Term:
        if not r:
            chosen.append(("hermite orthogonality", k, j))
            return choose(compare("==", j, k), call("factorial", k), ZERO)
        chosen.append(("hermite expectation", number(r - 1), j, k))
        return value(r - 1, canonical(j + 1)) + choose(compare(">", j, 0), j * value(r - 1, canonical(j - 1)), ZERO)

    if r.is_whole and 0 <= r.data <= _HIGHEST_POWER:
        return value(int(r.data), j)
    chosen.append(("hermite against powers", r, j))
    return choose(compare("==", r, j), call("factorial", j), ZERO) if k is ZERO else None
