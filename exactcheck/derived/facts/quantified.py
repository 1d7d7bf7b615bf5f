"""The quantifier that a step works on."""

from collections.abc import Iterator, Sequence
from itertools import product

from ...kernel import Term, Theorem, assume, conjuncts, limits, require, subterms
from ..goal import Goal
from ..logic.rules import by_alternatives
from ..normal.canonical import canonical
from ..step import Step

Case = tuple[Term, ...]  # formulas that all hold


def quantifiers_in(formula: Term) -> list[Term]:
    """Those that stand under nothing but `and` and `or`."""
    parts = subterms(formula, lambda part: part.op in ("and", "or")) if formula.height else ()
    return [part for part in parts if part.op in ("all", "any")]


def _is_split(formula: Term) -> bool:
    return formula.op == "or" and bool(quantifiers_in(formula))


def _cases(formula: Term) -> list[Case]:
    """The disjunctive normal form, as far as it parts the quantifiers."""
    if _is_split(formula):
        return [case for arg in formula.args for case in _cases(arg)]
    if formula.op != "and":
        return [(formula,)]
    found = []
    for cases in product(*map(_cases, formula.args)):
        limits.spend(20)
        found.append(tuple(dict.fromkeys(part for case in cases for part in case)))
    return found


class Focus:
    """A fact in cases. The last formula of the last case is the `quantifier`, and the other cases are `sides`.

    Definedness makes such cases: that `A implies exists ...` fails is that A is undefined, or that A holds and the
    rest fails. A case that says more than another is left out.
    """

    def __init__(self, goal: Goal, fact: Term) -> None:
        *others, last = dict.fromkeys(_cases(fact))
        limits.spend(len(others) ** 2)
        others = [x for x in others if not set(last) <= set(x) and not any(set(y) < set(x) for y in others)]
        rest, self._fact, self._cases = goal.without(fact), fact, [*others, last]
        self.sides = [rest.given(*case) for case in others]
        self.goal, self.quantifier = rest.given(*last[:-1]), last[-1]  # the goal no longer has the quantifier

    def theorem(self, closed: Sequence[Theorem]) -> Theorem:
        """That the fact is absurd, from theorems for the sides and, last, one that may assume the quantifier."""

        def refuted(pending: Case, known: frozenset[Term]) -> Theorem:
            if not pending:
                return next(theorem for case, theorem in zip(self._cases, closed, strict=True) if known >= set(case))
            first, rest = pending[0], pending[1:]
            if not _is_split(first):
                return refuted(rest, known | {first})
            return by_alternatives(assume(first), branches(first, rest, known))

        def branches(split: Term, rest: Case, known: frozenset[Term]) -> Iterator[tuple[Term, Theorem]]:
            return ((arg, refuted((*conjuncts(arg), *rest), known)) for arg in split.args)

        return refuted((self._fact,), frozenset())


def focus(goal: Goal, step: Step, *ops: str) -> Focus:
    """On the goal's last fact, or on the one that the step names as `fact`."""
    facts = goal.facts
    if "fact" in step:
        form = canonical(step.term("fact", "formula"))
        facts = tuple(fact for fact in facts if fact.height and canonical(fact) is form)
    require(facts, "there is no such fact")
    found = Focus(goal, facts[-1])
    require(found.quantifier.op in ops, f"the fact does not end in {' or '.join(f'{op}(...)' for op in ops)}")
    return found
