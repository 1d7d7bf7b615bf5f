"""What the rules of analysis read from their steps, and how they reshape goals."""

from dataclasses import replace

from ..errors import Rejected, require
from ..evaluation.canonical import canonical
from ..evaluation.normal import Normaliser
from ..goals.goal import Goal, Variable
from ..goals.step import Step
from ..language.comprehensions import domain
from ..language.elaborate import Elaborator
from ..language.names import new_name
from ..language.syntax import parse
from ..terms import domains
from ..terms.binders import rewrite, substitute
from ..terms.formulas import conjoin, conjuncts, disjoin, negate
from ..terms.graph import TRUE, Sort, Term, subterms, variable
from .region import region_of


def pruned(goal: Goal) -> Goal:
    """The goal without the alternatives in its facts that its box rules out. Of each fact, one alternative stays."""
    if not any(fact.op == "or" for fact in goal.facts):
        return goal
    region = region_of(goal)

    def prune(formula: Term) -> Term:
        if formula.op != "or":
            return conjoin(*map(prune, formula.args)) if formula.op == "and" else formula
        alternatives = [part for part in subterms(formula, lambda part: part.op == "or") if part.op != "or"]
        return disjoin(
            *map(prune, [each for each in alternatives if region.truth(each) is not False] or alternatives[-1:])
        )

    return replace(goal, facts=()).given(*map(prune, goal.facts))


def denied(goal: Goal, step: Step) -> tuple[Goal, Term]:
    """For the inequality that a step `shows`: the goal without the fact that denies it, and that denial as written."""
    goal, denial = pruned(goal), negate(step.formula("shows"))
    require(denial.op in ("<", "<="), "`shows` must be an inequality")
    if denial in goal.facts:
        return without(goal, denial), denial
    for fact in reversed(goal.facts):
        rest = without(goal, fact)
        for left, right in _ordered_sides(fact, denial.op):
            region, gap = region_of(rest), (left - right) - (denial.args[0] - denial.args[1])
            if region.may_vanish(gap) and (Normaliser(region.bounds).is_zero(gap) or region.is_zero(gap)):
                return rest, denial
    raise Rejected("no fact denies what the step shows")


def _ordered_sides(fact: Term, op: str) -> list[tuple[Term, ...]]:
    """The pairs that the fact puts in this relation."""
    if fact.op == "==" and op == "<=":
        return [fact.args, fact.args[::-1]]
    return [fact.args] if fact.op in ("<", op) else []


def restated(goal: Goal, step: Step) -> Goal:
    """The goal with a fact written as the step `shows` it, if the step has that field."""
    if "shows" not in step:
        return goal
    rest, denial = denied(goal, step)
    return rest.given(denial)


def without(goal: Goal, fact: Term) -> Goal:
    return replace(goal, facts=tuple(other for other in goal.facts if other is not fact))


def forgetting(goal: Goal, name: str) -> Goal:
    """The goal without a variable and all that is known of it."""
    variables = []
    for term, where in goal.variables:
        if name in where.free:
            require(not term.rank, f"the domain of {term.name} depends on {name}")
            where = domains.reals() if term.sort == Sort.REAL else domains.integers(*domains.reals().args)
        variables += [Variable(term, where)] * (term.name != name)
    facts = tuple(fact for fact in goal.facts if name not in fact.free)
    return Goal(tuple(variables), facts, tuple(each for each in goal.names if name not in each[1].free))


def unless_plain(goal: Goal, formula: Term) -> list[Goal]:
    """The subgoal that the formula follows from the facts, unless each part of it is one of them."""
    stated = {canonical(fact) for fact in goal.facts}
    unstated = [part for part in conjuncts(formula) if canonical(part) not in {TRUE, *stated}]
    return [goal.given(negate(conjoin(*unstated)))] if unstated else []


def read_span(text: str, scope: dict[str, Term], kinds: tuple[str, ...] = ("interval",)) -> Term:
    """An interval such as [0, inf), or a range."""
    span = domain(Elaborator(), parse(f"({text})", "term"), scope).term
    require(span.op in kinds, f"expected an {' or a '.join(kinds)}")
    return span


def new_variable(step: Step, sort: Sort) -> Term:
    tree = parse(step.take("new", str), "term")
    require(tree.data == "name", "`new` must be a name")
    return variable(new_name(tree.children[0], step.scope), sort)


def replacing(goal: Goal, old: Term, new: Term) -> Goal:
    """The goal with `new` in its facts for each subterm that has the canonical form of `old`."""
    if old.op == "var":
        require(not any(term.rank and old.name in term.free for term, _ in goal.variables), "a vector depends on it")
        return replace(goal, facts=()).given(*(substitute(fact, {old.name: new}) for fact in goal.facts))
    form = canonical(old)

    def swap(term: Term) -> Term:
        return new if term.op == old.op and term.free == old.free and canonical(term) is form else term

    return replace(goal, facts=()).given(*(rewrite(fact, swap) for fact in goal.facts))
