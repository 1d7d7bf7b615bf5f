"""Ways to close the goals that an argument about expectations leaves."""

from contextlib import suppress

from ....derived import Goal, canonical, has_expectation, is_elementary
from ....kernel import BINDERS, Json, Sort, Term, compare, flattened, in_order, subterms
from ...core import budget
from ...core.argument import Argument, Prover
from ...core.context import Context, GaveUp
from ...core.evidence import unused_name, written
from ..arithmetic.combine import refutation
from ..logic import by_alternatives

_ARITHMETIC_STEPS = 400_000


def elementary(context: Context, goal: Goal) -> Json:
    """By the whole table, with no expectation in sight but those of the last fact."""
    if not goal.facts:
        raise GaveUp
    if (
        is_elementary(goal.facts[-1])
        and not goal.facts[-1].height
        and context.subgoals(goal, {"rule": "combine"}) == []
    ):
        return {"rule": "combine"}
    facts = [fact for fact in goal.facts[:-1] if is_elementary(fact)]
    return context.whole().testing(None).prove_from(goal, [*facts, *goal.facts[-1:]])


def arithmetic(context: Context, goal: Goal) -> Json:
    """Expectations and comprehensions are only numbers here."""
    context = context.whole().testing(None)
    if proof := context.by(goal, {"rule": "combine"}) or refutation(
        context, goal, min(budget.left(), _ARITHMETIC_STEPS)
    ):
        return proof
    if goal.facts and (fact := goal.facts[-1]).op == "or":
        return by_alternatives(context.using(arithmetic), goal, fact, flattened("or", fact))
    parts = subterms(goal.formula, lambda part: part.op not in ("at", *BINDERS))
    terms = in_order(part for part in parts if part.op in ("at", *BINDERS) and part.sort <= Sort.REAL and not part.rank)
    names: dict[str, str] = {}
    for term in {canonical(term): term for term in terms if canonical(term).op in ("at", *BINDERS)}.values():
        names[unused_name("u", {*goal.scope, *names})] = written(term, goal)
    if names and (proof := context.by(goal, {"rule": "generalize", "terms": names})):
        return proof
    raise GaveUp


def at_a_point(context: Context, goal: Goal) -> Json:
    """For a comparison of two bodies at one outcome. A sum over the entries matters only as a number."""
    if has_expectation(fact := goal.facts[-1]):
        return arithmetic(context, goal)
    outer = [part for part in subterms(fact, lambda part: part.op not in BINDERS) if part.op in BINDERS]
    if [part.op for part in outer] == ["sum"]:
        with suppress(GaveUp), budget.share(budget.left() // 2):
            return _in_numbers(context, goal, outer[0])
    plain = goal.with_facts(*filter(is_elementary, goal.facts))
    if proof := refutation(context.testing(None), plain, min(budget.left(), _ARITHMETIC_STEPS // 4)):
        return proof
    return elementary(context, goal)


def _in_numbers(context: Context, goal: Goal, total: Term) -> Json:
    argument = Argument(context, goal)
    if any(part.op in ("log", "pow") and total in subterms(part) for part in subterms(goal.facts[-1])):
        with suppress(GaveUp), budget.share(_ARITHMETIC_STEPS):
            argument = argument.show(compare("<=", 0, total), elementary)
    argument = argument.then("define", {"name": unused_name("u", goal.scope), "as": total, "replacing": True})
    return argument.closed_by(
        lambda context, rest: context.whole().testing(None).prove_from(rest, [x for x in rest.facts if not x.height])
    )


def by_lemma(name: str, **at: Term) -> Prover:
    """For a comparison that an instance of the library's lemma gives at once."""

    def prove(context: Context, goal: Goal) -> Json:
        return Argument(context, goal).then("lemma", {"name": name, "at": at}, elementary).closed_by(arithmetic)

    return prove
