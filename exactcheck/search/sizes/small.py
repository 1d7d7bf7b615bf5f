"""Counterexamples: the goal at fixed sizes goes to the ordinary prover, which raises Counterexample at a false one."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ...derived import Goal, bounds_form
from ...kernel import BINDERS, LimitExceeded, Term, add, call, compare, disjoin, limits, number, subterms
from ..combine import refutation
from ..prover import Prover, Stuck
from .direct import Direct
from .occurrences import exponent_variables, size_variables
from .oracle import Model, Oracle

_FEW_SETTINGS, _MOST_SETTINGS = 3, 24
_FINITE = ("evaluate.closed_facts", "enumerate.few_cases")
_EFFORT = 400_000
_LARGEST = 10_000
_WORK, _STEPS = 2_000_000, 500  # the kernel's and the prover's


def in_turn(direct: Direct, goal: Goal) -> None:
    _try(direct.prover, goal, islice(_settings(direct.oracle, goal, goal.facts), _MOST_SETTINGS))


def where_stuck(direct: Direct, goal: Goal) -> None:
    """At the least sizes that are left by what the search for a proof has shown."""
    _try(direct.prover, goal, islice(_settings(direct.oracle, goal, direct.unrefuted or goal.facts), _FEW_SETTINGS))


def _try(prover: Prover, goal: Goal, settings: Iterable[dict[str, Term]]) -> None:
    """It stops at a setting that is undecided or costly, since larger ones would be worse."""
    enough = prover.steps - _STEPS
    with suppress(LimitExceeded, Stuck), limits.budget(_WORK):
        for values in settings if prover.target is not None else ():
            with prover.testing(prover.target, {**prover.fixed, **values}):
                case = goal.fixing(values)
                try:
                    prover.prove(case, _FINITE)
                except Stuck:
                    if refutation(prover, case, _EFFORT) is None:
                        return
            if prover.steps < enough:
                return


def _settings(oracle: Oracle, goal: Goal, known: Sequence[Term]) -> Iterator[dict[str, Term]]:
    """Values of the sizes that the known facts allow, the least first."""
    sizes, facts = list(dict.fromkeys([*size_variables(goal), *exponent_variables(goal)])), [*filter(_is_linear, known)]
    while (values := _least(oracle, facts, sizes)) is not None:
        yield {size.name: value for size, value in zip(sizes, values, strict=True)}
        facts.append(disjoin(*(compare("!=", *pair) for pair in zip(sizes, values, strict=True))))


def _is_linear(fact: Term) -> bool:
    parts = subterms(bounds_form(fact), lambda part: part.op not in BINDERS)
    return not any(
        part.op == "pow" or (part.op == "mul" and sum(bool(a.free) for a in part.args) > 1) for part in parts
    )


def _least(oracle: Oracle, facts: Sequence[Term], sizes: Sequence[Term]) -> list[Term] | None:
    """Values that meet the facts, with the least total of absolute values that a bisection finds."""
    total = add(*(call("abs", size) for size in sizes))
    facts, best, low, high = [*facts, compare("<=", total, _LARGEST)], None, 0, _LARGEST
    while low <= high:
        middle = min(2 * low + 1, (low + high) // 2)
        if isinstance(model := oracle.check([*facts, compare("<=", total, middle)]), Model):
            best, high = model, middle - 1
        else:
            low = middle + 1
    return None if best is None else [number(best.value(size) or 0) for size in sizes]
