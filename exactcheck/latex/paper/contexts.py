"""How long a hypothesis lasts.

One of a statement lasts through its proof, unless the statement has several parts. Elsewhere a symbol lasts once it is
introduced, to the end of the proof or the paragraph, and a condition holds for its clause and for a "Then" after it.
"""

import re
from collections.abc import Iterator
from math import inf

from .hypotheses import Assuming, Hypotheses, subjects
from .structure import Block
from .words import ASSUMED, Clause, Mention

_THROUGHOUT = re.compile(r"\b(throughout|from now on)\b")


class Contexts:
    def __init__(self, blocks: list[Block]) -> None:
        self._sections = [block.start for block in blocks if not block.heading]
        self._throughout: list[tuple[int, float, list[Mention]]] = []  # with where it starts and ends
        self._of_statements: dict[Block, Hypotheses] = {}

    def walk(self, block: Block, clauses: list[Clause], assuming: Assuming) -> Iterator[tuple[Mention, Hypotheses]]:
        """Each formula with its hypotheses. Running text must come first, and a statement before its proof."""
        is_statement = block.kind not in ("text", "proof")
        has_parts = sum(any(each.role == "asserted" for each in clause.mentions) for clause in clauses) > 1
        owners = self._of_statements.get(block.owner) if block.owner else None
        standing = owners.copy() if owners else self._at(block.start, assuming)
        current, inherited = standing.copy(), set(standing.declared.variables)
        for mentions, is_consequence, starts_paragraph in clauses:
            assumed = [each for each in mentions if each.role in ASSUMED]
            lasting = [each for each in assumed if _lasts(each, is_statement)]
            if block.kind == "text" and starts_paragraph:
                standing = self._at(mentions[0].piece.start if mentions else block.start, assuming)
            if is_statement:
                standing.forget(inherited & _subjects([each for each in assumed if r"\in" in each.piece.text]))
                inherited &= standing.declared.variables.keys()
            elif not is_consequence:
                lasting = [each for each in lasting if not subjects(each) & inherited]
                standing.forget(_subjects(lasting))
            current = current if is_consequence else standing.copy()
            assuming.add(current, assumed)
            if is_statement and not has_parts:
                standing = current.copy()
            else:
                assuming.add(standing, lasting, only_new=not is_statement)
            if block.kind == "text" and assumed and _THROUGHOUT.search(mentions[0].before):
                self._keep(assumed, "section" in mentions[0].before)
            yield from ((mention, current) for mention in mentions)
        self._of_statements[block] = standing

    def _keep(self, mentions: list[Mention], for_section: bool) -> None:
        start = mentions[0].piece.start
        end = next((later for later in self._sections if for_section and later > start), inf)
        self._throughout.append((start, end, mentions))

    def _at(self, position: int, assuming: Assuming) -> Hypotheses:
        """What is said to hold throughout."""
        found = Hypotheses()
        for start, end, mentions in self._throughout:
            if start < position < end:
                found.forget(_subjects(mentions))
                assuming.add(found, mentions)
        return found


def _subjects(mentions: list[Mention]) -> set[str]:
    return {name for mention in mentions for name in subjects(mention)}


def _lasts(mention: Mention, in_statement: bool) -> bool:
    """In a proof, "suppose x > 1" is one case, which ends without a word."""
    return mention.role == "let" or mention.role == "suppose" and (in_statement or r"\sim" in mention.piece.text)
