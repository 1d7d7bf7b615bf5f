"""Where an outline stands, and how search closes a gap there."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from ....derived import Goal
from ....kernel import InputError, Json, LimitExceeded, Scope, Term, conjuncts, member, subterms
from ...core import budget
from ...core.context import Context, GaveUp
from ...core.evidence import above, unused_name
from ..arithmetic import combine

_OUTRIGHT, _FOR_NUMBERS = 200_000, 500_000  # steps


@dataclass(frozen=True)
class Place:
    goal: Goal
    denial: Term  # the fact which says that what is to be shown fails
    scope: Scope  # the author's names
    where: str  # the line that a failure names
    undefined: Term  # that the statement is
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
    """With the facts in sight. Search looks for what is to be shown in the last of them."""
    seen = [fact for fact in place.goal.facts if fact is not place.denial and fact not in place.hidden]
    last = [fact for fact in place.goal.facts if fact is place.denial]
    return _keeping(context, place.goal, [*seen, *last], partial(_refuted, context, place))


def _refuted(context: Context, place: Place, goal: Goal) -> Json:
    """Each way in which the last fact may hold is refuted apart, with a budget of its own."""
    if proof := _outright(context, goal):
        return proof
    if (undefined := tuple(conjuncts(place.undefined))) and goal.facts[-len(undefined) :] == undefined:
        return _defined(context, place, goal)
    if goal.facts and goal.facts[-1].op == "or":
        return _below(context, goal, {"rule": "branch"}, partial(_refuted, context, place))
    return _searched(context, place, goal)


def _defined(context: Context, place: Place, goal: Goal) -> Json:
    """The claim is taken apart down to each term that may be undefined."""
    if proof := _outright(context, goal):
        return proof
    if _is_about_null_sets(goal):
        with suppress(GaveUp):
            return _keeping(context, goal, goal.facts[:-1], partial(_defined, context, place))
    steps: dict[str, Json] = {"or": {"rule": "branch"}, "any": {"rule": "fix", "name": unused_name("i", goal.scope)}}
    if step := steps.get(goal.facts[-1].op):
        return _below(context, goal, step, partial(_defined, context, place))
    return _searched(context, place, goal)


def _is_about_null_sets(goal: Goal) -> bool:
    """Whether the last facts say that an integrand is undefined somewhere, and then that this set is not negligible."""
    if len(goal.facts) < 2 or (somewhere := goal.facts[-2]).op != "any" or somewhere.args[1].op == "range":
        return False
    return somewhere.args[1].op == "interval" or any(part.op == "integrable" for part in subterms(goal.facts[-1]))


def _searched(context: Context, place: Place, goal: Goal) -> Json:
    """A gap is mostly linear in the earlier lines' terms, and one about plain numbers mostly needs no other facts."""
    with suppress(GaveUp, LimitExceeded):
        return _keeping(context, goal, goal.facts, partial(_at_a_glance, context))
    if goal.facts and not goal.facts[-1].height and any(fact.height for fact in goal.facts):
        with suppress(GaveUp), budget.share(_FOR_NUMBERS):
            return _keeping(context, goal, [fact for fact in goal.facts if not fact.height], context.prove_part)

    def search(narrow: Goal) -> Json:
        return context.refunded(partial(context.prove, narrow), int(budget.STEPS * context.search.effort))

    try:
        return _keeping(context, goal, goal.facts, search)
    except (GaveUp, LimitExceeded):
        case = context.describe(goal.with_facts(*goal.facts[-1:]))
        raise GaveUp(f"{place.where} is not proved: nothing rules out that {case}", final=True) from None


def _at_a_glance(context: Context, goal: Goal) -> Json:
    return context.using(combine.at_a_glance).prove_part(goal)


def _outright(context: Context, goal: Goal) -> Json | None:
    with budget.share(_OUTRIGHT):
        return context.by(goal, {"rule": "combine"})
    return None


def _below(context: Context, goal: Goal, step: Json, prove: Callable[[Goal], Json]) -> Json:
    return above(step, list(map(prove, context.search.driver.apply(goal, step))))


def _keeping(context: Context, goal: Goal, facts: Sequence[Term], prove: Callable[[Goal], Json]) -> Json:
    """Only these facts, without the bounds of the variables that nothing else speaks of."""
    bounds = {x: {*conjuncts(member(x, domain))} - {*facts[-1:]} for x, domain in goal.variables if not x.rank}
    kept = set(facts).difference(*bounds.values())
    names = {name for fact in kept for name in fact.free}
    for x, domain in reversed(goal.variables):
        if x.name in names:
            names |= domain.free
            kept |= bounds.get(x, set())
    step = {"rule": "keep", "facts": [goal.facts.index(fact) + 1 for fact in facts if fact in kept]}
    (narrow,) = context.search.driver.apply(goal, step)
    return prove(goal) if narrow == goal else above(step, [prove(narrow)])
