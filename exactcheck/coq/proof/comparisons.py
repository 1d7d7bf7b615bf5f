"""The comparisons that a formula comes down to, and a tactic for each that has a plan."""

import textwrap
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ...kernel import COMPARISONS, FALSE, ZERO, Term, compare, conjuncts, negate, rewrite, subterms
from ..statement.code import Declined
from .atoms import Rewriting
from .ratios import NoPlan, Ratio
from .regions import Fact, Region
from .signs import Planner

_MOST_COMPARISONS = 24


def comparisons(formula: Term, given: tuple[Term, ...]) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    """Each with what may be assumed there. Of an `or`, every part is tried."""
    if formula.op in ("and", "or"):
        for place, part in enumerate(formula.args):
            earlier = formula.args[:place] if formula.op == "or" else ()
            yield from comparisons(part, (*given, *(each for before in earlier for each in conjuncts(negate(before)))))
    elif piece := next(filter(_is_innermost_piece, subterms(formula)), None):
        for conditions, value in _pieces(piece):
            assumed = (each for condition in conditions for each in conjuncts(condition))
            yield from comparisons(_replaced(formula, piece, value), (*given, *assumed))
    elif formula.op in COMPARISONS and FALSE not in given:
        yield formula, given


def _replaced(formula: Term, piece: Term, value: Term) -> Term:
    return rewrite(formula, lambda part: value if part is piece else part)


def _is_innermost_piece(term: Term) -> bool:
    return [part for part in subterms(term) if part.op in ("if", "abs", "min", "max")] == [term]


def _pieces(term: Term) -> list[tuple[list[Term], Term]]:
    x, *others = term.args
    if term.op == "if":
        return [([x], others[0]), ([negate(x)], others[1])]
    if term.op == "abs":
        return [([compare("<=", ZERO, x)], x), ([compare("<", x, ZERO)], -x)]
    return [([compare(">=" if term.op == "max" else "<=", a, b) for b in term.args], a) for a in term.args]


def tactics(planner: Planner, formula: Term, given: tuple[Term, ...], values: dict[str, Ratio]) -> list[str]:
    """`values` are those of the kernel's variables."""
    found: list[str] = []
    is_each_needed = not any(part.op in ("or", "if", "abs", "min", "max") for part in subterms(formula))
    for comparison, facts in islice(comparisons(formula, given), _MOST_COMPARISONS):
        with suppress(NoPlan):
            found += _planned(planner, comparison, facts, values, is_each_needed)
    return list(dict.fromkeys(found))


def _planned(
    planner: Planner, comparison: Term, given: tuple[Term, ...], values: dict[str, Ratio], is_needed: bool
) -> Iterator[str]:
    region = Region(planner.atoms)
    rewriting = Rewriting(planner.atoms, lambda f: region.propagated.plain_sign(f))
    for fact in (fact for fact in given if fact.op in ("<", "<=", "==")):
        with suppress(NoPlan):
            slack = rewriting.read(fact.args[1] - fact.args[0], values)
            region = region.given(Fact(slack, fact.op == "<"), *[Fact(-slack)] * (fact.op == "=="))
    slack = rewriting.read(comparison.args[1], values) - rewriting.read(comparison.args[0], values)
    is_linear = (
        slack.bottom.is_one() and slack.top.total_degree() <= 1 and planner.atoms.variables(slack) == slack.atoms
    )
    if (
        is_linear
        and not rewriting.steps
        or ZERO in comparison.args
        and planner.atoms.alone(slack)
        and region.plain_sign(slack)
    ):
        return
    for f in (slack, -slack) if comparison.op in ("==", "!=") else (slack,):
        if not planner.atoms.variables(f) and (call := planner.interval(Fact(f, True), region)):
            yield call
        elif lemma := planner.plan(Fact(f, comparison.op in ("<", "!=")), region):
            yield f"use {lemma.at()} after {rewriting.tactic}"
        elif (
            is_needed
            and comparison.op != "!="
            and planner.atoms.variables(f)
            and {"exp", "ln", "sin", "cos", "atan", "Phi"} & {planner.atoms.table[i].name for i in f.atoms}
        ):
            raise Declined(f"no proof by Coq's tactics was found for `{textwrap.shorten(repr(comparison), 100)}`")
