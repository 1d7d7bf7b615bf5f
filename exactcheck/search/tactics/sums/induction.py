"""Induction on a size, with the goal as its hypothesis."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from ....derived import PLAIN, Goal, box, canonical, span
from ....kernel import (
    BINDERS,
    COMPARISONS,
    ONE,
    ZERO,
    Json,
    Sort,
    Term,
    bind,
    body_at,
    compare,
    conjoin,
    flattened,
    fmpq,
    implies,
    integers,
    make,
    negate,
    number,
    over,
    precision,
    substitute,
    subterms,
    variable,
)
from ...core import budget
from ...core.argument import Argument, Prover
from ...core.context import Context, GaveUp
from ...core.evidence import unused_name
from ...shared.polynomials import solve_linear
from .direct import directly, support, supported_by
from .lemmas import is_transcendental, put, unknowns
from .numbers import Numbers, briefly, by_logic, by_numbers, concluding, first_of, from_premises
from .occurrences import exponent_variables, is_closed, size_variables

M = variable("_m", Sort.INT)  # the variable of a claim that is to be proved by induction
_UNKNOWN = variable("_unknown", Sort.REAL)


def on_sizes(context: Context, goal: Goal) -> Json | None:
    """The vectors keep their size n, and the goal is shown of their first m entries."""
    live, start = support(context, goal), Argument(context, goal)
    sizes = dict.fromkeys([*size_variables(goal), *exponent_variables(goal)])
    for claim in filter(None, chain(_of_each_index(live), (_claim(live, size) for size in sizes))):
        for each in (claim, *_two_at_a_time(claim, live)):
            with suppress(GaveUp):
                return inducted(start, each).checked(since=start).closed_by(directly)
    return None


def _of_each_index(goal: Goal) -> Iterator[Term]:
    """The goal itself, where it is about each index of a range and a universal fact may carry it along."""
    if any(fact.op == "all" for fact in goal.facts):
        yield from (negate(last) for last in goal.facts[-1:] if last.op == "any" and last.args[1].op == "range")


def on_nested_sums(context: Context, goal: Goal) -> Json | None:
    """`on_sizes`, where the terms of a sum hold partial sums."""
    totals = (leaf for leaf in unknowns(support(context, goal).formula) if leaf.op == "sum")
    inner = (part for total in totals for part in subterms(total.args[2]) if part.op in ("sum", "prod"))
    return on_sizes(context, goal) if any(not is_closed(part.args[1]) for part in inner) else None


def on_sums_of_numbers(context: Context, goal: Goal) -> Json | None:
    """`on_sizes`, where the size is the only variable. The step is then an inequality in one number."""
    return on_sizes(context, goal) if len(goal.formula.free) == 1 and size_variables(goal) else None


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
    failure = substitute(conjoin(*facts), {**arrays, size.name: M})
    starts = (
        leaf.args[1].args[0] for leaf in unknowns(main) if leaf.op in BINDERS and leaf.args[1].args[1:] == (size,)
    )
    start = next((each for each in starts if each.free and compare("<=", each, size) in facts), number(least.lo.at))
    claim = bind("all", M, integers(start, size), negate(failure))
    return claim if claim.op == "all" else None


def _is_bound(fact: Term, size: Term) -> bool:
    return fact.op in ("<", "<=") and size in fact.args and any(arg.op == "number" for arg in fact.args)


def _two_at_a_time(claim: Term, goal: Goal) -> Iterator[Term]:
    """k-induction with k = 2, where a universal fact ties three entries of one vector together."""
    for fact in (fact for fact in goal.facts if fact.op == "all"):
        arrays = [leaf.args[0] for leaf in unknowns(fact.args[2]) if leaf.op == "at" and leaf.args[1].free]
        if any(arrays.count(array) > 2 for array in arrays):
            for before in (earlier := body_at(claim, M - 1), implies(compare(">", M, claim.args[1].args[0]), earlier)):
                yield bind("all", M, claim.args[1], conjoin(before, body_at(claim, M)))
            return


def inducted(argument: Argument, claim: Term) -> Argument:
    """The argument with the claim, proved by induction, and with its instance at the end of its range."""
    (lo, hi), goal = claim.args[1].args, argument.goal
    live = support(argument.context, goal).facts
    useful = [fact for fact in live if fact.op == "all" or hi.free.isdisjoint(fact.free)]
    inner = supported_by(argument.context, goal, useful)

    def base(_: Context, case: Goal) -> Json:
        return first_of(briefly, partial(_at_start, canonical(body_at(claim, lo))), directly)(inner, case)

    def climb(_: Context, case: Goal) -> Json:
        return _climb(inner, case, claim)

    argument = argument.then("induction", {"of": claim, "name": unused_name("m", goal.scope)}, base, climb)
    return argument.then("instance", {"of": claim, "at": [hi]})


def _at_start(formula: Term, context: Context, goal: Goal) -> Json:
    """The sums of at most one term are written out."""
    argument = Argument(context, goal)
    for total in (leaf for leaf in unknowns(formula) if leaf.height):
        if total.op not in ("sum", "prod") or total.args[1].op != "range":
            raise GaveUp
        if (size := canonical(span(total.args[1]))) not in (ZERO, ONE):
            raise GaveUp
        value = body_at(total, total.args[1].args[0]) if size is ONE else ZERO if total.op == "sum" else ONE
        argument = argument.then("rewrite", {"terms": {total: value}}, from_premises)
        formula = put(formula, {canonical(total): value})
    return argument.show(formula, by_numbers).closed_by(directly)


def _climb(context: Context, goal: Goal, claim: Term) -> Json:
    """The step. A sum inside exp, % and the like must give way to its parts, for their laws to apply."""
    m = goal.variables[-1].term
    now, later = body_at(claim, m), body_at(claim, m + 1)
    argument, unfolded = Argument(context, goal), later
    earlier = {canonical(leaf) for leaf in unknowns(now)}

    def has_grown(term: Term) -> bool:
        if term.op not in ("sum", "prod") or term.args[1].op != "range" or canonical(term) in earlier:
            return False
        lo, hi = term.args[1].args
        return canonical(hi - m) is ONE or (m.name in hi.free and canonical(over(term, lo, hi - 1)) in earlier)

    while total := next(filter(has_grown, unknowns(unfolded)), None):
        lo, hi = total.args[1].args
        parts = [over(total, lo, canonical(hi - 1)), body_at(total, canonical(hi))]
        value = make("add" if total.op == "sum" else "mul", parts)
        argument = argument.then("rewrite", {"terms": {total: value}}, partial(_by_unfolding, total))
        unfolded = put(unfolded, {canonical(total): value})
    functions = (part for part in subterms(later) if part.op in ("mod", "floor", "exp", "log", "pow"))
    is_inside = any(
        has_grown(leaf)
        for function in functions
        if function.op != "pow" or is_transcendental(function)
        for leaf in unknowns(function)
    )
    direct = argument if is_inside else Argument(context, goal)
    if not (is_transcendental(now) and any(leaf.op == "at" for leaf in unknowns(now))):
        with suppress(GaveUp):
            return direct.closed_by(briefly)
    now, unfolded = (flattened("or", each)[-1] for each in (now, unfolded))  # without the premises, which mostly hold
    if now.op in COMPARISONS and unfolded.op in COMPARISONS:
        with budget.share(0.6 * budget.left()), suppress(GaveUp):
            return argument.have(now, by_logic).closed_by(_by_hypothesis(now, negate(unfolded)))
    return direct.closed_by(directly)


def _by_unfolding(total: Term, context: Context, goal: Goal) -> Json:
    return Argument(context, goal).then("unfold", {"of": total}).closed_by(first_of(by_logic, from_premises))


def _by_hypothesis(now: Term, denial: Term) -> Prover:
    """New entries give way to what a recurrence says of them, and then one unknown to what the hypothesis says."""

    def prover(context: Context, goal: Goal) -> Json:
        argument, estimated, bounds = Argument(context, goal), denial, [now]
        arrays = {leaf.args[0] for leaf in unknowns(now) if leaf.op == "at"}
        entries = (leaf for leaf in unknowns(denial) if leaf.op == "at" and leaf.args[0] in arrays)
        if new := [entry for entry in entries if entry not in unknowns(now)]:
            terms = [now, denial, *(leaf for leaf, _ in goal.variables if not leaf.rank)]
            for fact in Numbers(context, goal, terms, aside=[now, denial]).known:
                if sum(leaf.op == "at" for leaf in unknowns(fact)) > 1 and (solved := _solved(fact, new)):
                    argument, estimated = argument.have(fact, from_premises), put(estimated, solved)
                    bounds.append(fact)
        shared = [
            leaf for leaf in unknowns(canonical(now)) if leaf.op != "var" and leaf in unknowns(canonical(estimated))
        ]
        estimated = put(estimated, _solved(now, sorted(shared, key=lambda leaf: (-leaf.height, -len(leaf.free)))))
        gap = estimated.args[0] - estimated.args[1] if estimated.args else ONE
        if len(unknowns(canonical(gap))) < len(unknowns(gap)):
            estimated = compare(estimated.op, canonical(gap), 0)
        return argument.closed_by(concluding(denial, conjoin(*bounds), estimated))

    return prover


def _solved(comparison: Term, candidates: list[Term]) -> dict[Term, Term]:
    """The first of the unknowns in which the comparison is linear, with the value at which it is tight."""
    for leaf in map(canonical, candidates):
        gap = put(comparison.args[0] - comparison.args[1], {leaf: _UNKNOWN})
        if line := solve_linear(PLAIN.polynomial(gap), _UNKNOWN):
            alone = [side for side in comparison.args if canonical(side) is not leaf]
            is_solved = len(alone) == 1 and leaf not in unknowns(canonical(alone[0]))
            return {leaf: alone[0] if is_solved else -line[1] / line[0]}
    return {}
