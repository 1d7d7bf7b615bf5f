"""Which of many true formulas a scalar problem needs: lemmas on demand, and then an unsat core. z3 only advises."""

from collections.abc import Iterable
from typing import Any

from ....derived import abstracted, bounds_form, meaning, real_twin
from ....kernel import Sort, Term, conjoin, substitute, subterms, variable, variables
from ...core import budget
from ...shared.smt import Translation
from .arrays import unknowns_in

_RESOURCES = 150_000


class Selection:
    def __init__(self) -> None:
        self.translation = Translation()
        self.letters: dict[Term, Term] = {}
        self.chosen: list[Term] = []
        self._formulas: dict[Term, object] = {}
        self._holds: Any = None  # in the last model

    def _translated(self, formula: Term) -> object:
        if formula not in self._formulas:
            budget.spend(1500)
            for term in unknowns_in(formula, with_roots=True):
                self.letters.setdefault(term, variable(f"_u{len(self.letters)}", Sort.REAL))
            scalar = abstracted(formula, self.letters)
            scalar = substitute(scalar, {x.name: real_twin(x) for x in variables(scalar) if not x.rank})
            known = (meaning(x, ()) for x in subterms(bounds_form(scalar)) if _has_meaning(x))
            self._formulas[formula] = self.translation.formula(conjoin(scalar, *known))
        return self._formulas[formula]

    def is_refuted(self, formulas: Iterable[Term], resources: int = _RESOURCES) -> bool | None:
        """None if z3 cannot tell."""
        self._holds = self.translation.solve([*map(self._translated, formulas)], resources)
        budget.spend(resources if self._holds is None else 4000)
        return None if self._holds is None else not self._holds

    def is_violated(self, formula: Term) -> bool:
        """By the last model."""
        budget.spend(100)
        return not self._holds(self._translated(formula))

    def core(self, formulas: list[Term]) -> list[Term]:
        """By deletion, the longest first, since the scalar tactics must find the argument again."""
        for formula in sorted(formulas, key=lambda each: len([*subterms(each)]))[::-1]:
            if self.is_refuted(rest := [each for each in formulas if each is not formula], _RESOURCES // 5):
                formulas = rest
        return formulas


def _has_meaning(term: Term) -> bool:
    is_power = term.op == "pow" and not (term.args[1].is_whole and term.args[1].data > 0)
    return is_power or (term.op in ("abs", "min", "max", "if") and term.sort != Sort.BOOL)
