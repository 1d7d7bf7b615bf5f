"""A proof through the instances of lemmas, with some of their equations used for rewriting."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ...derived import PLAIN, Goal, atoms, bounds_form, canonical, replacing
from ...kernel import TRUE, ZERO, Json, Point, Statement, Term, atom, conjoin, flattened, negate, substitute, subterms
from ..core import budget
from ..core.context import Context, GaveUp
from ..core.evidence import Abbreviations, above, written
from ..shared.hints import offered_lemmas, offered_terms
from ..shared.matching import calls_in, features, instances
from .arithmetic.combine import refutation
from .arithmetic.problem import Advice


class Use(NamedTuple):
    name: str
    lemma: Statement
    points: list[Point]

    def bodies(self) -> list[Term]:
        return [substitute(self.lemma.body.term, point) for point in self.points]


def instantiate(context: Context, goal: Goal) -> Json | None:
    """Use the claim's lemmas, on a statement's first goals and on their parts."""
    if not (context.search.hints.lemmas or context.search.hints.offered) or not all(
        name.startswith(("enumerate.", "logic.split_conjunction")) for name in context.path[:-1]
    ):
        return None
    offered = offered_terms(context, goal)
    fixed = context.fixed
    statement = context.target or context.search.claim.parsed
    calls = [(definition, tuple(substitute(arg, fixed) for arg in args)) for definition, args in calls_in(statement)]
    lemmas = offered_lemmas(context).proved
    found = (Use(name, lemma, instances(lemma, goal, calls, offered)) for name, lemma in lemmas)
    if not (uses := [use for use in found if use.points]):
        return None
    names = Abbreviations(goal, (term for use in uses for point in use.points for term in point.values()))
    steps: list[Json] = []
    enriched = goal
    for name, _, points in uses:
        texts = [{variable: names.text(term) for variable, term in point.items()} for point in points]
        step = {"rule": "lemma", "name": name, "instances": texts}
        steps.append(step if steps else names.introduced_by(step))
        (enriched,) = context.search.driver.apply(enriched, steps[-1])
    proof = _conclude(context, goal, enriched, uses)
    for step in reversed(steps):
        proof = above(step, [proof])
    return proof


def as_instance(context: Context, goal: Goal, names: Sequence[str], values: Point) -> Json | None:
    """For a goal that proved lemmas contradict as they stand. A variable without a value takes the goal's."""
    if not names:
        return refutation(context.testing(None), goal, budget.left() // 2)
    at = {
        name: written(values.get(name, goal.scope.get(name, ZERO)), goal)
        for name in context.search.driver.lemmas[names[0]].names
    }
    rest = partial(as_instance, context, names=names[1:], values=values)
    return context.testing(None).by(goal, {"rule": "lemma", "name": names[0], "at": at}, rest)


def _conclude(context: Context, goal: Goal, enriched: Goal, uses: list[Use]) -> Json:
    """Close the goal that has the instances among its facts."""
    opaque = frozenset(_results(uses))

    def close(subgoal: Goal, first: Term = TRUE) -> Json:
        """First try with no more knowledge of the lemmas' terms than the lemmas give."""

        def attempt(goal: Goal) -> Json | None:
            return refutation(context, goal, budget.left() // 2, Advice(opaque, first))

        return context.refunded(
            lambda: attempt(subgoal) or _past_premises(context, goal, subgoal, attempt) or context.prove(subgoal)
        )

    if (rewriting := _best_rewriting(goal, uses)) is None:
        return close(enriched)
    condition, pairs = rewriting
    split = {"rule": "cases", "first": [] if condition is TRUE else [written(negate(condition), enriched)]}
    *exceptions, rest = context.search.driver.apply(enriched, split)
    names = Abbreviations(rest, [*pairs, *pairs.values()])
    terms = {names.text(old): names.text(new) for old, new in pairs.items()}
    rewrite = names.introduced_by({"rule": "rewrite", "terms": terms})
    proof = above(rewrite, [close(subgoal) for subgoal in context.search.driver.apply(rest, rewrite)])
    return above(split, [close(exceptions[0], negate(condition)), proof]) if exceptions else proof


def _past_premises(context: Context, goal: Goal, enriched: Goal, attempt: Callable[[Goal], Json | None]) -> Json | None:
    """An instance's premises on all entries are beyond arithmetic. They are proved apart, and it is tried again."""
    parts = (
        part for fact in enriched.facts if fact.op == "or" and fact not in goal.facts for part in flattened("or", fact)
    )
    if not (failures := list(dict.fromkeys(part for part in parts if part.op == "any"))):
        return None
    split = {"rule": "cases", "first": [written(each, enriched) for each in failures]}
    with suppress(GaveUp), budget.share(budget.left() * 0.75):
        *cases, rest = context.search.driver.apply(enriched, split)
        plain = [fact for fact in goal.facts if not fact.height]
        proofs = [context.prove_from(case, [*plain, case.facts[-1]]) for case in cases]
        if proof := attempt(rest):
            return above(split, [*proofs, proof])
    return None


def _atoms(term: Term) -> list[Term]:
    return [] if term.rank else list(atoms(canonical(term)))


def _results(uses: list[Use]) -> set[Term]:
    """The atoms that some instance speaks of beyond those in its own arguments."""
    return {
        term
        for use in uses
        for point, body in zip(use.points, use.bodies(), strict=True)
        for term in set(atoms(bounds_form(body))).difference(*map(_atoms, point.values()))
        if term.op != "at"
    }


def _best_rewriting(goal: Goal, uses: list[Use]) -> tuple[Term, dict[Term, Term]] | None:
    """One lemma's equation, at all its points, if rewriting with it makes more of the others' terms occur."""
    best, most = None, 0
    present = features(goal.formula).keys()
    for use in uses:
        others = conjoin(*(body for other in uses if other is not use for body in other.bodies()))
        if not (missing := features(others).keys() - present):
            continue
        for condition, equation in _equations(use.lemma.body.term, use.lemma.where.term):
            pairs = dict(_solved([substitute(equation, point) for point in use.points]))
            if (gained := len(missing & features(replacing(goal, pairs, unrolling=True).formula).keys())) > most:
                best, most = (conjoin(*(substitute(condition, point) for point in use.points)), pairs), gained
    return best


def _equations(formula: Term, condition: Term) -> Iterator[tuple[Term, Term]]:
    """The equations that a formula states, each with the condition under which it does."""
    args = formula.args
    if formula.op == "==":
        yield condition, formula
    elif formula.op == "if":
        yield from _equations(args[1], conjoin(condition, args[0]))
        yield from _equations(args[2], conjoin(condition, negate(args[0])))
    elif formula.op == "or":
        yield from _equations(args[-1], conjoin(condition, *map(negate, args[:-1])))
    elif formula.op == "and":
        yield from (each for arg in args for each in _equations(arg, condition))


def _solved(equations: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    """Each equation solved for an atom of its left side that has a constant coefficient and occurs nowhere else."""
    for left, right in (equation.args for equation in equations if equation.op == "=="):
        difference = PLAIN.polynomial(left - right)
        for term in atoms(canonical(left)):
            (monomial,) = atom(term)
            if term.op != "var" and monomial in difference:
                value = canonical(term - (left - right) / difference[monomial])
                if term not in subterms(value):
                    yield term, value
                    break
