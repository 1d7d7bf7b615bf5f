"""Hypotheses, equality and free variables."""

from collections.abc import Sequence

from .. import limits
from ..errors import require
from ..terms.binders import Substitution, rebuild
from ..terms.formulas import negate
from ..terms.graph import BINDERS, Sort, Term
from ..terms.wellformed import free_beside, is_only
from .theorem import Sequent, Theorem, given, hypotheses_of, is_number, rule


@rule
def assume(formula: Term) -> Sequent:
    """F ⊢ F."""
    return Sequent(given(formula), formula)


@rule
def cut(theorem: Theorem, facts: Sequence[Theorem]) -> Sequent:
    """A hypothesis that one of the facts asserts gives way to the hypotheses of the facts."""
    left = theorem.hypotheses - given(*[fact.formula for fact in facts])
    return Sequent(left | hypotheses_of(facts), theorem.term, theorem.value)


@rule
def deny(formula: Term, theorem: Theorem) -> Sequent:
    """A formula that leads to a contradiction is false."""
    require(theorem.is_absurd, "the premise is no contradiction")
    return Sequent(theorem.hypotheses - given(formula), negate(formula))


@rule
def equivalent(first: Theorem, second: Theorem) -> Sequent:
    """Two formulas have the same value if each follows from the other."""
    left = (first.hypotheses - given(second.formula)) | (second.hypotheses - given(first.formula))
    return Sequent(left, first.formula, second.formula)


@rule
def symmetric(theorem: Theorem) -> Sequent:
    """a ≡ b gives b ≡ a."""
    return Sequent(theorem.hypotheses, theorem.value, theorem.term)


@rule
def transitive(first: Theorem, second: Theorem) -> Sequent:
    """a ≡ b and b ≡ c give a ≡ c."""
    require(first.value is second.term, "the middle terms differ")
    return Sequent(first.hypotheses | second.hypotheses, first.term, second.value)


@rule
def equation(theorem: Theorem) -> Sequent:
    """The formula a == b gives a ≡ b."""
    require(theorem.formula.op == "==", "the premise is no equation")
    return Sequent(theorem.hypotheses, *theorem.formula.args)


@rule
def congruence(term: Term, theorems: Sequence[Theorem]) -> Sequent:
    """A term keeps its value when each outermost subterm that a theorem speaks of, or its negation, gets that value.

    Under a binder the theorems must hold for every value of its variable, so no hypothesis may hold its name.
    """
    done = {negate(each.term): negate(each.value) for each in theorems if each.term.sort == Sort.BOOL}
    done |= {each.term: each.value for each in theorems}
    hypotheses = hypotheses_of(theorems)
    fixed = frozenset().union(*[each.free for each in hypotheses]) if term.height else frozenset()
    return Sequent(hypotheses, term, _replaced(term, done, fixed) if theorems else term)


def _replaced(part: Term, done: dict[Term, Term], fixed: frozenset[str]) -> Term:
    if part.args and part not in done:
        limits.spend(3 + len(part.args))
        kept = part.args[: part.op in BINDERS]
        args = [_replaced(arg, done, fixed) for arg in part.args[len(kept) :]]
        for bound in kept:
            require(bound.name not in fixed, "a hypothesis speaks of a bound variable")
            free_beside((bound, rebuild(bound, [_replaced(size, done, fixed) for size in bound.args])), args[1:])
        done[part] = rebuild(part, [*kept, *args])
    return done.get(part, part)


@rule
def instantiate(theorem: Theorem, variables: Sequence[Term], values: Sequence[Term]) -> Sequent:
    """What holds for all values of some variables, which are numbers, holds for these. An integer takes an integer."""
    parts, point = (theorem.term, theorem.value, *theorem.hypotheses), {}
    for variable, value in zip(variables, values, strict=True):
        require(variable.op == "var" and is_number(variable, value), "a number takes the place of a variable")
        require(value.sort <= variable.sort and is_only(variable, *parts), "a variable's sort must stay as it is")
        point[variable.name] = value
    term, value, *hypotheses = map(Substitution(point).apply, parts)
    return Sequent(given(*hypotheses), term, value)
