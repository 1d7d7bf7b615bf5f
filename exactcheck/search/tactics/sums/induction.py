"""Search for `induction`: on the goal itself, or on a guess at the partial sums of a sum in it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ....derived import box, canonical, normaliser_at
from ....kernel import (
    FALSE,
    ONE,
    ZERO,
    Goal,
    Json,
    Sort,
    Term,
    bind,
    body_at,
    compare,
    conjoin,
    conjuncts,
    fmpq,
    integers,
    make,
    negate,
    number,
    over,
    precision,
    rewrite,
    substitute,
    subterms,
    variable,
)
from ...core.context import Context, GaveUp
from ...core.evidence import above, unused_name, written
from .candidates import replaced
from .closed import estimates, product_bounds
from .direct import directly, oracle_of, support, supported_by
from .lemmas import is_transcendental, proved_for_numbers
from .occurrences import exponent_variables, is_closed, signed_parts, size_variables
from .writing import Place, Writer

_M = variable("_m", Sort.INT)
_MOST_GUESSES = 8


def on_sizes(context: Context, goal: Goal) -> Json | None:
    """The vectors keep their size n, and the goal is shown of their first m entries."""
    for size in dict.fromkeys([*size_variables(goal), *exponent_variables(goal)]):
        if (claim := _claim(support(context, goal), size)) is not None:
            with suppress(GaveUp):
                induction = _Induction(context, goal, claim)
                return induction.followed_by(directly(context, induction.rest))
    return None


def _claim(goal: Goal, size: Term) -> Term | None:
    """That the facts about the size are contradictory at each m from its least value on."""
    with precision(128):
        least = box(goal).get(size)
    if least is None or not isinstance(least.lo.at, fmpq):
        return None
    arrays = {term.name: term for term, _ in goal.variables if term.rank}
    facts = [fact for fact in goal.facts if size.name in fact.free and fact.op != "all" and not _is_bound(fact, size)]
    main = conjoin(*(fact for fact in facts if any(arg.op != "var" for arg in fact.args)))  # less j <= n and the like
    facts = [fact for fact in facts if fact.free <= main.free]
    failure = substitute(conjoin(*facts), {**arrays, size.name: _M})
    claim = bind("all", _M, integers(number(least.lo.at), size), negate(failure))
    return claim if claim.op == "all" else None


def _is_bound(fact: Term, size: Term) -> bool:
    return fact.op in ("<", "<=") and size in fact.args and any(arg.op == "number" for arg in fact.args)


class _Guess(NamedTuple):
    total: Term
    claim: Term  # about its partial sums or products
    value: Term  # that the claim compares the total with


def on_partial_sums(context: Context, goal: Goal) -> Json | None:
    """Each sum or product gives way to its closed form, or to a bound on the side that the goal needs."""
    live = support(context, goal)
    proved: list[_Induction] = []
    estimated, rest = live.formula, goal
    for total, claim, value in islice(_guesses(live), _MOST_GUESSES):
        with suppress(GaveUp):
            proved.append(_Induction(context, rest, claim))
            estimated, rest = replaced(estimated, total, value) if total.op == "sum" else estimated, proved[-1].rest
    if not proved:
        return None
    proof = _with_help(context, rest, conjoin(*(part for part in conjuncts(estimated) if part not in goal.facts)))
    for induction in reversed(proved):
        proof = induction.followed_by(proof)
    return proof


def _guesses(goal: Goal) -> Iterator[_Guess]:
    parts = signed_parts(goal.formula)
    terms = list(dict.fromkeys(term for term, _ in parts))
    with precision(128):
        simplified = normaliser_at(128, box(goal)).term
    for total in terms:
        if total.op in ("sum", "prod") and total.args[1].op == "range" and total.args[1].free:
            lo, hi = total.args[1].args
            found = estimates(total, _M, simplified) if total.op == "sum" else product_bounds(total, _M, terms)
            for start, relation, value in found:
                if relation == "==" or value is ZERO or (total, 1 if relation == "<=" else -1) in parts:
                    claim = bind("all", _M, integers(start, hi), compare(relation, over(total, lo, _M), value))
                    yield _Guess(total, claim, substitute(value, {_M.name: hi}))


class _Induction:
    """A claim proved by induction, and its instance at the end of its range. Raises GaveUp."""

    def __init__(self, context: Context, goal: Goal, claim: Term) -> None:
        (lo, hi), apply = claim.args[1].args, context.search.driver.apply
        self._step = {"rule": "induction", "of": written(claim, goal), "name": unused_name("m", goal.scope)}
        self._instance = {"rule": "instance", "of": self._step["of"], "at": [written(hi, goal)]}
        base, climb, rest = apply(goal, self._step)
        useful = [fact for fact in support(context, goal).facts if fact.op == "all" or hi.free.isdisjoint(fact.free)]
        context = supported_by(context, goal, useful)
        later = _climb(context, climb, claim)
        self._proofs = [_with_help(context, base, canonical(negate(body_at(claim, lo)))), later]
        (self.rest,) = apply(rest, self._instance)

    def followed_by(self, proof: Json) -> Json:
        return above(self._step, [*self._proofs, above(self._instance, [proof])])


def _unfolded(formula: Term, m: Term) -> dict[Term, Term]:
    """For each sum or product up to m + 1, the same with its last term apart."""
    totals = (part for part in subterms(formula) if part.op in ("sum", "prod") and part.args[1].op == "range")
    return {
        total: make(
            "add" if total.op == "sum" else "mul", [over(total, total.args[1].args[0], m), body_at(total, m + 1)]
        )
        for total in totals
        if is_closed(total) and canonical(total.args[1].args[1] - m) is ONE
    }


def _climb(context: Context, goal: Goal, claim: Term) -> Json:
    """The step. A sum inside exp, % and the like must give way to its parts, for their laws to apply."""
    m = goal.variables[-1].term
    later = body_at(claim, m + 1)
    parts = _unfolded(later, m)
    functions = (
        part
        for part in subterms(later)
        if part.op in ("mod", "floor") or (part.op in ("exp", "log", "pow") and is_transcendental(part))
    )
    if not any(part in parts for function in functions for part in subterms(function)):
        return _with_help(context, goal, _slack_falls(body_at(claim, m), later, parts))
    step = {"rule": "rewrite", "terms": {written(old, goal): written(new, goal) for old, new in parts.items()}}
    return above(step, [directly(context, subgoal) for subgoal in context.search.driver.apply(goal, step)])


def _slack_falls(now: Term, later: Term, parts: Mapping[Term, Term]) -> Term:
    """That an inequality has less to spare one step later. Its sums should cancel."""
    before, after = conjuncts(now)[-1:], conjuncts(rewrite(later, lambda term: parts.get(term, term)))[-1:]
    slacks = [each.args[1] - each.args[0] for each in (*before, *after) if each.op in ("<", "<=")]
    return compare("<", canonical(slacks[1] - slacks[0]), 0) if len(slacks) == 2 else FALSE


def _with_help(context: Context, goal: Goal, failure: Term) -> Json:
    """A direct proof, or one in which the other tactics first refute a formula that has no sum."""
    try:
        return directly(context, goal)
    except GaveUp:
        if failure.height or not is_transcendental(failure):
            raise
    step = {"rule": "cases", "first": [written(failure, goal)]}
    plain, rest = context.search.driver.apply(goal, step)
    proof, known = directly(context, rest), [fact for fact in goal.facts if not fact.height]
    if (lemma := proved_for_numbers(context, negate(failure), known)) is None:
        raise GaveUp(f"no rule refutes {failure}")
    return above(step, [Writer(context, oracle_of(context)).proof(Place(plain, plain.facts), [lemma]), proof])
