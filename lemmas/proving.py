"""From a source to its certificate. The sketch gives some steps, and search closes whatever they leave."""

from collections.abc import Collection, Sequence
from functools import partial

from exactcheck.derived import Driver
from exactcheck.derived.goal import Goal, main_goal
from exactcheck.kernel import Certificate, Claim, InputError, Json, Rejected, Statement, require
from exactcheck.search import Hints, Unknown
from exactcheck.search.claims import concluded
from exactcheck.search.core.context import Context, GaveUp, Search
from exactcheck.search.core.evidence import above
from exactcheck.search.table import TABLE

from .sources import Source


class _Confined(Driver):
    """It cites only what the source allows, so that no lemma comes to rest on itself."""

    def __init__(self, citable: Collection[str]) -> None:
        super().__init__()
        self.citable = citable

    def _lemma(self, name: str) -> Statement:
        require(name in self.lemmas or name in self.citable, f"{name!r} is not among the lemma's `uses`")
        return super()._lemma(name)


class _SketchError(Exception):
    """Search passes over a tactic that raises InputError. This goes through, so that the sketch's author is told."""


def prove(source: Source) -> Certificate:
    claim = Claim(source.statement, [])

    def sketched(context: Context, goal: Goal) -> Json | None:
        if not source.proof or context.target is not claim.parsed or goal != main_goal(claim.parsed):
            return None
        for name, helper in source.helpers.items():
            statement, tactic = Statement(helper["statement"], {}), partial(_follow, sketch=helper.get("proof", []))
            context.record_lemma(name, statement, context.establish(statement, tactic))
        return _follow(context, goal, source.proof)

    table, hints = (sketched, *TABLE), Hints(tuple(source.lemmas), tuple(source.witnesses), source.outline)
    search = Search(claim, table, hints, source.effort)
    search.driver = _Confined(source.citable)
    try:
        result = concluded(Context(search, table))
    except _SketchError as error:
        raise InputError(str(error)) from None
    if isinstance(result, Unknown):
        raise InputError(f"it is not proved: {result.reason}")
    if result.verdict != "proved" or claim.kind == "eventually":
        raise InputError(f"it is false at {result.counterexample}, or is no closed or `forall` statement")
    return result


def _follow(context: Context, goal: Goal, sketch: Sequence[Json]) -> Json:
    """A step's last subgoal goes to the rest of the sketch, and the others to the sketches in its `sides`."""
    if not sketch:
        try:
            return context.testing(None).prove_part(goal)
        except GaveUp:
            raise _SketchError(f"search does not close the case where {context.describe(goal, 2000)}") from None
    step, rest = dict(sketch[0]), sketch[1:]
    if "have" in step:
        step = {"rule": "cases", "first": [f"not ({step.pop('have')})"], "sides": [step.pop("by", [])], **step}
    sides = step.pop("sides", [])
    try:
        subgoals = context.search.driver.apply(goal, step)
    except Rejected as error:
        raise _SketchError(f"{error}, in {step}") from None
    sketches = [*sides, *[[]] * (len(subgoals) - 1 - len(sides)), *[rest] * bool(subgoals or rest)]
    if len(sketches) != len(subgoals):
        raise _SketchError(f"{step} leaves only {len(subgoals)} subgoals")
    return above(step, [_follow(context, *pair) for pair in zip(subgoals, sketches, strict=True)])
