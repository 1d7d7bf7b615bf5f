"""A comparison of sums whose coefficients are parameters, taken one coefficient at a time."""

from dataclasses import replace
from functools import partial

from ....derived import PLAIN, Goal, box
from ....kernel import Evaluator, Json, Polynomial, Term, compare, conjoin, precision, to_term
from ...core.argument import Argument
from ...core.context import Context
from ...shared.polynomials import grouped
from .lemmas import unknowns
from .numbers import attempted, by_numbers, concluding, denial_of
from .occurrences import size_variables


def as_numbers(context: Context, goal: Goal) -> Json | None:
    """For an entry and an extremum that it is compared with, whatever arithmetic surrounds them."""
    kinds = {leaf.op for leaf in unknowns(denial_of(context, goal))}
    if "at" not in kinds or kinds.isdisjoint(("greatest", "least")) or goal.facts[-1] in context.idle:
        return None
    return attempted([partial(by_numbers, context, goal)], 1)


def separately(context: Context, goal: Goal) -> Json | None:
    """a*A + b*B >= 0 follows from A >= 0 and B >= 0, for parameters a and b that are not negative."""
    if (denial := denial_of(context, goal)).op != "<":
        return None
    gap, sizes = PLAIN.polynomial(denial.args[0] - denial.args[1]), size_variables(goal)

    def is_parameter(base: Term, _: object = None) -> bool:
        with precision(128):
            return base.op == "var" and base not in sizes and Evaluator(box(goal)).bounds(base).nonnegative

    groups = grouped(gap, is_parameter)
    if not all(map(_is_comparison, groups.values())):
        groups = grouped(gap, lambda base, k: is_parameter(base) and all((base, k) in monomial for monomial in gap))
    if groups.keys() <= {()}:
        return None
    parts = [compare(">=", *_sides(part)) for part in groups.values()]
    argument = Argument(replace(context, idle=context.idle | {denial}), goal)

    def attempt() -> Json:
        rest = argument
        for part in parts:
            rest = rest.show(part, lambda inner, case: replace(inner, idle=inner.idle | set(parts)).prove_part(case))
        return rest.closed_by(concluding(denial, conjoin(*parts)))

    return attempted([attempt], 1)


def _is_comparison(polynomial: Polynomial) -> bool:
    return len({c > 0 for monomial, c in polynomial.items() if any(base.height for base, _ in monomial)}) == 2


def _sides(polynomial: Polynomial) -> list[Term]:
    return [to_term({monomial: sign * c for monomial, c in polynomial.items() if sign * c > 0}) for sign in (1, -1)]
