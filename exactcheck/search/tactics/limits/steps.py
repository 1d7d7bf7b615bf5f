"""What the methods for limits share."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from ....derived import Goal, elementary_part, is_range_sum, tending
from ....kernel import (
    ONE,
    ZERO,
    Json,
    Point,
    Rejected,
    Sort,
    Term,
    compare,
    floor,
    placeholder,
    reals,
    rewrite,
    substitute,
    variable,
)
from ...core import budget
from ...core.argument import Argument, Prover
from ...core.context import Context, GaveUp
from ...core.evidence import above, as_written, unused_name
from ...shared.numeric import Sample, truth_at
from ...shared.points import simple_points
from ...shared.sampling import scattered
from ...shared.slices import span_of
from ..quantifiers.playing import as_statement, proof_of

_LARGEST = 120


def tried(argument: Argument, rule: str, fields: dict[str, Any], prover: Prover | None = None) -> Argument | None:
    """The argument with one more step, if the rule accepts it and its side goals are proved."""
    with suppress(Rejected, GaveUp):
        return argument.then(rule, fields, prover or side_proof).checked(since=argument)
    return None


def side_proof(context: Context, goal: Goal) -> Json:
    with budget.share(budget.left() // 2):
        if proof := context.by(goal, {"rule": "combine"}) or proof_of(context, goal):
            return proof
    raise GaveUp


def with_facts(argument: Argument, facts: Sequence[Term]) -> Argument:
    """With only these of its goal's facts, in this order."""
    if tuple(facts) == argument.goal.facts:
        return argument
    return argument.then("keep", {"facts": [argument.goal.facts.index(fact) + 1 for fact in facts]})


def is_series(whole: Term) -> bool:
    """Just one end of its sum moves."""
    if whole.op != "limit" or not is_range_sum(total := whole.args[2]):
        return False
    lo, hi, body = (whole.args[0].name in part.free for part in (*total.args[1].args, total.args[2]))
    return lo != hi and not body


def new_index(goal: Goal) -> Term:
    return variable(unused_name("n", goal.scope), Sort.INT)


def at_index(term: Term, y: Term, n: Term) -> Term:
    return rewrite(term, lambda part: n if part is floor(y) else part)


def telescoping(argument: Argument, of: Term, n: Term, start: Term, by: Term, exactly: bool = False) -> Argument | None:
    fields = {"of": of, "name": n.name, "from": start, "by": by}
    return tried(argument, "tail", fields | ({"exactly": True} if exactly else {}), _termwise(argument, side_proof))


def _termwise(argument: Argument, prover: Prover) -> Prover:
    """For a side goal on the terms of a series. What is said of the sums' names only distracts there."""
    y = placeholder(argument.goal.formula)
    letters = {name for fact in argument.goal.facts if (pair := tending(fact, y)) for name in pair[1].free}

    def without_letters(context: Context, goal: Goal) -> Json:
        facts = [fact for fact in goal.facts if fact.free.isdisjoint(letters) or fact is goal.facts[-1]]
        return with_facts(Argument(context, goal), facts).closed_by(prover)

    return without_letters


def by_integral_test(argument: Argument, of: Term, n: Term, start: Term, by: Term, step: Term) -> Argument | None:
    """`telescoping`, for a tail b that falls at least at the rate of the step, all the way from n to n + 1."""

    def between_indices(context: Context, goal: Goal) -> Json:
        name = unused_name("h", goal.scope)
        inner = Argument(context.whole().testing(None), goal).then("define", {"name": name, "as": ONE})
        h = inner.goal.scope[name]
        partly = compare("<=", h * step, by - substitute(by, {n.name: n + h}))
        fields = {"shows": partly, "in": name, "slack": "increasing", "on": reals(ZERO, ONE, False, False)}
        inner = inner.show(partly, lambda context, side: _grown(Argument(context, side), fields))
        return inner.then("rewrite", {"terms": {h: ONE}}, side_proof).closed_by(side_proof)

    with budget.share(budget.left() // 4):
        return tried(
            argument, "tail", {"of": of, "name": n.name, "from": start, "by": by}, _termwise(argument, between_indices)
        )
    return None


def _grown(argument: Argument, fields: dict[str, Any]) -> Json:
    step = {"rule": "monotone", **{key: as_written(value, argument.goal.scope) for key, value in fields.items()}}
    context = argument.context
    return above(step, [side_proof(context, each) for each in context.search.driver.apply(argument.goal, step)])


def samples_of(context: Context, goal: Goal, count: int) -> list[Sample]:
    """Values of the goal's numbers at which its plain facts hold, the simplest first."""
    plain = elementary_part(goal).formula
    domain = {x: each for x, each in goal.variables if not x.rank}
    simple = islice(simple_points(as_statement(context, goal)), count // 2)
    found = [{x: point[x.name].data for x in domain} for point in simple if _are_rationals(point, domain)]
    found += scattered([*domain], lambda x, sample: span_of(domain[x], sample), plain, 2 * count)
    distinct = {
        tuple(each.values()): each for each in found if _is_moderate(each) and truth_at(plain, each) is not False
    }
    return [*distinct.values()][:count]


def _is_moderate(sample: Sample) -> bool:
    """An integer may be the length of a sum, and any number may say where a series begins to fall."""
    return all(abs(value) <= _LARGEST and value.q <= _LARGEST**2 for value in sample.values())


def _are_rationals(point: Point, variables: Iterable[Term]) -> bool:
    return all(x.name in point and point[x.name].op == "number" for x in variables)
