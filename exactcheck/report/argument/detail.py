"""The steps that an outline folds away, each as it comes."""

from collections.abc import Sequence
from itertools import pairwise

from ..document import Inline, Item, joined
from .facts import term
from .outline import Branch, Line, forked
from .phrases import aim_of, sentence, tally
from .replay import Move
from .rules import words_for

_MOST_NESTED = 24


def _plainly(move: Move) -> Inline:
    """A contradiction that needs no sum is told by its facts."""
    facts = [*filter(None, map(move.text, move.used))] if move.rule == "combine" and not move.step.get("sum") else []
    return ["These cannot all hold: ", joined(map(term, facts), "; "), "."] if facts else sentence(move)


class Detail:
    """It has room for so many steps, and counts the rest."""

    def __init__(self, room: int) -> None:
        self._room = room

    def aside(self, line: Line) -> list[Item]:
        """The bookkeeping before a step, and its side conditions."""
        told = [branch.move for branch, _ in line.branches]
        sides = [each for each in forked(line.move)[0] if not each.is_case and each.move not in told]
        return [*self.passed(line), *self.branches(sides)]

    def passed(self, line: Line) -> list[Item]:
        items = []
        for step, way_on in pairwise([*line.passed, line.move]):
            others = [branch for branch in forked(step)[0] if branch.move is not way_on]
            if self._room > 0:
                self._room -= 1
                items.append(Item(sentence(step), self.branches(others)))
            else:
                items.append(Item(f"Here come {tally([{'rule': step.rule}, *(each.move.step for each in others)])}."))
        return items

    def folded(self, move: Move) -> list[Item]:
        return [] if words_for(move.step).is_direct else self.in_full(move)

    def branches(self, branches: Sequence[Branch], depth: int = 0) -> list[Item]:
        items: list[Item] = []
        for place, branch in enumerate(branches):
            if self._room <= 0:
                return [*items, Item(f"The rest takes {tally(each.move.step for each in branches[place:])}.")]
            steps = self.in_full(branch.move, depth + 1)
            aim = aim_of(branch.move) if isinstance(branch.opening, str) and not branch.is_case else ""
            opening = joined([branch.opening or "A side condition holds", aim], ": ")
            head: Inline = [opening, ":" if branch.is_case else "."]
            items.append(Item([head, " ", steps[0].text], steps[0].below) if len(steps) == 1 else Item(head, steps))
        return items

    def in_full(self, move: Move | None, depth: int = 0) -> list[Item]:
        items = []
        while move and self._room > 0 and depth < _MOST_NESTED:
            self._room -= 1
            branches, following = forked(move)
            told = self.branches(branches, depth)
            items += told if move.is_assertion else [Item(_plainly(move), told)]
            move = following
        return [*items, Item(f"The rest takes {tally([move.step])}.")] if move else items
