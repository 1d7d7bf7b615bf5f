"""One case of a proof: the formulas that hold in it, each with the premises that it rests on.

Its unit propagation is the kernel's (see `kernel.propagation`), with reasons kept and built up one split at a time.
"""

from copy import copy

from ....derived import BOUNDS, opposite, strength
from ....kernel import FALSE, TRUE, Term
from ...core import budget
from .proofs import Why


class Cell:
    def __init__(self) -> None:
        self.true: dict[Term, Why] = {TRUE: 0}
        self.best: dict[Term, Term] = {}  # the strongest bound on each polynomial
        self.open: list[Term] = []  # disjunctions of which no part is known
        self.absurd: Why | None = None

    def given(self, formulas: list[tuple[Term, Why]]) -> "Cell":
        cell = copy(self)
        cell.true, cell.best, cell.open = dict(self.true), dict(self.best), list(self.open)
        for formula, why in formulas:
            cell._add(formula, why)
        size = 0
        while size < len(cell.true) and cell.absurd is None:
            size, disjunctions, cell.open = len(cell.true), cell.open, []
            budget.spend(10 + 3 * sum(len(disjunction.args) for disjunction in disjunctions))
            for disjunction in disjunctions:
                cell._propagate(disjunction)
        return cell

    def why(self, formula: Term, seen: dict[Term, Why | None] | None = None) -> Why | None:
        """What the formula rests on, or None if it is not known."""
        if formula in self.true:
            return self.true[formula]
        if formula.op in BOUNDS:
            best = self.best.get(formula.args[1])
            return self.true[best] if best is not None and strength(best) >= strength(formula) else None
        if formula.op not in ("and", "or"):
            return None
        seen = {} if seen is None else seen
        if formula not in seen:
            seen[formula] = self._why_compound(formula, seen)
        return seen[formula]

    def undecided(self, disjunction: Term) -> list[Term]:
        return [part for part in disjunction.args if self.why(opposite(part)) is None]

    def _why_compound(self, formula: Term, seen: dict[Term, Why | None]) -> Why | None:
        total = 0
        for part in formula.args:
            why = self.why(part, seen)
            if (why is None) == (formula.op == "and"):
                return why
            total |= why or 0
        return total if formula.op == "and" else None

    def _propagate(self, disjunction: Term) -> None:
        why, possible = self.true[disjunction], []
        for part in disjunction.args:
            if (against := self.why(opposite(part))) is not None:
                why |= against
            elif self.why(part) is not None:
                return
            else:
                possible.append(part)
        if len(possible) > 1:
            self.open.append(disjunction)
        else:
            self._add(possible[0] if possible else FALSE, why)

    def _add(self, formula: Term, why: Why) -> None:
        if formula in self.true or self.absurd is not None:
            return
        if formula.op != "and" and (against := self.why(opposite(formula))) is not None:
            self.absurd = why | against
        elif formula.op in BOUNDS and self.why(formula) is None:
            self.best[formula.args[1]] = formula
        elif formula.op == "or":
            self.open.append(formula)
        self.true[formula] = why
        for part in formula.args if formula.op == "and" else ():
            self._add(part, why)
