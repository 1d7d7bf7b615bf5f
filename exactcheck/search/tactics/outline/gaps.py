"""Where an outline stands, and how search closes a gap there."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ....kernel import Goal, InputError, Json, LimitExceeded, Scope, Term, conjuncts, flattened, member
from ...core import budget
from ...core.context import Context, GaveUp
from ...core.evidence import Abbreviations, above

_OUTRIGHT = 200_000  # steps


@dataclass(frozen=True)
class Place:
    goal: Goal
    denial: Term  # the fact which says that what is to be shown fails
    scope: Scope  # the author's names
    where: str  # the line that a failure names
    shown: Mapping[str, Sequence[Term]] = field(default_factory=dict)  # the facts that earlier lines gave, by label
    hidden: frozenset[Term] = frozenset()  # facts that a gap does not see

    def showing(self, goal: Goal) -> "Place":
        """For a subgoal whose new facts deny something else. All of them but the last are its assumptions."""
        new = self.added(goal)
        hidden = self.hidden - {*new} | {self.denial} if new else self.hidden
        return replace(self, goal=goal, denial=new[-1] if new else self.denial, hidden=hidden)

    def knowing(self, goal: Goal, label: str, facts: Iterable[Term]) -> "Place":
        facts = list(facts)
        shown = {**self.shown, label: [*self.shown.get(label, ()), *facts]}
        return replace(self, goal=goal, shown=shown, hidden=self.hidden - {*facts})

    def added(self, goal: Goal) -> list[Term]:
        return [fact for fact in goal.facts if fact not in self.goal.hypotheses]

    def confined(self, labels: Sequence[str] | None) -> "Place":
        """With only these of the earlier lines in sight. The assumptions always are, and `where` names no more."""
        if labels is None:
            return self
        if missing := [label for label in labels if label not in self.shown and label != "where"]:
            raise InputError(f"no earlier line has the label {missing[0]!r}")
        wanted = {fact for label in labels for fact in self.shown.get(label, ())}
        return replace(self, hidden=self.hidden.union(*self.shown.values()) - wanted)


def close(context: Context, place: Place) -> Json:
    """Each way in which the denial may hold is refuted apart, with a budget of its own."""
    goal = place.goal
    if place.denial.op != "or" or place.denial not in goal.facts:
        return _from_facts_in_sight(context, place, goal, [place.denial])
    names = Abbreviations(goal, parts := flattened("or", place.denial))
    step = names.introduced_by({"rule": "cases", "first": list(map(names.text, parts))})
    *cases, none = context.search.driver.apply(goal, step)
    inner = replace(place, hidden=place.hidden | {place.denial})
    proofs = [_from_facts_in_sight(context, inner, *pair) for pair in zip(cases, map(conjuncts, parts), strict=True)]
    return above(step, [*proofs, _outright(context, none) or context.prove(none)])


def _outright(context: Context, goal: Goal) -> Json | None:
    with budget.share(_OUTRIGHT):
        return context.by(goal, {"rule": "combine"})
    return None


def _from_facts_in_sight(context: Context, place: Place, goal: Goal, last: Sequence[Term]) -> Json:
    """Search looks for what is to be shown in the last facts."""
    last = [fact for fact in last if fact in goal.facts]
    seen = [fact for fact in place.goal.facts if fact in goal.facts and fact not in last and fact not in place.hidden]
    step = {"rule": "keep", "facts": [goal.facts.index(fact) + 1 for fact in _relevant(goal, [*seen, *last], last)]}
    (narrow,) = context.search.driver.apply(goal, step)
    if proof := _outright(context, narrow):
        return proof if _outright(context, goal) else above(step, [proof])
    try:
        proof = context.refunded(partial(context.prove, narrow), int(budget.STEPS * context.search.effort))
    except (GaveUp, LimitExceeded):
        case = context.describe(goal.with_facts(*last))
        raise GaveUp(f"{place.where} is not proved: nothing rules out that {case}", final=True) from None
    return above(step, [proof])


def _relevant(goal: Goal, facts: Sequence[Term], last: Sequence[Term]) -> list[Term]:
    """Without the bounds of the variables that nothing else speaks of."""
    bounds = {x: {*conjuncts(member(x, domain))} - {*last} for x, domain in goal.variables if not x.rank}
    kept = set(facts).difference(*bounds.values())
    names = {name for fact in kept for name in fact.free}
    for x, domain in reversed(goal.variables):
        if x.name in names:
            names |= domain.free
            kept |= bounds.get(x, set())
    return [fact for fact in facts if fact in kept]
