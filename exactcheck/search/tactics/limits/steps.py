"""What the methods for limits share."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from ....derived import elementary_part, is_range_sum
from ....kernel import Goal, Json, Point, Rejected, Sort, Term, floor, rewrite, variable
from ...core import budget
from ...core.argument import Argument
from ...core.context import Context, GaveUp
from ...core.evidence import unused_name
from ...shared.numeric import Sample, truth_at
from ...shared.points import simple_points
from ...shared.sampling import scattered
from ...shared.slices import span_of
from ..quantifiers.playing import as_statement, proof_of

_LARGEST = 120


def tried(argument: Argument, rule: str, fields: dict[str, Any]) -> Argument | None:
    """The argument with one more step, if the rule accepts it and its side goals are proved."""
    with suppress(Rejected, GaveUp):
        return argument.then(rule, fields, _side).checked(since=argument)
    return None


def _side(context: Context, goal: Goal) -> Json:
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
    return whole.op == "limit" and is_range_sum(whole.args[2])


def new_index(goal: Goal) -> Term:
    return variable(unused_name("n", goal.scope), Sort.INT)


def at_index(term: Term, y: Term, n: Term) -> Term:
    return rewrite(term, lambda part: n if part is floor(y) else part)


def telescoping(argument: Argument, of: Term, n: Term, start: Term, by: Term, exactly: bool = False) -> Argument | None:
    fields = {"of": of, "name": n.name, "from": start, "by": by}
    return tried(argument, "tail", fields | ({"exactly": True} if exactly else {}))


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
