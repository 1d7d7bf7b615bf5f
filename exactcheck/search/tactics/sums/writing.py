"""From moves that lead to a contradiction to evidence, in which each branch has only the moves that it needs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ....derived import Goal
from ....kernel import Json, Rejected, Term, limits
from ...core import budget
from ...core.context import Context, GaveUp
from ...core.evidence import above, as_written, unused_name
from ..arithmetic.combine import refutation
from ..arithmetic.problem import Advice
from .lemmas import kinks
from .moves import Branch, Move, with_exceptions
from .oracle import Oracle

_STEPS = 3_000_000


@dataclass(frozen=True)
class Place:
    """A goal of the kernel's, and the same in search's own variables."""

    goal: Goal
    facts: tuple[Term, ...]
    idle: frozenset[Term] = frozenset()  # the goal's facts that are left aside
    names: Mapping[str, Term] = field(default_factory=dict)  # search's variables, by their names in the evidence
    made: frozenset[Move] = frozenset()
    closed: frozenset[Term] = frozenset()  # atoms of which the lemmas say all that is needed


class Writer:
    def __init__(self, context: Context, oracle: Oracle) -> None:
        self.context, self.oracle = context, oracle

    def proof(self, place: Place, moves: Sequence[Move]) -> Json:
        """Steps that close the goal. The moves must contradict its facts."""
        options = [each for each in moves if each not in place.made]
        places = self.oracle.unsat_core(place.facts, [each.formula for each in options])
        if places is None:
            raise GaveUp("a proof for every size was found, but could not be written out")
        needed = {options[i]: options[i] for i in places}
        for each in needed:
            others = [*place.facts, *(other.formula for other in needed.values() if other is not each)]
            needed[each] = self._with_fewer_exceptions(each, place, others)
        return self._steps(place, _with_sources(needed, options))

    def _with_fewer_exceptions(self, made: Move, place: Place, others: list[Term]) -> Move:
        """`others` are facts that the move contradicts."""
        for exception in made.fields.get("except", []) if not made.variables else ():
            trial = with_exceptions(made, [each for each in made.fields["except"] if each is not exception])
            aside = [*place.facts, *(each.formula for each in made.support), trial.branches[0].formula]
            if self.oracle.refutes([*others, trial.formula]) and self.oracle.refutes(aside):
                made = trial
        return made

    def _steps(self, place: Place, moves: Sequence[Move]) -> Json:
        if not moves:
            return finish(self.context, place)
        first, scope = moves[0], {**place.goal.scope, **place.names}
        name = unused_name("v" if any(term.rank for term, _ in first.variables) else "p", scope)
        fields = {key: as_written(value, scope) for key, value in first.fields.items() if value != []}
        step = {"rule": first.rule, **fields, **({"name": name} if first.rule != "lemma" and "name" in fields else {})}
        subgoals = self.context.search.driver.apply(place.goal, step)
        if first.rule == "lemma":
            place = replace(place, closed=place.closed.union(*map(kinks, subgoals[0].facts[len(place.goal.facts) :])))
        places = [_entered(place, *pair, name) for pair in zip(subgoals, first.branches, strict=True)]

        def below(each: Place) -> Json:
            if each is places[first.main]:
                return self._steps(replace(each, made=place.made | {first}), moves[1:])
            return self.proof(each, first.support) if first.support else finish(self.context, each)

        return above(step, [*map(below, places)])


def finish(context: Context, place: Place) -> Json:
    """Close a goal that needs no more moves. It has no counterexample to look for."""
    supported = replace(place.goal, facts=tuple(fact for fact in place.goal.facts if fact not in place.idle))
    context = context.whole().testing(None)
    if (step := refutation(context, supported, _STEPS, Advice(place.closed))) is not None:
        with suppress(Rejected):
            context.check(place.goal, step)
            return step
    with limits.budget(min(_STEPS // 3, budget.left())):
        return context.prove(place.goal)


def _entered(place: Place, subgoal: Goal, branch: Branch, name: str) -> Place:
    names = {**place.names, name: branch.variables[0].term} if branch.variables else place.names
    return replace(place, goal=subgoal, facts=(*place.facts, branch.formula), names=names)


def _with_sources(needed: Mapping[Move, Move], options: Sequence[Move]) -> list[Move]:
    """The needed moves and those that bring in their variables, in the order in which they were made."""
    chosen, names = [], set[str]()
    for option in reversed(options):
        if option in needed or any(term.name in names for term, _ in option.variables):
            chosen.append(needed.get(option, option))
            names = names.union(*(term.free for term in chosen[-1].terms))
    return chosen[::-1]
