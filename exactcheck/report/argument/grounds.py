"""What a contradiction contradicts: the facts that its theorem assumes, as the reader knows them."""

import re
from collections.abc import Mapping, Sequence

from ...kernel import Term
from ..document import Inline, listed
from .facts import term
from .phrases import MOST_NAMED, means_of
from .replay import Move

Sources = Mapping[Term, Sequence[Term | str | Move]]  # for each fact: itself, a line's number, or proofs that gave it
_LONGEST_QUOTED = 56  # characters of a formula


def learnt(sources: Sources, move: Move, label: str, quoted: bool = True) -> Sources:
    """A short fact is quoted, and a long one is called by the number of its line."""
    return {**sources, **{x: [x if quoted and 0 < len(move.text(x)) <= _LONGEST_QUOTED else label] for x in move.fresh}}


def _grounds(move: Move, sources: Sources) -> list[Term | str]:
    """What a proof uses. A fact that is left when other cases are set aside comes from whatever ruled those out."""
    found: list[Term | str | Move] = [move]
    for each in found:
        if isinstance(each, Move):
            found += dict.fromkeys(x for fact in each.used for x in sources.get(fact, ()) if x not in found)
    return [each for each in found if not isinstance(each, Move)]


def grounds_of(move: Move, sources: Sources) -> list[Inline]:
    """Its grounds. A standing supposition that is too long to quote has no number, and goes without saying."""
    grounds = _grounds(move, sources)
    texts = dict.fromkeys(move.text(each) for each in grounds if isinstance(each, Term))
    quoted = [term(f"({text})" if re.search(" (and|or) ", text) else text) for text in texts]
    return [*quoted, *filter(None, [steps_behind(move, sources)])]


def steps_behind(move: Move, sources: Sources) -> Inline:
    labels = [each for each in _grounds(move, sources) if each and isinstance(each, str)]
    labels.sort(key=lambda label: [*map(int, label.split("."))])
    return ["steps\xa0" if labels[1:] else "step\xa0", listed(labels, MOST_NAMED)] if labels else ""


def contradiction(move: Move, sources: Sources) -> Inline:
    """As it goes on from "this"."""
    grounds, means = grounds_of(move, sources), f", by {means_of(move)}."
    if len(grounds) > 1:
        return [" gives a contradiction between ", listed(grounds, MOST_NAMED), means]
    is_own = any(each in move.fresh for each in _grounds(move, sources))
    return [[" contradicts ", grounds] if grounds and not is_own else " is impossible", means]
