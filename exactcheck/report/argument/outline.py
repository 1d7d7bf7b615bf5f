"""Which steps of a proof get a line. The lightest parts are folded until the rest is short enough to follow."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from ...kernel import conjoin
from ..document import Inline
from .facts import term
from .replay import Move, all_steps, below
from .rules import Words, case_names, words_for

_ROOM = 16  # lines
_MOST_CASES, _LONGEST_CHAIN = 6, 60
_LONGEST_CASE = 80  # characters
_FEW = 3  # routine steps
_NOTABLE = 25  # the weight of a step that is not routine


@dataclass(frozen=True)
class Branch:
    """A subgoal beside the main line of an argument."""

    opening: Inline  # what it shows, or the case that it treats; empty for a side condition
    move: Move
    is_case: bool = False


@dataclass
class Line:
    """A step with its branches. Without a continuation or branches it stands for the whole proof from there on."""

    move: Move
    passed: list[Move]  # the steps since the last line, which are bookkeeping
    is_last: bool = False
    branches: list[tuple[Branch, list["Line"]]] = field(default_factory=list)  # a folded one has no lines

    @property
    def is_conclusion(self) -> bool:
        """Whether it is the gap after the last line of an outline."""
        return self.is_last and (self.passed[0] if self.passed else self.move).is_written

    @property
    def is_split(self) -> bool:
        """Whether its cases say all that it does."""
        move = self.move
        is_plain = (
            not (move.is_assertion or move.fields["let"] or "value" in move.step) if move.rule == "cases" else False
        )
        return bool(self.branches) and is_plain


def forked(move: Move) -> tuple[list[Branch], Move | None]:
    """The branches of a step, and the step that continues its argument, if there is one."""
    words, moves = words_for(move.step), move.moves
    if move.is_assertion:
        return [Branch(["We have ", term(move.text(conjoin(*moves[1].fresh)) or "what follows")], moves[0])], moves[1]
    if len(moves) <= 1:
        return [], moves[0] if moves else None
    sides, following = (moves[:-1], moves[-1]) if words.goes_on else (moves, None)
    if words.branches or words.goes_on:
        conditions = [""] * (len(sides) - len(words.branches))
        openings = [*words.branches, *conditions] if words.leads else [*conditions, *words.branches][-len(sides) :]
        return list(map(Branch, openings, sides)), following
    names = case_names(move.fields) or (_case(side, place) for place, side in enumerate(sides, 1))
    return [Branch(name, side, is_case=True) for name, side in zip(names, sides, strict=True)], following


def _case(move: Move, place: int) -> Inline:
    """By what it supposes, if that is short."""
    text = move.text(conjoin(*move.fresh)) if move.fresh else ""
    return ["If ", term(text)] if 0 < len(text) <= _LONGEST_CASE else f"Case {place}"


def size(lines: Sequence[Line]) -> int:
    """A step's only branch shares its line, and a split has only the lines of its cases."""
    own = sum(len(line.branches) + (len(line.branches) != 1 and not line.is_split) for line in lines)
    return own + sum(size(inner) for line in lines for _, inner in line.branches)


class Outline:
    """For the lemmas of a certificate, which may be folded whole, and its main proof."""

    def __init__(self, lemmas: Sequence[Move], main: Move) -> None:
        self._kinds, self.limit = cache(self._kinds_in), 0
        while True:
            self.lemmas, self.main = list(map(self._branch, lemmas)), self._chain(main)
            if size(self.main) + sum(1 + size(lines) for lines in self.lemmas) <= _ROOM:
                break
            if self.limit > max(map(self._weight, (*lemmas, main))):
                break
            self.limit += 1 + self.limit // 8

    @staticmethod
    def _kinds_in(move: Move) -> list[Words]:
        return list(map(words_for, all_steps(move.step)))

    def _weight(self, move: Move) -> int:
        return sum(1 if words.routine else _NOTABLE for words in self._kinds(move))

    def _is_routine(self, move: Move) -> bool:
        return all(words.routine for words in self._kinds(move))

    def _is_minor(self, move: Move) -> bool:
        """Arithmetic is folded before any idea is, and a solver's splits always."""
        is_split = len(below(move.step)) > 1 or "each" in move.step
        is_search = is_split and "on" not in move.step and ("let" in move.step or self._weight(move) > _FEW)
        return (
            not move.is_assertion
            and self._is_routine(move)
            and (is_search or self._weight(move) <= self.limit * _NOTABLE // 8)
        )

    def _branch(self, move: Move) -> list[Line]:
        is_folded = not move.moves or self._is_minor(move) or self._weight(move) <= self.limit
        return [] if is_folded else self._chain(move)

    def _chain(self, move: Move) -> list[Line]:
        lines, passed = list[Line](), list[Move]()
        while move.moves and len(lines) < _LONGEST_CHAIN and not self._ends(move, lines):
            branches, following = forked(move)
            if way_on := self._way_on(move):
                passed.append(move)
                move = way_on
                continue
            shown = [branch for branch in branches if self._is_told(move, branch)][:_MOST_CASES]
            lines.append(Line(move, passed, branches=[(each, self._branch(each.move)) for each in shown]))
            if not following:
                return lines
            move, passed = following, []
        return [*lines, Line(move, passed, is_last=True)]

    def _is_told(self, move: Move, branch: Branch) -> bool:
        """That a lemma's hypotheses plainly hold is a side condition like any other."""
        return bool(branch.opening) and not (move.rule == "lemma" and self._is_routine(branch.move))

    def _ends(self, move: Move, lines: list[Line]) -> bool:
        """A proof is not folded from its start unless it is all arithmetic."""
        if lines and self.limit and move.is_written and move.rule == "keep":
            return True
        return self._is_minor(move) and bool(lines or not any("of" in step for step in all_steps(move.step)))

    def _way_on(self, move: Move) -> Move | None:
        """Where the argument goes on, if this step is bookkeeping or only sets aside cases that are."""
        if move.rule != "cases" or move.is_assertion:
            return move.moves[0] if words_for(move.step).silent and len(move.moves) == 1 else None
        cases = [case for case in move.moves if not case.is_undefined_case]
        if "first" in move.step and len(cases) > 1 and (self.limit or len(cases) < len(move.moves)):
            heaviest = max(cases, key=self._weight)
            is_aside = self._is_routine if not self._is_routine(heaviest) else lambda case: not case.moves
            if heaviest.moves:
                cases = [case for case in cases if case is heaviest or not is_aside(case)]
        return cases[0] if len(cases) == 1 < len(move.moves) else None
