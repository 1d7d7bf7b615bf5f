"""enumerate: every case of the variables `over`, each of which has finitely many values.

If other variables remain, the subgoals are the distinct goals that the cases leave, in the order of their first
cases. If none does, every case is evaluated here. Entries of a vector that occur nowhere are not run through.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..errors import Rejected, require
from ..evaluation.arrays.enumeration import Enumeration
from ..evaluation.canonical import canonical
from ..evaluation.evaluator import FIRST_BITS, decide
from ..goals.box import box
from ..goals.goal import Goal, Variable
from ..goals.step import Step
from ..numeric.intervals import REALS, Interval
from ..numeric.numbers import precision
from ..terms import domains
from ..terms.binders import substitute
from ..terms.graph import FALSE, Sort, Term, number
from ..terms.members import Listing, NotListable


def check(goal: Goal, step: Step) -> list[Goal]:
    cases = Cases(goal, step.take("over", list))
    step.cases = cases.enumeration.cases
    subgoals = []
    for subgoal in cases.open():
        if not subgoal.variables:
            raise Rejected(f"the facts are not found false at {dict(subgoal.origin)}")
        subgoals.append(subgoal)
    return subgoals


class Cases:
    def __init__(self, goal: Goal, names: Sequence[object]) -> None:
        chosen = [variable for variable in goal.variables if variable.term.name in names]
        in_order = [variable.term.name for variable in chosen]
        require(names and in_order == names, "`over` lists variables, in their order")
        with precision(2 * FIRST_BITS):
            bounds = box(goal)
        listing, self.generic = Listing(), {}
        for term, domain in chosen:
            try:
                self.generic[term.name] = listing.add(_finite(term, domain, bounds))
            except NotListable:
                raise Rejected(f"{term.name} is not known to have finitely many values") from None
        self.rest = goal.fixing(self.generic)
        others = [part for variable in self.rest.variables for part in variable]
        self.enumeration = Enumeration(listing, self.rest.formula, *others, *(term for _, term in self.rest.names))

    def open(self) -> Iterator[Goal]:
        """Each distinct goal that is left, with the first case that leaves it."""
        rows, goals, cases = set(), set(), self.enumeration
        for row, case, _ in cases.rows():
            if row in rows:
                continue
            rows.add(row)
            if not self.rest.variables and decide(cases.skeleton.args[0], cases.values(row)) is False:
                continue
            formula, *others = cases.filled(row)
            parts = iter(others)
            variables = tuple(Variable(next(parts), next(parts)) for _ in self.rest.variables)
            goal = Goal(variables, (), tuple((name, next(parts)) for name, _ in self.rest.names)).given(formula)
            if formula is not FALSE and goal not in goals:
                goals.add(goal)
                yield replace(goal, origin=self._point(case))

    def _point(self, case: int) -> tuple[tuple[str, Term], ...]:
        setting = self.enumeration.setting(case)
        return tuple((name, substitute(generic, setting)) for name, generic in self.generic.items())


def _finite(term: Term, domain: Term, bounds: Mapping[Term, Interval]) -> Term:
    """A closed domain that holds the variable's values. A scalar's own is among the facts, so a wider one will do."""
    is_integer = term.sort == Sort.INT and not term.rank and domain.op != "set"
    if is_integer and (values := bounds.get(term, REALS).as_range()) is not None:
        return domains.integers(number(values.start), number(values.stop - 1))
    if domain.free:
        raise NotListable
    return canonical(domain)
