"""Case splits that a goal's form calls for."""

from itertools import combinations
from math import prod

from ...derived import Goal, possible_values
from ...kernel import BINDERS, Json, Sort, Term, subterms
from ..core.context import Context
from ..core.evidence import above, written

_DEEPEST = 40
_MOST_VALUES = 5000


def split_disjunction(context: Context, goal: Goal) -> Json | None:
    """Take the first fact that is a disjunction or a conditional, one branch at a time."""
    fact = next((fact for fact in goal.facts if fact.op in ("or", "if")), None)
    if fact is None or len(context.path) > _DEEPEST:
        return None
    return _in_cases(context, goal, {"rule": "cases", "on": written(fact.args[0], goal)})


def shared_count(context: Context, goal: Goal) -> Json | None:
    """Where vectors matter only through a few integer sums, such as their weights, go through the values of one."""
    vectors = {term.name for term, _ in goal.variables if term.rank}
    if not vectors:
        return None
    counts: dict[Term, range] = {}
    for fact in goal.facts:
        if fact.op == "==" and fact.args[1].op == "number" and _is_count(fact.args[0], goal):
            continue  # one that an earlier step has fixed
        for term in subterms(fact, lambda term: not _is_count(term, goal)):
            if _is_count(term, goal) and (values := possible_values(goal, term)) is not None:
                counts[term] = values
            elif _is_count(term, goal) or (term.op == "var" and term.name in vectors):
                return None
    are_related = any(not a.free.isdisjoint(b.free) for a, b in combinations(counts, 2))
    if not counts or are_related or prod(values.stop - values.start for values in counts.values()) > _MOST_VALUES:
        return None
    return _in_cases(context, goal, {"rule": "cases", "value": written(next(iter(counts)), goal)})


def _in_cases(context: Context, goal: Goal, step: Json) -> Json | None:
    cases = context.computed(goal, step)
    return None if cases is None else above(step, [context.prove_part(case) for case in cases])


def _is_count(term: Term, goal: Goal) -> bool:
    """Whether this is an integer sum of fixed length over nothing but vectors, with no sum of that kind inside."""
    if term.op != "sum" or term.sort != Sort.INT or not term.free or term.args[1].free:
        return False
    if not term.free <= {variable.name for variable, _ in goal.variables if variable.rank}:
        return False
    return not any(part.op in BINDERS and _is_count(part, goal) for part in subterms(term.args[2]))
