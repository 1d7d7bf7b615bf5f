"""The limits in a goal, and the goal with something else in place of one."""

from collections.abc import Callable, Mapping
from functools import partial, reduce
from itertools import permutations

from ...kernel import (
    INFINITE,
    ZERO,
    Sort,
    Term,
    assume,
    body_at,
    congruence,
    domains,
    instantiate,
    placeholder,
    reals,
    require,
    subterms,
    tends,
)
from ..analysis.limits import Limit
from ..goal import Goal
from ..logic.conversions import Reasons
from ..logic.rules import Proof, as_equality, forwards, using
from ..normal.canonical import canonical
from ..step import Step
from .definedness import is_late
from .tails import Tails


def limits_in(formula: Term) -> list[Term]:
    """Those that hold no variable bound around them, the innermost first."""
    parts = subterms(formula, lambda part: part.height > 0)
    return sorted((x for x in parts if x.op == "limit" and x.free <= formula.free), key=lambda x: x.height)


def tending(formula: Term, y: Term) -> tuple[Term, Term] | None:
    """The term and the value, if the formula says that one `tends` to the other, which is finite."""
    if formula.op != "all" or formula.args[1] is not reals(ZERO) or not is_late(late := formula.args[2]):
        return None
    near = body_at(body_at(late, ZERO), y)
    if near.op != "<" or near.args[0].op != "abs" or (gap := near.args[0].args[0]).op != "add":
        return None
    pairs = ((term, -other) for term, other in permutations(gap.args) if len(gap.args) == 2)
    return next((pair for pair in pairs if y.name not in pair[1].free and tends(y, *pair) is formula), None)


def elementary_part(goal: Goal) -> Goal:
    """With only the facts that hold no limit and no quantifier over an infinite domain."""
    plain = (fact for fact in goal.facts if not any(map(is_beyond_evaluation, subterms(fact, lambda x: x.height > 0))))
    return goal.with_facts(*plain)


def is_beyond_evaluation(part: Term) -> bool:
    return part.op in INFINITE or (part.op in ("all", "any") and not domains.is_finite(part.args[1]))


def occurrence(goal: Goal, written: Term) -> Term:
    """The limit or the sum as the goal spells it. Read from text, it may differ in its arithmetic."""
    require(written.op in ("limit", "sum"), "`of` must be a limit or a series")
    x = placeholder(goal.formula, written, sort=written.args[0].sort)
    parts = subterms(goal.formula, lambda part: part.height > 0)
    rivals = [each for each in parts if each.op == written.op and each.free == written.free]

    def form(binder: Term) -> list[Term]:
        inner = body_at(binder, x)
        return [canonical(binder.args[1]), canonical(inner)]

    return written if written in rivals else next((each for each in rivals if form(each) == form(written)), written)


def given_way(goal: Goal, reasons: Reasons, truths: Mapping[Term, Proof], values: Mapping[Term, Term] = {}) -> Goal:
    """With true in place of formulas that have these proofs, and values in place of terms, which are assumed equal."""
    equalities = [*map(assume, truths), *(as_equality(*pair) for pair in values.items())]
    for formula, proof in truths.items():
        reasons.add(formula, proof)
    facts = [forwards(assume(fact), congruence(fact, equalities)) for fact in goal.facts]
    for fact in facts:
        reasons.add(fact.term, lambda fact=fact: fact)  # type: ignore[misc]
    return goal.with_facts(*(fact.term for fact in facts))


def before_last(goal: Goal, *formulas: Term) -> Goal:
    """With more facts. The denial of the claim stays the last."""
    return goal.with_facts(*goal.facts[:-1], *formulas, *goal.facts[-1:])


def naming(
    goal: Goal, step: Step, term: Term, truths: Mapping[Term, Proof], facts: Callable[[Term], Term], proof: Proof
) -> Goal:
    """With a new variable `name` in place of the term. The proof shows the `facts` of the term, which it then has."""
    inner, letter = step.introduce(Sort.REAL)
    reasons = Reasons(inner.hypotheses)
    step.justify = lambda closed: using(instantiate(reasons.grounded(closed), [letter], [term]), proof())
    return before_last(given_way(inner, reasons, truths, {term: letter}), facts(letter))


def named_limit(tails: Tails, goal: Goal, term: Term) -> Limit:
    """The sequence that tends to a polynomial in the variables that name limits."""
    named = {pair[1]: tails.assumed(*pair) for fact in goal.facts if (pair := tending(fact, tails.y))}
    return _limit_of(tails, term, named)


def _limit_of(tails: Tails, term: Term, named: dict[Term, Limit]) -> Limit:
    if term in named or named.keys().isdisjoint(subterms(term)):
        return named.get(term) or tails.constant(term)
    require(term.op in ("add", "mul"), "`of` must be made of the limits by sums and products")
    join = partial(tails.joined, "sum" if term.op == "add" else "product")
    return reduce(join, (_limit_of(tails, arg, named) for arg in term.args))
