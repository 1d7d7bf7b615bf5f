"""Unfolding calls, and then treating those that are left as unknowns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce

from ....derived import Goal, canonical
from ....kernel import BINDERS, FALSE, Json, Sort, Term, body_at, bundle, compare, over, subterms
from ...core.context import Context, GaveUp, name_of
from ...core.evidence import above, unused_name, written
from .calls import calls_in, depth_of, has_call, offset, outermost, outside_binders

Continuation = Callable[[Goal], Json]

_MOST_STEPS = 60  # along one branch


def known_depths(context: Context, goal: Goal) -> Json | None:
    """Write out the calls at a known depth."""
    if not any(depth_of(call).op == "number" and call.free for call in calls_in(goal.facts)):
        return None
    return unfolded(context, goal, lambda _: False, context.prove_part)


def unfolded(
    context: Context, goal: Goal, is_due: Callable[[Term], bool], then: Continuation, steps: int = _MOST_STEPS
) -> Json:
    """Unfold each call whose depth is a number or `is_due`, and likewise each sum by its upper end."""

    def going_on(step: Json) -> Json:
        subgoals = context.search.driver.apply(goal, step)
        return above(step, [unfolded(context, each, is_due, then, steps - 1) for each in subgoals])

    if FALSE in goal.facts:
        return {"rule": "evaluate"}
    if steps < 0:
        raise GaveUp("the recursion is too deep to write out")
    if goal.variables and (proof := context.by(goal, {"rule": "enclose"})):
        return proof
    for conditional in outermost(goal.facts, "if"):
        if not has_call(condition := conditional.args[0]) and _is_about_depths(condition):
            return going_on({"rule": "cases", "on": written(condition, goal)})
    for call in calls_in(goal.facts):
        if (depth := canonical(depth_of(call))).op == "number" or is_due(depth):
            return going_on({"rule": "recurse", "of": written(call, goal)})
    for whole in outside_binders(goal.facts, "sum", "prod"):
        if whole.args[1].op == "range" and (
            canonical(span := whole.args[1].args[1] - whole.args[1].args[0]).op == "number"
            or is_due(whole.args[1].args[1])
        ):
            return _peeled(
                context, goal, whole, canonical(span), lambda each: unfolded(context, each, is_due, then, steps - 1)
            )
    return then(goal)


def _is_about_depths(condition: Term) -> bool:
    return all(part.sort == Sort.INT for part in subterms(condition) if part.op == "var")


def _peeled(context: Context, goal: Goal, whole: Term, span: Term, then: Continuation) -> Json:
    """With a sum's last term apart, or with all its terms if their number is known."""
    lo, hi = whole.args[1].args
    rest, last = over(whole, lo, canonical(hi - 1)), body_at(whole, hi)
    value = canonical(whole) if span.op == "number" else rest + last if whole.op == "sum" else rest * last
    step = {"rule": "substitute", "term": written(whole, goal), "as": written(value, goal)}
    *sides, peeled = context.search.driver.apply(goal, step)
    unfold = {"rule": "unfold", "of": written(whole, goal)}
    proofs = [above(unfold, [as_unknowns(context, *context.search.driver.apply(side, unfold))]) for side in sides]
    return above(step, [*proofs, then(peeled)])


def as_unknowns(context: Context, goal: Goal) -> Json:
    """Name each call, and each sum of calls, and hand the goal to the whole table."""
    if FALSE in goal.facts:
        return {"rule": "evaluate"}
    if any(x.op == "<=" and x.args[0].op == "ends" for x in goal.facts) and (
        proof := context.by(goal, {"rule": "combine"})
    ):
        return proof
    for ends in outermost([fact for fact in goal.facts if fact.op in ("or", "if")], "ends"):
        step: Json = {"rule": "cases", "on": written(compare("<", 0, ends), goal)}
        return above(step, [as_unknowns(context, each) for each in context.search.driver.apply(goal, step)])
    terms = outermost(goal.facts, "call", *(op for op in BINDERS if op not in ("all", "any", "build")))
    if scalar := next((term for term in terms if not _has_entries(term)), None):
        name, text = unused_name("y", goal.scope), written(scalar, goal)
        step = {"rule": "substitute", "new": name, "is": text, "in": "reals", "term": text, "as": name}
        (named,) = context.search.driver.apply(goal, step)
        return above(step, [as_unknowns(context, named)])
    if powers := _powers_alone(goal):
        return _with_unknown_power(context, goal, *powers)
    facts = [fact for fact in goal.facts if not any(part.op == "ends" for part in subterms(fact))]
    denial = [fact for fact in facts if fact.op == "or"][-1:]  # the table takes the last fact for what is denied
    context = replace(context, path=(*context.path, name_of(as_unknowns)))
    return context.testing(None).whole().prove_from(goal, [*(x for x in facts if x not in denial), *denial])


def _powers_alone(goal: Goal) -> tuple[Term, Term, list[Term]] | None:
    """A positive number b, a variable m and the powers b^(m + c), if m stands beside other variables only in these."""
    facts = [fact for fact in goal.facts if len(fact.free) > 1 and not has_call(fact)]
    powers = [x for x in outside_binders(facts, "pow") if x.args[0].op == "number" and x.args[0].data > 0 and x.free]
    for base, exponent in (power.args for power in powers):
        m = next(x for x in subterms(exponent) if x.op == "var")
        alike = [x for x in powers if x.args[0] is base and offset(x.args[1], m) is not None]
        if alike and m not in subterms(bundle(*facts), partial(_is_outside, alike)):
            return base, m, alike
    return None


def _is_outside(terms: Sequence[Term], part: Term) -> bool:
    return part not in terms


def _with_unknown_power(context: Context, goal: Goal, base: Term, m: Term, powers: Sequence[Term]) -> Json:
    """Each b^(m + c) becomes b^c·b^m, and then b^m a positive unknown."""
    unit, name = written(base**m, goal), unused_name("u", goal.scope)
    shifted = ((x, base ** canonical(x.args[1] - m) * base**m) for x in powers if x.args[1] is not m)
    steps = [{"rule": "substitute", "term": written(old, goal), "as": written(new, goal)} for old, new in shifted]
    steps.append({"rule": "substitute", "new": name, "is": unit, "in": "(0, inf)", "term": unit, "as": name})
    for step in steps:
        (goal,) = context.search.driver.apply(goal, step)
    return in_turn(steps, as_unknowns(context, goal))


def in_turn(steps: Sequence[Json], last: Json) -> Json:
    """Steps that each leave one subgoal, and the proof of the last."""
    return reduce(lambda below, step: above(step, [below]), reversed(steps), last)


def _has_entries(term: Term) -> bool:
    """Whether this speaks of the entries of a call that gives an array."""
    return any(part.op == "call" and part.data.sizes for part in subterms(term))
