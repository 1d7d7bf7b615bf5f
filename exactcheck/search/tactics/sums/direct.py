"""Proofs without induction: cases, and in each some moves that lead to a contradiction."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from ....derived import PLAIN, Goal, assuming, canonical
from ....kernel import Json, Term, at, compare, conjuncts, flattened, length, negate, over_indices, subterms
from ...core import budget
from ...core.context import Context, GaveUp
from ...core.evidence import above, written
from ...shared.hints import offered_lemmas, offered_terms
from .candidates import variants
from .occurrences import is_closed
from .oracle import Oracle
from .refuting import refute
from .saturation import Saturation
from .writing import Place, Writer, finish

_MOST_SPLITS = 3  # on the branches of a max, a min, an abs or a conditional


def oracle_of(context: Context) -> Oracle:
    return context.cached((Oracle, context.root), lambda: Oracle(context, context.root))


def supported_by(context: Context, goal: Goal, facts: Sequence[Term], spent: Term | None = None) -> Context:
    """With these facts as the set of support: no move starts from another, or from a `spent` one like them."""
    wanted = set(map(canonical, facts))
    others = (fact for fact in goal.facts if fact is spent or fact in context.idle or canonical(fact) not in wanted)
    return replace(context, idle=frozenset(fact for fact in others if fact.height and fact not in facts))


def support(context: Context, goal: Goal) -> Goal:
    return replace(goal, facts=tuple(fact for fact in goal.facts if fact not in context.idle))


def directly(context: Context, goal: Goal, splits: int = _MOST_SPLITS) -> Json:
    """Raises GaveUp."""
    return context.using(_saturate).at(splits).prove(goal)


def _saturate(context: Context, goal: Goal) -> Json:
    live, oracle, thorough = support(context, goal), oracle_of(context), context.round > 0
    facts, place = live.facts, Place(goal, live.facts, context.idle)
    if oracle.refutes(facts):
        return finish(context, place)
    if fact := next((fact for fact in facts if fact.op in ("or", "if") and fact.height), None):
        if fact.op == "if":
            return _on(context, goal, fact.args[0])
        return by_parts(context, goal, fact, dict.fromkeys(flattened("or", fact), Context.prove))
    branches = chain(_open_branches(facts, oracle), _open_signs(facts, oracle) if thorough else ())
    if context.depth and (branch := next(branches, None)):
        return _on(context.at(context.depth - 1), goal, branch)
    lemmas = list(offered_lemmas(context).proved)
    state = Saturation(live, _suggested(context, goal), lemmas, oracle.closed, thorough=thorough)
    if refute(state, oracle):
        return context.refunded(lambda: Writer(context, oracle).proof(place, state.moves), budget.STEPS)
    oracle.satisfiable = state.facts
    raise GaveUp(f"no proof for every size was found of the case where {context.describe(state.goal)}")


def by_skolemising(context: Context, goal: Goal) -> Json:
    """With no cases and no instances, which is mostly enough to show that a claim is defined."""
    state = Saturation(live := support(context, goal), (), (), set(), thorough=False)
    state.name_every_witness()
    return Writer(context, oracle_of(context)).proof(Place(goal, live.facts, context.idle), state.moves)


def by_parts(
    context: Context, goal: Goal, disjunction: Term, parts: Mapping[Term, Callable[[Context, Goal], Json]]
) -> Json:
    """One case for each part, with its own tactic. It has no use for the failure of those before it."""
    step = {"rule": "cases", "first": [written(part, goal) for part in parts]}
    *cases, none = context.search.driver.apply(goal, step)
    kept, proofs = [fact for fact in support(context, goal).facts if fact is not disjunction], []
    for (part, tactic), case in zip(parts.items(), cases, strict=True):
        inner = supported_by(context, case, [*kept, *conjuncts(part)], disjunction)
        proofs.append(context.refunded(partial(tactic, inner, case)))
    return above(step, [*proofs, finish(context, Place(none, none.facts))])


def _on(context: Context, goal: Goal, formula: Term) -> Json:
    step, live = {"rule": "cases", "on": written(formula, goal)}, support(context, goal)
    cases = zip(context.search.driver.apply(goal, step), (formula, negate(formula)), strict=True)
    return above(
        step, [supported_by(context, case, assuming(live, side).facts).prove_part(case) for case, side in cases]
    )


def _open_branches(facts: Sequence[Term], oracle: Oracle) -> Iterator[Term]:
    """Where a fact is a disjunction in disguise, such as max(a, b) > 0, and no branch is known, the undecided ones."""
    for fact in facts:
        if fact.op in ("<", "<=") and fact.height:
            branches = [compare(fact.op, each, 0) for each in variants(fact.args[0] - fact.args[1])]
            if len(branches) > 1 and not any(oracle.refutes([*facts, negate(each)]) for each in branches):
                yield from (each for each in branches if not oracle.refutes([*facts, each]))


def _open_signs(facts: Sequence[Term], oracle: Oracle) -> Iterator[Term]:
    """Where two sums are multiplied, that one of them is positive, if it may only just fail to be."""
    sides = (side for fact in facts if fact.op in ("<", "<=") for side in fact.args)
    for monomial in (monomial for side in sides for monomial in PLAIN.polynomial(side)):
        totals = [base for base, _ in monomial if base.op == "sum"]
        for total in totals if len(totals) > 1 else ():
            cases = (compare(">", total, 0), compare("<=", total, 0))
            if 0 in oracle.rational_ends(total) and not any(oracle.refutes([*facts, case]) for case in cases):
                yield cases[0]


def _suggested(context: Context, goal: Goal) -> list[Term]:
    """The witnesses that the claim offers, and the vectors x[S] whose entries occur."""
    entries = (part for part in subterms(goal.formula) if part.op == "at" == part.args[1].op and not part.rank)
    pairs = dict.fromkeys((entry.args[0], entry.args[1].args[0]) for entry in entries)
    selections = [_selection(*pair) for pair in pairs if all(map(is_closed, pair))]
    return [*offered_terms(context, goal).values(), *selections]


def _selection(array: Term, indices: Term) -> Term:
    return over_indices("build", length(indices), lambda j: at(array, at(indices, j)))
