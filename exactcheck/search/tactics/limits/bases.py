"""A compound base of a geometric term gets a name, with the bounds that the goal's facts give it."""

from ....derived import Goal, elementary_part, limits_in, region_of
from ....kernel import MINUS_ONE, ONE, ZERO, Json, compare, subterms
from ...core.argument import Argument
from ...core.context import Context
from ...core.evidence import unused_name
from ...shared.numeric import truth_at
from .steps import samples_of, side_proof, with_facts

_SAMPLES = 16
_LOWER, _UPPER = ((">", ONE), (">", ZERO), (">=", ZERO), (">", MINUS_ONE)), (("<", ONE), ("<=", ONE))


def with_named_base(context: Context, goal: Goal) -> Json | None:
    """The tests of convergence see only the bounds of single variables, and miss that a*b < 1, say."""
    parts = (part for whole in limits_in(goal.formula) for part in subterms(whole) if part.op == "pow")
    bases = (x.args[0] for x in parts if x.args[0].args and not x.args[1].free <= goal.scope.keys())
    base = next((x for x in bases if x.free and x.free <= goal.scope.keys() and not x.height), None)
    if base is None:
        return None
    known = elementary_part(goal.with_facts(*goal.facts[:-1]))
    samples, region = samples_of(context, known, _SAMPLES), region_of(known)
    bounds = []
    for candidates in (_LOWER, _UPPER):
        formulas = (compare(op, base, end) for op, end in candidates)
        bounds += [each for each in formulas if all(truth_at(each, sample) for sample in samples)][:1]
    if not samples or all(region.truth(each) for each in bounds):
        return None
    argument = Argument(context, goal)
    for bound in bounds:
        argument = argument.show(bound, _from_plain_facts)
    argument = argument.then("define", {"name": unused_name("q", goal.scope), "as": base, "replacing": True})
    return with_facts(argument, sorted(argument.goal.facts, key=lambda fact: fact.height)).closed_by(Context.prove)


def _from_plain_facts(context: Context, goal: Goal) -> Json:
    return with_facts(Argument(context, goal), elementary_part(goal).facts).closed_by(side_proof)
