"""keep: only the `facts` at these places, counted from 1, stay. They come in this order, with their variables."""

from dataclasses import replace

from ...kernel import require
from ..goal import Goal
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    places = step.take("facts", list)
    require(all(type(place) is int and 1 <= place <= len(goal.facts) for place in places), "there is no such fact")
    facts = [goal.facts[place - 1] for place in places]
    names = {name for fact in facts for name in fact.free}
    for x, domain in reversed(goal.variables):
        names |= domain.free if x.name in names else set()
    variables = tuple(each for each in goal.variables if each.term.name in names)
    return [replace(goal, variables=variables, names=()).with_facts(*facts)]
