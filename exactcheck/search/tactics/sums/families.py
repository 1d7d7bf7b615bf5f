"""The sums over one range that a goal compares, and their terms at one index."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ....derived import PLAIN, Goal, canonical, span
from ....kernel import COMPARISONS, ONE, Json, Sort, Term, add, bind, body_at, to_term, variable
from ...core.argument import Argument, Prover
from ...core.context import Context
from ...core.evidence import unused_name
from ...shared.polynomials import grouped
from .direct import support
from .lemmas import unknowns
from .numbers import Numbers, by_logic, by_numbers

_MOST_SUMS = 6


class Family:
    """The size of the range counts as the sum of 1."""

    def __init__(self, context: Context, goal: Goal, totals: Sequence[Term]) -> None:
        self.context, self.goal, self.indices = context, goal, totals[0].args[1]
        self.index, self.size = variable(unused_name("j", goal.scope), Sort.INT), canonical(span(self.indices))
        self.summands = {total: body_at(total, self.index) for total in totals if total.op == "sum"}
        self.summands[self.size] = ONE
        self.products = [total for total in totals if total.op == "prod"]
        sides = (pair for fact in goal.facts if fact.op == "==" for pair in (fact.args, fact.args[::-1]))
        self.fixed = {total: value for total, value in sides if total.height and not value.height}

    @cached_property
    def numbers(self) -> Numbers:
        terms = [*self.summands.values(), *(body_at(product, self.index) for product in self.products)]
        return Numbers(self.context, self.goal.declare(self.index, self.indices), terms)

    def value(self, total: Term) -> Term:
        return self.fixed.get(total, total)

    def among(self, term: Term) -> list[Term]:
        """The sums that the term holds."""
        held = set(map(canonical, unknowns(term)))
        return [total for total in self.summands if total.height and canonical(total) in held]

    def linear(self, term: Term, totals: Sequence[Term]) -> tuple[Term, Term] | None:
        """If the term is a combination of these sums plus a rest: that combination of their terms, and the rest."""
        by_form = {canonical(total): total for total in totals}
        groups = grouped(PLAIN.polynomial(term), lambda base, _: not by_form.keys().isdisjoint(unknowns(base)))
        rest, parts = to_term(groups.pop((), {})), []
        for ((base, k), *more), coefficient in groups.items():
            if more or k != 1 or base not in by_form:
                return None
            parts.append(to_term(coefficient) * self.summands[by_form[base]])
        return add(*parts), rest

    def added_up(self, argument: Argument, comparison: Term, prover: Prover = by_numbers) -> Json:
        """For a goal that the sum of this comparison over the range contradicts."""
        claim = bind("all", self.index, self.indices, comparison)
        if claim.op == "all":
            argument = argument.then("termwise", {"of": claim, "name": self.index.name}, prover)
        for total in self.among(argument.goal.formula):
            argument = argument.then("linear", {"of": total})
        return argument.closed_by(by_logic)


def families(context: Context, goal: Goal, denial: Term) -> Iterator[Family]:
    """The denial's sums come first in each."""
    facts = [denial, *(fact for fact in support(context, goal).facts if fact.op in COMPARISONS)]
    by_range: dict[Term, dict[Term, Term]] = {}
    for total in (leaf for fact in facts for leaf in unknowns(fact)):
        if total.op in ("sum", "prod") and total.args[1].op == "range" and total.args[1].free:
            by_range.setdefault(canonical(total.args[1]), {}).setdefault(canonical(total), total)
    return (Family(context, goal, [*totals.values()][:_MOST_SUMS]) for totals in by_range.values())
