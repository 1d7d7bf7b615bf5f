"""The tactic. Norms, inner products and determinants become numbers, of which lemmas say what they have in common."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from ....derived import Goal, abstracted, canonical, contraction_in
from ....kernel import (
    FALSE,
    HALF,
    Json,
    Sort,
    Term,
    compare,
    conjoin,
    conjuncts,
    flattened,
    negate,
    substitute,
    subterms,
)
from ...core import budget
from ...core.argument import Argument
from ...core.context import Context, GaveUp
from ...core.evidence import above, unused_name, written
from ..arithmetic.combine import is_algebraic
from ..logic import by_alternatives
from . import determinants, hypotheses
from .arrays import Instance, Space, cite, unknowns_in
from .equations import Equations
from .examples import special_arrays
from .inverses import by_any_inverse, innermost_inverted
from .norms import Norms, square
from .selection import Selection
from .steps import citing, finished, given, taken, witnessed

_DEEPEST, _MOST_FORMULAS, _AT_ONCE, _BLIND_ROUNDS = 5, 240, 6, 2


def by_norms(context: Context, goal: Goal) -> Json | None:
    """For a goal that speaks of a Euclidean or an operator norm, or a determinant, at a size that is a symbol."""
    return _solved(context, goal) if _has_norm(goal) else None


def by_inner_products(context: Context, goal: Goal) -> Json | None:
    """For any other goal whose sums are products of vectors and matrices."""
    return None if _has_norm(goal) else _solved(context, goal)


def with_hypothesis(context: Context, goal: Goal) -> Json | None:
    """Before the search for witnesses, which tries few vectors, and is the last to be asked."""
    return _solved(context, goal) if any(map(hypotheses.is_on_every_vector, goal.facts[:-1])) else None


def _has_norm(goal: Goal) -> bool:
    parts = subterms(goal.facts[-1], lambda part: part.height > 0) if goal.facts else ()
    return any(part.op in ("det", "opnorm") or _is_norm(part) for part in parts)


def _is_norm(term: Term) -> bool:
    return term.op == "pow" and term.args[1] is HALF and term.args[0].op == "sum"


def _solved(context: Context, goal: Goal) -> Json | None:
    if not goal.facts or not goal.facts[-1].height or context.path.count(context.path[-1]) > _DEEPEST:
        return None
    if any(name.startswith("sums.") for name in context.path):  # which come later, for what is left over
        return None
    if not _is_linear_algebra(goal) or context.search.driver.citable_lemma("swapped sums") is None:
        return None
    special_arrays(context)
    with suppress(GaveUp):
        return _prepared(context.whole(), goal)
    return None


def with_inverses(context: Context, goal: Goal) -> Json | None:
    """Before a claim is taken apart: its last part needs the first, that each inverse is defined."""
    if not goal.facts or (last := goal.facts[-1]).op != "or" or not last.height or not innermost_inverted(goal):
        return None
    step = {"rule": "cases", "first": [written(part, goal) for part in flattened("or", last)]}
    if (subgoals := context.subgoals(goal, step)) is None:
        return None
    *cases, none = subgoals
    proofs = [context.prove_from(case, case.without(last).facts) for case in cases]
    return above(step, [*proofs, context.by(none, {"rule": "combine"}) or context.prove(none)])


def _is_linear_algebra(goal: Goal) -> bool:
    def is_sign(term: Term) -> bool:
        if term.op in ("det", "opnorm"):
            return bool(term.args[0].args[1].free)
        if term.op not in ("sum", "greatest", "any") or not term.args[1].free or term.args[1].op != "range":
            return False
        body = term.args[2]
        entries = [x for x in subterms(body) if x.op == "at" and term.args[0] is x.args[1] and x.sort == Sort.REAL]
        return bool(entries) and (body.op in ("mul", "abs", "pow", "sum") or any(x.rank for x in entries))

    parts = list(subterms(goal.facts[-1]))
    return any(map(is_sign, parts)) and not any(part.op == "call" for part in parts)


def _prepared(context: Context, goal: Goal) -> Json | None:
    """What comes before the search: cases, inverses, the entry that differs, the vectors that attain operator norms."""
    last = goal.facts[-1]
    if last.op == "or":
        return by_alternatives(context, goal, last, flattened("or", last))
    if last.op == "!=" and any(x.op == "opnorm" for x in unknowns_in(last)):  # each way has an argument of its own
        return by_alternatives(context, goal, last, [compare(op, *last.args) for op in "<>"])
    if innermost_inverted(goal):
        return by_any_inverse(context, goal)
    argument, space = Argument(context.testing(None), goal), Space(contraction_in(goal))
    if norm := _inner_norm(last):
        return _with_name_for(argument, space, norm)
    argument, denial = witnessed(argument, last)
    large = denial.args[1:] if denial.op in ("<", "<=") else denial.args
    for a in filter(None, (space.of(x.args[0]) for side in large for x in unknowns_in(side) if x.op == "opnorm")):
        with suppress(GaveUp):
            argument = citing(argument, cite("operator norm is attained", *a.sizes, a))
            argument, _ = witnessed(argument, argument.goal.facts[-1], over_vectors=True)
    return Problem(argument).solved()


def _inner_norm(formula: Term) -> Term | None:
    """One that stands inside a sum, as in the unit vector v/norm(v)."""
    inside = (part for total in unknowns_in(formula) if total.op == "sum" for part in subterms(total))
    return next((part for part in inside if _is_norm(part) and part.free <= formula.free), None)


def _with_name_for(argument: Argument, space: Space, norm: Term) -> Json | None:
    """It becomes a variable, whose square is known."""
    for _, x in space.measured_in(norm):
        argument = citing(argument, square(x))
    name = unused_name("r", argument.goal.scope)
    argument = taken(argument, "substitute", {"new": name, "is": norm, "in": "[0, inf)", "term": norm, "as": name})
    facts, first = argument.goal.facts, len(given(argument)) + 1
    return argument.closed_by(lambda context, goal: context.prove_from(goal, [*facts[first:], *facts[:first]]))


class Problem:
    def __init__(self, argument: Argument) -> None:
        self.argument, self.goal = argument, argument.goal
        self.space = Space(contraction_in(self.goal))
        self.facts = [self.space.contracted(fact) for fact in self.goal.facts if _is_plain(fact)]
        self.equations = Equations(self.space, self.goal)
        self.sources: dict[Term, Instance] = {}  # the formulas on offer
        self.selection, self.chosen = Selection(), list(self.facts)
        self._seen: set[Instance | Term] = set()

    def solved(self) -> Json | None:
        if absurd := next((fact for fact in self.facts if canonical(fact) is FALSE), None):
            argument = taken(self.argument, "contract", {})
            about = {"about": [written(negate(absurd), self.goal)]} if absurd.op in ("<", "<=") else {}
            proof = argument.context.by(argument.goal, {"rule": "combine", **about})
            return proof and argument.closed_by(lambda context, goal: proof)
        norms = Norms(self.space, self.goal, lambda: unknowns_in(conjoin(*self.chosen)))
        self.chosen += self._offer(self.equations.for_entry())
        for instances in norms.rounds():
            self._offer(
                chain(hypotheses.instances(self.argument.context, self.goal, self.space, norms.arrays), instances)
            )
            if (is_refuted := self._refine()) is not False:
                break
        if is_refuted:
            return self._proof(self.selection.core(self.chosen))
        if is_refuted is None or not is_algebraic(
            Goal().given(abstracted(conjoin(*self.chosen), self.selection.letters))
        ):
            with budget.share(budget.left() // 3):
                return self._proof(self.chosen)
        return None

    def _refine(self) -> bool | None:
        """Choose formulas until there is no model, or one that breaks none on offer. None if z3 cannot tell."""
        blind, equations = _BLIND_ROUNDS, list[Term]()
        while (is_refuted := self.selection.is_refuted(self.chosen)) is False:
            equations += self._offer(chain(*map(self._about, unknowns_in(conjoin(*self.chosen)))))
            more = [each for each in self.sources if each not in self.chosen and self.selection.is_violated(each)]
            if not more and (blind := blind - 1) >= 0:  # an equation may hold only since nothing is known of its terms
                squares = (each for each, source in self.sources.items() if source.name.startswith("square"))
                equations += self._offer(chain(*map(self._about, unknowns_in(conjoin(*squares)))))
                more = [each for each in equations if each not in self.chosen]
            if not more:
                break
            self.chosen += [each for place, each in enumerate(more) if place < _AT_ONCE or each in equations]
        return is_refuted

    def _proof(self, formulas: list[Term]) -> Json:
        for instance in dict.fromkeys(self.sources[each] for each in formulas if each not in self.facts):
            self.argument = citing(self.argument, instance)
        scalars = [fact for fact in self.facts if not unknowns_in(fact)]
        return finished(self.argument, [*scalars, *reversed(formulas)])

    def _about(self, unknown: Term) -> Iterator[Instance]:
        if unknown not in self._seen and len(self.sources) < _MOST_FORMULAS:
            self._seen.add(unknown)
            yield from self.equations.about(unknown)
            yield from (square(x) for kind, x in self.space.measured_in(unknown) if kind == "2")
            if unknown.op == "det" and (m := self.space.of(unknown.args[0])):
                yield from determinants.about(self.space, m, self.equations.sides)

    def _offer(self, instances: Iterable[Instance]) -> list[Term]:
        """It gives the formulas that are new."""
        before = len(self.sources)
        for instance in instances:
            if instance not in self._seen and (
                lemma := self.argument.context.search.driver.citable_lemma(instance.name)
            ):
                self._seen.add(instance)
                body = substitute(lemma.body.term, dict(zip(lemma.names, instance.values, strict=True)))
                for part in conjuncts(self.space.contracted(body)):
                    self.sources.setdefault(part, instance)
        return list(self.sources)[before:]


def _is_plain(fact: Term) -> bool:
    """Whether it has no quantifier, but inside a number."""
    return not any(part.op in ("all", "any") for part in subterms(fact, lambda part: part.sort == Sort.BOOL))
