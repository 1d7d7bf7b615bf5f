"""Induction on a stronger claim: a guess at the partial sums of a sum, or at the solution of a recurrence."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from ....derived import Goal, canonical
from ....kernel import (
    COMPARISONS,
    ONE,
    ZERO,
    Json,
    Term,
    add,
    at,
    bind,
    compare,
    conjoin,
    integers,
    over,
    rewrite,
    substitute,
    subterms,
    variables,
)
from ...core import budget
from ...core.argument import Argument
from ...core.context import Context, GaveUp
from .closed import Estimate, closed_form, product_bounds
from .direct import directly, support
from .induction import M, inducted
from .integrals import product_tails, sum_bounds
from .lemmas import put, unknowns
from .numbers import (
    at_few_sizes,
    attempted,
    briefly,
    by_logic,
    by_numbers,
    concluding,
    denial_of,
    first_of,
    from_premises,
)
from .occurrences import signed_parts
from .recurrences import invariants

_MOST_GUESSES = 8


class _Guess(NamedTuple):
    total: Term
    estimate: Estimate

    @property
    def claim(self) -> Term:
        (lo, hi), (start, relation, value) = self.total.args[1].args, self.estimate
        return bind("all", M, integers(start, hi), compare(relation, over(self.total, lo, M), value))

    @property
    def value(self) -> Term:
        return substitute(self.estimate.value, {M.name: self.total.args[1].args[1]})


def on_partial_sums(context: Context, goal: Goal) -> Json | None:
    """Each sum or product gives way to its closed form, or to a bound on the side that the goal needs."""
    live, argument, denial = support(context, goal), Argument(context, goal), denial_of(context, goal)
    parts = signed_parts(live.formula)
    terms = list(dict.fromkeys(term for term, _ in parts))
    totals = [term for term in terms if term.op in ("sum", "prod") and term.args[1].op == "range" and term.args[1].free]
    exact, choices = list[_Guess](), []

    def wanted(total: Term, estimates: Iterable[Estimate]) -> list[_Guess]:
        sides = (
            each for each in estimates if each.value is ZERO or (total, 1 if each.relation == "<=" else -1) in parts
        )
        return [_Guess(total, each) for each in islice(sides, _MOST_GUESSES)]

    for total in totals[:_MOST_GUESSES]:
        if (estimate := closed_form(context, live, total, M)) is not None:
            with suppress(GaveUp):
                argument = inducted(argument, _Guess(total, estimate).claim).checked(since=argument)
                exact.append(_Guess(total, estimate))
        elif total.op == "prod":
            for guess in wanted(total, product_bounds(total, M, terms)):
                with budget.share(budget.left() / 4), suppress(GaveUp):
                    argument = inducted(argument, guess.claim).checked(since=argument)
            if len(totals) == 1 and (guesses := wanted(total, product_tails(context, live, total, M))):
                choices.append(guesses)
        elif denial.op != "!=" and (guesses := wanted(total, sum_bounds(context, live, total, M))):
            choices.append(guesses)

    def finish(bounds: tuple[_Guess, ...]) -> Json:
        rest = argument
        for guess in bounds:
            rest = inducted(rest, guess.claim)
        guesses = [*exact, *bounds]
        if denial.op not in COMPARISONS or not guesses:
            return rest.closed_by(directly)
        in_place = partial(_estimated, denial, guesses)
        return rest.closed_by(in_place if bounds else first_of(briefly, in_place, directly))

    picks = (pick for pick in product(*choices) if pick or argument.steps)
    return attempted((partial(finish, pick) for pick in picks), _MOST_GUESSES if choices else 1)


def _estimated(denial: Term, guesses: list[_Guess], context: Context, goal: Goal) -> Json:
    argument, bounds = Argument(context, goal), []
    for guess in guesses:
        bounds.append(compare(guess.estimate.relation, guess.total, guess.value))
        argument = argument.have(compare("<=", *guess.claim.args[1].args), at_few_sizes).have(bounds[-1], by_logic)
    estimated = put(denial, {canonical(guess.total): guess.value for guess in guesses})
    return argument.closed_by(concluding(denial, conjoin(*bounds), None if estimated is denial else estimated))


def of_recurrences(context: Context, goal: Goal) -> Json | None:
    """The invariants that hold become universal facts. Where one bounds an entry of the denial, the bound is tried."""
    argument, denial, live = Argument(context, goal), denial_of(context, goal), support(context, goal)
    bounds, values = list[Term](), dict[Term, Term]()
    for claim, solution in islice(invariants(live, M), _MOST_GUESSES):
        with budget.share(budget.left() / 2), suppress(GaveUp):
            argument = inducted(argument, claim).checked(since=argument)
            if solution is not None:
                found = {entry: solution.at(entry) for entry in solution.entries_in(denial)}
                values |= {canonical(entry): value for entry, value in found.items()}
                bounds += [compare(solution.relation, *pair) for pair in found.items()]
    if not argument.steps:
        return None

    def in_place(context: Context, goal: Goal) -> Json:
        if not bounds:
            raise GaveUp
        bounded = Argument(context, goal).have(conjoin(*bounds), from_premises)
        return bounded.closed_by(concluding(denial, conjoin(*bounds), put(denial, values)))

    return argument.closed_by(first_of(in_place, briefly, Context.prove))


def by_potential(context: Context, goal: Goal) -> Json | None:
    """A bound on a sum by a function of a recurrence's first entry holds with that of the latest entry to spare."""
    if (denial := denial_of(context, goal)).op != "<":
        return None
    live, gap = support(context, goal), denial.args[0] - denial.args[1]
    governed = {x for fact in live.facts if fact.op == "all" for x in variables(fact) if x.rank}
    firsts = [part for part in subterms(gap) if part.op == "at" and part.args[0] in governed and part.args[1] is ONE]
    ends = [leaf.args[1].args[1] for leaf in unknowns(gap) if leaf.op == "sum" and leaf.args[1].op == "range"]
    size = next((end for end in ends if end.op == "var" and any(end.name in x.free for x in firsts)), None)
    if size is None:
        return None
    arrays = {x.name: x for x in variables(gap) if x.rank}  # which keep their sizes

    def is_initial(part: Term) -> bool:
        return substitute(part, {**arrays, size.name: M}) is part

    potential = add(*filter(is_initial, _signed_terms(gap)))
    latest = rewrite(potential, lambda part: at(part.args[0], M + 1) if part in firsts else part)
    if latest is potential:
        return None
    stronger = compare(">=", substitute(gap, {**arrays, size.name: M}), latest)
    argument = inducted(start := Argument(context, goal), bind("all", M, integers(ZERO, size), stronger))
    spare = compare(">=", substitute(latest, {M.name: size}), 0)
    return attempted([lambda: argument.show(spare, by_numbers).checked(since=start).closed_by(by_logic)], 1)


def _signed_terms(term: Term) -> list[Term]:
    """Those that are added or subtracted, as they are written."""
    if term.op == "mul" and len(term.args) == 2 and term.args[0].op == "number":
        return [term.args[0] * part for part in _signed_terms(term.args[1])]
    return [part for arg in term.args for part in _signed_terms(arg)] if term.op == "add" else [term]
