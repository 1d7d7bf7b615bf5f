"""generalize: `terms` maps new variables to the terms whose place they take, of which nothing more is then known.

The subgoal has only the facts in which no vector and no comprehension is left.
"""

from collections.abc import Mapping

from ...kernel import BINDERS, Term, domains, limits, rebuild, require, subterms
from ..goal import Goal, Variable
from ..logic.rules import at_values
from ..normal.canonical import canonical
from ..step import Step


def abstracted(term: Term, letters: Mapping[Term, Term]) -> Term:
    """With a letter for each outermost term that has one."""
    done = dict(letters)

    def visit(part: Term) -> Term:
        if part not in done:
            limits.spend(4 + len(part.args))
            done[part] = part if part.rank or part.op in BINDERS else rebuild(part, [visit(arg) for arg in part.args])
        return done[part]

    return visit(term)


def check(goal: Goal, step: Step) -> list[Goal]:
    letters: dict[Term, Term] = {}
    for name, text in step.take("terms", dict).items():
        term, step.unread["name"] = step.read(text), name
        term = canonical(term.args[0]) ** term.args[1] if term.op == "pow" else canonical(term)
        require(term not in letters and term.args, "the terms must be compound, and differ")
        letters[term] = step.new_variable("name", domains.all_of(term.sort))
    new = [Variable(letter, domains.all_of(letter.sort)) for letter in letters.values()]
    old = [Variable(term, abstracted(domain, letters)) for term, domain in goal.variables if not term.rank]
    old = [each if _is_scalar(each.domain) else Variable(each.term, domains.all_of(each.term.sort)) for each in old]
    step.justify = lambda closed: at_values(closed, [*letters.values()], [*letters])
    return [Goal((*new, *old)).given(*filter(_is_scalar, (abstracted(fact, letters) for fact in goal.facts)))]


def _is_scalar(term: Term) -> bool:
    return not term.height and not any(part.rank for part in subterms(term))
