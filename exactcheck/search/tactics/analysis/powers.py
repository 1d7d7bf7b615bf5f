"""High powers of sums, which are better not multiplied out."""

from contextlib import suppress
from itertools import permutations

from ....derived import Goal, region_of
from ....kernel import ZERO, Json, Term, compare, subterms
from ...core.context import Context, GaveUp
from ...core.evidence import above, unused_name, written
from ...shared.numeric import sign_at
from .changes import span_text
from .inequality import Space, is_scalar, variables_of

_HIGH, _MOST_BASES = 12, 4


def named_bases(context: Context, goal: Goal) -> Json | None:
    """Put a variable for each base. Of the bases it keeps their bounds, and the order that they seem to have."""
    last = goal.facts[-1] if len(goal.formula.free) > 1 and all(map(is_scalar, goal.facts)) else ZERO
    powers = (part for part in subterms(last) if part.op == "pow" and part.args[1].is_whole)
    bases = list(dict.fromkeys(base for base, k in (part.args for part in powers) if abs(k.data) > _HIGH and base.free))
    if all(base.op != "add" for base in bases) or len(bases) > _MOST_BASES:
        return None
    rest = goal.without(last)
    samples = Space(rest).scattered(variables_of(goal), 20)
    signs = {(a, b): {sign_at(b - a, sample) for sample in samples} for a, b in permutations(bases, 2)}
    wrong = [compare("<" if 0 in seen else "<=", b, a) for (a, b), seen in signs.items() if seen in ({1}, {0, 1})]
    step = {"rule": "cases", "first": [written(each, goal) for each in wrong]}
    *cases, ordered = context.search.driver.apply(goal, step)
    with suppress(GaveUp):  # its reason would speak of variables that the claim does not have
        context = context.testing(None)
        proofs = [context.prove_from(case, [*rest.facts, each]) for case, each in zip(cases, wrong, strict=True)]
        proof = _named(context, ordered, rest, [base for base in bases if base.op == "add"])
        return above(step, [*proofs, proof]) if proofs else proof
    return None


def _named(context: Context, goal: Goal, known: Goal, bases: list[Term]) -> Json:
    if not bases:
        power = max(goal.facts, key=lambda fact: any(part.op == "pow" for part in subterms(fact)))
        return context.prove_from(
            goal, [*(fact for fact in goal.without(power).facts if fact.free <= power.free), power]
        )
    name, text = unused_name("t", goal.scope), written(bases[0], goal)
    step = {"rule": "substitute", "new": name, "is": text, "in": span_text(region_of(known).bounds(bases[0]))}
    *sides, named = context.search.driver.apply(goal, step := step | {"term": text, "as": name})
    proofs = [context.prove_from(side, [*known.facts, side.facts[-1]]) for side in sides]
    return above(step, [*proofs, _named(context, named, known, bases[1:])])
