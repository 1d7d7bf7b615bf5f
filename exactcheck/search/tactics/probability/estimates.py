"""Bounds on a term with expectations, each with the steps that prove it."""

from collections.abc import Callable
from typing import NamedTuple

from ....derived import METHODS, Expectations, Goal, abstracted, has_expectation, monomials, show
from ....kernel import (
    BINDERS,
    ONE,
    TRUE,
    Evaluator,
    Json,
    Sort,
    Term,
    bind,
    body_at,
    compare,
    domains,
    member,
    new_variable,
    precision,
    subterms,
    variable,
)
from ...core.argument import Argument, Prover
from ...core.context import Context
from ...core.evidence import unused_name
from ..integrals.calculation import closed_form
from .events import by_entries, by_few_values, event_of
from .provers import arithmetic, at_a_point, elementary

Steps = Callable[[Argument], Argument]
KEYS = {1: "below", -1: "above", 0: "equal"}


class Estimate(NamedTuple):
    """After the steps, the facts give at once that the term is at most the value, at least the value, or equal."""

    value: Term
    steps: Steps = lambda argument: argument
    signs: tuple[Term, ...] = ()  # parameters that the steps take not to be negative

    def then(self, other: "Estimate") -> "Estimate":
        return Estimate(other.value, lambda argument: other.steps(self.steps(argument)), (*self.signs, *other.signs))

    def prove(self, context: Context, goal: Goal) -> Json:
        """For the goal that denies it."""
        return self.steps(Argument(context, goal)).closed_by(arithmetic)

    def stated(self, term: Term, side: int) -> "Estimate":
        """With only the comparison itself left as a fact."""
        return self._replace(steps=lambda argument: argument.have(bounded(term, side, self.value), self.prove))


def direction(term: Term, part: Term) -> int:
    """Whether the term grows or falls with the part, if the factors beside it are positive unless they are numbers."""
    holds = [arg for arg in term.args if part in subterms(arg)]
    if term is part or not holds:
        return 1
    falls = (term.op == "mul" and term.args[0].op == "number" and term.args[0].data < 0) or (
        term.op == "pow" and term.args[1].op == "number" and term.args[1].data < 0
    )
    return direction(holds[0], part) * (-1 if falls else 1)


def in_place(term: Term, part: Term, side: int, estimate: Estimate) -> Estimate:
    """The estimate of a part of the term. Where a factor stands beside the part, both are multiplied by it."""
    stated, u = estimate.stated(part, side), variable("_part", Sort.REAL)
    factor = monomials(abstracted(term, {part: u}), u).get(u, ONE)
    if factor.op == "number" or has_expectation(factor):
        return stated
    x, y = (part, estimate.value)[::side]
    at = {"c": factor * direction(term, part), "x": x, "y": y}
    return stated.then(
        Estimate(stated.value, lambda argument: argument.then("lemma", {"name": "scaled", "at": at}, arithmetic))
    )


def bounded(term: Term, side: int, value: Term) -> Term:
    return compare({1: "<=", -1: ">=", 0: "=="}[side], term, value)


def outermost(term: Term) -> list[Term]:
    """The expectations, and the comprehensions that hold some."""
    parts = subterms(term, lambda part: part.op not in BINDERS)
    return [part for part in parts if part.op in ("integral", "sum", "prod") and has_expectation(part)]


def parameter_of(term: Term) -> Term | None:
    """A sum that a law holds, as the variance of a linear form does."""
    laws = (part.args[1] for part in outermost(term) if part.op == "integral")
    return next((part for law in laws for part in subterms(law) if part.op == "sum" and part.free <= term.free), None)


def plain_sign(term: Term, name: Term) -> Term:
    """That `name` is not negative, if the term plainly is not."""
    with precision(64):
        return compare("<=", 0, name) if Evaluator().bounds(term).nonnegative else TRUE


def at_member(goal: Goal, whole: Term) -> tuple[Goal, Term]:
    """The goal with a generic member of a comprehension's domain, or an outcome of a draw."""
    members = domains.support(whole.args[1]) if whole.op == "integral" else whole.args[1]
    x = new_variable(unused_name("x" if whole.op == "integral" else "i", goal.scope), members)
    return goal.declare(x, members).given(member(x, members)), x


def pointwise(goal: Goal, whole: Term, side: int, x: Term, body: Term, prover: Prover) -> Estimate:
    """The same binder with another body, which is a term in the member x."""

    def steps(argument: Argument) -> Argument:
        text = show(body, {**argument.goal.scope, x.name: x})
        return argument.then("pointwise", {"of": whole, "name": x.name, KEYS[side]: text}, prover, elementary)

    return Estimate(bind(whole.op, x, whole.args[1], body), steps)


def by_laws(term: Term, by: str = "laws") -> Estimate:
    """The normal form, by the rule `expect`."""
    value = Expectations(METHODS[by])(term).value
    fields = {"of": outermost(term), **({} if by == "laws" else {"by": by})}
    return Estimate(
        value, lambda argument: argument.then("expect", fields, elementary) if value is not term else argument
    )


def exactly(context: Context, goal: Goal, term: Term) -> Estimate | None:
    """An equal term with no expectation."""
    if (reworded := _reworded(goal, term)) is not None:
        rest = exactly(context, goal, reworded.value)
        return rest and reworded.then(rest)
    normal = by_laws(term)
    values, estimate = {}, normal
    for part in outermost(normal.value):
        if (found := _closed(context, goal, part)) is None:
            return None
        values[part], estimate = found.value, estimate.then(found.stated(part, 0))
    return estimate._replace(value=abstracted(normal.value, values))


def _reworded(goal: Goal, whole: Term) -> Estimate | None:
    if whole.op != "integral" or not whole.args[0].rank:
        return None
    x = at_member(goal, whole)[1]
    body = (event := event_of(whole, x)) and (by_entries(event, x) or by_few_values(event, x, whole.args[1]))
    return pointwise(goal, whole, 0, x, body, at_a_point) if body else None


def _closed(context: Context, goal: Goal, whole: Term) -> Estimate | None:
    inner, x = at_member(goal, whole)
    if has_expectation(body := body_at(whole, x)):
        if (found := exactly(context, inner, body)) is None:
            return None
        first = pointwise(goal, whole, 0, x, found.value, found.prove)
        rest = exactly(context, goal, first.value)
        return rest and first.then(rest)
    value = None if x.rank else closed_form(context, goal, whole)
    return (
        None if value is None else Estimate(value, lambda argument: argument.have(bounded(whole, 0, value), elementary))
    )
