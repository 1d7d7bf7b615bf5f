"""enumerate: every case of the variables `over`, each of which has finitely many values.

If other variables remain, the subgoals are the distinct goals that the cases leave, in the order of their first
cases. If none does, every case is evaluated here. Entries of a vector that occur nowhere are not run through.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...kernel import (
    FALSE,
    FIRST_BITS,
    REALS,
    Interval,
    Rejected,
    Sort,
    Term,
    Theorem,
    assume,
    congruence,
    conjoin,
    conjuncts,
    domains,
    enumeration,
    flattened,
    left_in,
    listing,
    membership,
    negate,
    number,
    precision,
    require,
    substitute,
    transitive,
)
from ..facts.box import box
from ..facts.plain import plainly
from ..goal import Goal, Variable
from ..kept import kept
from ..logic.rules import absurd, as_equality, by_alternatives, by_contradiction, using
from ..logic.spans import as_range
from ..normal.canonical import canonical
from ..normal.deciding import decide
from ..normal.evaluating import evaluated
from ..step import Step
from ..wording.printer import show


def check(goal: Goal, step: Step) -> list[Goal]:
    cases = Cases(goal, step.take("over", list))
    if not cases.others:
        step.cases, theorem = _all_false(goal.formula, cases.variables, cases.domains)
        step.justify = lambda: cases.grounded(theorem)
        return []
    step.cases, subgoals = cases.listed(goal.formula).cases, list(cases.open())
    step.justify = lambda *closed: cases.joined(dict(zip(subgoals, closed, strict=True)))
    return subgoals


@kept
def _all_false(formula: Term, variables: tuple[Term, ...], domains: tuple[Term, ...]) -> tuple[int, Theorem]:
    listed = listing(variables, domains, formula)
    with suppress(Rejected):
        return listed.cases, enumeration(formula, variables, domains, (), FIRST_BITS)
    hard: dict[Term, Theorem] = {}  # the cases that take ties or more precision
    for row, case, _ in listed.rows():
        if (left := left_in(listed, row, FIRST_BITS)) is not FALSE and left not in hard:
            try:
                hard[left] = absurd(assume(left), evaluated(negate(left)))
            except Rejected:
                point = ", ".join(f"{name} = {show(term)}" for name, term in _point(listed, case))
                raise Rejected(f"the facts are not found false at {point}") from None
    return listed.cases, by_alternatives(enumeration(formula, variables, domains, list(hard), FIRST_BITS), hard.items())


def setting(listed: Any, case: int) -> dict[str, Term]:
    """Every counter's value in the case with this number."""
    values = {counter.name: number(span.start) for counter, span in listed.listing.counters.items()}
    for counter, span in reversed(listed.counters.items()):
        case, offset = divmod(case, span.stop - span.start)
        values[counter.name] = number(span.start + offset)
    return values


def _point(listed: Any, case: int) -> tuple[tuple[str, Term], ...]:
    return tuple((name, substitute(member, setting(listed, case))) for name, member in listed.members.items())


class Cases:
    def __init__(self, goal: Goal, names: Sequence[object]) -> None:
        chosen = [variable for variable in goal.variables if variable.term.name in names]
        require(
            names and [variable.term.name for variable in chosen] == names, "`over` lists variables, in their order"
        )
        with precision(2 * FIRST_BITS):
            self.box = box(goal)
        self.goal, self.others = goal, [variable for variable in goal.variables if variable not in chosen]
        self.variables, self.domains = (
            tuple(term for term, _ in chosen),
            tuple(_finite(*each, self.box) for each in chosen),
        )

    def listed(self, formula: Term) -> Any:
        carried = [*(part for each in self.others for part in each), *(term for _, term in self.goal.names)]
        return listing(self.variables, self.domains, formula, *carried if self.others else ())

    def open(self, formula: Term | None = None) -> Iterator[Goal]:
        """Each distinct goal that is left, with the first case that leaves it."""
        cases, rows, goals = self.listed(formula or self.goal.formula), set(), set()
        for row, case, _ in cases.rows():
            if row in rows:
                continue
            rows.add(row)
            if not self.others and decide(cases.skeleton.args[0], cases.values(row)) is False:
                continue
            left, *others = cases.filled(row)
            parts = iter(others)
            variables = tuple(Variable(next(parts), next(parts)) for _ in self.others)
            goal = Goal(variables, (), tuple(zip((name for name, _ in self.goal.names), parts, strict=False))).given(
                left
            )
            if left is not FALSE and goal not in goals:
                goals.add(goal)
                yield replace(goal, origin=_point(cases, case))

    def joined(self, closed: Mapping[Goal, Theorem]) -> Theorem:
        """The cases carry along the domains of the vectors that change with them."""
        names = {variable.name for variable in self.variables}
        moving = (
            membership(*each) for each in self.others if each.term.rank and not names.isdisjoint(each.domain.free)
        )
        formula, theorems = conjoin(self.goal.formula, *moving), {}
        cases = self.listed(formula)
        for row in dict.fromkeys(row for row, _, _ in cases.rows()):
            left, *parts = cases.filled(row)
            facts = set(conjuncts(left))
            if left is not FALSE and left not in theorems:
                fits = (
                    x
                    for x in closed
                    if [part for each in x.variables for part in each] == parts[: 2 * len(x.variables)]
                )
                theorems[left] = closed[next(x for x in fits if facts.issuperset(x.facts))]
        split = enumeration(formula, self.variables, self.domains, list(theorems), FIRST_BITS)
        return self.grounded(by_alternatives(split, theorems.items()))

    def grounded(self, theorem: Theorem) -> Theorem:
        """Without the hypotheses that the variables lie in the domains that were listed."""
        proofs = []
        for variable, domain in zip(self.variables, self.domains, strict=True):
            for part in conjuncts(membership(variable, domain)):
                if part not in self.goal.hypotheses:
                    is_bound = _range_of(variable, dict(self.goal.variables)[variable], self.box) is not None
                    proofs.append(self.box.prove(part) if is_bound else self._from_facts(variable, part))
        return using(theorem, *proofs)

    def _from_facts(self, variable: Term, formula: Term) -> Theorem:
        """A set may have turned into a range, while the facts still list its members."""
        for fact in self.goal.facts:
            if all(x.op == "==" and x.args[0] is variable and not x.args[1].free for x in flattened("or", fact)):
                there = ((x, congruence(formula, [as_equality(variable, x.args[1])])) for x in flattened("or", fact))
                cases = [(x, absurd(transitive(same, evaluated(same.value)))) for x, same in there]
                return by_contradiction(formula, by_alternatives(assume(fact), cases))
        return plainly(self.goal, formula)


def _range_of(term: Term, domain: Term, bounds: Mapping[Term, Interval]) -> range | None:
    is_integer = term.sort == Sort.INT and not term.rank and domain.op != "set"
    return as_range(bounds.get(term, REALS)) if is_integer else None


def _finite(term: Term, domain: Term, bounds: Mapping[Term, Interval]) -> Term:
    """A closed domain that holds the variable's values. A scalar's own is among the facts, so a wider one will do."""
    if (values := _range_of(term, domain, bounds)) is not None:
        return domains.integers(number(values.start), number(values.stop - 1))
    require(not domain.free, f"{term.name} is not known to have finitely many values")
    return canonical(domain)
